"""The result of an edit operation: the files that it changed, which undo can change back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, Cancelled, CancelToken, Progress, no_progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.matchbox.collection import json_files, records
from reviewer_app.matchbox.collection.fields import Body
from reviewer_app.matchbox.collection.file_moves import Moves, carry_out
from reviewer_app.matchbox.collection.json_files import Change
from reviewer_app.matchbox.collection.model import Entry


@dataclass
class Step(Report):
    title: Message
    changes: list[Change | Moves] = field(default_factory=list)
    reverts: "Step | None" = None
    """For an undo or a redo, the step that it takes back."""
    needs_reading: bool = False
    """True if records may have to follow their scans, which only a new read of the collection finds out."""

    def add(self, change: Change | Moves) -> "Step":
        # A revert keeps even an empty change, so that its changes pair up with those that it took back.
        if isinstance(change, Moves) or change.before != change.after or self.reverts:
            self.changes.append(change)
            self.changed = Changed.COLLECTION
        return self

    def try_add(self, write: Callable[[], Change]) -> None:
        """A file that cannot be written is listed as a problem, and does not stop the others."""
        try:
            self.add(write())
        except UserError as error:
            self.add_problem(error.message)

    def update_records(
        self,
        entries: Sequence[Entry],
        edit: Callable[[Entry, Body | None], Body],
        progress: Progress = no_progress,
        cancel: CancelToken = NEVER_CANCELLED,
    ) -> "Step":
        """`edit` gets each object and what its file holds now. After a cancel, the step is still valid."""
        with suppress(Cancelled):
            for done, entry in enumerate(entries):
                progress(done, len(entries))
                cancel.check()
                self.try_add(partial(records.update, entry.record.path, partial(edit, entry)))
        return self


def revert(step: Step, progress: Progress = no_progress, cancel: CancelToken = NEVER_CANCELLED) -> Step:
    """Takes back a step's changes, the last one first. It stops at a cancel or at a file that fails."""
    result = Step(step.title, reverts=step, needs_reading=step.needs_reading)
    try:
        for change in step.changes:  # If any file has a conflict, no file is written.
            cancel.check()
            if isinstance(change, Change):
                json_files.plan_revert(change)
        for done, change in enumerate(reversed(step.changes)):
            progress(done, len(step.changes))
            cancel.check()
            result.add(
                json_files.revert(change) if isinstance(change, Change) else carry_out(change.backwards())
            )
    except UserError as error:
        result.add_problem(error.message)
    except Cancelled:
        pass
    return result

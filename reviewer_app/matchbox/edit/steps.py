"""The result of an edit operation: the files that it changed, which undo can change back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import Cancelled, CancelToken, Progress, no_progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.matchbox.collection import json_files
from reviewer_app.matchbox.collection.json_files import Change


@dataclass
class Step(Report):
    title: Message
    changes: list[Change] = field(default_factory=list)
    reverts: "Step | None" = None
    """For an undo or a redo, the step that it takes back."""

    def add(self, change: Change) -> "Step":
        if (
            change.before != change.after or self.reverts
        ):  # A revert keeps one change for each that it took back.
            self.changes.append(change)
            self.changed = Changed.COLLECTION
        return self

    def add_each(
        self,
        writes: Sequence[Callable[[], Change]],
        progress: Progress = no_progress,
        cancel: CancelToken | None = None,
    ) -> "Step":
        """A file that fails does not stop the others. After a cancel, the step has what was written."""
        with suppress(Cancelled):
            for done, write in enumerate(writes):
                progress(done, len(writes))
                if cancel:
                    cancel.check()
                try:
                    self.add(write())
                except UserError as error:
                    self.add_problem(error.message)
        return self


def revert(step: Step, progress: Progress = no_progress, cancel: CancelToken | None = None) -> Step:
    """Takes back a step's changes, the last one first. It stops at a cancel or at a file that fails."""
    result, cancel = Step(step.title, reverts=step), cancel or CancelToken()
    try:
        for change in step.changes:  # If any file has a conflict, no file is written.
            cancel.check()
            json_files.plan_revert(change)
        for done, change in enumerate(reversed(step.changes)):
            progress(done, len(step.changes))
            cancel.check()
            result.add(json_files.revert(change))
    except UserError as error:
        result.add_problem(error.message)
    except Cancelled:
        pass
    return result

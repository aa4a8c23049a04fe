"""Tags many tickets in one step. A tag that a person gave singly is never replaced."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress, no_progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.entities.decisions import Kind, NewDecision, TicketVersion
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.storage.workspace import Workspace

_MAY_BE_TAGGED = "(t.tag IS NULL OR t.in_bulk) AND NOT t.disputed"
_AMONG = "t.id IN (SELECT value FROM json_each(?))"
_OPPOSITE = {"pass": "fail", "fail": "pass"}


@dataclass(frozen=True)
class BulkTag:
    tag: Tag
    basis: dict[str, Any] = field(
        default_factory=lambda: {"basis": "selection", "sampled": 0, "with_photos": 0}
    )
    note: str | None = None
    flip_labels: bool = False
    """With `label_noise`: also correct each label to its opposite."""


@dataclass
class BulkReport(Report):
    changed: Changed = field(default=Changed.DECISIONS, kw_only=True)
    tagged: int
    left: int

    @property
    def summary(self) -> Message:
        return Message(
            "Tagged in bulk: {tagged:,}. Left as they were: {left:,}. One Undo takes it back.",
            tagged=self.tagged,
            left=self.left,
        )


def count_taggable(workspace: Workspace, ids: Sequence[int]) -> int:
    query = f"SELECT count(*) FROM tickets t WHERE {_AMONG} AND {_MAY_BE_TAGGED}"
    return sum(
        workspace.scalar(query, json.dumps(list(ids[at : at + 10_000]))) for at in range(0, len(ids), 10_000)
    )


def tag_many(
    workspace: Workspace,
    author: str,
    ids: Sequence[int],
    order: BulkTag,
    progress: Progress = no_progress,
    cancel: CancelToken | None = None,
    *,
    step: str = "",
) -> BulkReport:
    def choices(some: Sequence[int]) -> Iterator[NewDecision]:
        query = f"SELECT id, version_id, label FROM tickets t WHERE {_AMONG} AND {_MAY_BE_TAGGED}"
        for ticket_id, version_id, label in workspace.db.execute(query, (json.dumps(list(some)),)).fetchall():
            yield NewDecision(
                TicketVersion(ticket_id, version_id), Kind.TAG, order.tag, order.note, {"bulk": order.basis}
            )
            if order.flip_labels and order.tag is Tag.LABEL_NOISE and label:
                yield NewDecision(
                    TicketVersion(ticket_id, version_id),
                    Kind.LABEL,
                    _OPPOSITE[label],
                    more={"bulk": order.basis},
                )

    tagged = record_in_parts(workspace, author, ids, choices, progress, cancel, step)
    return BulkReport(tagged, len(ids) - tagged)


def record_in_parts(
    workspace: Workspace,
    author: str,
    ids: Sequence[int],
    choices: Callable[[Sequence[int]], Iterator[NewDecision]],
    progress: Progress,
    cancel: CancelToken | None,
    step: str = "",
) -> int:
    """One step, in transactions short enough for other work to come between. Returns the tickets touched."""
    step, touched, size = step or log.new_step(), 0, max(1, workspace.batch_size // 10)
    for start in range(0, len(ids), size):
        progress(start, len(ids))
        if cancel:
            cancel.check()
        with workspace.writing():
            made = log.record(workspace, author, choices(ids[start : start + size]), step)
        touched += len({decision.ticket_id for decision in made})
    return touched

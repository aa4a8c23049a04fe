"""Tags many tickets in one step. A tag that a person gave singly is never replaced."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.stageb import store
from reviewer_app.stageb.decisions.log import record_in_parts
from reviewer_app.stageb.entities.decisions import Kind, NewDecision, TicketVersion
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.photos.finding import PhotoFinder, none_shown
from reviewer_app.storage.workspace import Workspace


@dataclass(frozen=True)
class BulkTag:
    tag: Tag
    basis: dict[str, Any] = field(
        default_factory=lambda: {"basis": "selection", "sampled": 0, "with_photos": 0}
    )
    note: str | None = None
    corrected_label: str | None = None
    """Only a sample whose photos were all shown may give one."""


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
    parts = (ids[start : start + 10_000] for start in range(0, len(ids), 10_000))
    return sum(len(store.tickets.not_tagged_singly(workspace, part)) for part in parts)


def tag_many(
    workspace: Workspace,
    author: str,
    ids: Sequence[int],
    order: BulkTag,
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
    *,
    step: str = "",
) -> BulkReport:
    finder = PhotoFinder()

    def decide(some: Sequence[int]) -> Iterator[NewDecision]:
        more = {"bulk": order.basis}
        for ticket in store.tickets.with_ids(workspace, store.tickets.not_tagged_singly(workspace, some)):
            about = TicketVersion(ticket.id, ticket.version_id)
            yield NewDecision(
                about, Kind.TAG, order.tag, order.note, more | none_shown(workspace, ticket, finder)
            )
            if order.corrected_label:
                yield NewDecision(about, Kind.LABEL, order.corrected_label, more=more)

    tagged = record_in_parts(workspace, author, ids, decide, progress, cancel, step)
    return BulkReport(tagged, len(ids) - tagged)

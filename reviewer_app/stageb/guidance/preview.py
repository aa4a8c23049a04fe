"""What an edit of G0, the checklist or the phrases to ignore would change under the built-in reviewer."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from reviewer_app.core.progress import CancelToken
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.judge.rules import reviewer_for
from reviewer_app.stageb.queue.routing import route
from reviewer_app.storage.workspace import Workspace

MOST_LISTED = 500
_PAGES_BETWEEN_UPDATES = 8


class Effect(NamedTuple):
    key: str
    before: str | None
    after: str | None
    was_queued: bool
    is_queued: bool
    reason: str


@dataclass
class Preview:
    tickets: int
    read: int = 0
    now_pass: int = 0
    now_fail: int = 0
    enter_queue: int = 0
    leave_queue: int = 0
    effects: list[Effect] = field(default_factory=list)


def preview(
    workspace: Workspace, mission: Mission, edited: Mission, cancel: CancelToken
) -> Iterator[Preview]:
    """Yields the counts so far about every thousand tickets, and the full counts at the end."""
    scope, kept = store.tickets.Scope(mission.id), store.tickets.kept_in_queue(workspace, mission.id)
    counts = Preview(store.tickets.count(workspace, scope))
    reviewers = [reviewer_for(one) if one.checklist else None for one in (mission, edited)]
    for page, rows in enumerate(store.tickets.pages(workspace, scope), 1):
        for ticket in rows:
            cancel.check()
            content, label, stays = ticket.content, ticket.label, ticket.id in kept
            old, new = (reviewer and reviewer.judge(content) for reviewer in reviewers)
            was, now = (
                bool(stays or (one and route(label, one.verdict, one.flags, 1))) for one in (old, new)
            )
            before, after = (one.verdict if one else None for one in (old, new))
            counts.now_pass += before != after == "pass"
            counts.now_fail += before != after == "fail"
            counts.enter_queue += now and not was
            counts.leave_queue += was and not now
            if (before, was) != (after, now) and len(counts.effects) < MOST_LISTED:
                counts.effects.append(Effect(ticket.key, before, after, was, now, new.reason if new else ""))
        counts.read += len(rows)
        if page % _PAGES_BETWEEN_UPDATES == 0:
            yield replace(counts, effects=list(counts.effects))
    yield replace(counts, tickets=counts.read)

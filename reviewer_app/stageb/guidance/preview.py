"""What an edit of G0, the checklist or the phrases to ignore would change under the built-in reviewer."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from reviewer_app.core.progress import CancelToken
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.metrics import Metrics
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.tickets import Content
from reviewer_app.stageb.judge.rules import RuleReviewer, reviewer_for
from reviewer_app.stageb.queue.routing import route
from reviewer_app.storage.workspace import Workspace

MOST_LISTED = 500
_PAGES_BETWEEN_UPDATES = 8


class Effect(NamedTuple):
    ticket_id: int
    key: str
    before: str | None
    after: str | None
    was_queued: bool
    is_queued: bool
    reason: str


@dataclass
class Preview:
    tickets: int
    before: Metrics = field(default_factory=Metrics)
    after: Metrics = field(default_factory=Metrics)
    """Both count only the tickets that have been read so far."""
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
    old_rules, new_rules = (None if one.why_not_judgeable else reviewer_for(one) for one in (mission, edited))
    for page, rows in enumerate(store.tickets.pages(workspace, scope), 1):
        for ticket in rows:
            cancel.check()
            content, label, stays = ticket.content, ticket.label, ticket.id in kept
            before, was, _ = _judge(old_rules, content, label, counts.before)
            after, now, reason = _judge(new_rules, content, label, counts.after)
            was, now = was or stays, now or stays
            counts.now_pass += before != after == "pass"
            counts.now_fail += before != after == "fail"
            counts.enter_queue += now and not was
            counts.leave_queue += was and not now
            if (before, was) != (after, now) and len(counts.effects) < MOST_LISTED:
                counts.effects.append(Effect(ticket.id, ticket.key, before, after, was, now, reason))
        if page % _PAGES_BETWEEN_UPDATES == 0:
            yield deepcopy(counts)
    yield replace(counts, tickets=counts.after.tickets)


def _judge(
    reviewer: RuleReviewer | None, content: Content, label: str | None, metrics: Metrics
) -> tuple[str | None, bool, str]:
    """Adds the ticket to the metrics. Returns its verdict, whether the rules queue it, and the reason."""
    if reviewer is None:
        metrics.cells[label, None] += 1
        return None, False, ""
    found = reviewer.judge(content)
    metrics.cells[label, found.verdict] += 1
    metrics.not_understood += bool(found.not_understood)
    return found.verdict, route(label, found.verdict, found.flags, 1) is not None, found.reason

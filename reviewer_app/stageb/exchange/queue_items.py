"""What an export says of a queue item, and of the people who decided it."""

from collections.abc import Sequence
from typing import Any

from reviewer_app.stageb.decisions import standing_tags
from reviewer_app.stageb.decisions.marks import spots
from reviewer_app.stageb.decisions.standing_tags import note_in_force
from reviewer_app.stageb.entities.decisions import Decision, Kind, latest
from reviewer_app.stageb.entities.photos import Look, PointLook
from reviewer_app.stageb.entities.queue import Route
from reviewer_app.stageb.entities.tickets import JudgedTicket
from reviewer_app.stageb.judge.two_line_form import clean_reason
from reviewer_app.stageb.queue.causes import Diagnosis

DECIDED_HERE = ("human", "bulk", "conflict", "previous_decision", "marks", "second_look")
"""Keys that only some items have. They are never taken over from an imported line."""


def source(model: str | None) -> dict[str, str]:
    return {"source": "model", "model": model} if model else {"source": "rules"}


def queue_item(ticket: JudgedTicket, history: Sequence[Decision], diagnosis: Diagnosis) -> dict[str, Any]:
    tagged = standing_tags.agreed(history) if ticket.tag else None
    suggested = diagnosis.suggestion(ticket.route, ticket.flags).value
    item = {
        "evidence_summary": ticket.evidence or "",
        "chosen_verdict": ticket.verdict,
        "reason": ticket.reason,
        **(source(ticket.model) if ticket.verdict else {}),
        "tag": ticket.tag or suggested,
        "suggested_tag": suggested,
        "queued_because": ticket.route or Route.BY_HAND.value,
        "causes": diagnosis.causes(ticket.flags),
        **({"not_understood": list(map(str, ticket.not_understood))} if ticket.not_understood_json else {}),
        "reviewer": tagged.author if tagged else None,
        "reviewed_at": tagged.at if tagged else None,
        "note": (note_in_force(history) or None) if history else None,
        "changed_since_review": bool(ticket.reopened_by),
        **(_photos_seen(tagged) if tagged else {}),
    }
    if not (history or diagnosis.points):
        return item
    sides = standing_tags.standing(history) if ticket.disputed else ()
    further = {
        "bulk": tagged.more.get("bulk") if tagged else None,
        "conflict": [{"reviewer": one.author, "tag": one.value} for one in sides],
        "previous_decision": _previous_decision(ticket, history),
        "marks": [{"file": one.file, "x": one.x, "y": one.y, "note": one.note} for one in spots(history)],
        "second_look": [_second_look(one, diagnosis.looks) for one in diagnosis.points],
    }
    return item | {key: value for key, value in further.items() if value}


def own_verdict(ticket: JudgedTicket, history: Sequence[Decision]) -> dict[str, Any]:
    given = latest(history, Kind.VERDICT)
    if not (given and given.value):
        return {}
    verdict, typed = given.value["verdict"], given.value["reason"]
    return {
        "human": {
            "verdict": verdict,
            "reason": clean_reason(verdict, typed),
            "reviewer": given.author,
            "reviewed_at": given.at,
            "changed_since_review": given.version_id != ticket.version_id,
            **({"as_typed": typed} if typed != clean_reason(verdict, typed) else {}),
            **(_photos_seen(given) if given.photos else {}),
        }
    }


def _photos_seen(decision: Decision) -> dict[str, Any]:
    """Both are null where it is not known."""
    photos = decision.photos
    return {"photos_shown": photos and photos.shown, "without_photos": photos and not photos.shown}


def _previous_decision(ticket: JudgedTicket, history: Sequence[Decision]) -> dict[str, Any] | None:
    if ticket.reopened_by and (old := standing_tags.agreed(history)):
        return {
            "tag": old.value,
            "reviewer": old.author,
            "reviewed_at": old.at,
            "changed": ticket.reopened_by,
        }
    return None


def _second_look(point: PointLook, looks: Sequence[Look]) -> dict[str, Any]:
    its = [look for look in looks if look.point == point.point]
    photos = [
        {"image": one.image, "answer": one.answer, "remark": one.remark, "model": one.model} for one in its
    ]
    return point._asdict() | {"photos": photos}

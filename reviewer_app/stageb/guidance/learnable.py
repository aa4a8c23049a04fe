"""Which tickets guidance may learn from. Everything that sends or cites a ticket goes through here."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.queue import NOISE_TAGS, Tag
from reviewer_app.stageb.entities.tickets import split_key, ticket_key
from reviewer_app.stageb.exchange import run_files
from reviewer_app.stageb.queue.routing import route
from reviewer_app.stageb.store.expressions import HAS_SUMMARIES, IN_QUEUE
from reviewer_app.storage.workspace import Workspace

_RELEASED = f"(t.tag IS '{Tag.NOT_NOISE}' AND t.seen_version_id IS t.version_id)"
TRUSTED = f"t.label IS NOT NULL AND {HAS_SUMMARIES} AND (NOT {IN_QUEUE} OR {_RELEASED})"
"""SQL on `tickets t`: it has a label, and is outside the queue or released from it."""


class Mistake(NamedTuple):
    ticket_id: int
    version_id: int
    key: str
    verdict: str
    reason: str
    stands: bool
    """The verdict in force is still the wrong one."""


def shuffled(seed: int) -> str:
    """SQL that orders `tickets t` at random, and the same way for the same seed."""
    return (
        f"(t.id * t.id * 40503 + t.id * 2654435761 + {seed * 97}) % 1000003 * {2 * seed + 7919} % 999983,"
        " t.id"
    )


def mistakes(workspace: Workspace, mission: Mission, only: int | None = None) -> list[Mistake]:
    """Of any run. One that some run would have queued counts only once a person has released it."""
    rows = workspace.db.execute(
        f"SELECT t.id, t.version_id, t.group_id, t.label, {_RELEASED}, t.verdict IS NOT t.label,"
        " r.verdict, r.flags, r.vote_strength, reasons.text,"
        f" EXISTS (SELECT 1 FROM foreign_lines f WHERE f.run_id = r.run_id AND f.version_id = r.version_id"
        f" AND json_type(CAST(f.body AS TEXT), '$.\"{run_files.QUEUE}\"') IS NOT NULL)"
        " FROM tickets t CROSS JOIN runs ON runs.mission_id = t.mission_id"
        " CROSS JOIN results r ON r.run_id = runs.id AND r.version_id = t.version_id"
        " JOIN reasons ON reasons.id = r.reason_id"
        f" WHERE t.mission_id = ? AND {TRUSTED}"
        f" AND r.verdict != t.label {f'AND t.id = {only}' if only else ''}"
        f" ORDER BY {shuffled(0)}, runs.id DESC",
        (mission.id,),
    )
    found = []
    for (ticket_id, version_id, group_id, label, released, stands), group in groupby(
        rows, key=lambda row: row[:6]
    ):
        results = [row[6:] for row in group]
        if released or not any(queued or route(label, *result) for *result, _, queued in results):
            found.append(
                Mistake(
                    ticket_id,
                    version_id,
                    ticket_key(group_id, label),
                    results[0][0],
                    results[0][3],
                    bool(stands),
                )
            )
    return found


def ticket_id_of(workspace: Workspace, mission: Mission, key: str) -> int | None:
    try:
        group_id, label = split_key(key)
    except UserError:
        return None
    query = "SELECT id FROM tickets WHERE group_id = ? AND mission_id = ? AND label IS ?"
    found: int | None = workspace.scalar(query, group_id, mission.id, label)
    return found


def learnable_among(workspace: Workspace, mission: Mission, keys: Iterable[str]) -> list[str]:
    ids = {key: ticket_id_of(workspace, mission, key) for key in keys}
    return [key for key, ticket_id in ids.items() if ticket_id and mistakes(workspace, mission, ticket_id)]


def trusted_among(workspace: Workspace, mission: Mission, keys: Iterable[str]) -> list[str]:
    query = f"SELECT 1 FROM tickets t WHERE id = ? AND {TRUSTED}"
    return [key for key in keys if workspace.scalar(query, ticket_id_of(workspace, mission, key))]


def flagged_rules(workspace: Workspace, mission: Mission) -> dict[str, list[str]]:
    """The rules that rest on tickets since tagged as noise or as insufficient, with those tickets."""

    def is_spoiled(key: str) -> bool:
        tag = workspace.scalar("SELECT tag FROM tickets WHERE id = ?", ticket_id_of(workspace, mission, key))
        return tag in (*NOISE_TAGS, Tag.INSUFFICIENT_EVIDENCE)

    found = {rule: list(filter(is_spoiled, mission.evidence.get(rule, ()))) for rule in mission.rules}
    return {rule: keys for rule, keys in found.items() if keys}


def flag_notices(workspace: Workspace, mission: Mission) -> list[Message]:
    return [
        Message(
            "{mission}: rule {rule} rests on {tickets}, since tagged as no evidence.",
            mission=mission.name,
            rule=rule,
            tickets=", ".join(keys[:3]),
        )
        for rule, keys in flagged_rules(workspace, mission).items()
    ]

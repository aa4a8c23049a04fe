"""Finds the tickets that guidance may learn from. It only reads.

A ticket is trusted if it has a label and summaries, and is outside the queue or was tagged as not noise.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reviewer_app.stageb.entities.queue import Tag, TicketChange
from reviewer_app.stageb.entities.results import QUEUE_FILE, Flag
from reviewer_app.stageb.store.sql import IN_LIST, IN_QUEUE, REOPENED_BY, as_list
from reviewer_app.storage.workspace import Workspace

# The tag says that the label is right, which a later change of the verdict does not put in doubt.
_RELEASED = f"(t.given_tag IS '{Tag.NOT_NOISE}' AND ifnull({REOPENED_BY} = '{TicketChange.VERDICT}', 1))"
_TRUSTED = f"t.label IS NOT NULL AND t.has_summaries AND NOT t.superseded AND (NOT {IN_QUEUE} OR {_RELEASED})"


class WrongResult(NamedTuple):
    ticket_id: int
    version_id: int
    group_id: str
    label: str
    released: bool
    still_wrong: bool
    verdict: str
    flags: int
    vote_strength: float | None
    reason: str
    queued_elsewhere: bool


def wrong_results(workspace: Workspace, mission_id: int, ticket_id: int | None) -> Iterator[WrongResult]:
    """Every run's wrong, sure verdicts on trusted tickets. Those of a ticket come together, newest first."""
    rows = workspace.db.execute(
        f"SELECT t.id, t.version_id, t.group_id, t.label, {_RELEASED}, t.verdict IS NOT t.label,"
        " r.verdict, r.flags, r.vote_strength, reasons.text,"
        " EXISTS (SELECT 1 FROM foreign_lines f WHERE f.run_id = r.run_id AND f.version_id = r.version_id"
        f" AND json_type(CAST(f.body AS TEXT), '$.\"{QUEUE_FILE}\"') IS NOT NULL)"
        " FROM tickets t CROSS JOIN runs ON runs.mission_id = t.mission_id"
        " CROSS JOIN results r ON r.run_id = runs.id AND r.version_id = t.version_id"
        " JOIN reasons ON reasons.id = r.reason_id"
        f" WHERE t.mission_id = ? AND {_TRUSTED} AND r.verdict != t.label"
        f" AND NOT r.flags & {Flag.NOT_UNDERSTOOD.value}"
        f" {f'AND t.id = {ticket_id}' if ticket_id else ''} ORDER BY {_shuffled(0)}, runs.id DESC",
        (mission_id,),
    )
    return map(WrongResult._make, rows)


def is_trusted(workspace: Workspace, ticket_id: int) -> bool:
    return bool(workspace.scalar(f"SELECT 1 FROM tickets t WHERE id = ? AND {_TRUSTED}", ticket_id))


def random_trusted_ids(
    workspace: Workspace, mission_id: int, label: str, except_groups: Iterable[str], count: int, seed: int
) -> list[int]:
    query = (
        f"SELECT id FROM tickets t WHERE mission_id = ? AND label = ? AND {_TRUSTED}"
        f" AND group_id NOT {IN_LIST} ORDER BY {_shuffled(seed)} LIMIT ?"
    )
    return workspace.column(query, mission_id, label, as_list(except_groups), count)


def _shuffled(seed: int) -> str:
    """SQLite's own random order cannot be seeded."""
    scrambled = f"(t.id * t.id * 40503 + t.id * 2654435761 + {seed * 97}) % 1000003"
    return f"{scrambled} * {2 * seed + 7919} % 999983, t.id"

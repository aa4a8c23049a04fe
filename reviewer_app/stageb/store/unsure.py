"""Finds the tickets whose present verdict is unsure, and the words that hold them up. It only reads."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic_core import from_json

from reviewer_app.stageb.evidence.unknowns import Wording
from reviewer_app.stageb.store.sql import IN_LIST, NOT_UNDERSTOOD, as_list
from reviewer_app.storage.workspace import Workspace


class UnsureReason(NamedTuple):
    """The tickets that share a reason were all held up by the same words."""

    id: int
    tickets: int
    passes: int
    fails: int
    """These two count the tickets by their labels."""
    wordings: list[Wording]


def reasons(workspace: Workspace, mission_id: int) -> list[UnsureReason]:
    rows = workspace.db.execute(
        "SELECT g.*, r.not_understood FROM"
        " (SELECT reason_id, count(*), sum(label IS 'pass'), sum(label IS 'fail') FROM tickets t"
        f" WHERE mission_id = ? AND {NOT_UNDERSTOOD} GROUP BY 1) g"
        " JOIN reasons r ON r.id = g.reason_id WHERE r.not_understood IS NOT NULL",
        (mission_id,),
    )
    return [UnsureReason._make((*row[:-1], [Wording(*one) for one in from_json(row[-1])])) for row in rows]


def ticket_ids(workspace: Workspace, mission_id: int, reason_ids: Iterable[int], limit: int) -> list[int]:
    # ifnull is how the index on reasons spells it.
    query = (
        f"SELECT id FROM tickets t WHERE ifnull(reason_id, 0) {IN_LIST} AND mission_id = ?"
        f" AND {NOT_UNDERSTOOD} LIMIT ?"
    )
    return workspace.column(query, as_list(reason_ids), mission_id, limit)

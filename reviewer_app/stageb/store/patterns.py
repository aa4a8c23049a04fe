"""What groups the queue into patterns, and finds look-alikes. Writes `profiles`, `shapes` and `likenesses`.

All three are worked out from the tickets, and are safe to empty.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pydantic_core import from_json

from reviewer_app.stageb.entities.patterns import Pattern, PatternCount
from reviewer_app.stageb.entities.queue import Route
from reviewer_app.stageb.entities.tickets import JudgedTicket
from reviewer_app.stageb.evidence.profile import Shape
from reviewer_app.stageb.store.sql import IN_QUEUE, SHAPE_ID, WHY_QUEUED
from reviewer_app.stageb.store.tickets import judged_pages, row_pages
from reviewer_app.storage.workspace import Workspace


class Profile(NamedTuple):
    ticket_id: int
    version_id: int
    shape: Shape
    likeness: int
    """Equal for tickets with the same evidence."""
    doubt: int


class LookAlike(NamedTuple):
    ticket_id: int
    label: str | None
    tag: str | None
    in_bulk: bool


def find_patterns(workspace: Workspace) -> list[PatternCount]:
    """Largest first. A ticket that has summaries and no profile yet is in none."""
    rows = workspace.db.execute(
        "SELECT g.*, s.body FROM"
        f" (SELECT t.mission_id, {WHY_QUEUED}, t.label, t.verdict, {SHAPE_ID} AS shape_id, t.has_summaries,"
        " count(*) AS size, sum(t.tag IS NULL AND NOT t.disputed), sum(t.disputed)"
        f" FROM tickets t WHERE {IN_QUEUE} GROUP BY 1, 2, 3, 4, 5, 6) g LEFT JOIN shapes s ON s.id = shape_id"
        " WHERE shape_id OR NOT has_summaries ORDER BY size DESC, 1, 2, 3, 4, 5"
    )
    return [
        PatternCount(Pattern(mission_id, Route(why), label, verdict, shape_id, _shape(body)), *counts)
        for mission_id, why, label, verdict, shape_id, _, *counts, body in rows
    ]


def without_profile(
    workspace: Workspace, mission_id: int, rules_digest: int, *, queue_only: bool
) -> Iterator[list[JudgedTicket]]:
    where = (
        f"t.mission_id = {mission_id} AND {IN_QUEUE if queue_only else 1} AND NOT EXISTS (SELECT 1"
        f" FROM profiles WHERE ticket_id = t.id AND version_id = t.version_id AND rules = {rules_digest})"
    )
    for rows in row_pages(workspace, "t.id FROM tickets t", where, None):
        yield from judged_pages(workspace, [id_ for (id_,) in rows])


def add_profiles(workspace: Workspace, rules_digest: int, profiles: Sequence[Profile]) -> None:
    with workspace.without_fsync(), workspace.writing() as db:
        ids = {shape: _shape_id(workspace, shape) for shape in {one.shape for one in profiles}}
        rows = [
            (one.ticket_id, one.version_id, rules_digest, ids[one.shape], one.likeness, one.doubt)
            for one in profiles
        ]
        db.executemany("INSERT OR REPLACE INTO profiles VALUES (?, ?, ?, ?, ?, ?)", rows)


def delete_profile(workspace: Workspace, ticket_id: int) -> None:
    """Call it when something has changed that the ticket's causes follow from."""
    workspace.db.execute("DELETE FROM profiles WHERE ticket_id = ?", (ticket_id,))


def shapes_with_topics(workspace: Workspace, mission_id: int) -> list[Shape]:
    """Oldest first."""
    bodies = workspace.column(
        "SELECT body FROM shapes WHERE json_extract(body, '$[9]') != ''"
        " AND id IN (SELECT shape_id FROM profiles JOIN tickets t ON t.id = ticket_id WHERE mission_id = ?)"
        " ORDER BY id",
        mission_id,
    )
    return [shape for body in bodies if (shape := _shape(body))]


def count_likenesses(workspace: Workspace) -> None:
    """Only evidence that occurs under both labels is kept, since only that casts doubt on a label."""
    counted = set(
        workspace.db.execute(
            "SELECT likeness, sum(label IS 'pass') AS passes, sum(label IS 'fail') AS fails"
            " FROM profiles p JOIN tickets t ON t.id = p.ticket_id AND t.version_id = p.version_id"
            " GROUP BY +likeness HAVING passes AND fails"
        )
    )
    stored = set(workspace.db.execute("SELECT * FROM likenesses"))
    if counted != stored:
        with workspace.writing() as db:
            db.executemany("DELETE FROM likenesses WHERE likeness = ?", [row[:1] for row in stored - counted])
            db.executemany("INSERT OR REPLACE INTO likenesses VALUES (?, ?, ?)", counted - stored)


def look_alikes(workspace: Workspace, ticket_id: int, limit: int) -> list[LookAlike]:
    # One JSON text, because each row would have to regain Python's lock from a running job.
    query = (
        "SELECT json_group_array(json_array(id, label, tag, in_bulk)) FROM"
        " (SELECT t.id, t.label, t.tag, t.in_bulk FROM profiles own"
        " JOIN profiles p ON p.likeness = own.likeness AND p.ticket_id != own.ticket_id"
        " JOIN tickets t ON t.id = p.ticket_id AND t.version_id = p.version_id"
        " WHERE own.ticket_id = ? LIMIT ?)"
    )
    return list(map(LookAlike._make, from_json(workspace.scalar(query, ticket_id, limit))))


def _shape_id(workspace: Workspace, shape: Shape) -> int:
    # A shape with no cause is stored as it always was, so that a sample under way stays with its pattern.
    body = json.dumps(shape if shape.causes else shape[:-2], ensure_ascii=False)
    workspace.db.execute("INSERT OR IGNORE INTO shapes (body) VALUES (?)", (body,))
    return int(workspace.scalar("SELECT id FROM shapes WHERE body = ?", body))


def _shape(body: str | None) -> Shape | None:
    if body is None:
        return None
    fields: list[Any] = [tuple(one) if type(one) is list else one for one in json.loads(body)]
    return Shape(*fields)

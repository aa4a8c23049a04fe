"""Random samples of patterns and of batches. Writes `draws` and `drawn`.

A pattern's draw holds its open items in a random order, and the sample is the first `size` of them.
An item drops out if it changes or leaves the pattern.
"""

from collections.abc import Iterable
from typing import NamedTuple

from reviewer_app.stageb.entities.patterns import Pattern
from reviewer_app.stageb.store.sql import IN_LIST, NOT_TAGGED_SINGLY, OPEN, as_list, in_pattern
from reviewer_app.storage.workspace import Workspace


class Draw(NamedTuple):
    id: int
    size: int


class SampledTicket(NamedTuple):
    id: int
    place: int
    tag: str | None
    in_bulk: bool
    disputed: bool


def open_version_ids(workspace: Workspace, pattern: Pattern) -> list[int]:
    return workspace.column(
        f"SELECT version_id FROM tickets t WHERE {in_pattern(pattern)} AND {OPEN} ORDER BY id"
    )


def add_draw(workspace: Workspace, key: str, size: int, version_ids: Iterable[int]) -> None:
    with workspace.writing() as db:
        id_ = workspace.scalar("INSERT INTO draws (pattern, size) VALUES (?, ?) RETURNING id", key, size)
        db.executemany(f"INSERT INTO drawn VALUES ({id_}, ?, ?)", enumerate(version_ids))


def enlarge(workspace: Workspace, draw_id: int, size: int) -> None:
    with workspace.writing() as db:
        db.execute("UPDATE draws SET size = max(size, ?) WHERE id = ?", (size, draw_id))


def draws(workspace: Workspace, key: str) -> list[Draw]:
    """Oldest first."""
    query = "SELECT id, size FROM draws WHERE pattern = ? ORDER BY id"
    return list(map(Draw._make, workspace.db.execute(query, (key,))))


def drawn_version_ids(workspace: Workspace, draw_id: int) -> list[int]:
    return workspace.column("SELECT version_id FROM drawn WHERE draw_id = ? ORDER BY place", draw_id)


def sampled(workspace: Workspace, pattern: Pattern, draw: Draw) -> list[SampledTicket]:
    query = f"SELECT t.id, place, t.tag, t.in_bulk, t.disputed {_drawn(pattern)} ORDER BY place LIMIT ?"
    return list(map(SampledTicket._make, workspace.db.execute(query, draw)))


def has_open_after(workspace: Workspace, pattern: Pattern, draw_id: int, place: int) -> bool:
    return bool(workspace.scalar(f"SELECT 1 {_drawn(pattern)} AND place > ? AND {OPEN}", draw_id, place))


def count_drawn(workspace: Workspace, pattern: Pattern, draw_id: int) -> int:
    return int(workspace.scalar(f"SELECT count(*) {_drawn(pattern)}", draw_id))


def open_ids(workspace: Workspace, pattern: Pattern, draw_id: int) -> set[int]:
    return set(workspace.column(f"SELECT t.id {_drawn(pattern)} AND {OPEN} AND {NOT_TAGGED_SINGLY}", draw_id))


def count_outside_sample(
    workspace: Workspace, pattern: Pattern, sample_ids: Iterable[int], tag: str | None, author: str
) -> tuple[int, int]:
    """How many were given another tag singly, and how many open ones are assigned to other people."""
    other_tag, other_people = workspace.db.execute(
        "SELECT total(t.tag != ? AND NOT t.in_bulk), total(t.tag IS NULL AND t.assigned IS NOT NULL"
        " AND ? NOT IN (SELECT value FROM json_each(t.assigned)))"
        f" FROM tickets t WHERE {in_pattern(pattern)} AND t.id NOT {IN_LIST}",
        (tag, author, as_list(sample_ids)),
    ).fetchone()
    return int(other_tag), int(other_people)


def _drawn(pattern: Pattern) -> str:
    return (
        "FROM drawn d CROSS JOIN versions v ON v.id = d.version_id"
        " CROSS JOIN tickets t ON t.id = v.ticket_id AND t.version_id = d.version_id"
        f" WHERE d.draw_id = ? AND {in_pattern(pattern)}"
    )

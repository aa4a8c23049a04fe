"""What the checks have measured of each photo, and which photos are one picture.

Writes `photo_folders`, `checked_photos`, `photo_sketches` and `photo_matches`. Names and folders are
stored as the file system's bytes, because they may not be valid text.
"""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from reviewer_app.stageb.entities.photos import FindingKind
from reviewer_app.stageb.store.sql import IN_LIST, as_list
from reviewer_app.storage.workspace import Workspace

_PAGE = 1000
_IN_MISSION = "ifnull(t.mission_id = ?, 1)"


class Visit(NamedTuple):
    """A ticket, and where its photos were last found."""

    ticket_id: int
    version_id: int
    label: str | None
    folder: bytes | None
    stamp: bytes | None


class FileState(NamedTuple):
    name: bytes
    size: int
    modified: int | None
    checksum: int | None
    """Both are None if the file could not be opened."""


class Measured(NamedTuple):
    file: FileState
    flaw: FindingKind | None
    code: bytes | None = None
    sketch: bytes | None = None


class IndexedPhoto(NamedTuple):
    id: int
    ticket_id: int
    group_id: str
    batch_id: int
    folder: bytes
    name: bytes
    size: int
    checksum: int | None
    flaw: str | None

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.folder), os.fsdecode(self.name))


class Match(NamedTuple):
    photo_id: int
    earlier_id: int
    derived_id: int | None


def visits(workspace: Workspace, mission_id: int | None) -> Iterator[Visit]:
    """No query stays open between two of them, so the caller may write."""
    query = (
        "SELECT t.id, version_id, label, folder, stamp FROM tickets t LEFT JOIN photo_folders"
        f" ON ticket_id = t.id WHERE {_IN_MISSION} AND t.id > ? ORDER BY t.id LIMIT {_PAGE}"
    )
    last = 0
    while rows := workspace.db.execute(query, (mission_id, last)).fetchall():
        yield from map(Visit._make, rows)
        last = rows[-1][0]


def count_tickets(workspace: Workspace, mission_id: int | None) -> int:
    return int(workspace.scalar(f"SELECT count(*) FROM tickets t WHERE {_IN_MISSION}", mission_id))


def count_photos(workspace: Workspace, mission_id: int | None) -> int:
    query = f"SELECT count(*) FROM checked_photos JOIN tickets t ON t.id = ticket_id WHERE {_IN_MISSION}"
    return int(workspace.scalar(query, mission_id))


def deleted_tickets(workspace: Workspace) -> list[int]:
    query = "SELECT ticket_id FROM photo_folders WHERE ticket_id NOT IN (SELECT id FROM tickets)"
    return workspace.column(query)


def files(workspace: Workspace, ticket_id: int) -> dict[bytes, FileState]:
    query = "SELECT name, size, modified, checksum FROM checked_photos WHERE ticket_id = ?"
    return {row[0]: FileState(*row) for row in workspace.db.execute(query, (ticket_id,))}


def with_ids(workspace: Workspace, ids: Iterable[int]) -> dict[int, IndexedPhoto]:
    """Without those whose ticket is gone."""
    query = (
        "SELECT p.id, t.id, group_id, ifnull(batch_id, 0), folder, name, size, checksum, flaw"
        " FROM checked_photos p JOIN photo_folders USING (ticket_id) JOIN tickets t ON t.id = ticket_id"
        f" WHERE p.id {IN_LIST}"
    )
    return {row[0]: IndexedPhoto(*row) for row in workspace.db.execute(query, (as_list(ids),))}


def flawed_ids(workspace: Workspace) -> list[int]:
    return workspace.column("SELECT id FROM checked_photos WHERE flaw IS NOT NULL")


def waiting_ids(workspace: Workspace, mission_id: int | None) -> list[int]:
    query = "SELECT p.id FROM checked_photos p CROSS JOIN tickets t ON t.id = ticket_id WHERE waiting"
    return workspace.column(f"{query} AND {_IN_MISSION} ORDER BY p.id", mission_id)


def codes(workspace: Workspace) -> list[tuple[int, str, bytes]]:
    """The id, group id and code of each photo, in the order of indexing."""
    query = "SELECT p.id, group_id, code FROM checked_photos p LEFT JOIN tickets t ON t.id = ticket_id"
    return workspace.db.execute(f"{query} WHERE code IS NOT NULL ORDER BY p.id").fetchall()


def sketches(workspace: Workspace, ids: Iterable[int]) -> list[bytes]:
    """In the order of `ids`."""
    query = "SELECT sketch FROM json_each(?) JOIN photo_sketches ON photo_id = value ORDER BY key"
    return workspace.column(query, as_list(ids))


def matches(workspace: Workspace) -> list[Match]:
    return list(map(Match._make, workspace.db.execute("SELECT * FROM photo_matches")))


def set_folder(workspace: Workspace, ticket_id: int, folder: bytes, stamp: bytes) -> None:
    workspace.db.execute("INSERT OR REPLACE INTO photo_folders VALUES (?, ?, ?)", (ticket_id, folder, stamp))


def add(workspace: Workspace, ticket_id: int, photo: Measured) -> None:
    values = (ticket_id, *photo.file, photo.flaw, photo.code, photo.code is not None)
    added = workspace.db.execute("INSERT INTO checked_photos VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", values)
    if photo.sketch:
        workspace.db.execute("INSERT INTO photo_sketches VALUES (?, ?)", (added.lastrowid, photo.sketch))


def set_modified(workspace: Workspace, ticket_id: int, file: FileState) -> None:
    query = "UPDATE checked_photos SET modified = ? WHERE ticket_id = ? AND name = ?"
    workspace.db.execute(query, (file.modified, ticket_id, file.name))


def remove(workspace: Workspace, ticket_id: int, name: bytes) -> None:
    """The photos that matched it wait again, because they may match each other."""
    id_ = workspace.scalar("SELECT id FROM checked_photos WHERE ticket_id = ? AND name = ?", ticket_id, name)
    for statement in (
        "UPDATE checked_photos SET waiting = 1 WHERE id IN (SELECT photo_id FROM photo_matches"
        " WHERE earlier_id = ?1 UNION SELECT earlier_id FROM photo_matches WHERE photo_id = ?1)",
        "DELETE FROM photo_matches WHERE photo_id = ?1 OR earlier_id = ?1",
        "DELETE FROM photo_sketches WHERE photo_id = ?",
        "DELETE FROM checked_photos WHERE id = ?",
    ):
        workspace.db.execute(statement, (id_,))


def forget(workspace: Workspace, ticket_id: int) -> None:
    for name in files(workspace, ticket_id):
        remove(workspace, ticket_id, name)
    workspace.db.execute("DELETE FROM photo_folders WHERE ticket_id = ?", (ticket_id,))


def set_compared(workspace: Workspace, ids: Iterable[int], found: Iterable[Match]) -> None:
    workspace.db.execute(f"UPDATE checked_photos SET waiting = 0 WHERE id {IN_LIST}", (as_list(ids),))
    workspace.db.executemany("INSERT OR REPLACE INTO photo_matches VALUES (?, ?, ?)", found)

"""What the checks of the photos found. Writes `findings`."""

from collections import defaultdict
from collections.abc import Iterable

from reviewer_app.stageb.entities.photos import FindingKind, PhotoFinding
from reviewer_app.stageb.store.sql import IN_LIST, as_list
from reviewer_app.storage.workspace import Workspace


def of_tickets(workspace: Workspace, ticket_ids: Iterable[int]) -> defaultdict[int, list[PhotoFinding]]:
    """Dismissed ones too."""
    found = defaultdict(list)
    query = f"SELECT * FROM findings WHERE ticket_id {IN_LIST}"
    for ticket_id, file, size, kind, *other in workspace.db.execute(query, (as_list(ticket_ids),)):
        found[ticket_id].append(PhotoFinding(ticket_id, file, size, FindingKind(kind), *other))
    return found


def ticket_ids(workspace: Workspace, mission_id: int | None = None) -> list[int]:
    query = "SELECT DISTINCT id FROM findings JOIN tickets ON id = ticket_id WHERE ifnull(mission_id = ?, 1)"
    return workspace.column(f"{query} ORDER BY id", mission_id)


def pointing_at(workspace: Workspace, ticket_id: int) -> list[int]:
    """The tickets that reuse a photo of this one."""
    return workspace.column("SELECT DISTINCT ticket_id FROM findings WHERE other_ticket_id = ?", ticket_id)


def replace(workspace: Workspace, ticket_id: int, findings: Iterable[PhotoFinding]) -> None:
    workspace.db.execute("DELETE FROM findings WHERE ticket_id = ?", (ticket_id,))
    workspace.db.executemany("INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?, ?, ?)", findings)


def move(workspace: Workspace, from_ticket_id: int, to_ticket_id: int) -> None:
    for column in ("ticket_id", "other_ticket_id"):
        query = f"UPDATE OR REPLACE findings SET {column} = ? WHERE {column} = ?"
        workspace.db.execute(query, (to_ticket_id, from_ticket_id))

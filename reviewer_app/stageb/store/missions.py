"""Missions and their imported guidance. Writes `missions` and `guidance`."""

from reviewer_app.core.chinese import name_key
from reviewer_app.core.clock import utc_now
from reviewer_app.storage.workspace import Workspace


def find_or_add(workspace: Workspace, name: str) -> int:
    """Any spelling of the name finds the same mission."""
    key = name_key(name)
    workspace.db.execute("INSERT OR IGNORE INTO missions (name, name_key) VALUES (?, ?)", (name, key))
    return int(workspace.scalar("SELECT id FROM missions WHERE name_key = ?", key))


def find(workspace: Workspace, name: str) -> int | None:
    found: int | None = workspace.scalar("SELECT id FROM missions WHERE name_key = ?", name_key(name))
    return found


def rename(workspace: Workspace, mission_id: int, name: str) -> None:
    workspace.db.execute("UPDATE missions SET name = ? WHERE id = ?", (name, mission_id))


def mark_as_used(workspace: Workspace, mission_id: int) -> None:
    workspace.db.execute("UPDATE missions SET has_tickets = 1 WHERE id = ?", (mission_id,))


def name_of(workspace: Workspace, mission_id: int) -> str:
    return str(workspace.scalar("SELECT name FROM missions WHERE id = ?", mission_id))


def names_by_key(workspace: Workspace) -> dict[str, str]:
    return dict(workspace.db.execute("SELECT name_key, name FROM missions"))


def ids_with_tickets(workspace: Workspace) -> list[int]:
    return workspace.column("SELECT id FROM missions WHERE has_tickets ORDER BY name")


def add_guidance(workspace: Workspace, mission_id: int, body: bytes) -> None:
    query = "INSERT INTO guidance (mission_id, imported_at, body) VALUES (?, ?, ?)"
    workspace.db.execute(query, (mission_id, utc_now(), body))


def latest_guidance(workspace: Workspace, mission_id: int) -> bytes | None:
    query = "SELECT body FROM guidance WHERE mission_id = ? ORDER BY id DESC"
    body: bytes | None = workspace.scalar(query, mission_id)
    return body


def guidance_history(workspace: Workspace, mission_id: int) -> list[tuple[str, bytes]]:
    """The time and the JSON of each import, oldest first."""
    query = "SELECT imported_at, body FROM guidance WHERE mission_id = ? ORDER BY id"
    return workspace.db.execute(query, (mission_id,)).fetchall()

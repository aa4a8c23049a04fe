"""Batches: the tickets that came in together. Writes `batches`."""

from reviewer_app.core.clock import utc_now
from reviewer_app.storage.workspace import Workspace


def find_or_add(workspace: Workspace, name: str) -> int:
    workspace.db.execute("INSERT OR IGNORE INTO batches (name, started_at) VALUES (?, ?)", (name, utc_now()))
    return int(workspace.scalar("SELECT id FROM batches WHERE name = ?", name))

"""What Stage A said of each photo. Writes `summaries`."""

from typing import NamedTuple

from reviewer_app.storage.workspace import Workspace


class Summary(NamedTuple):
    text: str
    fault: str | None
    """The name of a `Suspicion`, if it ran away, was cut off or is empty."""
    tries: int
    call_id: int


def get(workspace: Workspace, mission_id: int, digest: str) -> Summary | None:
    query = "SELECT text, fault, tries, call_id FROM summaries WHERE mission_id = ? AND digest = ?"
    return next(map(Summary._make, workspace.db.execute(query, (mission_id, digest))), None)


def put(workspace: Workspace, mission_id: int, digest: str, summary: Summary) -> None:
    query = "INSERT OR REPLACE INTO summaries VALUES (?, ?, ?, ?, ?, ?)"
    workspace.db.execute(query, (mission_id, digest, *summary))

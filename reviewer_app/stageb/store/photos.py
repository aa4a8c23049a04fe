"""Where the workspace's photos are, and how people turned them. Writes `rotations`.

The photos themselves stay in their folders.
"""

from pathlib import Path

from reviewer_app.storage.workspace import Workspace

_ROOTS = "photo_roots"


def roots(workspace: Workspace) -> tuple[Path, ...]:
    """The one that was added last comes first."""
    return tuple(workspace.folder / root for root in workspace.get(_ROOTS, []))


def add_root(workspace: Workspace, root: Path) -> None:
    # A relative path lets photos inside the workspace move with it.
    home = workspace.folder.resolve()
    stored = root.relative_to(home).as_posix() if root.is_relative_to(home) else str(root)
    with workspace.writing():
        workspace.put(_ROOTS, list(dict.fromkeys([stored, *workspace.get(_ROOTS, [])])))


def rotation(workspace: Workspace, name: str, file_size: int) -> int:
    query = "SELECT degrees FROM rotations WHERE name = ? AND file_size = ?"
    return workspace.scalar(query, name, file_size) or 0


def set_rotation(workspace: Workspace, name: str, file_size: int, degrees: int) -> None:
    with workspace.writing() as db:
        db.execute("INSERT OR REPLACE INTO rotations VALUES (?, ?, ?)", (name, file_size, degrees))

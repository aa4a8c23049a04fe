"""What a workspace stores about collections: where they are, and their unsaved edits."""

from pathlib import Path
from typing import NamedTuple

from reviewer_app.matchbox.collection.fields import Body
from reviewer_app.matchbox.collection.model import Entry, Series
from reviewer_app.storage.workspace import Workspace

EditKey = tuple[str, str | None]
"""A folder, and an object's id or None for the consensus."""


class UnsavedEdit(NamedTuple):
    base: Body
    """What the file held when the editing began."""
    body: Body
    raw: str | None = None
    """Text in the JSON view that is not valid yet."""


def edit_key(target: Series | Entry) -> EditKey:
    return (target.key, None) if isinstance(target, Series) else target.item.key


def load_unsaved(workspace: Workspace, out: Path) -> dict[EditKey, UnsavedEdit]:
    return {
        (folder, id_): UnsavedEdit(*edit) for folder, id_, *edit in workspace.get(_name(workspace, out), [])
    }


def store_unsaved(
    workspace: Workspace, out: Path, edits: dict[EditKey, UnsavedEdit], scans: dict[EditKey, str]
) -> None:
    name = _name(workspace, out)
    with workspace.writing():
        workspace.put(name, [[*key, *edit] for key, edit in edits.items()])
        workspace.put(f"scans of {name}", [[*key, scans[key]] for key in edits if key in scans])


def load_edited_scans(workspace: Workspace, out: Path) -> dict[EditKey, str]:
    """The fingerprint of a scan of each object that has an unsaved edit."""
    return {(folder, id_): one for folder, id_, one in workspace.get(f"scans of {_name(workspace, out)}", [])}


def recent_collections(workspace: Workspace) -> list[tuple[Path, Path]]:
    """Each collection's scans and records, the last one opened first."""
    return [
        (workspace.folder / root, workspace.folder / out) for root, out in workspace.get("collections", [])
    ]


def remember(workspace: Workspace, root: Path, out: Path) -> None:
    places = [(root, out), *(place for place in recent_collections(workspace) if place[0] != root)]
    workspace.put("collections", [[_portable(workspace, path) for path in place] for place in places])


def _name(workspace: Workspace, out: Path) -> str:
    return "unsaved " + _portable(workspace, out).encode("utf-8", "backslashreplace").decode()


def _portable(workspace: Workspace, path: Path) -> str:
    """A path inside the workspace is stored as relative, so that the workspace can be moved."""
    return str(path.relative_to(workspace.folder) if path.is_relative_to(workspace.folder) else path)

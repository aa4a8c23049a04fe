"""Finds a ticket's photos under `<root>/<mission>/<label folder>/<group_id>/`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from reviewer_app.core.chinese import name_key
from reviewer_app.core.errors import UserError
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.tickets import StoredTicket, image_names, image_numbers
from reviewer_app.storage.workspace import Workspace

LABEL_FOLDERS = {"pass": "审核通过", "fail": "审核不通过"}

_SUFFIXES = (".jpg", ".jpeg", ".png")


@dataclass(frozen=True)
class PhotoQuery:
    roots: tuple[Path, ...]
    mission: str
    group_id: str
    labels: tuple[str | None, ...]
    """The label folders that may hold this submission. None is the mission's folder itself."""
    names: tuple[str, ...]
    numbers: tuple[int, ...]


@dataclass(frozen=True)
class Photos:
    paths: tuple[Path | None, ...]
    """One for each summary."""
    unmatched_count: int | None = None
    """How many photos there are, where they are matched by order and the counts differ."""


def is_label_folder(name: str) -> bool:
    return name_key(name) in LABEL_FOLDERS.values()


def link_root(workspace: Workspace, folder: Path) -> Path:
    """Adds a folder to look for photos in. For a folder inside a photo tree, the tree's root is added."""
    folder = folder.expanduser().resolve()
    if not folder.is_dir():
        raise UserError("{path} is not a folder", path=folder)
    missions = store.missions.names_by_key(workspace)
    root = folder
    if not any(name_key(child.name) in missions for child in _children(folder)):
        upward = [folder, *folder.parents][:3]
        root = next((place.parent for place in upward if name_key(place.name) in missions), folder)
    store.photos.add_root(workspace, root)
    return root


def photo_query(workspace: Workspace, ticket: StoredTicket) -> PhotoQuery:
    labels: Iterable[str] = [ticket.label] if ticket.label else LABEL_FOLDERS
    if not ticket.label:
        # Its photos may lie under either label, but not under that of the group's other submission.
        taken = store.tickets.submissions(workspace, ticket.mission_id, ticket.group_id)
        labels = [label for label in labels if label not in taken]
    content, mission = ticket.content, store.missions.name_of(workspace, ticket.mission_id)
    names, numbers = tuple(image_names(content)), image_numbers(content)
    return PhotoQuery(
        store.photos.roots(workspace), mission, ticket.group_id, (*labels, None), names, numbers
    )


def find_photos(query: PhotoQuery) -> Photos:
    from natsort import natsorted, ns

    for folder in _group_folders(query):
        files = [
            path
            for path in _children(folder)
            if path.suffix.lower() in _SUFFIXES and not path.name.startswith(".")
        ]
        if not files:
            continue
        if query.names:
            by_name = {path.name.casefold(): path for path in files}
            listed = [by_name.get(re.split(r"[\\/]", name)[-1].casefold()) for name in query.names]
            return Photos(_by_number(listed, query.numbers))
        ordered = natsorted(files, key=lambda path: path.name, alg=ns.PATH | ns.IGNORECASE)
        return Photos(
            _by_number(ordered, query.numbers), len(files) if len(files) != len(query.numbers) else None
        )
    return Photos((None,) * len(query.numbers))


def _by_number(paths: Sequence[Path | None], numbers: Sequence[int]) -> tuple[Path | None, ...]:
    first = 0 if 0 in numbers else 1
    return tuple(paths[number - first] if number - first < len(paths) else None for number in numbers)


def _group_folders(query: PhotoQuery) -> Iterator[Path]:
    # A group id is a name, and must not lead out of its folder.
    if re.search(r"[\\/]|^[A-Za-z]:", query.group_id) or not query.group_id.strip("."):
        return
    for root in query.roots:
        for mission in _named(root, query.mission):
            for label in query.labels:
                for folder in _named(mission, LABEL_FOLDERS[label]) if label else [mission]:
                    yield folder / query.group_id


def _named(parent: Path, name: str) -> list[Path]:
    return [child for child in _children(parent) if name_key(child.name) == name_key(name)]


def _children(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []

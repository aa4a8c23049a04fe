"""Finds a ticket's photos under `<root>/<mission>/<label folder>/<group_id>/`."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from reviewer_app.core.chinese import name_key
from reviewer_app.core.errors import UserError
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.decisions import PhotosSeen
from reviewer_app.stageb.entities.photos import PhotosFound
from reviewer_app.stageb.entities.tickets import StoredTicket, image_names, photo_numbers
from reviewer_app.storage.workspace import Workspace

LABEL_FOLDERS = {"pass": "审核通过", "fail": "审核不通过"}

PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif")
_NUMBERED = re.compile(r"(?P<stem>.*?)(?P<number>[0-9]{1,6})\)?")


@dataclass(frozen=True)
class PhotoQuery:
    roots: tuple[Path, ...]
    mission: str
    group_id: str
    labels: tuple[str | None, ...]
    """The label folders that may hold this submission. None is the mission's folder itself."""
    names: tuple[str, ...]
    numbers: tuple[int, ...]


class PhotoFile(NamedTuple):
    path: Path
    size: int

    @property
    def name(self) -> str:
        """As text that can be stored, even if the name is in another encoding."""
        return self.path.name.encode(errors="replace").decode()


@dataclass(frozen=True)
class Photos:
    files: tuple[PhotoFile | None, ...]
    """One for each summary."""
    extra: tuple[PhotoFile, ...] = ()
    """The group's photos that have no summary."""
    unmatched_count: int | None = None
    """How many photos there are, where they are matched by order and the counts differ."""

    @property
    def present(self) -> list[PhotoFile]:
        return [*filter(None, self.files), *self.extra]

    @property
    def found(self) -> PhotosFound:
        if not self.present:
            return PhotosFound.NONE
        return PhotosFound.ALL if all(self.files) else PhotosFound.SOME

    def seen(self, numbers: Sequence[int], shown: Collection[Path] = ()) -> PhotosSeen:
        """A photo with no summary is numbered after those that have one."""
        last = max(numbers, default=0)
        every = [*zip(numbers, self.files, strict=True), *enumerate(self.extra, last + 1)]
        were_shown = tuple(number for number, file in every if file and file.path in shown)
        unseen = tuple(number for number, _ in every if number not in were_shown)
        return PhotosSeen(were_shown, unseen, tuple(file.size for file in self.present))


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
    names, numbers = tuple(image_names(content)), photo_numbers(content)
    return PhotoQuery(
        store.photos.roots(workspace), mission, ticket.group_id, (*labels, None), names, numbers
    )


def find_photos(query: PhotoQuery) -> Photos:
    return PhotoFinder().find(query)


class PhotoFinder:
    """Finds the photos of many tickets, and lists each mission's folders only once."""

    def __init__(self) -> None:
        self._named = cache(_named)

    def find(self, query: PhotoQuery) -> Photos:
        for folder in self._group_folders(query):
            if files := photo_files(folder):
                return _paired(files, query)
        return Photos((None,) * len(query.numbers))

    def _group_folders(self, query: PhotoQuery) -> Iterator[Path]:
        # A group id is a name, and must not lead out of its folder.
        if re.search(r"[\\/\0]|^[A-Za-z]:", query.group_id) or not query.group_id.strip("."):
            return
        for root in query.roots:
            for mission in self._named(root, query.mission):
                for label in query.labels:
                    for folder in self._named(mission, LABEL_FOLDERS[label]) if label else [mission]:
                        yield folder / query.group_id


def photo_files(folder: Path) -> list[PhotoFile]:
    """In natural order."""
    files = []
    for path in _children(folder):
        if path.suffix.lower() in PHOTO_SUFFIXES and not path.name.startswith("."):
            with suppress(OSError):
                files.append(PhotoFile(path, path.stat().st_size))
    return sorted(files, key=lambda file: _natural_key()(file.path.name))


@cache
def _natural_key() -> Callable[[str], Any]:
    """Making the key takes longer than sorting a group's photos with it."""
    from natsort import natsort_keygen, ns

    return natsort_keygen(alg=ns.PATH | ns.IGNORECASE)


def _paired(files: Sequence[PhotoFile], query: PhotoQuery) -> Photos:
    numbers, unmatched = query.numbers, None
    if query.names:
        by_name = {file.name.casefold(): file for file in files}
        listed = [by_name.get(re.split(r"[\\/]", name)[-1].casefold()) for name in query.names]
        paired = _in_order(listed, numbers)
    elif own_numbers := _by_own_number(files, numbers):
        paired = tuple(map(own_numbers.get, numbers))
    else:
        paired, unmatched = _in_order(files, numbers), len(files) if len(files) != len(numbers) else None
    return Photos(paired, tuple(file for file in files if file not in paired), unmatched if numbers else None)


def _by_own_number(files: Sequence[PhotoFile], numbers: Sequence[int]) -> dict[int, PhotoFile]:
    """Files such as image_2.jpg keep their summaries when another file is missing."""
    endings = [_NUMBERED.fullmatch(file.path.stem) for file in files]
    found = {int(ending["number"]): file for ending, file in zip(endings, files, strict=True) if ending}
    if len(found) < len(files) or len({ending["stem"].casefold() for ending in endings if ending}) > 1:
        return {}
    names_images = all(ending and ending["stem"].casefold() == "image_" for ending in endings)
    fits = found.keys() <= set(numbers) or (names_images and min(found) >= min(numbers, default=0))
    return found if fits else {}


def _in_order(files: Sequence[PhotoFile | None], numbers: Sequence[int]) -> tuple[PhotoFile | None, ...]:
    first = 0 if 0 in numbers else 1
    return tuple(files[number - first] if number - first < len(files) else None for number in numbers)


def _named(parent: Path, name: str) -> list[Path]:
    return [child for child in _children(parent) if name_key(child.name) == name_key(name)]


def _children(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def none_shown(workspace: Workspace, ticket: StoredTicket, finder: PhotoFinder) -> dict[str, Any]:
    """What to record with a decision that was made without looking at the photos."""
    query = photo_query(workspace, ticket)
    return {"photos": finder.find(query).seen(query.numbers)._asdict()}

"""Finds the series, objects and views in a folder of scans. It never writes."""

import hashlib
import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from reviewer_app.core.errors import errors_about, file_problem
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken
from reviewer_app.matchbox.collection.arrangement import CONSENSUS_NAME, Arrangement, FolderArrangement
from reviewer_app.matchbox.collection.json_files import FileState, file_state

MEDIA_TYPES = {
    **dict.fromkeys(("jpg", "jpeg", "jpe", "jfif"), "image/jpeg"),
    **dict.fromkeys(("tif", "tiff"), "image/tiff"),
    **{kind: f"image/{kind}" for kind in ("png", "webp", "bmp", "gif", "avif")},
}
MAX_VIEWS = 8
"""A box has six sides. If more files than this share an id, the numbers are probably a scanner's counter."""

_FILES_PER_CANCEL_CHECK = 32
_PART_BYTES = 1 << 15
_COVER_FOLDER = "series"
_SYSTEM_FOLDERS = {"__macosx", "@eadir", "$recycle.bin", "#recycle", "system volume information"}
_VIEW_NUMBER = re.compile(r"(?<=.)-[0-9]+$")
_DIGITS = re.compile(r"(\d+)")

ItemKey = tuple[str, str]


class View(NamedTuple):
    name: str
    """The file's path within the series' folder."""
    file: str
    state: FileState
    rotation: int

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def fingerprint(self) -> str:
        """A hash of the size and three parts of the file. It is quick even for a huge scan."""
        return _fingerprint(self.file, self.state)


class Item(NamedTuple):
    """One object with its views. The pictures in `series/` also make one item, called the cover."""

    folder: str
    id: str
    views: tuple[View, ...]
    is_cover: bool = False

    @property
    def key(self) -> ItemKey:
        return self.folder, self.id


@dataclass(frozen=True)
class Folder:
    key: str
    """The folder's path within the collection; empty for the root."""
    path: Path
    is_series: bool
    items: tuple[Item, ...]
    cover: Item | None
    split: dict[str, int]
    """The ids that have too many files to be one object, each with its number of files."""
    arrangement: FolderArrangement

    @property
    def takes_consensus(self) -> bool:
        return self.is_series and not self.arrangement.mixed

    @property
    def with_cover(self) -> tuple[Item, ...]:
        return (*self.items, self.cover) if self.cover else self.items

    def id_by_name(self, view: View) -> str:
        return _id_by_name(view, self.arrangement, self.split)


def readable(name: str) -> str:
    """Repairs a file name. ZIP files from Chinese Windows have GBK names, and macOS separates accents."""
    if name.isascii():
        return name
    try:
        name.encode()
    except UnicodeEncodeError:
        name = os.fsencode(name).decode("gb18030", "backslashreplace")
    return unicodedata.normalize("NFC", name)


@lru_cache(maxsize=1 << 16)
def natural_key(name: str) -> Any:
    """A sort key that puts A2 before A10. natsort's is five times slower, which matters for 10,000 scans."""
    parts: list[Any] = _DIGITS.split(name.casefold())
    parts[1::2] = map(int, parts[1::2])
    return tuple(parts), name


@lru_cache(maxsize=1 << 16)
def _fingerprint(file: str, state: FileState) -> str:
    digest = hashlib.sha256(str(state[0]).encode())
    with suppress(OSError), Path(file).open("rb") as stream:
        for quarter in (1, 2, 3):
            stream.seek(state[0] * quarter // 4 if state[0] > _PART_BYTES else 0)
            digest.update(stream.read(_PART_BYTES))
    return digest.hexdigest()[:16]


def stem(name: str) -> str:
    return name.rpartition("/")[2].rpartition(".")[0]


def scan(root: Path, arrangement: Arrangement, cancel: CancelToken) -> tuple[list[Folder], list[Message]]:
    """Returns the folders that hold scans, with the root last, and the problems in reading them."""
    with errors_about(root):
        os.scandir(root).close()
    walk = _Walk(arrangement, cancel)
    folders = list(walk.folders(root, ""))
    return sorted(folders, key=lambda folder: not folder.key), walk.problems


def regrouped(folder: Folder, chosen: FolderArrangement) -> Folder:
    """The same scans under another arrangement. It does not read the disk."""
    if chosen == folder.arrangement:
        return folder

    def rotated(item: Item) -> tuple[View, ...]:
        return tuple(view._replace(rotation=chosen.rotation.get(view.name, 0)) for view in item.views)

    items, split = _grouped(
        folder.key, _in_order(view for item in folder.items for view in rotated(item)), chosen
    )
    cover = folder.cover._replace(views=rotated(folder.cover)) if folder.cover else None
    return replace(folder, items=items, cover=cover, split=split, arrangement=chosen)


class _Walk:
    def __init__(self, arrangement: Arrangement, cancel: CancelToken) -> None:
        self.problems: list[Message] = []
        self._arrangement = arrangement
        self._cancel = cancel
        self._ancestors: set[str] = set()

    def folders(self, path: Path, key: str) -> Iterator[Folder]:
        real = os.path.realpath(path)
        if real in self._ancestors:
            return  # A link back to a folder above it.
        self._ancestors.add(real)
        chosen = self._arrangement.of(key)
        views, inner = self._list(path, "", chosen)
        cover = None
        for name, place in inner.items():
            if (
                views
                and name.casefold() == _COVER_FOLDER
                and (pages := self._list(place, f"{name}/", chosen)[0])
            ):
                first = _VIEW_NUMBER.sub("", stem(pages[0].name))
                cover = Item(f"{key}/{name}".lstrip("/"), first, tuple(pages), is_cover=True)
                del inner[name]
                break
        if views:
            # The root is a series too if the user opened one series instead of the folder above it.
            is_series = bool(key or cover or (path / CONSENSUS_NAME).exists())
            items, split = _grouped(key, views, chosen)
            yield Folder(key, path, is_series, items, cover, split, chosen)
        for name in sorted(inner, key=natural_key):
            yield from self.folders(inner[name], f"{key}/{name}".lstrip("/"))
        self._ancestors.remove(real)

    def _list(self, path: Path, prefix: str, chosen: FolderArrangement) -> tuple[list[View], dict[str, Path]]:
        views, inner = [], {}
        try:
            with os.scandir(path) as listing:
                found = [entry for entry in listing if not entry.name.startswith(".")]
        except OSError as error:
            self.problems.append(file_problem(path, error))
            found = []
        for place, entry in enumerate(found):
            if place % _FILES_PER_CANCEL_CHECK == 0:
                self._cancel.check()
            name = readable(entry.name)
            try:
                if entry.is_dir():
                    if name.casefold() not in _SYSTEM_FOLDERS:
                        inner[name] = Path(entry.path)
                elif _is_scan(entry, name):
                    state = file_state(entry.stat(follow_symlinks=entry.is_file()))
                    views.append(
                        View(prefix + name, entry.path, state, chosen.rotation.get(prefix + name, 0))
                    )
            except OSError as error:
                self.problems.append(file_problem(entry.path, error))
        return _in_order(views), inner


def _in_order(views: Iterable[View]) -> list[View]:
    return sorted(views, key=lambda view: (natural_key(stem(view.name)), view.name))


def _is_scan(entry: "os.DirEntry[str]", name: str) -> bool:
    """A broken link counts, and is shown as broken. A pipe does not count, because opening it would block."""
    named = "." in name and name.rpartition(".")[2].lower() in MEDIA_TYPES
    return named and (entry.is_file() or entry.is_symlink())


def _grouped(
    key: str, views: list[View], chosen: FolderArrangement
) -> tuple[tuple[Item, ...], dict[str, int]]:
    stems = {stem(view.name) for view in views} if chosen.grouping == "auto" else ()
    sizes = Counter(_VIEW_NUMBER.sub("", one) for one in stems)
    split = {prefix: size for prefix, size in sorted(sizes.items()) if size > MAX_VIEWS}
    objects = defaultdict(list)
    for view in views:
        objects[chosen.object_of.get(view.name) or _id_by_name(view, chosen, split)].append(view)
    return tuple(Item(key, id_, tuple(objects[id_])) for id_ in sorted(objects, key=natural_key)), split


def _id_by_name(view: View, chosen: FolderArrangement, split: dict[str, int]) -> str:
    whole = stem(view.name)
    prefix = _VIEW_NUMBER.sub("", whole)
    return whole if chosen.grouping == "apart" or prefix in split else prefix

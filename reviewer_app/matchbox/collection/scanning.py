"""Finds the series, objects and views in a folder of scans. It only ever reads."""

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
"""A box has six sides. More files than this under one id are taken for a scanner's numbering."""

_FILES_BETWEEN_CHECKS = 32
_PIECE = 1 << 15
_COVER_FOLDER = "series"
_SYSTEM_FOLDERS = {"__macosx", "@eadir", "$recycle.bin", "#recycle", "system volume information"}
_VIEW_NUMBER = re.compile(r"(?<=.)-[0-9]+$")
_DIGITS = re.compile(r"(\d+)")

ItemKey = tuple[str, str]


class View(NamedTuple):
    name: str
    """Its path within the series' folder."""
    file: str
    state: FileState
    rotation: int

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def fingerprint(self) -> str:
        """Of its size and three pieces of it: enough to tell scans apart, and quick on a giant one."""
        return _fingerprint(self.file, self.state)


class Item(NamedTuple):
    """An object, or the pictures in `series/`, which are called the cover here."""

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
    """Its path within the collection; empty for the root."""
    path: Path
    is_series: bool
    items: tuple[Item, ...]
    cover: Item | None
    split: dict[str, int]
    """The ids that gathered too many files to be one object, and how many."""
    arrangement: FolderArrangement

    @property
    def with_cover(self) -> tuple[Item, ...]:
        return (*self.items, self.cover) if self.cover else self.items

    def id_by_name(self, view: View) -> str:
        return _id_by_name(view, self.arrangement, self.split)


def readable(name: str) -> str:
    """An archive from a Chinese Windows leaves GBK in names, and a Mac leaves accents apart."""
    if name.isascii():
        return name
    try:
        name.encode()
    except UnicodeEncodeError:
        name = os.fsencode(name).decode("gb18030", "backslashreplace")
    return unicodedata.normalize("NFC", name)


@lru_cache(maxsize=1 << 16)
def natural(name: str) -> Any:
    """natsort's key takes five times as long, which shows when 10,000 scans are opened."""
    parts: list[Any] = _DIGITS.split(name.casefold())
    parts[1::2] = map(int, parts[1::2])
    return tuple(parts), name


@lru_cache(maxsize=1 << 16)
def _fingerprint(file: str, state: FileState) -> str:
    digest = hashlib.sha256(str(state[0]).encode())
    with suppress(OSError), Path(file).open("rb") as stream:
        for quarter in (1, 2, 3):
            stream.seek(state[0] * quarter // 4 if state[0] > _PIECE else 0)
            digest.update(stream.read(_PIECE))
    return digest.hexdigest()[:16]


def stem(name: str) -> str:
    return name.rpartition("/")[2].rpartition(".")[0]


def scan(root: Path, arrangement: Arrangement, cancel: CancelToken) -> tuple[list[Folder], list[Message]]:
    """The folders that hold scans, with the root last, and what could not be read."""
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
        self._above: set[str] = set()

    def folders(self, path: Path, key: str) -> Iterator[Folder]:
        real = os.path.realpath(path)
        if real in self._above:
            return  # A link back to a folder above it.
        self._above.add(real)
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
            # Someone may have opened one series, and not the folder above it.
            is_series = bool(key or cover or (path / CONSENSUS_NAME).exists())
            items, split = _grouped(key, views, chosen)
            yield Folder(key, path, is_series, items, cover, split, chosen)
        for name in sorted(inner, key=natural):
            yield from self.folders(inner[name], f"{key}/{name}".lstrip("/"))
        self._above.remove(real)

    def _list(self, path: Path, prefix: str, chosen: FolderArrangement) -> tuple[list[View], dict[str, Path]]:
        views, inner = [], {}
        try:
            with os.scandir(path) as listing:
                found = [entry for entry in listing if not entry.name.startswith(".")]
        except OSError as error:
            self.problems.append(file_problem(path, error))
            found = []
        for place, entry in enumerate(found):
            if place % _FILES_BETWEEN_CHECKS == 0:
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
    return sorted(views, key=lambda view: (natural(stem(view.name)), view.name))


def _is_scan(entry: "os.DirEntry[str]", name: str) -> bool:
    """A link that leads nowhere counts, and shows as broken. A pipe would block whoever opens it."""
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
    return tuple(Item(key, id_, tuple(objects[id_])) for id_ in sorted(objects, key=natural)), split


def _id_by_name(view: View, chosen: FolderArrangement, split: dict[str, int]) -> str:
    whole = stem(view.name)
    prefix = _VIEW_NUMBER.sub("", whole)
    return whole if chosen.grouping == "apart" or prefix in split else prefix

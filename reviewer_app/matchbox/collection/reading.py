"""Reads a collection from disk."""

import os
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from reviewer_app.core.errors import errors_about
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken
from reviewer_app.matchbox.collection import consensus_file
from reviewer_app.matchbox.collection.arrangement import (
    CONSENSUS_NAME,
    Arrangement,
    follow_renames,
    read_arrangement,
)
from reviewer_app.matchbox.collection.json_files import Document, DocumentCache, read_document
from reviewer_app.matchbox.collection.model import Collection, Series
from reviewer_app.matchbox.collection.provenance import curation_value
from reviewer_app.matchbox.collection.record_paths import match_records
from reviewer_app.matchbox.collection.scanning import Folder, Item, ItemKey, scan


class CollectionReader:
    """Reads one collection repeatedly. A series that has not changed stays the same object."""

    def __init__(self, root: Path, out: Path) -> None:
        self.root, self.out = root.expanduser().absolute(), out.expanduser().absolute()
        self._cache = DocumentCache()
        self._last: dict[str, Series] = {}

    def read(self, cancel: CancelToken = NEVER_CANCELLED, *, with_records: bool = True) -> Collection:
        """Reading without the records is quick, but the result must not be used for editing."""
        arrangement = read_arrangement(self.out)
        folders, problems = scan(self.root, arrangement, cancel)
        consensus = {one.key: read_consensus(one, self.out, arrangement, self._cache.read) for one in folders}
        items = [item for folder in folders for item in folder.with_cover]
        files = self._read_records(cancel) if with_records else {}
        matched = dict.fromkeys((item.key for item in items), Document(self.out))
        guessed: dict[ItemKey, Item] = {}
        if with_records:
            bodies = {key: document.body or {} for key, (document, _) in consensus.items()}
            matched, guessed = match_records(self.out, items, files.values(), bodies)
            if follow_renames(self.out, arrangement, _renamed(folders, matched)):
                return self.read(cancel)
        current = {}
        for folder in folders:
            cancel.check()
            series = Series.build(folder, matched, *consensus[folder.key])
            current[folder.key] = self._last[folder.key] if series == self._last.get(folder.key) else series
        self._last = current
        return Collection(self.root, self.out, current, arrangement, files, problems, guessed)

    def _read_records(self, cancel: CancelToken) -> dict[Path, Document]:
        with errors_about(self.out):
            if not self.out.exists():
                return {}
            with os.scandir(self.out) as listing:
                paths = [one.path for one in listing if is_record_name(one.name) and one.is_file()]
        found = {}
        for path in paths:
            cancel.check()
            document = self._cache.read(path)
            found[document.path] = document
        return found


def read_collection(root: Path, out: Path) -> Collection:
    return CollectionReader(root, out).read()


def is_record_name(name: str) -> bool:
    return name.endswith(".json") and not name.startswith(".")


def read_consensus(
    folder: Folder, out: Path, arrangement: Arrangement, read: Callable[..., Document] = read_document
) -> tuple[Document, Path]:
    """Returns the series' consensus, and the path that it is saved to."""
    elsewhere, beside = arrangement.consensus_folder, folder.path / CONSENSUS_NAME
    target = out / elsewhere / folder.key / CONSENSUS_NAME if elsewhere else beside
    found = read(target, consensus_file.format_error)
    if elsewhere and not found.exists:
        found = read(beside, consensus_file.format_error)
    return found, target


def _renamed(folders: list[Folder], matched: dict[ItemKey, Document]) -> dict[str, str]:
    """The new name of each folder that is gone, judged by where the scans of its records are now."""
    present = {folder.key for folder in folders}
    moves = Counter(
        (was, folder.key)
        for folder in folders
        for item in folder.items
        if isinstance(was := curation_value(matched[item.key].body or {}, "folder"), str)
        and was not in present
    )
    return dict(move for move, _ in reversed(moves.most_common()))

"""A collection as it is on disk at one moment: its series, with their records and consensus."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from reviewer_app.core.chinese import fold
from reviewer_app.core.errors import errors_about
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken
from reviewer_app.matchbox.collection import consensus_file, records
from reviewer_app.matchbox.collection.arrangement import CONSENSUS_NAME, follow_renames, read_arrangement
from reviewer_app.matchbox.collection.fields import (
    SERIES_FIELDS,
    TITLES,
    Body,
    as_list,
    as_text,
    text_of,
    value_of,
)
from reviewer_app.matchbox.collection.json_files import Document, Shelf
from reviewer_app.matchbox.collection.provenance import edits, noted
from reviewer_app.matchbox.collection.record_paths import file_records
from reviewer_app.matchbox.collection.scanning import Folder, Item, ItemKey, readable, scan
from reviewer_app.matchbox.collection.vocabulary import bare, countries, disagree, spelling_keys

DEFAULT_SAMPLE_SIZE = 3


class Status(StrEnum):
    NEW = "new"
    DRAFT = "draft"
    FAILED = "failed"
    FINISHED = "finished"


class State(StrEnum):
    NEW = "new"
    ATTENTION = "needs attention"
    CATALOGUED = "catalogued"
    EDITED = "edited"
    APPROVED = "approved"


@dataclass(frozen=True)
class Entry:
    item: Item
    record: Document
    series_key: str
    bound: bool
    """Whether it takes its series' consensus."""

    @cached_property
    def body(self) -> Body:
        return records.with_outside_edits(self.record.body or {})

    @cached_property
    def status(self) -> Status:
        if self.record.body is None:
            return Status.FAILED if self.record.problem else Status.NEW
        if records.is_finished(self.body):
            return Status.FINISHED
        return Status.FAILED if records.outcome(self.body).get("status") == "fail" else Status.DRAFT

    @cached_property
    def reading(self) -> dict[str, Any]:
        return records.own_reading(self.body)

    @cached_property
    def words(self) -> str:
        """All that a search looks through."""
        texts = [self.item.id, self.series_key, *(view.name for view in self.item.views)]
        texts += [text_of(self.body, name) for name in TITLES] if self.body else []
        return fold("\n".join([*texts, countries().get(bare(text_of(self.body, "country")), "")])).casefold()


class Difference(NamedTuple):
    entry: Entry
    field: str
    wanted: Any

    @property
    def is_typed(self) -> bool:
        return self.field in edits(self.entry.body)


@dataclass(frozen=True)
class Series:
    folder: Folder
    entries: tuple[Entry, ...]
    cover: Entry | None
    consensus: Document
    consensus_path: Path
    """Where it is saved. That is not where it was read if the scans' own folder is read-only."""

    @property
    def key(self) -> str:
        return self.folder.key

    @property
    def name(self) -> str:
        return self.key or readable(self.folder.path.name)

    @property
    def takes_consensus(self) -> bool:
        return self.folder.is_series and not self.folder.arrangement.mixed

    @property
    def with_cover(self) -> tuple[Entry, ...]:
        return (self.cover, *self.entries) if self.cover else self.entries

    @property
    def members(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.bound]

    @cached_property
    def shared(self) -> dict[str, Any]:
        return consensus_file.values(self.consensus.body or {}) if self.takes_consensus else {}

    @cached_property
    def finished(self) -> int:
        return sum(entry.status is Status.FINISHED for entry in self.entries)

    @property
    def picked(self) -> list[Entry]:
        return [entry for entry in self.members if entry.item.id in self.folder.arrangement.samples]

    def samples(self, size: int) -> list[Entry]:
        return self.picked or self.members[:size]

    def voters(self, body: Body) -> list[Entry]:
        """Those that voted on that consensus; or else those that would."""
        voted = set(as_list(body.get("consensus_source")))
        described = (entry for entry in self.members if any(entry.reading.values()))
        return (
            [entry for entry in self.entries if entry.item.id in voted and entry.body]
            or [entry for entry in self.picked if entry.body]
            or list(islice(described, DEFAULT_SAMPLE_SIZE))
        )

    @cached_property
    def differences(self) -> list[Difference]:
        """Where a record does not carry the consensus."""
        undecided = consensus_file.is_provisional(self.consensus.body or {})
        wanted = {name: as_text(name, value) for name, value in self.shared.items() if value or not undecided}
        return [
            Difference(entry, name, self.shared[name])
            for entry in self.with_cover
            if entry.bound and (entry.status is Status.FINISHED or "title" in entry.body)
            for name, text in wanted.items()
            if text_of(entry.body, name) != text
            if not entry.item.is_cover or name == "series_name" or name in entry.body
        ]

    @cached_property
    def differing(self) -> frozenset[ItemKey]:
        return frozenset(difference.entry.item.key for difference in self.differences)

    @cached_property
    def dissent(self) -> dict[ItemKey, list[str]]:
        """The fields on which an object's own reading is at odds with the consensus."""
        found = {
            entry.item.key: [
                name
                for name in (SERIES_FIELDS[:1] if entry.item.is_cover else SERIES_FIELDS)
                if disagree(name, entry.reading[name], self.shared.get(name))
            ]
            for entry in self.with_cover
            if self.shared and entry.bound and entry.body
        }
        return {key: names for key, names in found.items() if names}

    @cached_property
    def state(self) -> State:
        body = (self.takes_consensus and self.consensus.body) or {}
        unreadable = self.takes_consensus and self.consensus.problem
        if unreadable or any(entry.status is Status.FAILED for entry in self.with_cover):
            return State.ATTENTION
        if consensus_file.approval(body):
            return State.ATTENTION if self.differences else State.APPROVED
        if consensus_file.edited_fields(body):
            return State.EDITED
        if self.differences or self.dissent:
            return State.ATTENTION
        if self.finished < len(self.entries):
            return State.NEW
        return State.ATTENTION if self.takes_consensus and self.members and not body else State.CATALOGUED


@dataclass(frozen=True)
class Collection:
    root: Path
    out: Path
    series: dict[str, Series]
    problems: list[Message] = field(default_factory=list)
    guessed: dict[ItemKey, Item] = field(default_factory=dict)
    """Objects that an older record might be of, each with the object that it was taken to be of."""

    def entries(self) -> Iterator[Entry]:
        for series in self.series.values():
            yield from series.entries

    def series_of(self, entry: Entry) -> Series:
        return self.series[entry.series_key]

    def search(self, text: str, cancel: CancelToken) -> frozenset[ItemKey]:
        """Every word must be there, in either script. A country is found under any of its names."""
        wanted = [{fold(word).casefold(), countries().get(bare(word), word)} for word in text.split()]
        found = []
        for key, entry in self.by_key.items():
            cancel.check()
            if all(any(spelling in entry.words for spelling in spellings) for spellings in wanted):
                found.append(key)
        return frozenset(found)

    @cached_property
    def by_key(self) -> dict[ItemKey, Entry]:
        return {entry.item.key: entry for series in self.series.values() for entry in series.with_cover}


class CollectionReader:
    """Reads a collection again and again. A series that has not changed stays the same object."""

    def __init__(self, root: Path, out: Path) -> None:
        self.root, self.out = root.expanduser().absolute(), out.expanduser().absolute()
        self._shelf = Shelf()
        self._last: dict[str, Series] = {}

    def read(self, cancel: CancelToken | None = None, *, with_records: bool = True) -> Collection:
        """Without its records it is quick, and only good for looking at."""
        cancel = cancel or CancelToken()
        arrangement = read_arrangement(self.out)
        folders, problems = scan(self.root, arrangement, cancel)
        elsewhere = self.out / arrangement.consensus_folder if arrangement.consensus_folder else None
        agreed = {folder.key: self._consensus(folder, elsewhere) for folder in folders}
        items = [item for folder in folders for item in (*folder.items, folder.cover) if item]

        def affinity(item: Item, body: Body) -> int:
            key = item.folder.rpartition("/")[0] if item.is_cover else item.folder
            shared = agreed[key][0].body or {}
            same = [
                name
                for name in SERIES_FIELDS
                if spelling_keys(name, shared.get(name)) & spelling_keys(name, value_of(body, name))
            ]
            named = "series_name" in same or bare(text_of(body, "series_name")) == bare(
                key.rpartition("/")[2]
            )
            return 8 * named + len(same) + (item.id in as_list(shared.get("consensus_source")))

        filed = dict.fromkeys((item.key for item in items), Document(self.out))
        guessed: dict[ItemKey, Item] = {}
        if with_records:
            filed, guessed = file_records(self.out, items, self._records(cancel), affinity)
            if follow_renames(self.out, arrangement, _renamed(folders, filed)):
                return self.read(cancel)
        current = {}
        for folder in folders:
            cancel.check()
            series = _series(folder, filed, *agreed[folder.key])
            current[folder.key] = self._last[folder.key] if series == self._last.get(folder.key) else series
        self._last = current
        return Collection(self.root, self.out, current, problems, guessed)

    def _consensus(self, folder: Folder, elsewhere: Path | None) -> tuple[Document, Path]:
        beside = folder.path / CONSENSUS_NAME
        target = elsewhere / folder.key / CONSENSUS_NAME if elsewhere else beside
        found = self._shelf.read(str(target), consensus_file.fault)
        if elsewhere and found.body is None and not found.problem:
            found = self._shelf.read(str(beside), consensus_file.fault)
        return found, target

    def _records(self, cancel: CancelToken) -> list[Document]:
        with errors_about(self.out):
            if not self.out.exists():
                return []
            with os.scandir(self.out) as listing:
                paths = [
                    one.path
                    for one in listing
                    if one.name.endswith(".json") and not one.name.startswith(".") and one.is_file()
                ]
        found = []
        for path in paths:
            cancel.check()
            found.append(self._shelf.read(path))
        return found


def read_collection(root: Path, out: Path) -> Collection:
    return CollectionReader(root, out).read()


def _renamed(folders: list[Folder], filed: dict[ItemKey, Document]) -> dict[str, str]:
    """The new name of each folder that is gone, by where its records' scans are now."""
    present = {folder.key for folder in folders}
    moves = Counter(
        (was, folder.key)
        for folder in folders
        for item in folder.items
        if isinstance(was := noted(filed[item.key].body or {}, "folder"), str) and was not in present
    )
    return dict(move for move, _ in reversed(moves.most_common()))


def _series(folder: Folder, filed: dict[ItemKey, Document], agreed: Document, target: Path) -> Series:
    binds = folder.is_series and not folder.arrangement.mixed
    exempt = set(folder.arrangement.exempt)
    entries = tuple(
        Entry(item, filed[item.key], folder.key, binds and item.id not in exempt) for item in folder.items
    )
    cover = Entry(folder.cover, filed[folder.cover.key], folder.key, binds) if folder.cover else None
    return Series(folder, entries, cover, agreed, target)

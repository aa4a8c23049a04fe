"""Finds the object of each row of a sheet, even if it has been moved or renamed since the export."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple, TypeVar

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.core.reports import Report
from reviewer_app.matchbox.collection.model import Collection, Entry
from reviewer_app.matchbox.collection.provenance import curation_dict
from reviewer_app.matchbox.collection.scanning import ItemKey
from reviewer_app.matchbox.edit.cells import name_of
from reviewer_app.matchbox.exchange.columns import FILES, FOLDER, ID
from reviewer_app.matchbox.exchange.retyping import is_retyped, may_be_retyped
from reviewer_app.matchbox.exchange.row_keys import RowKey, scan_digest, text_digest
from reviewer_app.matchbox.exchange.sheet_rows import SheetRow

_Key = TypeVar("_Key")


class Match(NamedTuple):
    row: SheetRow
    entry: Entry
    has_other_scan: bool = False
    """True if only the name fits. The picture is then a rescan or a stranger."""


def match_rows(
    collection: Collection, rows: list[SheetRow], report: Report, progress: Progress, cancel: CancelToken
) -> list[Match]:
    """At most one row for each object. The rows that are left out are named in the report."""
    finder = _Finder(collection, rows, cancel)
    by_object: dict[ItemKey, list[Match]] = defaultdict(list)
    for done, row in enumerate(rows):
        cancel.check()
        progress(done, len(rows))
        found = finder.with_key(row, row.key) if row.key else finder.without_key(row)
        if isinstance(found, Match):
            by_object[found.entry.item.key].append(found)
        else:
            report.add_problem(
                Message("{place} ({name}) was left out: {cause}", place=row.place, name=row.name, cause=found)
            )
    matches = []
    for first, *repeats in by_object.values():
        agree = all((one.row.key, one.row.cells) == (first.row.key, first.row.cells) for one in repeats)
        matches += [first] if agree else []
        for repeat in repeats:
            names = {"place": repeat.row.place, "first": first.row.place, "name": name_of(first.entry)}
            if agree:
                report.notices.append(
                    Message("{place} repeats {first} ({name}), and was read once.", **names)
                )
            else:
                report.add_problem(
                    Message(
                        "{place} repeats {first} ({name}) with other values. Both were left out.", **names
                    )
                )
    return matches


class _Finder:
    """Each method returns a match, or why there is none."""

    def __init__(self, collection: Collection, rows: list[SheetRow], cancel: CancelToken) -> None:
        self._entries, self._cancel = list(collection.by_key.values()), cancel
        self._exported = {(*row.key[:2], row.key.scan) for row in rows if row.key}

    def with_key(self, row: SheetRow, key: RowKey) -> Match | Message:
        named = self._by_name.get((key.folder, key.id), [])  # In a huge folder, two ids may share a digest.
        if unmoved := [one for one in named if key.scan in _scans(one)]:
            match = Match(row, next((one for one in unmoved if one.item.id == row.text(ID)), unmoved[0]))
        elif moved := self._moved(key):
            if len(moved) > 1:
                return Message("several objects have its scan.")
            match = Match(row, moved[0])
        elif named:
            recorded = map(str, curation_dict(named[0].body, "scans").values())
            match = Match(row, named[0], key.scan not in map(scan_digest, recorded))
        else:
            return Message("the collection has no such object.")
        item = match.entry.item
        if _is_exported(row, ID, key.id, item.id) and _is_exported(row, FOLDER, key.folder, item.folder):
            return match
        return Message(
            "its id or folder does not fit its row key, which belongs to {name}.", name=name_of(match.entry)
        )

    def without_key(self, row: SheetRow) -> Match | Message:
        id_ = row.text(ID)
        if not id_:
            return Message("it has no id and no row key.")
        found = self._by_id.get(id_, [])
        if may_be_retyped(id_):
            others = self._by_files.get(row.text(FILES)) or self._by_id_without_zeros.get(id_, [])
            found = [one for one in others if one.item.id == id_ or is_retyped(one.item.id, id_)] or found
        if FOLDER in row.cells:
            folder = row.text(FOLDER)
            exact = [one for one in found if one.series_key == folder]
            found = exact or [one for one in found if is_retyped(one.series_key, folder)]
        if len(found) > 1:
            return Message("several objects have its id.")
        return Match(row, found[0]) if found else Message("the collection has no such object.")

    def _moved(self, key: RowKey) -> list[Entry]:
        """Of several copies of one scan, those that have no row of their own, and then the likeliest."""
        copies = self._by_scan.get(key.scan, [])
        free = [one for one in copies if (*_name(one), key.scan) not in self._exported]
        same_id = [one for one in free if _name(one)[1] == key.id]
        return same_id or [one for one in free if _name(one)[0] == key.folder] or free

    @cached_property
    def _by_name(self) -> dict[tuple[bytes, bytes], list[Entry]]:
        return self._index(lambda entry: [_name(entry)])

    @cached_property
    def _by_scan(self) -> dict[bytes, list[Entry]]:
        return self._index(_scans)

    @cached_property
    def _by_id(self) -> dict[str, list[Entry]]:
        return self._index(lambda entry: [entry.item.id])

    @cached_property
    def _by_id_without_zeros(self) -> dict[str, list[Entry]]:
        return self._index(lambda entry: [entry.item.id.lstrip("0") or "0"])

    @cached_property
    def _by_files(self) -> dict[str, list[Entry]]:
        return self._index(lambda entry: ["; ".join(view.name for view in entry.item.views)])

    def _index(self, keys_of: Callable[[Entry], Iterable[_Key]]) -> dict[_Key, list[Entry]]:
        index = defaultdict(list)
        for entry in self._entries:
            self._cancel.check()
            for key in keys_of(entry):
                index[key].append(entry)
        return index


def _name(entry: Entry) -> tuple[bytes, bytes]:
    return text_digest(entry.item.folder), text_digest(entry.item.id)


def _scans(entry: Entry) -> set[bytes]:
    return {scan_digest(view.fingerprint) for view in entry.item.views}


def _is_exported(row: SheetRow, column: str, digest: bytes, present: str) -> bool:
    """False if the row was copied for another object, or if a sort left the keys behind."""
    cell = row.text(column)
    if column not in row.cells or digest in (text_digest(cell), text_digest(row.cells[column])):
        return True
    was_renamed = text_digest(present) != digest
    return cell == present or is_retyped(present, cell) or (was_renamed and may_be_retyped(cell))

"""Records as the cells of a table: what each shows, their order, and which of them may be written."""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.matchbox.collection.fields import Body, text_of, value_of
from reviewer_app.matchbox.collection.model import Entry
from reviewer_app.matchbox.collection.vocabulary import shown_text
from reviewer_app.matchbox.edit.cells import Cell, write_cells
from reviewer_app.matchbox.edit.editing import starting_body
from reviewer_app.matchbox.edit.state import EditState
from reviewer_app.matchbox.edit.steps import Step

ID, FOLDER = READ_ONLY = ("id", "folder")

_NUMBER = re.compile(r"[0-9]+")
_ROWS_PER_SORT = 4096


class Table:
    """The records and their unsaved edits at one moment, so that a job can read them."""

    def __init__(self, edits: EditState, language: str) -> None:
        self._collection, self._language = edits.collection, language
        self._unsaved = {
            one.item.key: edits.current_edit(one) for one in edits.unsaved() if isinstance(one, Entry)
        }

    def text(self, entry: Entry, field: str) -> str:
        """What the object's form shows."""
        if field in READ_ONLY:
            return entry.item.id if field == ID else entry.series_key
        return shown_text(field, value_of(self._body(entry), field), self._language)

    def is_unsaved(self, entry: Entry, field: str) -> bool:
        edit = self._unsaved.get(entry.item.key)
        return edit is not None and text_of(edit.base, field) != text_of(edit.body, field)

    def order(
        self, entries: Sequence[Entry], field: str, descending: bool, cancel: CancelToken = NEVER_CANCELLED
    ) -> list[int]:
        """The positions of the entries, sorted by a field. Empty cells come last in both directions."""
        keys: list[bytes] = []
        runs = []
        # One long sort would hold Python's lock, and freeze the window.
        for start in range(0, len(entries), _ROWS_PER_SORT):
            cancel.check()
            keys += (_sort_key(self.text(one, field)) for one in entries[start : start + _ROWS_PER_SORT])
            filled = (at for at in range(start, len(keys)) if keys[at])
            runs.append(sorted(filled, key=keys.__getitem__, reverse=descending))
        empty = (at for at, key in enumerate(keys) if not key)
        return [*heapq.merge(*runs, key=keys.__getitem__, reverse=descending), *empty]

    def write(
        self,
        title: Message,
        cells: Iterable[Cell],
        author: str,
        progress: Progress = no_progress,
        cancel: CancelToken = NEVER_CANCELLED,
        *,
        is_stale: bool = False,
    ) -> Step:
        """Writes the cells that differ, or all of them if an earlier step is still being written.

        A cell with unsaved text in its form is left, and named.
        """
        assert self._collection
        left = []

        def writable() -> Iterator[Cell]:
            for cell in cells:
                cancel.check()
                is_same = not is_stale and cell.text.strip() == self.text(cell.entry, cell.field)
                if is_same or cell.field in READ_ONLY:
                    continue
                if self.is_unsaved(cell.entry, cell.field):
                    left.append(cell)
                else:
                    yield cell

        step = write_cells(title, self._collection, writable(), author, progress, cancel)
        step.notices += [
            Message("{place}: left as it is, because its form has an unsaved edit.", place=cell.place)
            for cell in left
        ]
        return step

    def _body(self, entry: Entry) -> Body:
        if self._unsaved and (edit := self._unsaved.get(entry.item.key)):
            return edit.body
        series = self._collection and self._collection.series.get(entry.series_key)
        return starting_body(series, entry) if series else entry.body


def _sort_key(text: str) -> bytes:
    """Padded numbers put 2 before 10. GB 18030 has the common Chinese characters in the order of pinyin."""
    padded = _NUMBER.sub(lambda number: number.group().zfill(20), text[:200].casefold())
    return padded.encode("gb18030", "replace")

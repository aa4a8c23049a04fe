"""Writes cells of a table into records, as one step."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.matchbox.collection import consensus_file, records
from reviewer_app.matchbox.collection.fields import Body, as_list, text_of, title_of, value_of, with_value
from reviewer_app.matchbox.collection.json_files import Document
from reviewer_app.matchbox.collection.model import Collection, Entry
from reviewer_app.matchbox.collection.scanning import ItemKey
from reviewer_app.matchbox.collection.vocabulary import from_shown
from reviewer_app.matchbox.edit.editing import starting_body
from reviewer_app.matchbox.edit.steps import Step


class Cell(NamedTuple):
    entry: Entry
    field: str
    text: str
    """The new text, in either language."""

    @property
    def place(self) -> Message:
        return Message("{name}, {field}", name=name_of(self.entry), field=title_of(self.field))

    def value(self, body: Body) -> Any:
        """What to store in `body`. Raises `UserError` if the field cannot hold it."""
        value = from_shown(self.field, self.text, as_list(value_of(body, self.field)))
        if self.field == "art_style" and (error := consensus_file.style_error(value)):
            raise UserError("{place}: {cause}", place=self.place, cause=error)
        return value


def name_of(entry: Entry) -> str:
    return "/".join(filter(None, entry.item.key))


def write_cells(
    title: Message,
    collection: Collection,
    cells: Iterable[Cell],
    author: str,
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
    *,
    only_if_unchanged: bool = False,
) -> Step:
    """With `only_if_unchanged`, a field keeps a value that it was given after the cell's entry was read."""
    step, entries = Step(title), {}
    wanted: dict[ItemKey, list[Cell]] = {}
    for cell in cells:
        try:
            cell.value(cell.entry.body)
        except UserError as error:
            step.add_problem(error.message)
        else:
            entries[cell.entry.item.key] = cell.entry
            wanted.setdefault(cell.entry.item.key, []).append(cell)

    def edit(entry: Entry, stored: Body | None) -> Body:
        if entry.record.problem:  # A damaged record may still hold someone's work.
            raise UserError(entry.record.problem)
        if stored is None and entry.record.body is not None:
            raise UserError("{place}: changed meanwhile, so it was left.", place=name_of(entry))
        now = replace(entry, record=Document(entry.record.path, stored))
        before = after = starting_body(collection.series_of(entry), now)
        for cell in wanted[entry.item.key]:
            if only_if_unchanged and text_of(now.body, cell.field) != text_of(entry.body, cell.field):
                step.add_problem(Message("{place}: changed meanwhile, so it was left.", place=cell.place))
            else:
                after = with_value(after, cell.field, cell.value(before))
        return records.with_owner(records.with_typed_values(before, after, author), entry.item)

    return step.update_records(list(entries.values()), edit, progress, cancel)

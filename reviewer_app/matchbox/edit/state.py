"""The edit state of an open collection: its content, its unsaved edits, and undo and redo."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.matchbox import store
from reviewer_app.matchbox.collection import consensus_file
from reviewer_app.matchbox.collection.fields import Body
from reviewer_app.matchbox.collection.json_files import Change
from reviewer_app.matchbox.collection.model import Collection, Entry, Series
from reviewer_app.matchbox.collection.record_paths import read_own_record
from reviewer_app.matchbox.collection.scanning import ItemKey
from reviewer_app.matchbox.collection.updating import with_changes
from reviewer_app.matchbox.edit import editing
from reviewer_app.matchbox.edit.steps import Step
from reviewer_app.matchbox.store import EditKey, UnsavedEdit, edit_key
from reviewer_app.storage.workspace import Workspace

Direction = Literal["undo", "redo"]


@dataclass
class Typing:
    """A step that changed an unsaved edit, and no file."""

    key: EditKey
    field: str
    before: UnsavedEdit | None


class EditState:
    """Use it from one thread. An operation may run in another; pass its `Step` to `record`."""

    def __init__(self, workspace: Workspace, out: Path | None = None) -> None:
        """`out` is the records folder, or None while no collection is open."""
        self.collection: Collection | None = None
        self.has_records = False
        """False while only the scans are known. Until the records are read, typing cannot be saved."""
        self.revision = 0
        """Counts the steps that wrote files."""
        self._workspace, self._out = workspace, out
        self._unsaved = store.load_unsaved(workspace, out) if out else {}
        self._edited_scans = store.load_edited_scans(workspace, out) if out else {}
        self._read_ahead: dict[ItemKey, Entry] = {}
        self._history: dict[Direction, list[Step | Typing]] = {"undo": [], "redo": []}

    def load(self, collection: Collection | None, revision: int, *, has_records: bool = True) -> bool:
        """Takes a read that began at `revision`, unless a later save has made it out of date."""
        if revision == self.revision:
            self.collection, self.has_records = collection, has_records
            self._follow_scans()
        return revision == self.revision

    def editable(self, entry: Entry) -> Entry | None:
        """While the records are being read, it reads this one at once. None if that cannot be done."""
        if self.has_records or self.collection is None:
            return entry
        if entry.item.key not in self._read_ahead:
            is_unique = self.collection.id_counts[entry.item.id] == 1
            if record := read_own_record(self.collection.out, entry.item, has_unique_id=is_unique):
                self._read_ahead[entry.item.key] = replace(entry, record=record)
        return self._read_ahead.get(entry.item.key)

    def saved_body(self, target: Series | Entry) -> Body:
        """What its file holds, or what a new file would begin with."""
        if self.collection is None:
            return {}
        # The caller's object may be from before the last save.
        if isinstance(target, Series):
            return self.collection.series.get(target.key, target).consensus.body or consensus_file.blank()
        entry = (self.collection.by_key if self.has_records else self._read_ahead).get(target.item.key)
        return editing.starting_body(self.collection.series_of(entry), entry) if entry else target.body

    def current_edit(self, target: Series | Entry) -> UnsavedEdit:
        """What its form shows. Fields that the user has not changed follow the file."""
        saved, edit = self.saved_body(target), self._unsaved.get(edit_key(target))
        if edit and edit.raw is None and edit.base != saved:
            return UnsavedEdit(*editing.rebased(edit.base, edit.body, saved))
        return edit or UnsavedEdit(saved, saved)

    def is_unsaved(self, target: Series | Entry) -> bool:
        return edit_key(target) in self._unsaved

    @property
    def has_unsaved(self) -> bool:
        return bool(self.unsaved() if self.has_records else self._unsaved)

    def unsaved(self) -> list[Series | Entry]:
        return [target for key in self._unsaved if (target := self._find(key))]

    def orphaned(self) -> dict[EditKey, UnsavedEdit]:
        """Unsaved edits whose object or series was renamed or removed."""
        return {key: edit for key, edit in self._unsaved.items() if self.has_records and not self._find(key)}

    def discard_orphaned(self) -> None:
        for key in self.orphaned():
            del self._unsaved[key]

    def set_edit(self, target: Series | Entry, edit: UnsavedEdit | None, field: str = "") -> None:
        """None discards the edit. Consecutive calls with the same `field` make one undo step."""
        key, last = edit_key(target), self.next_step("undo")
        if not (field and isinstance(last, Typing) and (last.key, last.field) == (key, field)):
            self._history["undo"].append(Typing(key, field, self._unsaved.get(key)))
        self._history["redo"].clear()
        if isinstance(target, Entry) and self.collection:
            self._edited_scans[key] = self.collection.fingerprint(target.series_key, target.item.views[0])
        self._put(key, edit if edit and (edit.raw is not None or edit.body != edit.base) else None)

    def store_unsaved(self) -> None:
        """Writes the unsaved edits to the workspace, so that they are still there after a restart."""
        if self._out and self._unsaved != store.load_unsaved(self._workspace, self._out):
            store.store_unsaved(self._workspace, self._out, self._unsaved, self._edited_scans)

    def save(
        self,
        target: Series | Entry,
        author: str,
        *,
        prefer: editing.Side | None = None,
        fills_drafts: bool = True,
    ) -> Step | None:
        """Writes an unsaved edit to its file. If that fails, it raises `UserError` and keeps the edit."""
        key = edit_key(target)
        edit, target = self._unsaved.get(key), self._find(key) or target
        if edit is None or self.collection is None or not self.has_records:
            return None
        if isinstance(target, Entry):
            series = self.collection.series_of(target)
            step = editing.save_record(series, target, edit.base, edit.body, author, prefer=prefer)
        elif edit.raw is None:
            step = editing.save_consensus(
                target, edit.base, edit.body, author, prefer=prefer, fills_drafts=fills_drafts
            )
        else:
            raise UserError("The JSON of {name} is not valid yet, so it was not saved.", name=target.name)
        undo = self._history["undo"]
        undo[:] = [one for one in undo if not (isinstance(one, Typing) and one.key == key)]
        del self._unsaved[key]
        return self.record(step)

    def record(self, step: Step, reread: Collection | None = None) -> Step:
        """Puts an operation's changes into the collection and the history, and sets its message.

        If the step `needs_reading`, pass the collection as it was read afterwards.
        """
        if not step.changes:
            return step
        self.revision += 1
        if reread:
            self.load(reread, self.revision)
        elif self.collection and self.has_records:
            self.collection = with_changes(
                self.collection, [one for one in step.changes if isinstance(one, Change)]
            )
        if step.reverts:
            self._record_revert(step.reverts, step)
        else:
            if isinstance(last := self.next_step("undo"), Step) and last.title is step.title:
                last.changes += step.changes  # They are two parts of one step.
            else:
                self._history["undo"].append(step)
            self._history["redo"].clear()
            step.message = Message("Saved: {what}", what=step.title)
        return step

    def next_step(self, direction: Direction) -> Step | Typing | None:
        """Pass a `Typing` to `revert_typing`. Pass a `Step` to `steps.revert`, and the result to `record`."""
        return next(reversed(self._history[direction]), None)

    def revert_typing(self, direction: Direction) -> None:
        typing = self._history[direction].pop()
        assert isinstance(typing, Typing)
        opposite = self._history["redo" if direction == "undo" else "undo"]
        opposite.append(Typing(typing.key, "", self._unsaved.get(typing.key)))
        self._put(typing.key, typing.before)

    def skip(self, step: Step) -> None:
        """Drops a step from the history, so that the steps behind it can be reached."""
        for steps in self._history.values():
            steps[:] = [one for one in steps if one is not step]

    def _record_revert(self, original: Step, result: Step) -> None:
        """Only the changes that were taken back move to the other list. The rest can be tried again."""
        is_undo = any(one is original for one in self._history["undo"])
        del original.changes[-len(result.changes) :]
        if not original.changes:
            self.skip(original)
            done = Message("Undone: {what}", what=result.title), Message("Redone: {what}", what=result.title)
            result.message = done[0] if is_undo else done[1]
        opposite = self._history["redo" if is_undo else "undo"]
        if opposite and isinstance(last := opposite[-1], Step) and last.title is result.title:
            last.changes += result.changes  # They are two parts of one step.
        else:
            opposite.append(replace(result, changes=list(result.changes), reverts=None))

    def _follow_scans(self) -> None:
        """An unsaved edit goes where its object's scan has gone."""
        if not (self.collection and self.has_records):
            return
        collection, moved = self.collection, {}

        def shows(entry: Entry | None, fingerprint: str) -> bool:
            views = entry.item.views if entry else ()
            return any(
                collection.fingerprint(entry.series_key, view) == fingerprint for view in views if entry
            )

        for (folder, id_), fingerprint in self._edited_scans.items():
            if id_ is not None and (folder, id_) in self._unsaved:
                if shows(collection.by_key.get((folder, id_)), fingerprint):
                    continue
                if entry := next(
                    (one for one in collection.by_key.values() if shows(one, fingerprint)), None
                ):
                    moved[folder, id_] = entry.item.key
        leaving = {old: (self._unsaved.pop(old), self._edited_scans.pop(old)) for old in moved}
        for old, new in moved.items():
            key: EditKey = old if new in self._unsaved else new
            self._unsaved[key], self._edited_scans[key] = leaving[old]
        for steps in self._history.values():
            steps[:] = [one for one in steps if not (isinstance(one, Typing) and one.key in moved)]

    def _find(self, key: EditKey) -> Series | Entry | None:
        folder, id_ = key
        if not (self.collection and self.has_records):
            return None
        return (
            self.collection.series.get(folder) if id_ is None else self.collection.by_key.get((folder, id_))
        )

    def _put(self, key: EditKey, edit: UnsavedEdit | None) -> None:
        self._unsaved.pop(key, None)
        if edit:
            self._unsaved[key] = edit

"""An open collection, as the panel sees it: in step with the disk, with its unsaved edits and its undo."""

import threading
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress, wait_or_cancel
from reviewer_app.critique.opinions import stored_verdicts
from reviewer_app.llm.held import subject_of
from reviewer_app.matchbox import demo, store
from reviewer_app.matchbox.catalogue.planning import CatalogueReport
from reviewer_app.matchbox.collection import consensus_file, json_files
from reviewer_app.matchbox.collection.fields import Body
from reviewer_app.matchbox.collection.reading import Collection, CollectionReader, Entry, Series
from reviewer_app.matchbox.collection.scanning import ItemKey
from reviewer_app.matchbox.critique_subjects import record_id, record_text
from reviewer_app.matchbox.edit import editing, spellings
from reviewer_app.matchbox.edit.editing import Step
from reviewer_app.matchbox.store import Subject, Unsaved, subject
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.context import Session
from reviewer_app.ui.jobs import Job, JobQueue
from reviewer_app.ui.series.thumbnails import let_thumbnails_go_first

# Looking again works on a network share too, where a file watcher hears nothing.
LOOK_AGAIN_MS = 2000
_REST_FOR_EACH_SECOND_OF_LOOKING_MS = 10_000
_KEEP_UNSAVED_MS = 500
_FILES_WITHOUT_A_JOB = 4


@dataclass
class _Typing:
    """A step that is in no file yet."""

    about: Subject
    field: str
    back_to: Unsaved | None


@dataclass(frozen=True)
class _Look:
    collection: Collection
    has_records: bool


class Archive(QObject):
    changed = Signal()
    """The collection is another, or has changed on disk."""
    edited = Signal()
    """What a form should show has changed, or what can be undone."""
    counted = Signal()
    """The values in use are counted anew."""
    told = Signal(object)
    revisited = Signal(object)
    """Typing in the form of this `Subject` was undone or redone."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.collection: Collection | None = None
        self.has_records = False
        """False while only the scans are known. Nothing can be edited until then."""
        self.problem: Message | None = None
        self.used: spellings.Usage = {}
        self.place: tuple[str | None, ItemKey | None] = (None, None)
        """The series and the object that were last shown."""
        self.sought: tuple[str, str | None] = ("", None)
        """The search and the filter, for a panel that is made anew."""
        self.reader: CollectionReader | None = None
        self.thumbnails_done = threading.Event()
        """The first screen of them goes before the records."""
        self.thumbnails_done.set()
        self._unsaved: dict[Subject, Unsaved] = {}
        self._just_written: dict[Path, Body | None] = {}
        self._done: list[Step | _Typing] = []
        self._undone: list[Step | _Typing] = []
        self._watching = False
        self._counted: Collection | None = None
        self.jobs, self.runs, self._looking = JobQueue(self), JobQueue(self), JobQueue(self)
        for queue in (self.jobs, self.runs):
            queue.failed.connect(session.failed)
            queue.ended.connect(session.report_cancel)
            queue.ended.connect(self._after_a_job)
        self._looking.produced.connect(self._take)
        self._looking.failed.connect(self._lose_sight)
        self._looking.ended.connect(self._look_again_later)
        self._began_looking = 0.0
        self._next_look = QTimer(self, singleShot=True)
        self._next_look.timeout.connect(self.refresh)
        self._keep_soon = QTimer(self, singleShot=True, interval=_KEEP_UNSAVED_MS)
        self._keep_soon.timeout.connect(self.keep_unsaved)
        self._critiques = stored_verdicts(session.workspace, "record")
        session.critiqued.connect(self._read_critiques)
        session.closing.connect(lambda: self.watch(False))

    @property
    def is_sample(self) -> bool:
        return bool(
            self.reader and self.reader.root.is_relative_to(demo.sample_folder(self.session.workspace))
        )

    def install_sample(self) -> None:
        self.jobs.add(
            self.session.job(lambda own, *_: demo.install_sample(own), Message("Preparing the sample"))
        )

    def watch(self, watching: bool) -> None:
        """Out of sight, the disk is left in peace."""
        self._watching = watching
        self._next_look.stop()
        if watching and not self.reader and (known := store.remembered(self.session.workspace)):
            self._begin(*known[0])
        elif watching:
            self.refresh()

    def open(self, root: Path, out: Path) -> None:
        if self.keep_unsaved() and self._attempt(lambda: store.remember(self.session.workspace, root, out)):
            self._begin(root, out)

    def refresh(self) -> None:
        reader, shown, counted = self.reader, self.collection if self.has_records else None, self._counted
        if reader is None:
            return

        def look(_: Progress, cancel: CancelToken) -> Generator[_Look | spellings.Usage, None, None]:
            if shown is None:
                yield _Look(_prepared(reader.read(cancel, with_records=False), cancel), False)
                wait_or_cancel(lambda: let_thumbnails_go_first(self.thumbnails_done), cancel)
            found = reader.read(cancel)
            now = shown if shown and _is_same(found, shown) else _prepared(found, cancel)
            yield _Look(now, True)
            if now is not counted:
                yield spellings.usage(now, cancel)

        self._next_look.stop()
        self._began_looking = time.monotonic()
        self._looking.replace(Job(look))

    def stored(self, of: Series | Entry) -> Body:
        """What its file holds, or what a first one would begin with."""
        if isinstance(of, Series):
            return self._just_written.get(of.consensus_path, of.consensus.body) or consensus_file.blank()
        assert self.collection
        written = self._just_written.get(of.record.path)
        return written or editing.starting_body(self.collection.series_of(of), of)

    def shown(self, of: Series | Entry) -> Unsaved:
        """The fields that a person has not touched follow the file."""
        stored, edit = self.stored(of), self._unsaved.get(subject(of))
        if edit and edit.raw is None and edit.base != stored:
            return Unsaved(*editing.rebased(edit.base, edit.body, stored))
        return edit or Unsaved(stored, stored)

    def critique_of(self, entry: Entry) -> str | None:
        """The verdict of a second opinion on the record as it is now."""
        digest, verdict = (
            self._critiques.get(f"record:{record_id(entry)}", ("", None)) if self._critiques else ("", None)
        )
        return verdict if verdict and digest == subject_of(record_text(entry)) else None

    def _read_critiques(self) -> None:
        if (found := stored_verdicts(self.session.workspace, "record")) != self._critiques:
            self._critiques = found
            self.changed.emit()

    def is_unsaved(self, of: Series | Entry) -> bool:
        return subject(of) in self._unsaved

    def unsaved(self) -> list[Series | Entry]:
        if not (self.collection and self.has_records):
            return []
        series, entries = self.collection.series, self.collection.by_key
        found = (
            series.get(folder) if id_ is None else entries.get((folder, id_)) for folder, id_ in self._unsaved
        )
        return [one for one in found if one]

    def stranded(self) -> dict[Subject, Unsaved]:
        """Edits to what is no longer there under that name."""
        reachable = set(map(subject, self.unsaved()))
        return {
            about: edit
            for about, edit in self._unsaved.items()
            if self.has_records and about not in reachable
        }

    def drop(self, about: Subject) -> None:
        self._set_unsaved(about, None)

    def type(self, of: Series | Entry, edit: Unsaved | None, field: str = "") -> None:
        """None discards the edit. Typing on in one `field` is one step to undo."""
        about, last = subject(of), self._done[-1] if self._done else None
        if not (field and isinstance(last, _Typing) and (last.about, last.field) == (about, field)):
            self._done.append(_Typing(about, field, self._unsaved.get(about)))
        self._undone.clear()
        self._set_unsaved(about, edit if edit and (edit.raw is not None or edit.body != edit.base) else None)

    def save(self, of: Series | Entry, *, prefer: editing.Side | None = None) -> None:
        """Raises `UserError`, and keeps the edit, if it can't be saved."""
        edit, author = self._unsaved.get(subject(of)), self.session.author
        if edit is None or self.collection is None:
            return
        if isinstance(of, Entry):
            series = self.collection.series_of(of)
            step = editing.save_record(series, of, edit.base, edit.body, author, prefer=prefer)
        elif edit.raw is None:
            step = editing.save_consensus(of, edit.base, edit.body, author, prefer=prefer)
        else:
            raise UserError("The JSON of {name} is not valid yet, so it was not saved.", name=of.name)
        self._done = [
            one for one in self._done if not (isinstance(one, _Typing) and one.about == subject(of))
        ]
        del self._unsaved[subject(of)]
        self.record(step)
        self.keep_unsaved()

    def keep_unsaved(self) -> bool:
        """False if they could not be written to the workspace."""
        self._keep_soon.stop()
        reader, workspace = self.reader, self.session.workspace
        if reader is None or self._unsaved == store.load_unsaved(workspace, reader.out):
            return True
        return self._attempt(lambda: store.keep_unsaved(workspace, reader.out, self._unsaved))

    def record(self, step: Step) -> None:
        if step.changes:
            self._done.append(step)
            self._undone.clear()
            self.told.emit(Message("Saved: {what}", what=step.title))
        if step.problems or step.notices:
            self.session.reported.emit(step.title, step.problems + step.notices, bool(step.problems))
        self._after_writing(step.changes)

    def in_background(self, operation: Callable[[Progress, CancelToken], Step]) -> None:
        self.jobs.add(Job(operation, Message("Saving")))
        self.edited.emit()

    def run(
        self, title: Message, work: Callable[[Workspace, Progress, CancelToken], CatalogueReport]
    ) -> None:
        self.runs.add(self.session.job(work, title, self.session.report_run))

    def can_undo(self) -> bool:
        return bool(self._done) and not self.jobs.busy

    def can_redo(self) -> bool:
        return bool(self._undone) and not self.jobs.busy

    def undo(self) -> None:
        self._reverse(self._done, self._undone, lambda what: Message("Undone: {what}", what=what))

    def redo(self) -> None:
        self._reverse(self._undone, self._done, lambda what: Message("Redone: {what}", what=what))

    def _reverse(
        self, source: list[Step | _Typing], target: list[Step | _Typing], news: Callable[[Message], Message]
    ) -> None:
        step = source.pop()
        if isinstance(step, _Typing):
            target.append(_Typing(step.about, "", self._unsaved.get(step.about)))
            self._set_unsaved(step.about, step.back_to)
            self.revisited.emit(step.about)
            return

        def reversed_(changes: list[json_files.Change]) -> None:
            target.append(Step(step.title, changes))
            self.told.emit(news(step.title))
            self._after_writing(changes)

        if len(step.changes) > _FILES_WITHOUT_A_JOB:
            self.jobs.add(Job(lambda *_: json_files.reverse(step.changes), Message("Saving"), reversed_))
        else:
            self._attempt(lambda: reversed_(json_files.reverse(step.changes)))
        self.edited.emit()

    def _begin(self, root: Path, out: Path) -> None:
        self.reader = CollectionReader(root, out)
        self.collection, self.has_records, self.problem, self.place = None, False, None, (None, None)
        self._unsaved = store.load_unsaved(self.session.workspace, self.reader.out)
        self._done, self._undone, self._just_written, self.used = [], [], {}, {}
        self.refresh()
        self.changed.emit()

    def _set_unsaved(self, about: Subject, edit: Unsaved | None) -> None:
        self._unsaved.pop(about, None)
        self._unsaved.update({about: edit} if edit else {})
        self._keep_soon.start()
        self.edited.emit()

    def _after_writing(self, changes: list[json_files.Change]) -> None:
        """The forms show what was written at once, and the rest follows when the disk has been read."""
        self._just_written.update((change.path, change.after) for change in changes)
        self.refresh()
        self.edited.emit()

    def _after_a_job(self, job: Job) -> None:
        if isinstance(job.result, Step):  # Also when it was cancelled half way.
            self.record(job.result)
        else:
            self.watch(self._watching)
            self.edited.emit()

    def _take(self, news: _Look | spellings.Usage) -> None:
        if not isinstance(news, _Look):
            self.used, self._counted = news, self.collection
            self.counted.emit()
        elif news.collection is not self.collection or self.problem or self._just_written:
            self.collection, self.has_records, self.problem = news.collection, news.has_records, None
            self._just_written = {}
            self.changed.emit()

    def _lose_sight(self, problem: Message) -> None:
        if str(problem) != str(self.problem):
            self.collection, self.has_records, self.problem = None, False, problem
            self.changed.emit()

    def _look_again_later(self) -> None:
        if self._watching and not self._looking.busy:
            spent = time.monotonic() - self._began_looking
            self._next_look.start(
                max(LOOK_AGAIN_MS, min(round(spent * _REST_FOR_EACH_SECOND_OF_LOOKING_MS), 30_000))
            )

    def _attempt(self, operation: Callable[[], object]) -> bool:
        try:
            operation()
        except UserError as error:
            self.session.failed.emit(error.message)
            return False
        return True


def _is_same(one: Collection, other: Collection) -> bool:
    return one.series == other.series and list(map(str, one.problems)) == list(map(str, other.problems))


def _prepared(collection: Collection, cancel: CancelToken) -> Collection:
    """Works out in the job what the window would otherwise stop for."""
    for series in collection.series.values():
        cancel.check()
        _ = series.state, series.finished, series.differing, series.dissent
    _ = collection.by_key
    return collection

"""The Series panel: the tree, the thumbnails and the viewer, and the forms."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSlider, QStackedWidget, QWidget

from reviewer_app.critique.evaluation import VERDICTS
from reviewer_app.matchbox.catalogue.planning import split_notices
from reviewer_app.matchbox.collection.reading import Entry, Series, Status
from reviewer_app.matchbox.collection.scanning import ItemKey
from reviewer_app.matchbox.store import Subject
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import Job, JobQueue
from reviewer_app.ui.series import wording
from reviewer_app.ui.series.archive import Archive
from reviewer_app.ui.series.grid import Grid
from reviewer_app.ui.series.inspector import Inspector
from reviewer_app.ui.series.stranded import StrandedEdits
from reviewer_app.ui.series.thumbnails import Thumbnails
from reviewer_app.ui.series.tree import SeriesTree
from reviewer_app.ui.series.viewer import Viewer
from reviewer_app.ui.theme import icon
from reviewer_app.ui.widgets.basic import (
    ActionButton,
    Banner,
    Choices,
    EmptyState,
    breakable,
    column,
    frame,
    label,
    row,
    splitter,
)

_SIZES = (64, 320)
_USUAL_SIZE = 112
_TYPING_PAUSE_MS = 150

_Test = Callable[[Series, Entry], bool]


class SeriesPanel(QWidget):
    shown_changed = Signal()

    def __init__(self, archive: Archive, actions: Actions, saved_layout: dict[str, str]) -> None:
        super().__init__()
        self.archive = archive
        self.active = False
        self._saved_layout = saved_layout
        self._hits: frozenset[ItemKey] | None = None
        self._searching = JobQueue(self)
        self._search_soon = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self.tree, self.grid = SeriesTree(), Grid(Thumbnails(self, archive.thumbnails_done), self._badges)
        self.viewer, self.inspector = Viewer(actions, archive.thumbnails_done), Inspector(archive, actions)
        self.notice, self.spellings = Banner(closable=False), Banner(closable=True)
        self.stranded = StrandedEdits(archive)
        self.nothing = EmptyState("series", "", "", ActionButton(actions.open_collection, role="primary"))
        self._objects = frame(column(self._filters(), self.notice, self.grid))
        middle = splitter("series_middle", Qt.Orientation.Vertical, (self._objects, 60), (self.viewer, 40))
        self._parts = splitter(
            "series", Qt.Orientation.Horizontal, (self._left_side(), 18), (middle, 51), (self.inspector, 31)
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(self.nothing)
        self._pages.addWidget(self._parts)
        self.setLayout(column(self.spellings, self.stranded, self._pages))
        self.search.setText(archive.sought[0])
        self.showing.choose(archive.sought[1])
        self._searched_for = self.search.text()
        self._connect(actions)
        self._show_collection()

    @property
    def series(self) -> Series | None:
        """The one chosen in the tree, or else that of the current object."""
        collection, entry = self.archive.collection, self.grid.current
        if collection is None:
            return None
        key = entry.series_key if entry else self.tree.key
        return None if key is None else collection.series.get(key)

    def set_active(self, active: bool) -> None:
        if active != self.active:
            self.active = active
            self.archive.watch(active)

    def retire(self) -> None:
        """The widgets are about to be deleted, and must start no more work."""
        self._saved_layout["thumbnail_size"] = str(self.size_slider.value())
        self.archive.sought = (self.search.text(), self.showing.value)
        self._search_soon.stop()
        self.set_active(False)
        self.grid.thumbnails.want((), 0)
        self.archive.changed.disconnect(self._show_collection)

    def focus_grid(self) -> None:
        (self.grid if self._pages.currentWidget() is self._parts else self).setFocus()

    def chosen_series(self) -> list[Series]:
        """The series chosen in the tree, with those below it."""
        key, collection = self.tree.key, self.archive.collection
        everything = collection.series.values() if collection else ()
        return [one for one in everything if key in (None, one.key) or one.key.startswith(f"{key}/")]

    def reveal(self, about: Subject) -> None:
        collection, (folder, id_) = self.archive.collection, about
        entry = collection.by_key.get((folder, id_)) if collection and id_ is not None else None
        if id_ is None and (self.series is None or self.series.key != folder):
            self.tree.choose(folder)
        elif entry and entry is not self.grid.current:
            self.search.clear()
            self.showing.choose(None)
            self._hits = None
            self.tree.choose(entry.series_key)
            self._list()
            self.grid.go_to(self.grid.entries.index(entry))
        self.inspector.show_page(of_the_object=id_ is not None)

    def _filters(self) -> QWidget:
        self.search = QLineEdit()
        self.search.setPlaceholderText(tr("Search the records"))
        self.search.setAccessibleName(tr("Search the records"))
        self.search.setClearButtonEnabled(True)
        self.search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self._tests: dict[str, _Test] = {
            "unfinished": lambda _, entry: entry.status is not Status.FINISHED and not entry.item.is_cover,
            "failed": lambda _, entry: entry.status is Status.FAILED,
            "dissent": lambda series, entry: entry.item.key in series.dissent,
            "differing": lambda series, entry: entry.item.key in series.differing,
            "unsaved": lambda _, entry: self.archive.is_unsaved(entry),
            **{verdict: partial(self._is_judged, verdict) for verdict in VERDICTS},
        }
        names = (
            tr("Not catalogued"),
            tr("Failed"),
            tr("Read otherwise"),
            tr("Differ from the consensus"),
            tr("Unsaved"),
            *(tr("Critique: {verdict}", verdict=verdict) for verdict in VERDICTS),
        )
        self.showing = Choices(tr("Show"), [(None, tr("All objects")), *zip(self._tests, names, strict=True)])
        self.size_slider = QSlider(Qt.Orientation.Horizontal)
        self.size_slider.setRange(*_SIZES)
        self.size_slider.setSingleStep(16)
        self.size_slider.setPageStep(48)
        self.size_slider.setFixedWidth(100)
        self.size_slider.setAccessibleName(tr("Thumbnail size"))
        self.size_slider.setToolTip(tr("Thumbnail size"))
        saved = self._saved_layout.get("thumbnail_size", "")
        self.size_slider.setValue(int(saved) if saved.isdecimal() and len(saved) < 5 else _USUAL_SIZE)
        self.grid.set_size(self.size_slider.value())
        return frame(row(self.search, self.showing, self.size_slider))

    def _is_judged(self, verdict: str, _: Series, entry: Entry) -> bool:
        return self.archive.critique_of(entry) == verdict

    def _left_side(self) -> QWidget:
        self.grouping = Choices(
            tr("Files such as X-1, X-2 are"),
            [
                ("auto", tr("Views, unless too many")),
                ("together", tr("Views of one object")),
                ("apart", tr("Separate objects")),
            ],
        )
        self.mixed = QCheckBox(tr("Mixed: no consensus"))
        self._switches = frame(
            column(
                label(self.grouping.accessibleName(), "muted", wrap=True),
                self.grouping,
                self.mixed,
                spacing=5,
            )
        )
        return frame(column(self.tree, self._switches))

    def _connect(self, actions: Actions) -> None:
        archive = self.archive
        archive.changed.connect(self._show_collection)
        archive.edited.connect(self._mark_unsaved)
        archive.revisited.connect(self.reveal)
        self.tree.chosen.connect(self._list)
        self.tree.itemClicked.connect(lambda: self.inspector.show_page(of_the_object=False))
        self.showing.currentIndexChanged.connect(lambda: self._list())
        self.search.textChanged.connect(self._search_soon.start)
        self._search_soon.timeout.connect(self._search)
        self.size_slider.valueChanged.connect(self.grid.set_size)
        self.grid.chosen.connect(self._show_current)
        self.grid.doubleClicked.connect(actions.enlarge.toggle)
        self.inspector.consensus.dissent_wanted.connect(self._show_dissent)
        actions.enlarge.toggled.connect(self._enlarge)
        actions.next_view.triggered.connect(self.viewer.next_view)
        actions.next_object.triggered.connect(lambda: self.grid.go_to(self.grid.currentIndex().row() + 1))
        actions.previous_object.triggered.connect(lambda: self.grid.go_to(self.grid.currentIndex().row() - 1))
        self.grid.addActions(
            [actions.edit_together, actions.use_as_samples, actions.exempt, actions.join, actions.split]
        )

    def _show_collection(self) -> None:
        archive, collection = self.archive, self.archive.collection
        has_series = bool(collection and collection.series)
        had_focus, is_first = self.hasFocus(), self._pages.currentWidget() is self.nothing
        self._pages.setCurrentWidget(self._parts if has_series else self.nothing)
        if not has_series:
            self._say_why_empty()
            self.spellings.hide()
        key = archive.place[0]
        self._draw_tree()
        if is_first and has_series:
            self.tree.blockSignals(True)
            self.tree.choose(key)
            self.tree.blockSignals(False)
        self._list(keeps_current=True)
        if collection is None and archive.problem is None:
            self.search.clear()
            self.showing.choose(None)
        elif self.search.text():
            self._search()
        if had_focus:
            self.focus_grid()

    def _say_why_empty(self) -> None:
        archive = self.archive
        if archive.problem:
            self.nothing.tell(tr("The collection cannot be read"), breakable(translate(archive.problem)))
        elif archive.collection:
            where = tr("There are no scans in {path}.", path=archive.collection.root)
            self.nothing.tell(tr("No scans yet"), breakable(where))
        elif archive.reader:
            self.nothing.tell(tr("Opening…"), "")
        else:
            advice = tr("Open a folder of scans, or drop one here. Each folder inside it is a series.")
            self.nothing.tell(tr("No collection yet"), advice)

    def _draw_tree(self) -> None:
        if collection := self.archive.collection:
            found = [collection.by_key[key] for key in self._hits or () if key in collection.by_key]
            hits = None if self._hits is None else Counter(entry.series_key for entry in found)
            unsaved = {
                one.key if isinstance(one, Series) else one.series_key for one in self.archive.unsaved()
            }
            self.tree.show_collection(collection, self.archive.has_records, hits, unsaved)

    def _mark_unsaved(self) -> None:
        self._draw_tree()
        self.grid.viewport().update()

    def _search(self) -> None:
        collection, text = self.archive.collection, self.search.text().strip()
        if collection and text:
            self._searching.replace(
                Job(lambda _, cancel: collection.search(text, cancel), on_result=self._take_hits)
            )
        else:
            self._searching.cancel()
            self._take_hits(None)

    def _take_hits(self, hits: frozenset[ItemKey] | None) -> None:
        is_new, self._searched_for, self._hits = (
            self.search.text() != self._searched_for,
            self.search.text(),
            hits,
        )
        if is_new and hits is not None:
            self.tree.choose(None)
        self._draw_tree()
        self._list(keeps_current=not is_new)

    def _list(self, *, keeps_current: bool = False) -> None:
        """After a change on disk the object at hand stays, or typing would go on in the next one."""
        test, hits, current = self._tests.get(self.showing.value), self._hits, self.archive.place[1]
        entries = [
            entry
            for series in self.chosen_series()
            for entry in series.with_cover
            if (keeps_current and entry.item.key == current)
            or ((hits is None or entry.item.key in hits) and (not test or test(series, entry)))
        ]
        self.grid.message = tr("No object matches.")
        self.grid.show_entries(entries, current)

    def _show_current(self) -> None:
        archive, series, entry = self.archive, self.series, self.grid.current
        if archive.collection:
            archive.place = (self.tree.key, entry.item.key if entry else None)
        self.viewer.show_item(entry.item if entry else None)
        self.inspector.show_subjects(series, entry, len(self.grid.selected()))
        self._switches.setEnabled(bool(series and archive.has_records))
        if series:
            self.grouping.choose(series.folder.arrangement.grouping)
            self.mixed.setChecked(series.folder.arrangement.mixed)
            self.mixed.setEnabled(series.folder.is_series)
        notices = (split_notices(series) if series else []) + (
            archive.collection.problems if archive.collection else []
        )
        self.notice.announce(breakable("\n".join(map(translate, notices[:3]))))
        self.notice.setVisible(bool(notices))
        self.shown_changed.emit()

    def _show_dissent(self) -> None:
        self.tree.choose(self.series.key if self.series else None)
        self.showing.choose("dissent")
        self.inspector.show_page(of_the_object=True)

    def _enlarge(self, large: bool) -> None:
        self._objects.setVisible(not large)
        (self.viewer.photo if large else self.grid).setFocus()

    def _badges(self, entry: Entry) -> list[wording.Badge]:
        collection = self.archive.collection
        if collection is None or not self.archive.has_records:
            return []
        return wording.badges(collection.series_of(entry), entry, self.archive.is_unsaved(entry))

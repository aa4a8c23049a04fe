"""The widgets of the Series panel: the tree, the thumbnails, the viewer and the forms."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QSlider, QWidget

from reviewer_app.critique.evaluation import VERDICTS
from reviewer_app.matchbox.alike.answers import TITLES as ANSWERS
from reviewer_app.matchbox.catalogue.planning import split_notices
from reviewer_app.matchbox.collection.model import Entry, Series, Status
from reviewer_app.matchbox.collection.scanning import ItemKey
from reviewer_app.matchbox.store import EditKey
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.series import wording
from reviewer_app.ui.series.grid import Grid, Tile, with_gaps
from reviewer_app.ui.series.inspector import Inspector
from reviewer_app.ui.series.orphaned_edits import OrphanedEditsBanner
from reviewer_app.ui.series.record_table import RecordTable
from reviewer_app.ui.series.state import SeriesState
from reviewer_app.ui.series.switches import SeriesSwitches
from reviewer_app.ui.series.thumbnails import Thumbnails
from reviewer_app.ui.series.tree import SeriesTree
from reviewer_app.ui.series.viewer import Viewer
from reviewer_app.ui.widgets.basic import (
    ActionButton,
    Banner,
    Choices,
    EmptyState,
    breakable,
    column,
    frame,
    row,
    search_field,
    splitter,
    stack,
    tool_button,
)
from reviewer_app.ui.widgets.dialogs import show_text

_SIZES = (64, 320)
_DEFAULT_SIZE = 112
_TYPING_PAUSE_MS = 150
_PAINT_MS = 30

_Filter = Callable[[Series, Entry], bool]


class SeriesBrowser(QWidget):
    shown_changed = Signal()

    def __init__(self, state: SeriesState, actions: Actions) -> None:
        super().__init__()
        self.state = state
        self._saved_layout = state.context.settings.layout
        self._hits: frozenset[ItemKey] | None = None
        self._lacks_records = False
        self._forms_soon = QTimer(self, singleShot=True, interval=_PAINT_MS)
        self._forms_soon.timeout.connect(self._show_current)
        self._search_soon = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self.tree, self.grid = SeriesTree(), Grid(Thumbnails(self), self._badges)
        self.viewer, self.inspector = Viewer(actions), Inspector(state, actions)
        self.notice, self.spellings_banner = Banner(closable=False), Banner(closable=True)
        self.numbering_offer, self.changed_scans = Banner(closable=False), Banner(closable=False)
        self.switches = SeriesSwitches()
        self.table: RecordTable | None = None
        """It is made when it is first shown."""
        self._lists, self._actions = stack(self.grid), actions
        self.orphaned_edits = OrphanedEditsBanner(state)
        self.empty_page = EmptyState("series", "", "", ActionButton(actions.open_collection, role="primary"))
        self._objects = frame(column(self._filter_bar(), self.notice, self.numbering_offer, self._lists))
        middle = splitter("series_middle", Qt.Orientation.Vertical, (self._objects, 60), (self.viewer, 40))
        self._parts = splitter(
            "series",
            Qt.Orientation.Horizontal,
            (frame(column(self.tree, self.switches)), 18),
            (middle, 51),
            (self.inspector, 31),
        )
        self._pages = stack(self.empty_page, self._parts)
        self.setLayout(column(self.spellings_banner, self.orphaned_edits, self.changed_scans, self._pages))
        self.search.setText(state.last_search[0])
        self.filter_choice.choose(state.last_search[1])
        self._searched_for = self.search.text()
        self._connect(actions)
        self._show_collection()

    @property
    def objects(self) -> Grid | RecordTable:
        """The thumbnails or the table, whichever is shown."""
        return self.table if self.table and self._lists.currentWidget() is self.table else self.grid

    @property
    def series(self) -> Series | None:
        """The series of the current object, or else the one chosen in the tree."""
        collection, entry = self.state.collection, self.objects.current
        if collection is None:
            return None
        key = entry.series_key if entry else self.grid.series_key if self.objects is self.grid else None
        key = self.tree.key if key is None else key
        return None if key is None else collection.series.get(key)

    @property
    def is_about_to_select(self) -> bool:
        return self._forms_soon.isActive()

    def save_view(self) -> None:
        """Call this before the widgets are deleted, so that they start no more work."""
        self._saved_layout["thumbnail_size"] = str(self.size_slider.value())
        self._saved_layout["object_order"] = self.order.value
        self.state.last_search = (self.search.text(), self.filter_choice.value)
        self.grid.thumbnails.request((), 0)
        self.state.changed.disconnect(self._show_collection)

    def focus_grid(self) -> None:
        (self.objects if self._pages.currentWidget() is self._parts else self).setFocus()

    def chosen_series(self) -> list[Series]:
        """The series chosen in the tree, with those below it."""
        key, collection = self.tree.key, self.state.collection
        everything = collection.series.values() if collection else ()
        return [one for one in everything if key in (None, one.key) or one.key.startswith(f"{key}/")]

    def select(self, entry: Entry) -> None:
        shown = self.objects
        shown.go_to((shown.tiles if isinstance(shown, Grid) else shown.entries).index(entry))

    def reveal(self, key: EditKey) -> None:
        collection, (folder, id_) = self.state.collection, key
        entry = collection.by_key.get((folder, id_)) if collection and id_ is not None else None
        if id_ is None and (self.series is None or self.series.key != folder):
            self.tree.choose(folder)
        elif entry and entry is not self.objects.current:
            self.search.clear()
            self.filter_choice.choose(None)
            self._hits = None
            self.tree.choose(entry.series_key)
            self.state.last_selection = (entry.series_key, entry.item.key)
            self._fill_grid()
        self.inspector.show_page(object_tab=id_ is not None)

    def _filter_bar(self) -> QWidget:
        self.search = search_field(tr("Search the records"), tr("Search the records"))
        self._filters: dict[str, _Filter] = {
            "unfinished": lambda _, entry: entry.status is not Status.FINISHED and not entry.item.is_cover,
            "failed": lambda _, entry: entry.status is Status.FAILED,
            "outliers": lambda series, entry: entry.item.key in series.outliers,
            "unapplied": lambda series, entry: entry.item.key in series.unapplied,
            "repeated": lambda series, entry: (
                entry.uses_consensus and entry.number in series.numbering.repeated
            ),
            "unsaved": lambda _, entry: self.state.edits.is_unsaved(entry),
            **{verdict: partial(self._has_verdict, verdict) for verdict in VERDICTS},
        }
        names = (
            tr("Not catalogued"),
            tr("Failed"),
            tr("Differs from the series"),
            tr("Consensus not applied"),
            tr("Number used twice"),
            tr("Unsaved"),
            *(tr("Critique: {verdict}", verdict=verdict) for verdict in VERDICTS),
        )
        self.filter_choice = Choices(
            tr("Show"), [(None, tr("All objects")), *zip(self._filters, names, strict=True)]
        )
        self.size_slider = QSlider(Qt.Orientation.Horizontal)
        self.size_slider.setRange(*_SIZES)
        self.size_slider.setSingleStep(16)
        self.size_slider.setPageStep(48)
        self.size_slider.setFixedWidth(70)
        self.size_slider.setAccessibleName(tr("Thumbnail size"))
        self.size_slider.setToolTip(tr("Thumbnail size"))
        saved = self._saved_layout.get("thumbnail_size", "")
        self.size_slider.setValue(int(saved) if saved.isdecimal() and len(saved) < 5 else _DEFAULT_SIZE)
        self.grid.set_size(self.size_slider.value())
        self.order = Choices(tr("Order"), [("number", tr("By number")), ("name", tr("By file name"))])
        self.order.choose(self._saved_layout.get("object_order"))
        table = tool_button(self._actions.show_table)
        return frame(row(self.search, self.filter_choice, self.order, self.size_slider, table, spacing=6))

    def _has_verdict(self, verdict: str, _: Series, entry: Entry) -> bool:
        return self.state.critique_verdict(entry) == verdict

    def _connect(self, actions: Actions) -> None:
        state = self.state
        state.changed.connect(self._show_collection)
        state.edited.connect(self._mark_unsaved)
        state.values_counted.connect(self.grid.viewport().update)
        state.typing_reverted.connect(self.reveal)
        self.tree.chosen.connect(self._fill_grid)
        self.tree.itemClicked.connect(lambda: self.inspector.show_page(object_tab=False))
        self.filter_choice.currentIndexChanged.connect(lambda: self._fill_grid())
        self.order.currentIndexChanged.connect(lambda: self._fill_grid())
        actions.show_table.toggled.connect(self._show_table)
        self.search.textChanged.connect(self._search_soon.start)
        self._search_soon.timeout.connect(self._search)
        self.size_slider.valueChanged.connect(self.grid.set_size)
        self.grid.chosen.connect(self._show_current)
        self.grid.doubleClicked.connect(actions.enlarge.toggle)
        self.inspector.outliers_requested.connect(self._show_outliers)
        actions.enlarge.toggled.connect(self._enlarge)
        actions.next_view.triggered.connect(self.viewer.next_view)
        actions.next_object.triggered.connect(lambda: self._step(1))
        actions.previous_object.triggered.connect(lambda: self._step(-1))
        self.grid.addActions(
            [
                *(
                    actions.move_objects,
                    actions.suggest_groups,
                    actions.edit_together,
                    actions.use_as_samples,
                ),
                *(actions.exempt, actions.join, actions.split, actions.split_pages, actions.show_files),
            ]
        )
        self.tree.addActions(
            [actions.new_series, actions.rename_series, actions.want_list, actions.show_files]
        )

    def _step(self, rows: int) -> None:
        self.objects.go_to(self.objects.currentIndex().row() + rows)

    def _show_table(self, shown: bool) -> None:
        if self.table is None:
            self.table = RecordTable(self.state)
            self.table.addActions([self._actions.fill_down, self._actions.move_objects])
            self.table.chosen.connect(self._show_current)
            self._lists.addWidget(self.table)
        self._lists.setCurrentWidget(self.table if shown else self.grid)
        self.size_slider.setEnabled(not shown)
        self._fill_grid(keeps_current=True)
        self.focus_grid()

    def _show_collection(self) -> None:
        state, collection = self.state, self.state.collection
        has_series = bool(collection and collection.series)
        had_focus, is_first = self.hasFocus(), self._pages.currentWidget() is self.empty_page
        self._pages.setCurrentWidget(self._parts if has_series else self.empty_page)
        if not has_series:
            self._show_empty_reason()
            self.spellings_banner.hide()
        key = state.last_selection[0]
        self._draw_tree()
        if is_first and has_series:
            with QSignalBlocker(self.tree):
                self.tree.choose(key)
        if is_first and has_series and not state.edits.has_records:
            QTimer.singleShot(_PAINT_MS, self, self._replace_all_objects)
        elif self._lacks_records and state.edits.has_records:
            self._replace_all_objects()
        else:
            self._fill_grid(keeps_current=True)
        self._lacks_records = has_series and not state.edits.has_records
        if collection is None and state.problem is None:
            self.search.clear()
            self.filter_choice.choose(None)
        elif self.search.text():
            self._search()
        if had_focus:
            self.focus_grid()

    def _replace_all_objects(self) -> None:
        """The tree, the list and the forms are painted in turn, so that no one step holds up the window."""
        with QSignalBlocker(self.objects):
            self._fill_grid(keeps_current=True)
        self._forms_soon.start()

    def _show_empty_reason(self) -> None:
        state = self.state
        if state.problem:
            self.empty_page.set_text(tr("The collection cannot be read"), breakable(translate(state.problem)))
        elif state.collection:
            where = tr("There are no scans in {path}.", path=state.collection.root)
            self.empty_page.set_text(tr("No scans yet"), breakable(where))
        elif state.reader:
            self.empty_page.set_text(tr("Opening…"), "")
        else:
            advice = tr("Open a folder of scans, or drop one here. Each folder inside it is a series.")
            self.empty_page.set_text(tr("No collection yet"), advice)

    def _draw_tree(self) -> None:
        if collection := self.state.collection:
            found = [collection.by_key[key] for key in self._hits or () if key in collection.by_key]
            hits = None if self._hits is None else Counter(entry.series_key for entry in found)
            unsaved = {
                one.key if isinstance(one, Series) else one.series_key for one in self.state.edits.unsaved()
            }
            self.tree.show_collection(collection, self.state.edits.has_records, hits, unsaved)

    def _mark_unsaved(self) -> None:
        self._draw_tree()
        self.grid.viewport().update()

    def _search(self) -> None:
        collection, text = self.state.collection, self.search.text().strip()
        if collection and text:
            run_job(self, lambda _, cancel: collection.search(text, cancel), self._show_hits)
        else:
            job_queue(self).cancel()
            self._show_hits(None)

    def _show_hits(self, hits: frozenset[ItemKey] | None) -> None:
        is_new, self._searched_for, self._hits = (
            self.search.text() != self._searched_for,
            self.search.text(),
            hits,
        )
        if is_new and hits is not None:
            self.tree.choose(None)
        self._draw_tree()
        self._fill_grid(keeps_current=not is_new)

    def _fill_grid(self, *, keeps_current: bool = False) -> None:
        """`keeps_current` lists the current object even if it no longer matches, so typing stays in it."""
        matches, hits, current = (
            self._filters.get(self.filter_choice.value),
            self._hits,
            self.state.last_selection[1],
        )
        by_number = self.order.value == "number" and self.state.edits.has_records
        tiles: list[Tile] = []
        for series in self.chosen_series():
            entries = series.by_number if by_number else series.with_cover
            if hits is not None or matches:
                tiles += [
                    entry
                    for entry in entries
                    if (keeps_current and entry.item.key == current)
                    or ((hits is None or entry.item.key in hits) and (not matches or matches(series, entry)))
                ]
            else:
                tiles += with_gaps(series) if by_number and series.numbering.missing else entries
        is_filtered, shown = hits is not None or matches, self.objects
        shown.message = (
            tr("No object matches.") if is_filtered else tr("Drag objects onto this series in the tree.")
        )
        if isinstance(shown, Grid):
            shown.show_tiles(tiles, current)
        else:
            shown.show_entries([one for one in tiles if isinstance(one, Entry)], current)

    def _show_current(self) -> None:
        state, series, entry = self.state, self.series, self.objects.current
        if state.collection:
            state.last_selection = (self.tree.key, entry.item.key if entry else None)
        self.viewer.show_item(entry.item if entry else None)
        self.inspector.show_targets(series, entry, len(self.objects.selected()))
        self.switches.show_series(series if state.edits.has_records else None)
        notices = (split_notices(series) if series else []) + (
            state.collection.problems if state.collection else []
        )
        lines = [translate(one) for one in notices]
        show_all = (
            (tr("Show all"), lambda: show_text(self, tr("Series"), "\n".join(lines))) if lines[3:] else None
        )
        self.notice.show_message(breakable("\n".join(lines[:3])), action=show_all, only_if=bool(notices))
        if item := series and state.edits.has_records and series.counted_item:
            text = tr(
                "{first} and {second} are shown as views of one object, but may be separate labels.",
                first=item.views[0].name,
                second=item.views[1].name,
            )
            offer = tr("Make each an object"), partial(self.switches.choose_grouping, "apart")
            self.numbering_offer.show_message(breakable(text), action=offer)
        self.numbering_offer.setVisible(bool(item))
        self.shown_changed.emit()

    def _show_outliers(self) -> None:
        self.tree.choose(self.series.key if self.series else None)
        self.filter_choice.choose("outliers")
        self.inspector.show_page(object_tab=True)

    def _enlarge(self, large: bool) -> None:
        self._objects.setVisible(not large)
        (self.viewer.pictures.main.photo if large else self.objects).setFocus()

    def _badges(self, entry: Entry) -> list[wording.Badge]:
        collection = self.state.collection
        if collection is None or not self.state.edits.has_records:
            return []
        said = [
            wording.Badge(translate(ANSWERS[one.answer]), "muted")
            for one in self.state.duplicates.get(entry.item.key, ())
        ]
        return wording.badges(collection.series_of(entry), entry, self.state.edits.is_unsaved(entry)) + said

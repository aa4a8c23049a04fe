"""The series of a collection, with their counts and states."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import islice

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from reviewer_app.matchbox.collection.model import Collection, Series, State
from reviewer_app.matchbox.collection.scanning import readable
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.series import wording
from reviewer_app.ui.series.grid import DRAGGED_OBJECTS
from reviewer_app.ui.theme import icon
from reviewer_app.ui.widgets.basic import tip

_KEY = Qt.ItemDataRole.UserRole
_ROWS_PER_BATCH = 30


class SeriesTree(QTreeWidget):
    chosen = Signal()
    objects_dropped = Signal(str)
    """The key of the series that the selected objects were dropped on."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Series"))
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setIndentation(12)
        self.setIconSize(QSize(16, 16))
        self.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setExpandsOnDoubleClick(False)
        self.setDragDropMode(QTreeWidget.DragDropMode.DropOnly)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._all = QTreeWidgetItem()
        self._rows: dict[str, QTreeWidgetItem] = {}
        self._drawn: dict[str, tuple[Series, object]] = {}
        self._keys: list[str] | None = None
        self._to_draw: dict[str, Callable[[], None]] = {}
        self._draw_more = QTimer(self, singleShot=True, interval=10)
        self._draw_more.timeout.connect(self._draw_some)
        self.currentItemChanged.connect(self.chosen)

    @property
    def key(self) -> str | None:
        """The key of the chosen series or folder, or None for the whole collection."""
        item = self.currentItem()
        return item.data(0, _KEY) if item else None

    def choose(self, key: str | None) -> None:
        self.setCurrentItem(self._all if key is None else self._rows.get(key, self._all))

    def show_collection(
        self, collection: Collection, has_records: bool, hits: Counter[str] | None, unsaved: set[str]
    ) -> None:
        if list(collection.series) != self._keys:
            self._build(collection)
        total = sum(len(series.entries) for series in collection.series.values())
        counted = (
            tr("Objects: {count:,}", count=total)
            if hits is None
            else tr("Found: {count:,}", count=hits.total())
        )
        self._all.setText(0, f"{readable(collection.root.name)}\n{counted}")
        self._all.setToolTip(0, tip(readable(str(collection.root))))
        for key, series in collection.series.items():
            details = (has_records, None if hits is None else hits[key], key in unsaved)
            drawn = self._drawn.get(key)
            if not drawn or drawn[0] is not series or drawn[1] != details:
                self._drawn[key] = series, details
                self._to_draw[key] = partial(self._draw, series, *details)
        self._draw_some()

    def mimeTypes(self) -> list[str]:
        return [DRAGGED_OBJECTS]

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def dropEvent(self, event: QDropEvent) -> None:
        self.setState(QTreeWidget.State.NoState)
        self.viewport().update()
        if row := self.itemAt(event.position().toPoint()):
            event.accept()
            self.objects_dropped.emit(row.data(0, _KEY) or "")

    def _draw_some(self) -> None:
        """Draws a few rows at a time, so that a large collection does not freeze the window."""
        for key in list(islice(self._to_draw, _ROWS_PER_BATCH)):
            self._to_draw.pop(key)()
        if self._to_draw:
            self._draw_more.start()

    def _build(self, collection: Collection) -> None:
        key, was_blocked = self.key, self.blockSignals(True)
        self.clear()
        self._to_draw.clear()
        self._all, self._rows, self._drawn, self._keys = QTreeWidgetItem(), {}, {}, list(collection.series)
        self._all.setIcon(0, icon("series"))
        for one in collection.series:
            self._row(one)
        self.addTopLevelItem(self._all)
        self.expandAll()
        self.choose(key)
        self.blockSignals(was_blocked)

    def _row(self, key: str) -> QTreeWidgetItem:
        if key not in self._rows:
            above, _, name = key.rpartition("/")
            self._rows[key] = row = QTreeWidgetItem(self._row(above) if above else self._all, [name])
            row.setData(0, _KEY, key)
            row.setIcon(0, icon("folder"))
        return self._rows[key]

    def _draw(self, series: Series, has_records: bool, hits: int | None, unsaved: bool) -> None:
        row, total, name = self._rows[series.key], len(series.entries), wording.series_name(series)
        style = wording.state_style(series.state if has_records else State.NEW)
        if not has_records:
            facts = tr("Objects: {count:,}", count=total)
        elif hits is not None:
            facts = tr("Found: {count:,}", count=hits)
        else:
            facts = f"{series.finished:,}/{total:,} · {tr('Unsaved') if unsaved else style.name}"
        row.setText(0, f"{name.rpartition('/')[2]}\n{facts}")
        row.setToolTip(0, tip(f"{name}\n{facts}"))
        if has_records:
            row.setIcon(0, icon(style.icon, style.colour))
        # A row with children stays visible, because hiding it would hide them too.
        row.setHidden(hits == 0 and not row.childCount())

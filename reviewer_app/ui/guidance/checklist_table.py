"""The table in which the user edits a mission's check points."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from reviewer_app.stageb.evidence.points import Point, PointKind
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.widgets.basic import tip

_ITEM, _STATE, _ALIASES, _PREMISE, _CONDITIONAL, _EACH_GROUP, _KIND = range(7)


class ChecklistTable(QTableWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__(0, _KIND + 1)
        self.setAccessibleName(tr("Checklist"))
        texts = [tr("Item"), tr("State"), tr("Also called"), tr("Only if")]
        self.setHorizontalHeaderLabels([*texts, tr("Conditional"), tr("Each group"), tr("Kind")])
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for column in range(len(texts)):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.setTabKeyNavigation(False)
        self.itemChanged.connect(lambda item: self._after_edit(item.row()))
        self.model().rowsRemoved.connect(self.changed)

    def points(self) -> tuple[Point, ...]:
        return tuple(point for at in range(self.rowCount()) if (point := self._point(at)).subject)

    def show_points(self, points: Iterable[Point]) -> None:
        with QSignalBlocker(self):
            self.setRowCount(0)
            for point in points:
                self._append(point)
        self.changed.emit()

    def add_point(self) -> None:
        with QSignalBlocker(self):
            self._append(Point(""))
        self.setCurrentCell(self.rowCount() - 1, _ITEM)
        self.edit(self.currentIndex())

    def _cell(self, at: int, column: int) -> QTableWidgetItem:
        return self.item(at, column) or QTableWidgetItem()

    def _point(self, at: int) -> Point:
        subject, state, others, premise = (self._cell(at, one).text().strip() for one in range(_CONDITIONAL))
        conditional, each_group = (
            self._cell(at, one).checkState() == Qt.CheckState.Checked for one in (_CONDITIONAL, _EACH_GROUP)
        )
        aliases = tuple(filter(None, map(str.strip, re.split("[、,，;；]", others))))
        return Point(subject, state, conditional or bool(premise), aliases, premise, each_group)

    def _append(self, point: Point) -> None:
        self.insertRow(at := self.rowCount())
        for column, text in enumerate((point.subject, point.state, "、".join(point.aliases), point.premise)):
            self.setItem(at, column, QTableWidgetItem(text))
        for column in (_CONDITIONAL, _EACH_GROUP, _KIND):
            self.setItem(at, column, item := QTableWidgetItem())
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
        self._show_derived(at, point)

    def _after_edit(self, at: int) -> None:
        with QSignalBlocker(self):
            self._show_derived(at, self._point(at))
        self.changed.emit()

    def _show_derived(self, at: int, point: Point) -> None:
        kinds = {
            PointKind.PRESENCE: tr("Presence"),
            PointKind.STATE: tr("State"),
            PointKind.PROHIBITION: tr("Prohibition"),
            PointKind.LIMIT: tr("Limit"),
            PointKind.ALTERNATIVES: tr("Alternatives"),
        }
        self._cell(at, _KIND).setText(kinds[point.kind])
        for column, is_set in ((_CONDITIONAL, point.conditional), (_EACH_GROUP, point.each_group)):
            self._cell(at, column).setCheckState(Qt.CheckState.Checked if is_set else Qt.CheckState.Unchecked)
        for column in range(_CONDITIONAL):
            self._cell(at, column).setToolTip(tip(self._cell(at, column).text()))

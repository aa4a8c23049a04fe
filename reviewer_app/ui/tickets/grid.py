"""The grid of G0 points against images."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from reviewer_app.stageb.details import Detail, Standing
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.theme import colours, icon
from reviewer_app.ui.tickets.summaries import MAX_IMAGES
from reviewer_app.ui.tickets.table import Index
from reviewer_app.ui.widgets.basic import styled, tip

_CELL = 28


class _CentredIcons(QStyledItemDelegate):
    current_column = -1

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if index.column() == 0:
            super().paint(painter, option, index)
            return
        if index.column() == self.current_column:
            painter.fillRect(option.rect, colours().selection)
        if shown := index.data(Qt.ItemDataRole.DecorationRole):
            box = QRect(0, 0, 16, 16)
            box.moveCenter(option.rect.center())
            shown.paint(painter, box)


class PointGrid(QTableWidget):
    image_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._detail: Detail | None = None
        styled(self, "grid").setAccessibleName(tr("G0 points against images"))
        self._painter = _CentredIcons(self)
        self.setItemDelegate(self._painter)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWordWrap(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setMinimumSectionSize(_CELL)
        header.setDefaultSectionSize(_CELL)
        self.cellClicked.connect(lambda _, at: self.image_chosen.emit(at - 1) if at else None)

    def show_detail(self, detail: Detail) -> None:
        if detail.has_same_evidence(self._detail):
            return
        self._detail = detail
        points, images = detail.mission.checklist, detail.images[:MAX_IMAGES]
        self.setVisible(bool(points and images))
        self.clearContents()
        self.setRowCount(len(points))
        self.setColumnCount(len(images) + 1)
        self.setHorizontalHeaderLabels([tr("G0 point, by image"), *(str(image.number) for image in images)])
        if heading := self.horizontalHeaderItem(0):
            heading.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        icons = _icons_and_meanings()
        for index, point in enumerate(points):
            overall = max((image.standing(index) for image in detail.images), default=Standing.ABSENT)
            if overall is not Standing.CONTRADICTED and detail.evidence.missing >> index & 1:
                shown, meaning = icon("missing", colours().bad), tr("No evidence in any image")
                if detail.evidence.not_understood:
                    shown, meaning = icon("warning", colours().warning), tr("No evidence that was understood")
            else:
                # A count has its evidence in the group as a whole, and in no single image.
                in_group = Standing.EVIDENCED if detail.evidence.evidenced >> index & 1 else Standing.ABSENT
                shown, meaning = icons[max(overall, in_group)]
            title = point.title if point.title == point.state else f"{point.subject} {point.state}".strip()
            if point.premise:
                title = tr("{point} (if {premise})", point=title, premise=point.premise)
            elif point.conditional:
                title = tr("{point} (conditional)", point=title)
            self.setItem(index, 0, _item(title, shown, f"{title}\n{meaning}"))
            for column, image in enumerate(images, 1):
                if standing := image.standing(index):
                    self.setItem(index, column, _item("", *icons[standing]))
        self._fit()

    @property
    def highlighted(self) -> int:
        return self._painter.current_column - 1

    def highlight(self, image_index: int) -> None:
        self._painter.current_column = image_index + 1
        for column in range(1, self.columnCount()):
            if (heading := self.horizontalHeaderItem(column)) and self._detail:
                number = self._detail.images[column - 1].number
                heading.setText(f"[{number}]" if column == image_index + 1 else str(number))
        if 0 < image_index < self.columnCount() - 1:
            self.scrollTo(self.model().index(0, image_index + 1))
        else:
            self.horizontalScrollBar().setValue(0)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        if not self.columnCount():
            return
        wanted = max(self.sizeHintForColumn(0), self.horizontalHeader().sectionSizeHint(0)) + 8
        cells = _CELL * (self.columnCount() - 1)
        self.setColumnWidth(0, min(wanted, max(self.width() - cells - 2, self.width() * 3 // 5)))
        scrolls = self.columnWidth(0) + cells > self.width()
        height = self.horizontalHeader().sizeHint().height() + self.verticalHeader().length()
        self.setFixedHeight(height + 2 + scrolls * self.horizontalScrollBar().sizeHint().height())


def _icons_and_meanings() -> dict[Standing, tuple[QIcon, str]]:
    return {
        Standing.ABSENT: (icon("dash"), tr("Not seen")),
        Standing.SEEN: (icon("seen"), tr("Seen, but not in the required state")),
        Standing.EVIDENCED: (icon("pass", colours().good), tr("Evidence")),
        Standing.CONTRADICTED: (icon("fail", colours().bad), tr("Hard negative")),
    }


def _item(text: str, shown: QIcon, meaning: str) -> QTableWidgetItem:
    item = QTableWidgetItem(shown, text)
    item.setToolTip(tip(meaning))
    item.setData(Qt.ItemDataRole.AccessibleTextRole, meaning)
    return item

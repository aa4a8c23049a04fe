"""The model and the cell editors of the table of records."""

from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QKeyEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QPlainTextEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from reviewer_app.matchbox.collection.fields import TITLES, title_of
from reviewer_app.matchbox.collection.model import Entry
from reviewer_app.matchbox.edit.cells import Cell, name_of
from reviewer_app.matchbox.edit.table import FOLDER, ID, READ_ONLY, Table
from reviewer_app.ui.i18n import current_language, tr, translate
from reviewer_app.ui.series.field_editor import MULTILINE_FIELDS
from reviewer_app.ui.series.state import SeriesState
from reviewer_app.ui.theme import colours
from reviewer_app.ui.widgets.basic import named, tip

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_READABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READABLE | Qt.ItemFlag.ItemIsEditable
_DISPLAY, _FONT, _COLOUR = _Role.DisplayRole.value, _Role.FontRole.value, _Role.ForegroundRole.value
_EDIT, _TIP = _Role.EditRole.value, _Role.ToolTipRole.value
_EDITOR_LINES = 4


class RecordModel(QAbstractTableModel):
    def __init__(self, parent: QObject, state: SeriesState) -> None:
        super().__init__(parent)
        self._state, self._language = state, current_language()
        self.entries: list[Entry] = []
        self.fields = [*dict.fromkeys(("title", "series_no", *TITLES)), *READ_ONLY]
        self._italic = QFont()
        self._italic.setItalic(True)
        self.read_edits()

    def read_edits(self) -> None:
        self.table = Table(self._state.edits, self._language)

    def show_entries(self, entries: list[Entry]) -> None:
        self.beginResetModel()
        self.entries = entries
        self.endResetModel()

    def add_fields(self, fields: list[str]) -> None:
        if fields:
            self.beginInsertColumns(_ROOT, len(self.fields), len(self.fields) + len(fields) - 1)
            self.fields = [*self.fields, *fields]
            self.endInsertColumns()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.fields)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TIP):
            return None
        if orientation == Qt.Orientation.Vertical:
            entry = self.entries[section]
            return entry.item.id if role == _DISPLAY else tip(name_of(entry))
        field = self.fields[section]
        title = tr("Id") if field == ID else tr("Folder") if field == FOLDER else translate(title_of(field))
        return title if role == _DISPLAY else tip(title)

    def flags(self, index: _Index) -> Qt.ItemFlag:
        is_editable = self._state.edits.has_records and self.fields[index.column()] not in READ_ONLY
        return _EDITABLE if is_editable else _READABLE

    def data(self, index: _Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _FONT, _COLOUR, _EDIT, _TIP) or not index.isValid():
            return None
        entry, field = self.entries[index.row()], self.fields[index.column()]
        if role == _COLOUR:
            return QColor(colours().muted) if field in READ_ONLY else None
        if role == _FONT:
            return self._italic if self.table.is_unsaved(entry, field) else None
        text = self.table.text(entry, field)
        if role == _TIP:
            return tip(f"{text}\n{tr('Unsaved')}" if self.table.is_unsaved(entry, field) else text)
        return text if role == _EDIT else text[:200].replace("\n", " ¶ ")


class CellEditors(QStyledItemDelegate):
    """Enter saves a cell and goes down. Alt+Enter or Shift+Enter begins a new line in a longer text."""

    typed = Signal(object)
    """The user finished changing this `Cell`."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._table = table
        self._open: tuple[QLineEdit | QPlainTextEdit, Cell] | None = None

    def take_typed(self) -> Cell | None:
        """The cell that is being edited, if its text has changed since the last call."""
        if self._open is None:
            return None
        editor, before = self._open
        self._open = editor, before._replace(text=_text_in(editor))
        return self._open[1] if self._open[1].text != before.text else None

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: _Index) -> QWidget:
        model, text = index.model(), index.data(_EDIT)
        assert isinstance(model, RecordModel)
        field = model.fields[index.column()]
        editor: QLineEdit | QPlainTextEdit
        if field in MULTILINE_FIELDS or "\n" in text:
            editor = QPlainTextEdit(text, parent, tabChangesFocus=True)
        else:
            editor = QLineEdit(parent, maxLength=1 << 30)
            editor.setText(text)
        editor.selectAll()
        self._open = editor, Cell(model.entries[index.row()], field, _text_in(editor))
        return named(editor, translate(title_of(field)))

    def destroyEditor(self, editor: QWidget, index: _Index) -> None:
        if self._open and self._open[0] is editor:
            self._open = None
        super().destroyEditor(editor, index)

    def setEditorData(self, editor: QWidget, index: _Index) -> None:
        """The editor has its text from the start, and a change on disk must not replace what is typed."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: _Index) -> None:
        if cell := self.take_typed():
            self.typed.emit(cell)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: _Index) -> None:
        box = self._table.visualRect(index)
        if isinstance(editor, QPlainTextEdit):
            box.setHeight(editor.fontMetrics().lineSpacing() * _EDITOR_LINES + 20)
            box.moveTop(max(0, min(box.top(), self._table.viewport().height() - box.height())))
        editor.setGeometry(box)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        is_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if not (
            is_key and isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        ):
            return super().eventFilter(editor, event)
        held = event.modifiers() & (Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ShiftModifier)
        if held and isinstance(editor, QPlainTextEdit):
            editor.insertPlainText("\n")
            return True
        self.commitData.emit(editor)
        self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)
        current = self._table.currentIndex()
        if (below := current.siblingAtRow(current.row() + 1)).isValid():
            selection = self._table.selectionModel()
            selection.setCurrentIndex(below, selection.SelectionFlag.ClearAndSelect)
        return True


def _text_in(editor: QLineEdit | QPlainTextEdit) -> str:
    return editor.text() if isinstance(editor, QLineEdit) else editor.toPlainText()

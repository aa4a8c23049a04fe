"""One field of a form: its value, who set it, and a button to revert it."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCompleter, QLineEdit, QPlainTextEdit, QWidget

from reviewer_app.matchbox.collection import provenance
from reviewer_app.matchbox.collection.fields import (
    LIST_FIELDS,
    TITLES,
    as_list,
    as_text,
    from_text,
    text_of,
    value_of,
)
from reviewer_app.matchbox.store import UnsavedEdit
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.series import wording
from reviewer_app.ui.theme import icon
from reviewer_app.ui.widgets.basic import ElidedLabel, column, icon_button, label, row, styled, tip

MULTILINE_FIELDS = ("description", "text_content", "notes")
_VISIBLE_LINES = 4


class ValueEdit(QLineEdit):
    """A line edit that completes from the values in use. In a list field it completes the last value."""

    def __init__(self, field: str) -> None:
        super().__init__()
        self._offered = QStringListModel(self)
        self._completer = _Completer(self._offered, self)
        self._completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self._completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._completer.setMaxVisibleItems(16)
        self.setCompleter(self._completer)
        self._list_all = self.addAction(icon("down"), QLineEdit.ActionPosition.TrailingPosition)
        self._list_all.setText(tr("Values in use"))
        self._list_all.setVisible(False)
        self._list_all.triggered.connect(self._show_all)
        self.textEdited.connect(lambda: setattr(self._completer, "adds_to", None))
        self.set_field(field)

    def set_field(self, field: str) -> None:
        self._completer.several = several = field in (*LIST_FIELDS, "art_style")
        self.setPlaceholderText(tr("Separate several with ;") if several else "")
        self.setAccessibleName(translate(TITLES[field]))

    def set_choices(self, values: Sequence[str]) -> None:
        if list(values) != self._offered.stringList():
            self._offered.setStringList(list(values))
        self._list_all.setVisible(bool(values))

    def _show_all(self) -> None:
        self.setFocus()
        self._completer.adds_to = self.text().strip().rstrip(";；")
        self._completer.setCompletionPrefix("")
        self._completer.complete()


class _Completer(QCompleter):
    several = False
    adds_to: str | None = None
    """The text that a value picked from the full list is appended to."""

    def splitPath(self, path: str) -> list[str]:
        return [(path.replace("；", ";").rpartition(";")[2] if self.several else path).strip()]

    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        line = self.widget()
        before = line.text().replace("；", ";").rpartition(";")[0] if isinstance(line, QLineEdit) else ""
        before = before if self.adds_to is None else self.adds_to
        return f"{before}; {index.data()}" if self.several and before else str(index.data())


class FieldEditor(QWidget):
    typed = Signal(str, object)
    """The field, and its new value."""
    replaced = Signal(str, object)
    """Like `typed`, but for a click, which is always a separate undo step."""

    def __init__(self, field: str) -> None:
        super().__init__()
        self.field = field
        self._revert_to: Any = None
        self._items: list[str] = []
        self._setting_text = False
        self.input: ValueEdit | QPlainTextEdit
        self.text: Callable[[], str]
        if field in MULTILINE_FIELDS:
            self.input = box = QPlainTextEdit()
            box.setTabChangesFocus(True)
            box.setFixedHeight(_VISIBLE_LINES * self.fontMetrics().lineSpacing() + 16)
            box.setAccessibleName(translate(TITLES[field]))
            self.text = box.toPlainText
        else:
            self.input = line = ValueEdit(field)
            self.text = line.text
        self.input.textChanged.connect(self._emit_typed)
        self.input.installEventFilter(self)
        self.remark = ElidedLabel("muted")
        self.revert = icon_button("undo", tr("Revert"), lambda: self.replaced.emit(field, self._revert_to))
        styled(self.revert, "small").setFocusPolicy(Qt.FocusPolicy.TabFocus)
        policy = self.revert.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.revert.setSizePolicy(policy)
        self.heading = row(label(translate(TITLES[field]), "heading"), self.remark, self.revert)
        self.heading.setStretch(1, 1)
        self.body = column(self.heading, self.input, spacing=2)
        self.setLayout(self.body)

    def show_value(self, edit: UnsavedEdit, remark: str = "", tone: str = "") -> None:
        """Revert goes back to the saved value, and then to the value from before anyone edited it."""
        field, text = self.field, text_of(edit.body, self.field)
        self._items = as_list(value_of(edit.base, field))
        # Do not replace text that the user is typing if it already means this value.
        if text != as_text(field, from_text(field, self.text(), self._items)) and text != self.text().strip():
            self._set_text(text)
        mark = provenance.edits(edit.body).get(field)
        if text != text_of(edit.base, field):
            self._revert_to, remark, tone = value_of(edit.base, field), tr("Unsaved"), "accent"
        else:
            self._revert_to = provenance.original(edit.body, field)
            if mark and "by" in mark and not tone:
                remark = tr("Edited by {who}", who=wording.author_and_time(mark))
        styled(self.remark, tone=tone).setText(remark)
        self.revert.setVisible(as_text(field, self._revert_to) != text)
        self.revert.setToolTip(tip(tr("Revert to “{value}”", value=as_text(field, self._revert_to))))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Passes the undo and redo keys to the window, whose history has every step."""
        return (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo))
        )

    def clear(self) -> None:
        self._set_text("")

    def set_choices(self, values: Sequence[str]) -> None:
        if isinstance(self.input, ValueEdit):
            self.input.set_choices(values)

    def _set_text(self, text: str) -> None:
        self._setting_text = True
        if isinstance(self.input, ValueEdit):
            self.input.setText(text)
            self.input.setCursorPosition(0)
        else:
            self.input.setPlainText(text)
        self._setting_text = False

    def _emit_typed(self) -> None:
        if not self._setting_text:
            self.typed.emit(self.field, from_text(self.field, self.text(), self._items))

"""A field's menu: the suggested values and the history. Choosing one puts it into the field."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from reviewer_app.matchbox.collection.consensus_file import Strategy
from reviewer_app.matchbox.collection.history import Version
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.series import wording
from reviewer_app.ui.series.field_text import shown
from reviewer_app.ui.series.suggestions import Suggestion
from reviewer_app.ui.theme import colours, icon
from reviewer_app.ui.widgets.basic import tip

_VALUE_PIXELS, _SOURCE_PIXELS = 220, 340
_VERSIONS_PER_PAGE = 15


class FieldMenu(QMenu):
    chosen = Signal(object)

    def __init__(self, parent: QWidget, field: str, present: str) -> None:
        """`present` is the text that the field shows now."""
        super().__init__(parent, toolTipsVisible=True)
        self._field, self._present = field, present
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def add_suggestions(self, suggestions: Sequence[Suggestion]) -> None:
        if known := [one for one in suggestions if shown(self._field, one.value)]:
            self._add_heading(tr("Suggestions"))
            for value, source in known:
                self._add_value(self, value, source, ticked=shown(self._field, value) == self._present)

    def add_history(self, versions: Sequence[Version]) -> None:
        """The first version is the saved value."""
        self._add_heading(tr("History, newest first"))
        page: QMenu = self
        for number, version in enumerate(versions):
            if number and number % _VERSIONS_PER_PAGE == 0:
                page = page.addMenu(tr("Older"))
                page.setToolTipsVisible(True)
            source = _source(version) or (tr("Earlier value") if number else tr("Saved value"))
            ticked = not number and shown(self._field, version.value) == self._present
            self._add_value(page, version.value, source, ticked=ticked)

    def open_below(self, widget: QWidget) -> None:
        corner = widget.mapToGlobal(widget.rect().bottomRight())
        corner.setX(corner.x() - self.sizeHint().width())
        self.popup(corner)
        self.setActiveAction(next(one for one in self.actions() if one.isEnabled() and not one.isSeparator()))

    def _add_heading(self, text: str) -> None:
        if not self.isEmpty():
            self.addSeparator()
        self.addAction(text).setEnabled(False)

    def _add_value(self, page: QMenu, value: Any, source: str, *, ticked: bool) -> None:
        text = shown(self._field, value) or tr("(empty)")
        action = QAction(f"{self._fit(text, _VALUE_PIXELS)}\t{self._fit(source, _SOURCE_PIXELS)}", page)
        action.setToolTip(tip(f"{source}\n{text}"))
        if ticked:
            action.setIcon(icon("pass", colours().good))
        action.triggered.connect(lambda: self.chosen.emit(value))
        page.addAction(action)

    def _fit(self, text: str, pixels: int) -> str:
        line = self.fontMetrics().elidedText(" ".join(text.split()), Qt.TextElideMode.ElideMiddle, pixels)
        return line.replace("&", "&&")


def _source(version: Version) -> str:
    """How, who and when, as far as they are known. Another program's word for how is shown as it is."""
    names = {
        "typed": tr("Typed"),
        "catalogued": tr("Read by a model"),
        "consensus": tr("From the consensus"),
        "merged": tr("Spellings merged"),
        "exempted": tr("Exempted"),
        "undone": tr("Undo or redo"),
        "outside": tr("Changed in another program"),
        "replaced": tr("Replaced by Reviewer"),
        "own_reading": tr("This object's own reading"),
        **dict.fromkeys(("voted", *Strategy), tr("From the vote")),
    }
    parts = (names.get(version.how, version.how), version.by, wording.time_text(version.at))
    return " · ".join(filter(None, parts))

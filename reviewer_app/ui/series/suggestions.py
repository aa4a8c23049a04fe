"""The buttons under a field that offer a value for it."""

from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from reviewer_app.ui.i18n import tr
from reviewer_app.ui.series.field_text import shown
from reviewer_app.ui.theme import colours, icon
from reviewer_app.ui.widgets.basic import styled, tip


class Suggestion(NamedTuple):
    value: Any
    source: str


class SuggestionButton(QPushButton):
    """Tab passes over it. The keyboard reaches its value through the field's menu."""

    def __init__(self) -> None:
        super().__init__()
        self.value: Any = None
        self._full_text = ""
        styled(self, "offer").setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_suggestion(self, field: str, suggestion: Suggestion, present: str) -> None:
        """`present` is the text that the field shows now."""
        self.value, text = suggestion.value, shown(field, suggestion.value)
        self._full_text = f"{text or tr('(unknown)')}  ·  {suggestion.source}".replace("\n", " ")
        self.setIcon(QIcon() if not text else icon("pass", colours().good) if text == present else icon("up"))
        self.setEnabled(bool(text))
        self.setToolTip(tip(self._full_text))
        self.setAccessibleName(tr("Use {value}", value=self._full_text))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        text = self.fontMetrics().elidedText(self._full_text, Qt.TextElideMode.ElideMiddle, self.width() - 40)
        self.setText(text.replace("&", "&&"))

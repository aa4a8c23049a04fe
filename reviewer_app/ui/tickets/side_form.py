"""A form that opens beside the photos, so that they stay in view while the user types."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.decisions import NewDecision
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.tickets.operations import decide
from reviewer_app.ui.widgets.basic import STRETCH, button, column, label, row, styled


class SideForm(QFrame):
    """Enter saves and Esc cancels. If the user moves on instead, what they typed is kept."""

    closed = Signal()

    def __init__(self, context: AppContext, title: str) -> None:
        super().__init__()
        self.context, self._title = context, title
        self.detail: Detail | None = None
        """The ticket that it is open for."""
        self.extras: Callable[[], dict[str, Any]] = dict
        """Gives the keys to record with a tag or a verdict."""
        self.save_button = button(tr("Save"), self.save, role="primary")
        styled(self, "well").hide()

    def set_content(self, *items: QWidget | QLayout, beside_buttons: Sequence[QWidget] = ()) -> None:
        buttons = row(
            *beside_buttons, STRETCH, button(tr("Cancel"), self.cancel), self.save_button, spacing=6
        )
        self.setLayout(column(label(self._title, "strong"), *items, buttons, margin=8, spacing=6))

    def open_for(self, detail: Detail) -> None:
        self.detail = detail
        self.show()

    def decisions(self, detail: Detail) -> list[NewDecision]:
        raise NotImplementedError

    def draft(self, detail: Detail) -> list[NewDecision]:
        """What to record if the user moves on without saving."""
        raise NotImplementedError

    def save(self) -> bool:
        return bool(self.detail and self.save_button.isEnabled() and self.finish(self.decisions(self.detail)))

    def keep(self) -> bool:
        return not self.detail or self.finish(self.draft(self.detail))

    def cancel(self) -> None:
        self.finish([])

    def finish(self, decisions: Sequence[NewDecision]) -> bool:
        """It stays open if the decisions cannot be saved."""
        detail, self.detail = self.detail, None
        if decisions and not decide(self.context, *decisions):
            self.detail = detail
            return False
        self.hide()
        self.closed.emit()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.save()
        else:
            super().keyPressEvent(event)

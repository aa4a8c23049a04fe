"""The button that narrows a list to one batch, and to one value of an imported column."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QInputDialog, QMenu, QPushButton

from reviewer_app.stageb import store
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.theme import colours, icon
from reviewer_app.ui.widgets.basic import tip

_MOST_LISTED = 40
_WIDEST = 150


class ScopeButton(QPushButton):
    changed = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self.batch_id: int | None = None
        self.column: tuple[str, str] | None = None
        self.setAccessibleName(tr("Batch and column"))
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill_menu)
        self._show_choice()

    def choose(self, batch_id: int | None, column: tuple[str, str] | None) -> None:
        if (batch_id, column) != (self.batch_id, self.column):
            self.batch_id, self.column = batch_id, column
            self._show_choice()
            self.changed.emit()

    def _show_choice(self) -> None:
        batches = store.batches.all_batches(self._context.workspace) if self.batch_id else []
        parts = [batch.name for batch in batches if batch.id == self.batch_id] + list(self.column or ())[1:]
        text = " · ".join(parts) or tr("All batches")
        self.setText(_literal(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, _WIDEST)))
        self.setToolTip(
            tip(text if parts else tr("Filter by batch, or by an imported column such as the crew"))
        )
        self.setIcon(icon("filter", colours().accent if parts else ""))

    def _fill_menu(self) -> None:
        menu, workspace = self.menu(), self._context.workspace
        menu.clear()
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        self._add(menu, tr("All batches"), None, self.column)
        for batch in store.batches.all_batches(workspace)[: -_MOST_LISTED // 2 - 1 : -1]:
            self._add(menu, batch.name, batch.id, self.column)
        menu.addSeparator()
        for name in store.columns.names(workspace):
            values = QMenu(_literal(name[:40]), menu)
            menu.addMenu(values)
            self._add(values, tr("Any value"), self.batch_id, None)
            for value in (found := store.columns.values(workspace, name, _MOST_LISTED + 1))[:_MOST_LISTED]:
                self._add(values, value, self.batch_id, (name, value))
            if len(found) > _MOST_LISTED:
                Actions.on(values.addAction(tr("Another value…")), partial(self._ask_for_value, name))

    def _add(self, menu: QMenu, text: str, batch_id: int | None, column: tuple[str, str] | None) -> None:
        action = menu.addAction(_literal(text[:60]))
        action.setCheckable(True)
        action.setChecked((batch_id, column) == (self.batch_id, self.column))
        Actions.on(action, partial(self.choose, batch_id, column))

    def _ask_for_value(self, name: str) -> None:
        value, accepted = QInputDialog.getText(self, tr("Batch and column"), tr("Value:"))
        if accepted and value.strip():
            self.choose(self.batch_id, (name, value.strip()))


def _literal(text: str) -> str:
    return text.replace("&", "&&")

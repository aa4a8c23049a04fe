"""The row of filters above the table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QInputDialog, QMenu, QToolButton, QWidget

from reviewer_app.stageb.entities.queries import Query
from reviewer_app.stageb.store.listing import save_filter, saved_filters
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.theme import icon
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.widgets.basic import Choices, row, search_field

_TYPING_PAUSE_MS = 200


class Filters(QWidget):
    changed = Signal()

    def __init__(self, mission: Choices) -> None:
        super().__init__()
        mission.setMaximumWidth(260)
        self.label = Choices(
            tr("Label"), [(None, tr("Any label")), ("pass", tr("Label: pass")), ("fail", tr("Label: fail"))]
        )
        self.verdict = Choices(
            tr("Verdict"),
            [(None, tr("Any verdict")), ("pass", tr("Verdict: pass")), ("fail", tr("Verdict: fail"))],
        )
        self.flag = Choices(tr("Flags"), [(None, tr("Any flags")), *wording.filter_names().items()])
        self.search = search_field(tr("Search"), tr("Search ids, summaries, reasons and notes"))
        self.search.setMinimumWidth(140)
        self.setLayout(row(self.label, self.verdict, self.flag, self.search, spacing=6))

        self._typing_timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing_timer.timeout.connect(self.changed)
        self.search.textChanged.connect(lambda: self._typing_timer.start())
        for choices in (mission, self.label, self.verdict, self.flag):
            choices.currentIndexChanged.connect(self.changed)

    def clear(self) -> None:
        for choices in (self.label, self.verdict, self.flag):
            choices.choose(None)
        self.search.clear()


class SavedFilters(QToolButton):
    def __init__(
        self, context: AppContext, current_query: Callable[[], Query], apply: Callable[[Query], None]
    ) -> None:
        super().__init__()
        self._context, self._current_query, self._apply = context, current_query, apply
        self.setIcon(icon("bookmark"))
        self.setToolTip(tr("Saved filters"))
        self.setAccessibleName(tr("Saved filters"))
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill_menu)

    def _fill_menu(self) -> None:
        menu, saved = self.menu(), saved_filters(self._context.workspace)
        menu.clear()
        for name, query in saved.items():
            Actions.on(menu.addAction(name.replace("&", "&&")), partial(self._apply, query))
        menu.addSeparator()
        menu.addAction(tr("Save this filter…")).triggered.connect(self._ask_name)
        for name in (name for name, query in saved.items() if query == self._current_query()):
            text = tr("Delete “{name}”", name=name.replace("&", "&&"))
            Actions.on(menu.addAction(text), partial(self._store, name, None))

    def _ask_name(self) -> None:
        name, accepted = QInputDialog.getText(self, tr("Saved filters"), tr("Name"))
        if accepted and name.strip():
            self._store(name.strip(), self._current_query())

    def _store(self, name: str, query: Query | None) -> None:
        with self._context.controller.showing_errors():
            save_filter(self._context.workspace, name, query)

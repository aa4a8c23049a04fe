"""The row of filters above the table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QInputDialog, QLineEdit, QMenu, QToolButton, QWidget

from reviewer_app.core.errors import UserError
from reviewer_app.stageb.entities.queries import Query
from reviewer_app.stageb.store.listing import save_filter, saved_filters
from reviewer_app.ui.app.context import Session
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.theme import icon
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.widgets.basic import Choices, row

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
        self.search = QLineEdit()
        self.search.setPlaceholderText(tr("Search ids, summaries, reasons and notes"))
        self.search.setAccessibleName(tr("Search"))
        self.search.setClearButtonEnabled(True)
        self.search.setMinimumWidth(140)
        self.search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.setLayout(row(mission, self.label, self.verdict, self.flag, self.search))

        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.changed)
        self.search.textChanged.connect(lambda: self._pause.start())
        for choices in (mission, self.label, self.verdict, self.flag):
            choices.currentIndexChanged.connect(self.changed)

    def clear(self) -> None:
        for choices in (self.label, self.verdict, self.flag):
            choices.choose(None)
        self.search.clear()


class SavedFilters(QToolButton):
    def __init__(
        self, session: Session, present: Callable[[], Query], apply: Callable[[Query], None]
    ) -> None:
        super().__init__()
        self._session, self._present, self._apply = session, present, apply
        self.setIcon(icon("bookmark"))
        self.setToolTip(tr("Saved filters"))
        self.setAccessibleName(tr("Saved filters"))
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._list)

    def _list(self) -> None:
        menu, saved = self.menu(), saved_filters(self._session.workspace)
        menu.clear()
        for name, query in saved.items():
            menu.addAction(name.replace("&", "&&")).triggered.connect(partial(self._use, query))
        menu.addSeparator()
        menu.addAction(tr("Save this filter…")).triggered.connect(self._ask_name)
        for name in (name for name, query in saved.items() if query == self._present()):
            text = tr("Delete “{name}”", name=name.replace("&", "&&"))
            menu.addAction(text).triggered.connect(partial(self._store, name, None))

    def _use(self, query: Query, _checked: bool = False) -> None:
        self._apply(query)

    def _ask_name(self) -> None:
        name, accepted = QInputDialog.getText(self, tr("Saved filters"), tr("Name"))
        if accepted and name.strip():
            self._store(name.strip(), self._present())

    def _store(self, name: str, query: Query | None, _checked: bool = False) -> None:
        try:
            save_filter(self._session.workspace, name, query)
        except UserError as error:
            self._session.failed.emit(error.message)

"""The inside of the window: the three panels, and the bar above them."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QByteArray, Signal
from PySide6.QtWidgets import QApplication, QMenuBar, QSplitter, QStackedWidget, QWidget

from reviewer_app.stageb.listing import Query
from reviewer_app.storage.errors import Message
from reviewer_app.ui.actions import Actions
from reviewer_app.ui.auditing import Auditing
from reviewer_app.ui.backends.dialog import BackendsDialog
from reviewer_app.ui.critique.tool import CritiqueTool
from reviewer_app.ui.dialogs import show_error, show_text
from reviewer_app.ui.i18n import say, tr
from reviewer_app.ui.locate import LocateTool
from reviewer_app.ui.series.archive import Archive
from reviewer_app.ui.series.commands import Curating
from reviewer_app.ui.series.panel import SeriesPanel
from reviewer_app.ui.tickets.panel import TicketPanel
from reviewer_app.ui.tickets.session import Session
from reviewer_app.ui.widgets import (
    STRETCH,
    ActionButton,
    Banner,
    column,
    frame,
    label,
    row,
    styled,
    tool_button,
)

Panel = TicketPanel | SeriesPanel


class Place(NamedTuple):
    panel: int
    views: list[tuple[Query, int | None]]


class Desk(QWidget):
    told = Signal(str)
    """A short line for the status bar."""
    panel_changed = Signal()

    def __init__(
        self, session: Session, archive: Archive, menu_bar: QMenuBar, saved_layout: dict[str, str]
    ) -> None:
        super().__init__()
        self._session, self._archive = session, archive
        self._saved_layout = saved_layout
        self.commands = actions = Actions(self, menu_bar)
        self.auditing = Auditing(self, session, actions)
        self.verdicts, self.review = self.auditing.verdicts, self.auditing.review
        self.series = SeriesPanel(archive, actions, saved_layout)
        self.curating = Curating(self.series, archive, actions)
        self._panels: list[Panel] = [self.verdicts, self.review, self.series]
        self._stack = QStackedWidget()
        self.tabs = []
        for panel, action in zip(
            self._panels, (actions.show_verdicts, actions.show_review, actions.show_series), strict=True
        ):
            self._stack.addWidget(panel)
            self.tabs.append(ActionButton(action, role="tab"))
            self.tabs[-1].setCheckable(True)
            action.triggered.connect(lambda _=False, panel=panel: self.show_panel(panel))
        self.banner, self.ignore_notice = Banner(closable=True), self.auditing.ignore_notice
        self._sample_note = styled(label(tr("Made-up sample data")), tone="warning")
        self.setLayout(
            column(
                self._top_bar(), column(self.banner, self.ignore_notice, self._stack, margin=10), spacing=0
            )
        )
        for splitter in self.findChildren(QSplitter):
            splitter.restoreState(QByteArray.fromBase64(saved_layout.get(splitter.objectName(), "").encode()))
        self._connect()
        self.show_panel(self.series if saved_layout.get("side") == "series" else self.verdicts)

    @property
    def panel(self) -> Panel:
        return self._panels[self._stack.currentIndex()]

    def show_panel(self, panel: Panel) -> None:
        self._stack.setCurrentWidget(panel)
        for tab, one in zip(self.tabs, self._panels, strict=True):
            tab.setChecked(one is panel)
            one.set_active(one is panel)
        self._ticket_buttons.setVisible(panel is not self.series)
        self._series_buttons.setVisible(panel is self.series)
        self.focus_panel()
        self.auditing.update_commands()
        self.curating.update_commands()
        self._show_counts()
        self.panel_changed.emit()

    def focus_panel(self) -> None:
        if isinstance(self.panel, SeriesPanel):
            self.series.focus_grid()
        else:
            (self.panel.table if self._session.missions else self.panel).setFocus()

    def take_drop(self, paths: list[Path]) -> None:
        if self.panel is self.series and paths:
            self.curating.offer_to_open(paths[0] if paths[0].is_dir() else paths[0].parent)
        else:
            self._session.import_paths(paths)

    def place(self) -> Place:
        views = [(panel.query(), panel.shown_id) for panel in (self.verdicts, self.review)]
        return Place(self._stack.currentIndex(), views)

    def return_to(self, place: Place) -> None:
        for panel, (query, ticket_id) in zip((self.verdicts, self.review), place.views, strict=True):
            panel.return_to(query, ticket_id)
        self.show_panel(self._panels[place.panel])

    def put_away(self) -> bool:
        """Save what is half done before these widgets go. False if that failed."""
        if not self.review.save_note() or not self._archive.keep_unsaved():
            return False
        for splitter in self.findChildren(QSplitter):
            if sum(splitter.sizes()) and splitter.property("was_moved"):
                self._saved_layout[splitter.objectName()] = bytes(
                    splitter.saveState().toBase64().data()
                ).decode()
        self._saved_layout["side"] = "series" if self.panel is self.series else "tickets"
        for panel in self._panels:
            panel.retire()
        return True

    def _top_bar(self) -> QWidget:
        actions = self.commands
        history = [tool_button(actions.undo), tool_button(actions.redo)]
        self._ticket_buttons = frame(
            row(
                ActionButton(actions.import_files, tr("Import")),
                ActionButton(actions.export),
                ActionButton(actions.run, role="primary"),
            )
        )
        self._series_buttons = frame(
            row(
                ActionButton(actions.open_collection, tr("Open")),
                ActionButton(actions.export_catalogue, tr("Export")),
                ActionButton(actions.catalogue, role="primary"),
            )
        )
        tabs = row(*self.tabs, spacing=0)
        layout = row(tabs, STRETCH, self._sample_note, *history, self._ticket_buttons, self._series_buttons)
        layout.setContentsMargins(10, 0, 10, 0)
        return frame(layout, "bar")

    def _connect(self) -> None:
        actions, session = self.commands, self._session
        actions.backends.triggered.connect(self._edit_backends)
        actions.undo.triggered.connect(lambda: self._side().undo())
        actions.redo.triggered.connect(lambda: self._side().redo())
        actions.search.triggered.connect(lambda: self._side().search())
        actions.second_opinion.triggered.connect(lambda: self._side().second_opinion())
        actions.critique.triggered.connect(lambda: CritiqueTool(self, session, actions).open())
        actions.locate.triggered.connect(lambda: LocateTool(self, session, actions).open())
        for side in (self.auditing, self.curating):
            side.told.connect(self.told)
            side.panel_wanted.connect(self.show_panel)
        session.reported.connect(self._report)
        session.failed.connect(self._fail)
        for changed in (session.measured, session.tickets_changed, self._archive.changed):
            changed.connect(self._show_counts)

    def _side(self) -> Auditing | Curating:
        return self.curating if self.panel is self.series else self.auditing

    def _show_counts(self) -> None:
        waiting = self._session.metrics_of(None).queue[None]
        self.tabs[1].setText(tr("Need review") + (f"  {waiting:,}" if waiting else ""))
        self._sample_note.setVisible(
            self._archive.is_sample if self.panel is self.series else self._session.is_sample
        )

    def _edit_backends(self) -> None:
        if self._session.reload_backends():
            dialog = BackendsDialog(QApplication.activeModalWidget() or self, self._session.backends)
            dialog.saved.connect(self._session.reload_backends)
            dialog.open()

    def _report(self, summary: Message, details: list[Message], troubled: bool) -> None:
        text = say(summary) + (f"\n{say(details[0])}" if details else "")

        def show_details() -> None:
            show_text(self, tr("Details"), "\n".join(map(say, details)))

        offer = (tr("Show all {count:,}", count=len(details)), show_details) if len(details) > 1 else None
        self.banner.announce(text, warning=troubled, offer=offer)

    def _fail(self, problem: Message) -> None:
        show_error(self.window(), say(problem))

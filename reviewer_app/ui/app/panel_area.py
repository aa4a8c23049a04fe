"""The inside of the window: the three panels, and the bar above them."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QByteArray, Signal
from PySide6.QtWidgets import QApplication, QMenuBar, QSplitter, QStackedWidget, QWidget

from reviewer_app.core.messages import Message
from reviewer_app.stageb.entities.queries import Query
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import Session
from reviewer_app.ui.app.keys.keymap import Side
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.tickets.commands import Auditing
from reviewer_app.ui.widgets.basic import (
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
from reviewer_app.ui.widgets.dialogs import show_text

if TYPE_CHECKING:
    from reviewer_app.ui.review.panel import ReviewPanel
    from reviewer_app.ui.series.commands import SeriesCommands
    from reviewer_app.ui.series.controller import SeriesController
    from reviewer_app.ui.series.panel import SeriesPanel


class Place(NamedTuple):
    panel: str
    views: list[tuple[Query, int | None]]


class Desk(QWidget):
    told = Signal(str)
    """A short line for the status bar."""
    panel_changed = Signal()
    series_controller_opened = Signal(object)

    def __init__(
        self, session: Session, series_controller: Callable[[], "SeriesController"], menu_bar: QMenuBar
    ) -> None:
        super().__init__()
        self._session, self._get_series_controller = session, series_controller
        self._saved_layout = session.settings.layout
        self.commands = actions = Actions(self, menu_bar, session.settings.keys)
        self.auditing = Auditing(self, session, actions)
        self.verdicts = self.auditing.verdicts
        self._series_side: tuple[SeriesPanel, SeriesCommands] | None = None
        self._stack = QStackedWidget()
        self.tabs = [
            ActionButton(action, role="tab")
            for action in (actions.show_verdicts, actions.show_review, actions.show_series)
        ]
        for tab in self.tabs:
            tab.setCheckable(True)
        for command in actions.commands:
            if command.side is not Side.BOTH:
                command.action.setEnabled(False)
        self.banner, self.ignore_notice = Banner(closable=True), self.auditing.ignore_notice
        self._sample_note = styled(label(tr("Made-up sample data")), tone="warning")
        self.read_only = Banner(closable=False)
        if obstacle := session.workspace.why_read_only:
            self.read_only.announce(
                tr("You can look and export, but not save. {cause}", cause=obstacle), warning=True
            )
        news = column(self.read_only, self.banner, self.ignore_notice, self._stack, margin=10)
        self.setLayout(column(self._top_bar(), news, spacing=0))
        self._take_panel(self.verdicts)
        self._connect()

    @property
    def panel(self) -> QWidget:
        return self._stack.currentWidget() or self.verdicts

    @property
    def review(self) -> "ReviewPanel":
        return self.auditing.review

    @property
    def series(self) -> "SeriesPanel":
        return self._archivists_side()[0]

    @property
    def series_commands(self) -> "SeriesCommands":
        return self._archivists_side()[1]

    @property
    def has_series(self) -> bool:
        return self._series_side is not None

    @property
    def shows_series(self) -> bool:
        return self.has_series and self.panel is self.series

    def show_last_side(self) -> None:
        self.show_panel(self.series if self._saved_layout.get("side") == "series" else self.verdicts)

    def show_panel(self, panel: QWidget) -> None:
        """One of the three, or a page that is thrown away when it is left."""
        auditors = self.auditing.panels
        panels = [*[*auditors, None][:2], self.series if self.has_series else None]
        left = self.panel
        if panel not in panels:
            self._stack.addWidget(panel)
        self._stack.setCurrentWidget(panel)
        if left not in panels:
            left.deleteLater()
        for tab, one in zip(self.tabs, panels, strict=True):
            tab.setChecked(one is panel)
        for one in auditors:
            one.set_active(one is panel)
        if self.has_series:
            self.series.set_active(self.shows_series)
        self._ticket_buttons.setVisible(panel in auditors)
        self._series_buttons.setVisible(self.shows_series)
        self.focus_panel()
        actions = self.commands
        for shared in (actions.undo, actions.redo, actions.search, actions.second_opinion):
            shared.setEnabled(False)
        self.auditing.update_commands()
        if self.has_series:
            self.series_commands.update_commands()
        self._show_counts()
        self.panel_changed.emit()

    def focus_panel(self) -> None:
        if self.shows_series:
            self.series.focus_grid()
        elif self.auditing.panel.active and self._session.missions:
            self.auditing.panel.table.setFocus()
        else:
            self.panel.setFocus()

    def take_drop(self, paths: list[Path]) -> None:
        if self.shows_series and paths:
            self.series_commands.offer_to_open(paths[0] if paths[0].is_dir() else paths[0].parent)
        else:
            self._session.import_paths(paths)

    def place(self) -> Place:
        views = [(panel.query(), panel.shown_id) for panel in self.auditing.panels]
        shown = (
            "series"
            if self.shows_series
            else "verdicts"
            if self.auditing.panel is self.verdicts
            else "review"
        )
        return Place(shown, views)

    def return_to(self, place: Place) -> None:
        for name, (query, ticket_id) in zip(("verdicts", "review"), place.views, strict=False):
            getattr(self, name).return_to(query, ticket_id)
        self.show_panel(getattr(self, place.panel))

    def save_typing(self) -> bool:
        """False if something half done could not be saved."""
        return self.auditing.save_note() and (
            not self.has_series or self._get_series_controller().store_unsaved()
        )

    def put_away(self) -> None:
        """These widgets are about to go."""
        for splitter in self.findChildren(QSplitter):
            if sum(splitter.sizes()) and splitter.property("was_moved"):
                self._saved_layout[splitter.objectName()] = bytes(
                    splitter.saveState().toBase64().data()
                ).decode()
        self._saved_layout["side"] = "series" if self.shows_series else "tickets"
        for panel in self.auditing.panels:
            panel.retire()
        if self.has_series:
            self.series.retire()

    def _archivists_side(self) -> tuple["SeriesPanel", "SeriesCommands"]:
        """Made when it is first wanted, like every dialog, so that the window opens sooner."""
        if self._series_side is None:
            from reviewer_app.ui.series.commands import SeriesCommands
            from reviewer_app.ui.series.panel import SeriesPanel

            series_controller = self._get_series_controller()
            panel = SeriesPanel(series_controller, self.commands, self._saved_layout)
            self._series_side = panel, SeriesCommands(panel, series_controller, self.commands)
            self._take_panel(panel)
            self.series_commands.status_message.connect(self.told)
            self.series_commands.panel_wanted.connect(self.show_panel)
            series_controller.changed.connect(self._show_counts)
            self.series_controller_opened.emit(series_controller)
        return self._series_side

    def _take_panel(self, panel: QWidget) -> None:
        self._stack.addWidget(panel)
        for splitter in panel.findChildren(QSplitter):
            state = self._saved_layout.get(splitter.objectName(), "")
            splitter.restoreState(QByteArray.fromBase64(state.encode()))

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
        actions.critique.triggered.connect(self._open_critique)
        actions.locate.triggered.connect(self._open_locate)
        actions.open_collection.triggered.connect(lambda: self.series_commands.choose_collection())
        actions.show_verdicts.triggered.connect(lambda: self.show_panel(self.verdicts))
        actions.show_review.triggered.connect(lambda: self.show_panel(self.review))
        actions.show_series.triggered.connect(lambda: self.show_panel(self.series))
        self.auditing.panel_made.connect(self._take_panel)
        self.auditing.told.connect(self.told)
        self.auditing.panel_wanted.connect(self.show_panel)
        session.reported.connect(self._report)
        session.importing.connect(self._leave_page)
        for changed in (session.measured, session.tickets_changed):
            changed.connect(self._show_counts)

    def _side(self) -> "Auditing | SeriesCommands":
        return self.series_commands if self.shows_series else self.auditing

    def _leave_page(self) -> None:
        if not (self.shows_series or self.auditing.panel.active):
            self.show_panel(self.verdicts)

    def _open_critique(self) -> None:
        from reviewer_app.ui.tools.critique.tool import CritiqueTool

        CritiqueTool(self, self._session, self.commands).open()

    def _open_locate(self) -> None:
        from reviewer_app.ui.tools.locate import LocateTool

        LocateTool(self, self._session, self.commands).open()

    def _show_counts(self) -> None:
        waiting = self._session.metrics_of(None).queue[None]
        self.tabs[1].setText(tr("Need review") + (f"  {waiting:,}" if waiting else ""))
        self._sample_note.setVisible(
            self._get_series_controller().is_sample if self.shows_series else self._session.is_sample
        )

    def _edit_backends(self) -> None:
        from reviewer_app.ui.backends.dialog import BackendsDialog

        if self._session.reload_backends():
            dialog = BackendsDialog(QApplication.activeModalWidget() or self, self._session.backends)
            dialog.saved.connect(self._session.reload_backends)
            dialog.open()

    def _report(self, summary: Message, details: list[Message], troubled: bool) -> None:
        text = translate(summary) + (f"\n{translate(details[0])}" if details else "")

        def show_details() -> None:
            show_text(self, tr("Details"), "\n".join(map(translate, details)))

        offer = (tr("Show all {count:,}", count=len(details)), show_details) if len(details) > 1 else None
        self.banner.announce(text, warning=troubled, offer=offer)

"""The inside of the window: the panels, the bar above them, and the commands that they share."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QByteArray, Signal
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QMenuBar,
    QSplitter,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from reviewer_app.stageb.decisions import Decision, Kind
from reviewer_app.stageb.importing import SUFFIXES
from reviewer_app.stageb.listing import Query
from reviewer_app.storage.errors import Message
from reviewer_app.ui.actions import Actions
from reviewer_app.ui.backends.dialog import BackendsDialog
from reviewer_app.ui.dialogs import show_error, show_text
from reviewer_app.ui.i18n import say, tr
from reviewer_app.ui.review.panel import ReviewPanel
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.compare_dialog import CompareDialog
from reviewer_app.ui.tickets.own_verdict import OwnVerdictDialog
from reviewer_app.ui.tickets.panel import TicketPanel
from reviewer_app.ui.tickets.rules_editor import RulesEditor
from reviewer_app.ui.tickets.run_dialog import RunDialog
from reviewer_app.ui.tickets.session import Session
from reviewer_app.ui.verdicts.panel import VerdictsPanel
from reviewer_app.ui.widgets import STRETCH, ActionButton, Banner, column, frame, label, row, styled


class Place(NamedTuple):
    panel: int
    views: list[tuple[Query, int | None]]


class Desk(QWidget):
    told = Signal(str)
    """A short line for the status bar."""

    def __init__(self, session: Session, menu_bar: QMenuBar, saved_layout: dict[str, str]) -> None:
        super().__init__()
        self._session = session
        self._saved_layout = saved_layout
        self.commands = actions = Actions(self, menu_bar)
        self.verdicts = VerdictsPanel(session, actions)
        self.review = ReviewPanel(session, actions)
        self._panels: list[TicketPanel] = [self.verdicts, self.review]
        self._stack = QStackedWidget()
        for panel in self._panels:
            self._stack.addWidget(panel)
            panel.shown_changed.connect(self._update_commands)
        self.tabs = [
            ActionButton(action, role="tab") for action in (actions.show_verdicts, actions.show_review)
        ]
        for tab in self.tabs:
            tab.setCheckable(True)
        self.banner, self.ignore_notice = Banner(closable=True), Banner(closable=True)
        self._sample_note = styled(label(tr("Made-up sample data")), tone="warning")
        self.setLayout(
            column(
                self._top_bar(), column(self.banner, self.ignore_notice, self._stack, margin=10), spacing=0
            )
        )
        for splitter in self.findChildren(QSplitter):
            splitter.restoreState(QByteArray.fromBase64(saved_layout.get(splitter.objectName(), "").encode()))
        self._connect()
        self.show_panel(self.verdicts)

    @property
    def panel(self) -> TicketPanel:
        return self._panels[self._stack.currentIndex()]

    def show_panel(self, panel: TicketPanel) -> None:
        self._stack.setCurrentWidget(panel)
        for tab, one in zip(self.tabs, self._panels, strict=True):
            tab.setChecked(one is panel)
            one.set_active(one is panel)
        self.focus_panel()
        self._update_commands()

    def focus_panel(self) -> None:
        (self.panel.table if self._session.missions else self.panel).setFocus()

    def place(self) -> Place:
        return Place(self._stack.currentIndex(), [(panel.query(), panel.shown_id) for panel in self._panels])

    def return_to(self, place: Place) -> None:
        for panel, (query, ticket_id) in zip(self._panels, place.views, strict=True):
            panel.return_to(query, ticket_id)
        self.show_panel(self._panels[place.panel])

    def put_away(self) -> bool:
        """Save what is half done before these widgets go. False if that failed."""
        if not self.review.save_note():
            return False
        for splitter in self.findChildren(QSplitter):
            if sum(splitter.sizes()) and splitter.property("was_moved"):
                self._saved_layout[splitter.objectName()] = bytes(
                    splitter.saveState().toBase64().data()
                ).decode()
        for panel in self._panels:
            panel.retire()
        return True

    def _top_bar(self) -> QWidget:
        actions = self.commands
        history = [QToolButton(), QToolButton()]
        for one, action in zip(history, (actions.undo, actions.redo), strict=True):
            one.setDefaultAction(action)
            one.setAccessibleName(action.text())
        layout = row(
            row(*self.tabs, spacing=0),
            STRETCH,
            self._sample_note,
            *history,
            ActionButton(actions.import_files, tr("Import")),
            ActionButton(actions.export),
            ActionButton(actions.run, role="primary"),
        )
        layout.setContentsMargins(10, 0, 10, 0)
        return frame(layout, "bar")

    def _connect(self) -> None:
        actions, session = self.commands, self._session
        for action, slot in (
            (actions.import_files, self._import_files),
            (actions.import_folder, self._import_folder),
            (actions.link_photos, self._link_photos),
            (actions.export, self._export),
            (actions.run, self._run),
            (actions.compare_runs, self._compare_runs),
            (actions.backends, self._edit_backends),
            (actions.edit_rules, self._edit_rules),
            (actions.own_verdict, self._give_own_verdict),
            (actions.queue_by_hand, self._queue_by_hand),
            (actions.undo, self._undo),
            (actions.redo, self._redo),
            (actions.search, self._search),
        ):
            action.triggered.connect(slot)
        actions.show_verdicts.triggered.connect(lambda: self.show_panel(self.verdicts))
        actions.show_review.triggered.connect(lambda: self.show_panel(self.review))
        for panel in self._panels:
            panel.ticket_wanted.connect(self._open_ticket)
        self.verdicts.rules_wanted.connect(self._edit_rules_of)
        session.reported.connect(self._report)
        session.failed.connect(self._fail)
        session.decided.connect(self._confirm)
        session.measured.connect(self._update_commands)
        session.tickets_changed.connect(self._update_commands)

    def _update_commands(self) -> None:
        actions, session, detail = self.commands, self._session, self.panel.detail
        for action in (
            actions.run,
            actions.export,
            actions.edit_rules,
            actions.compare_runs,
            actions.link_photos,
            actions.search,
        ):
            action.setEnabled(bool(session.missions))
        actions.undo.setEnabled(session.can_undo())
        actions.redo.setEnabled(session.can_redo())
        actions.own_verdict.setEnabled(detail is not None)
        by_hand = bool(detail and detail.queued_by_hand)
        actions.queue_by_hand.setEnabled(bool(detail and (by_hand or not detail.row.queued)))
        actions.queue_by_hand.setText(tr("Take out of the queue") if by_hand else tr("Add to the queue"))
        waiting = session.metrics_of(None).queue[None]
        self.tabs[1].setText(tr("Need review") + (f"  {waiting:,}" if waiting else ""))
        self._sample_note.setVisible(session.is_sample)

    def _import_files(self) -> None:
        kinds = f"{tr('Stage-A and guidance files')} ({' '.join('*' + suffix for suffix in SUFFIXES)})"
        names, _ = QFileDialog.getOpenFileNames(
            self, tr("Import files"), "", f"{kinds};;{tr('All files')} (*)"
        )
        self._session.import_paths([Path(name) for name in names])

    def _import_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Import a folder")):
            self._session.import_paths([Path(folder)])

    def _link_photos(self) -> None:
        if folder := QFileDialog.getExistingDirectory(
            self, tr("Choose the folder that holds a folder per mission")
        ):
            self._session.link_photos(Path(folder))

    def _export(self) -> None:
        if self.review.save_note() and (folder := QFileDialog.getExistingDirectory(self, tr("Export to"))):
            self._session.export(Path(folder))

    def _run(self) -> None:
        RunDialog(
            self, self._session, self.commands, self.panel.query(), self.panel.table.selected_ids()
        ).open()

    def _compare_runs(self) -> None:
        dialog = CompareDialog(self, self._session, self._mission_at_hand())
        dialog.ticket_wanted.connect(self._open_ticket)
        dialog.open()

    def _edit_backends(self) -> None:
        if self._session.reload_backends():
            dialog = BackendsDialog(QApplication.activeModalWidget() or self, self._session.backends)
            dialog.saved.connect(self._session.reload_backends)
            dialog.open()

    def _mission_at_hand(self) -> int:
        shown = self.panel.detail.mission.id if self.panel.detail else None
        return self.panel.query().mission_id or shown or next(iter(self._session.missions))

    def _edit_rules(self) -> None:
        self._edit_rules_of(self._mission_at_hand())

    def _edit_rules_of(self, mission_id: int) -> None:
        RulesEditor(self, self._session, self._session.missions[mission_id]).open()

    def _give_own_verdict(self) -> None:
        if self.panel.detail:
            OwnVerdictDialog(self, self._session, self.panel.detail).open()

    def _queue_by_hand(self) -> None:
        if detail := self.panel.detail:
            self._session.set_queued(detail.seen, not detail.queued_by_hand)

    def _undo(self) -> None:
        if self.review.save_note():
            self._revisit(self._session.undo(), tr("Undone: {what}", what="{what}"))

    def _redo(self) -> None:
        if self.review.save_note():
            self._revisit(self._session.redo(), tr("Redone: {what}", what="{what}"))

    def _revisit(self, made: list[Decision], news: str) -> None:
        if made:
            if made[0].ticket_id:
                self.panel.reveal(made[0].ticket_id)
            self.told.emit(news.format(what=wording.decision_with_subject(made[0])))

    def _search(self) -> None:
        self.show_panel(self.verdicts)
        self.verdicts.filters.search.setFocus()
        self.verdicts.filters.search.selectAll()

    def _open_ticket(self, ticket_id: int) -> None:
        self.show_panel(self.verdicts)
        self.verdicts.reveal(ticket_id)

    def _confirm(self, made: list[Decision]) -> None:
        first = made[0]
        self.told.emit(tr("Saved: {what}", what=wording.decision_with_subject(first)))
        self.ignore_notice.hide()
        # One click has changed a whole mission's verdicts, which must not go unnoticed.
        if len(made) == 1 and first.kind == Kind.IGNORE and first.in_force and first.value["ignored"]:
            text = tr(
                "{mission} now ignores “{phrase}”.", mission=first.mission, phrase=first.value["phrase"]
            )
            self.ignore_notice.announce(text, offer=(tr("Undo"), self._undo))
        self._update_commands()

    def _report(self, summary: Message, details: list[Message], troubled: bool) -> None:
        text = say(summary) + (f"\n{say(details[0])}" if details else "")

        def show_details() -> None:
            show_text(self, tr("Details"), "\n".join(map(say, details)))

        offer = (tr("Show all {count:,}", count=len(details)), show_details) if len(details) > 1 else None
        self.banner.announce(text, warning=troubled, offer=offer)

    def _fail(self, problem: Message) -> None:
        show_error(self.window(), say(problem))

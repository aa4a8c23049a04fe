"""The auditor's side of the window: its two panels, and the commands that they share.

A command imports its dialog when it is given, so that the window opens sooner.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.stageb.entities.decisions import Decision, Kind
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import Session
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.panel import TicketPanel
from reviewer_app.ui.verdicts.panel import VerdictsPanel
from reviewer_app.ui.widgets.basic import Banner

if TYPE_CHECKING:
    from reviewer_app.stageb.exchange.sheet_import import Unclear
    from reviewer_app.ui.review.panel import ReviewPanel


class Auditing(QObject):
    told = Signal(str)
    panel_wanted = Signal(QWidget)
    panel_made = Signal(QWidget)

    def __init__(self, parent: QWidget, session: Session, actions: Actions) -> None:
        super().__init__(parent)
        self._session, self._actions = session, actions
        self.verdicts = VerdictsPanel(session, actions)
        self._review: ReviewPanel | None = None
        self.ignore_notice = Banner(closable=True)
        for action, slot in (
            (actions.import_files, self._import_files),
            (actions.import_folder, self._import_folder),
            (actions.link_photos, self._link_photos),
            (actions.export, self._export),
            (actions.merge, self._merge),
            (actions.report, self._write_report),
            (actions.export_tasks, self._export_tasks),
            (actions.bulk_tag, self._tag_many),
            (actions.split_queue, self._split_queue),
            (actions.show_agreement, self._show_agreement),
            (actions.run, self._run),
            (actions.compare_runs, self._compare_runs),
            (actions.edit_rules, self._edit_rules),
            (actions.reflect, self._reflect),
            (actions.own_verdict, self._give_own_verdict),
            (actions.queue_by_hand, self._queue_by_hand),
        ):
            action.triggered.connect(slot)
        self._follow(self.verdicts)
        self.verdicts.rules_wanted.connect(self._edit_rules_of)
        session.unclear.connect(self._ask_about_columns)
        session.decided.connect(self._confirm)
        session.measured.connect(self.update_commands)
        session.tickets_changed.connect(self.update_commands)

    @property
    def panel(self) -> TicketPanel:
        return self._review if self._review and self._review.active else self.verdicts

    @property
    def panels(self) -> list[TicketPanel]:
        """Those that have been made."""
        return [self.verdicts, self._review] if self._review else [self.verdicts]

    @property
    def review(self) -> "ReviewPanel":
        if self._review is None:
            from reviewer_app.ui.review.panel import ReviewPanel

            self._review = ReviewPanel(self._session, self._actions)
            self._follow(self._review)
            self.panel_made.emit(self._review)
        return self._review

    def save_note(self) -> bool:
        return self._review is None or self._review.save_note()

    def _follow(self, panel: TicketPanel) -> None:
        panel.ticket_wanted.connect(self._open_ticket)
        panel.shown_changed.connect(self.update_commands)
        panel.table.selectionModel().selectionChanged.connect(self._offer_opinion)

    def update_commands(self) -> None:
        actions, session, active = self._actions, self._session, self.panel.active
        detail = self.panel.detail if active else None
        for action in (
            actions.run,
            actions.export,
            actions.edit_rules,
            actions.reflect,
            actions.compare_runs,
            actions.link_photos,
            actions.export_tasks,
            actions.report,
            actions.bulk_tag,
            actions.split_queue,
            actions.show_agreement,
        ):
            action.setEnabled(active and bool(session.missions))
        if active:
            self._offer_opinion()
            actions.search.setEnabled(bool(session.missions))
            actions.undo.setEnabled(session.can_undo())
            actions.redo.setEnabled(session.can_redo())
        actions.own_verdict.setEnabled(detail is not None)
        by_hand = bool(detail and detail.queued_by_hand)
        actions.queue_by_hand.setEnabled(bool(detail and (by_hand or not detail.row.queued)))
        actions.queue_by_hand.setText(tr("Take out of the queue") if by_hand else tr("Add to the queue"))

    def _import_files(self) -> None:
        from reviewer_app.stageb.exchange.input_files import SUFFIXES

        kinds = (
            f"{tr('Tickets, guidance and spreadsheets')} ({' '.join('*' + suffix for suffix in SUFFIXES)})"
        )
        names, _ = QFileDialog.getOpenFileNames(
            self.panel, tr("Import files"), "", f"{kinds};;{tr('All files')} (*)"
        )
        self._session.import_paths([Path(name) for name in names])

    def _import_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self.panel, tr("Import a folder")):
            self._session.import_paths([Path(folder)])

    def _link_photos(self) -> None:
        if folder := QFileDialog.getExistingDirectory(
            self.panel, tr("Choose the folder that holds a folder per mission")
        ):
            self._session.link_photos(Path(folder))

    def _export(self) -> None:
        if self.save_note() and (folder := QFileDialog.getExistingDirectory(self.panel, tr("Export to"))):
            self._session.export(Path(folder))

    def _merge(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(
            self.panel, tr("Merge colleagues' decisions"), "", "*.jsonl *.json"
        )
        if names:
            self._session.merge([Path(name) for name in names])

    def _chosen_missions(self) -> list[Mission]:
        only = self.panel.query().mission_id
        return [mission for mission in self._session.missions.values() if only in (None, mission.id)]

    def _write_report(self) -> None:
        from reviewer_app.stageb.reports.audit_report import write_report

        name, kind = QFileDialog.getSaveFileName(
            self.panel, tr("Audit report"), "report.html", "*.html;;*.xlsx"
        )
        if name:
            path, missions = (
                Path(name if name.lower().endswith((".html", ".xlsx")) else name + kind[1:]),
                self._chosen_missions(),
            )

            def work(own: Workspace, _: Progress, cancel: CancelToken) -> Message:
                write_report(own, missions, path, cancel, translate)
                return Message("The report is in {path}", path=path)

            self._session.in_background(Message("Exporting"), work)

    def _export_tasks(self) -> None:
        from reviewer_app.stageb.exchange.label_studio import export_tasks

        missions = self._chosen_missions()
        if folder := QFileDialog.getExistingDirectory(self.panel, tr("Export to")):

            def work(own: Workspace, _: Progress, cancel: CancelToken) -> Message:
                count = export_tasks(own, missions, Path(folder), cancel)
                return Message(
                    "Tasks: {count:,}. They are in {path}, with their configuration.",
                    count=count,
                    path=folder,
                )

            self._session.in_background(Message("Exporting"), work)

    def _tag_many(self) -> None:
        from reviewer_app.ui.tickets.bulk_dialog import BulkDialog

        if self.save_note():
            BulkDialog(self.panel, self._session, self.panel.query(), self.panel.table.selected_ids()).open()

    def _split_queue(self) -> None:
        from reviewer_app.ui.tickets.team_dialogs import SplitDialog

        SplitDialog(self.panel, self._session, self.panel.query().mission_id).open()

    def _show_agreement(self) -> None:
        from reviewer_app.ui.tickets.team_dialogs import AgreementDialog

        dialog = AgreementDialog(self.panel, self._session, self.panel.query().mission_id)
        dialog.accepted.connect(lambda: self.panel_wanted.emit(self.review))
        dialog.accepted.connect(lambda: self.review.show_disagreements())
        dialog.open()

    def _ask_about_columns(self, sheets: list["Unclear"]) -> None:
        from reviewer_app.ui.tickets.columns_dialog import ColumnsDialog

        if sheets:
            dialog = ColumnsDialog(self.panel, self._session, sheets[0])
            dialog.finished.connect(lambda: self._ask_about_columns(sheets[1:]))
            dialog.open()

    def _run(self) -> None:
        from reviewer_app.ui.tickets.run_dialog import RunDialog

        RunDialog(
            self.panel, self._session, self._actions, self.panel.query(), self.panel.table.selected_ids()
        ).open()

    def _compare_runs(self) -> None:
        from reviewer_app.ui.tickets.compare_dialog import CompareDialog

        dialog = CompareDialog(self.panel, self._session, self._mission_at_hand())
        dialog.ticket_wanted.connect(self._open_ticket)
        dialog.open()

    def _mission_at_hand(self) -> int:
        shown = self.panel.detail.mission.id if self.panel.detail else None
        return self.panel.query().mission_id or shown or next(iter(self._session.missions))

    def _edit_rules(self) -> None:
        self._edit_rules_of(self._mission_at_hand())

    def _edit_rules_of(self, mission_id: int) -> None:
        from reviewer_app.ui.guidance.editor import RulesEditor

        RulesEditor(self.panel, self._session, self._session.missions[mission_id]).open()

    def _reflect(self) -> None:
        from reviewer_app.ui.guidance.reflection_dialog import ReflectionDialog

        dialog = ReflectionDialog(
            self.panel, self._session, self._actions, self._session.missions[self._mission_at_hand()]
        )
        dialog.ticket_wanted.connect(self._open_ticket)
        dialog.open()

    def _give_own_verdict(self) -> None:
        from reviewer_app.ui.tickets.own_verdict import OwnVerdictDialog

        if self.panel.detail:
            OwnVerdictDialog(self.panel, self._session, self.panel.detail).open()

    def _queue_by_hand(self) -> None:
        if detail := self.panel.detail:
            self._session.set_queued(detail.seen, not detail.queued_by_hand)

    def _offer_opinion(self) -> None:
        if self.panel.active:
            detail = self.panel.detail
            self._actions.second_opinion.setEnabled(
                bool(detail and detail.row.verdict and detail.images) or self.panel.table.has_many_selected()
            )

    def second_opinion(self) -> None:
        from reviewer_app.stageb.critique_subjects import reasons
        from reviewer_app.ui.tools.critique.opinion_dialog import ManyOpinionsDialog, OpinionDialog

        session, ids = self._session, self.panel.table.selected_ids()
        if len(ids) > 1:
            ManyOpinionsDialog(
                self.panel, session, self._actions, len(ids), lambda own: reasons(own, ids)
            ).open()
        for subject in reasons(session.workspace, [self.panel.shown_id or 0]) if len(ids) <= 1 else ():
            OpinionDialog(self.panel, session, self._actions, subject).open()

    def undo(self) -> None:
        if self.save_note():
            self._revisit(self._session.undo(), tr("Undone: {what}", what="{what}"))

    def redo(self) -> None:
        if self.save_note():
            self._revisit(self._session.redo(), tr("Redone: {what}", what="{what}"))

    def _revisit(self, made: list[Decision], news: str) -> None:
        if made:
            if made[0].ticket_id:
                self.panel.reveal(made[0].ticket_id)
            self.told.emit(news.format(what=wording.decision_with_subject(made[0])))

    def search(self) -> None:
        self.panel_wanted.emit(self.verdicts)
        self.verdicts.filters.search.setFocus()
        self.verdicts.filters.search.selectAll()

    def _open_ticket(self, ticket_id: int) -> None:
        self.panel_wanted.emit(self.verdicts)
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
            self.ignore_notice.announce(text, offer=(tr("Undo"), self.undo))
        self.update_commands()

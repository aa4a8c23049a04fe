"""Exports the list that a panel shows, and the retake list."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.core.reports import Report
from reviewer_app.stageb.entities.queries import Condition, Query
from reviewer_app.stageb.photos.survey import survey
from reviewer_app.stageb.reports.retake_list import MOST_RETAKES, write_retakes
from reviewer_app.stageb.reports.ticket_list import column_names, write_list
from reviewer_app.stageb.store.listing import all_ids
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import run_job
from reviewer_app.ui.tickets.panel import ticket_panel
from reviewer_app.ui.widgets.basic import STRETCH, Banner, Choices, form
from reviewer_app.ui.widgets.dialogs import Dialog


def export_list(shell: Shell) -> None:
    def operation(workspace: Workspace, progress: Progress, cancel: CancelToken) -> Report:
        return write_list(workspace, all_ids(workspace, query), path, progress, cancel, translate)

    panel = ticket_panel(shell.current)
    if not panel.save_edits():
        return
    query = panel.query()
    name, kind = QFileDialog.getSaveFileName(shell, tr("Export this list"), "tickets.xlsx", "*.xlsx;;*.csv")
    if name:
        path = Path(name if name.lower().endswith((".xlsx", ".csv")) else name + kind[1:])
        shell.context.controller.run_in_background(Message("Exporting"), operation)


def open_retakes(shell: Shell) -> None:
    if (panel := ticket_panel(shell.current)).save_edits():
        RetakeDialog(shell, panel.query(), panel.table.selected_ids()).open()


class RetakeDialog(Dialog):
    def __init__(self, shell: Shell, query: Query, selected: Sequence[int]) -> None:
        super().__init__(shell, tr("Retake list"))
        self._context, self._ids = shell.context, selected
        scopes = [
            (
                Query(query.mission_id, only=Condition.GOES_BACK_DECIDED),
                tr("Must go back, as a person decided"),
            ),
            (Query(query.mission_id, only=Condition.GOES_BACK), tr("Must go back, checked or not")),
            (query, tr("The current filter")),
            (Query(ids=tuple(selected)), tr("The selection ({count:,})", count=len(selected))),
        ]
        self.scope = Choices(tr("Tickets"), scopes if selected else scopes[:-1])
        self.split_by, self.effect = Choices(tr("Split by")), Banner(closable=False)
        buttons, self.go = self.action_box(tr("Choose a folder…"))
        rows = form((tr("Tickets"), self.scope), (tr("Split by"), self.split_by))
        self.set_content(rows, self.effect, STRETCH, buttons, size=(560, 260))
        self.scope.currentIndexChanged.connect(self._count)
        self._count()

    def accept(self) -> None:
        def operation(workspace: Workspace, progress: Progress, cancel: CancelToken) -> Report:
            return write_retakes(workspace, ids, Path(folder), split_by, progress, cancel, translate)

        ids, split_by = self._ids, self.split_by.value
        if folder := QFileDialog.getExistingDirectory(self, tr("Export to")):
            self._context.controller.run_in_background(Message("Exporting"), operation)
            super().accept()

    def _count(self) -> None:
        def count(workspace: Workspace, _: Progress, cancel: CancelToken) -> tuple[Sequence[int], list[str]]:
            survey(workspace, cancel=cancel, only=())
            ids = all_ids(workspace, query)
            return ids, column_names(workspace, ids[:MOST_RETAKES], cancel)

        query = self.scope.value
        self.go.setEnabled(False)
        self.effect.show_message(tr("Counting…"))
        run_job(self, self._context.connected(count), lambda found: self._show_count(*found))

    def _show_count(self, ids: Sequence[int], columns: list[str]) -> None:
        self._ids = ids
        self.split_by.set_choices([("", tr("Nothing: one list")), *((name, name[:40]) for name in columns)])
        self.go.setEnabled(bool(ids))
        self.effect.show_message(
            tr(
                "Tickets: {count:,}. Each list is written as a workbook and as a page to print.",
                count=len(ids),
            )
        )

"""Offers the criteria that first auditors often ask for, and that G0 lacks, as additions to G0."""

from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.tickets import stated_reason
from reviewer_app.stageb.queue.patterns import profile, recurring_criteria, tickets_failed_for
from reviewer_app.stageb.queue.reasons import as_g0_sentence
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.guidance.editor import GuidanceEditor
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.jobs import run_job
from reviewer_app.ui.tickets.state import TicketState
from reviewer_app.ui.widgets.basic import label
from reviewer_app.ui.widgets.dialogs import Dialog
from reviewer_app.ui.widgets.tables import TextTable

_MOST_LISTED = 500


def open_criteria(shell: Shell) -> None:
    CriteriaDialog(shell).open()


class CriteriaDialog(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, tr("Criteria that G0 lacks"))
        self._shell, self._missions = shell, shell.context.state(TicketState).missions
        self._found: list[tuple[tuple[int, str], int]] = []
        self.criteria = TextTable(
            tr("Criteria that G0 lacks"), (tr("Criterion"), tr("Mission"), tr("Tickets")), (0,)
        )
        self.tickets = TextTable(tr("Tickets"), (tr("Ticket"), tr("First auditor's reason")), stretched=(1,))
        self.advice = label(tr("Counting…"), "muted", wrap=True)
        buttons, self.go = self.action_box(tr("Preview it in G0…"))
        self.go.setEnabled(False)
        self.set_content(self.advice, self.criteria, self.tickets, buttons, size=(760, 560))
        self.criteria.selectionModel().currentRowChanged.connect(self._list_tickets)
        run_job(self, shell.context.connected(_find), self._show)

    def accept(self) -> None:
        (mission_id, criterion), count = self._found[self.criteria.position]
        mission = self._missions[mission_id]
        super().accept()
        editor = GuidanceEditor(self._shell, mission)
        editor.g0.setPlainText(f"{mission.g0.rstrip('。')}。{as_g0_sentence(criterion)}".lstrip("。"))
        editor.reason.setText(tr("First auditors asked for this on {count:,} tickets.", count=count))
        editor.open()

    def _show(self, found: dict[tuple[int, str], int]) -> None:
        self._found = list(found.items())
        self.criteria.show_rows(
            [(text, self._missions[id_].name, f"{count:,}") for (id_, text), count in self._found]
        )
        self.advice.setText(
            tr("First auditors failed several tickets for each of these, and G0 does not ask for it.")
            if found
            else tr("No criterion that G0 lacks occurs in three or more reasons of the queue.")
        )
        self.go.setEnabled(bool(found))
        self.criteria.selectRow(0)

    def _list_tickets(self) -> None:
        def read(workspace: Workspace, *_: object) -> list[tuple[str, str]]:
            tickets = tickets_failed_for(workspace, *chosen)[:_MOST_LISTED]
            return [(ticket.key, stated_reason(ticket.content)) for ticket in tickets]

        chosen = self._found[self.criteria.position][0]
        run_job(self, self._shell.context.connected(read), self.tickets.show_rows, key="tickets")


def _find(workspace: Workspace, _: Progress, cancel: CancelToken) -> dict[tuple[int, str], int]:
    if not workspace.why_read_only:
        profile(workspace, cancel, queue_only=True)
    return recurring_criteria(store.patterns.find_patterns(workspace))

"""Shows which verdicts flipped between two runs of a mission."""

from collections import Counter
from itertools import islice

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QWidget

from reviewer_app.stageb.entities.results import Run
from reviewer_app.stageb.store.runs import Flip, compare_runs, flips, list_runs
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import local_time, tr
from reviewer_app.ui.jobs import run_job
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.state import TicketState
from reviewer_app.ui.widgets.basic import Choices, column, form, label, row
from reviewer_app.ui.widgets.dialogs import Dialog
from reviewer_app.ui.widgets.tables import TextTable

_FLIPS_LISTED = 1000

_Comparison = tuple[Counter[tuple[str, str]], list[Flip]]


class CompareDialog(Dialog):
    ticket_requested = Signal(int)

    def __init__(self, parent: QWidget, context: AppContext, mission_id: int) -> None:
        super().__init__(parent, tr("Compare runs"))
        self._context = context
        self._flips: list[Flip] = []
        missions = context.state(TicketState).missions.values()
        self.mission = Choices(tr("Mission"), [(one.id, one.name) for one in missions])
        self.mission.choose(mission_id)
        self.before, self.after = Choices(tr("Before")), Choices(tr("After"))
        self.summary = label(role="strong", wrap=True)
        headings = (tr("Ticket"), tr("Before"), tr("After"))
        self.table = TextTable(tr("Verdicts that changed"), headings, stretched=(1, 2))
        rows = form(*((one.accessibleName(), one) for one in (self.mission, self.before, self.after)))
        footer = row(
            label(tr("Double-click a row to open its ticket."), "muted"), self.button_box(saves=False)
        )
        self.setLayout(column(rows, self.summary, self.table, footer, margin=14))
        self.resize(980, 600)

        self.mission.currentIndexChanged.connect(self._list_runs)
        self.before.currentIndexChanged.connect(self._compare)
        self.after.currentIndexChanged.connect(self._compare)
        self.table.activated.connect(self._open_ticket)
        self._list_runs()

    def _list_runs(self) -> None:
        runs = list_runs(self._context.workspace, self.mission.value)
        for choices, chosen in ((self.before, runs[-2:]), (self.after, runs[-1:])):
            choices.set_choices([(run.id, _name(run)) for run in runs])
            choices.choose(chosen[0].id if chosen else None)
        self._compare()

    def _compare(self) -> None:
        before, after = self.before.value, self.after.value

        def compare(workspace: Workspace, *_: object) -> _Comparison:
            return compare_runs(workspace, before, after), list(
                islice(flips(workspace, before, after), _FLIPS_LISTED)
            )

        run_job(self, self._context.connected(compare), self._show)

    def _show(self, comparison: _Comparison) -> None:
        counts, self._flips = comparison
        text = tr(
            "Judged by both: {both:,}. Pass to fail: {blocked:,}. Fail to pass: {passed:,}.",
            both=counts.total(),
            blocked=counts["pass", "fail"],
            passed=counts["fail", "pass"],
        )
        if counts["pass", "fail"] + counts["fail", "pass"] > len(self._flips):
            text += " " + tr("The first {count:,} are listed.", count=len(self._flips))
        self.summary.setText(
            text if self.before.count() > 1 else tr("This mission has no second run to compare.")
        )
        self.table.show_rows([_row(flip) for flip in self._flips])

    def _open_ticket(self, index: QModelIndex) -> None:
        self.ticket_requested.emit(self._flips[index.row()].ticket_id)
        self.accept()


def _row(flip: Flip) -> list[str]:
    sides = ((flip.before, flip.reason_before), (flip.after, flip.reason_after))
    signs = {"pass": "✓", "fail": "✕"}
    return [flip.ticket_key, *(f"{signs[one]} {wording.outcome(one)}   {reason}" for one, reason in sides)]


def _name(run: Run) -> str:
    if run.origin:
        return f"#{run.id} · {tr('Imported from {name}', name=run.origin)}"
    parts = [f"#{run.id}", local_time(run.started_at), run.model or tr("The built-in rules")]
    if run.model:
        parts.append(tr("candidates: {count}", count=run.candidates))
    if run.setup.get("require_evidence"):
        parts.append(tr("evidence required"))
    return " · ".join([*parts, tr("guidance step {step}", step=run.setup["rules"]["step"])])

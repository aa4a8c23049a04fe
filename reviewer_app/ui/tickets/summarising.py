"""The dialog that starts Stage A. It shows how many calls that needs before anything is sent."""

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.core.reports import Report
from reviewer_app.llm.backends import Task
from reviewer_app.stageb.entities.queries import Query
from reviewer_app.stageb.photos.summarising import SummaryPlan, plan_summaries, summarise
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.controller import Lane
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.backends.choice import BackendChoice, with_consent
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import run_job
from reviewer_app.ui.tickets.panel import ticket_panel
from reviewer_app.ui.widgets.basic import STRETCH, Banner, breakable, form, label
from reviewer_app.ui.widgets.dialogs import Dialog


def open_summarise(shell: Shell) -> None:
    panel = ticket_panel(shell.current)
    SummariseDialog(shell, Query(panel.mission.value, batch_id=panel.scope.batch_id)).open()


class SummariseDialog(Dialog):
    def __init__(self, shell: Shell, query: Query) -> None:
        super().__init__(shell, tr("Summarise the photos"))
        self._context, self._query = shell.context, query
        self._plan: SummaryPlan | None = None
        self.backend, self.cost = (
            BackendChoice(shell, Task.SUMMARY, tr("None that sees images")),
            Banner(closable=False),
        )
        buttons, self.go = self.action_box(tr("Summarise"))
        advice = tr(
            "A model writes one summary for each photo of the waiting tickets in the chosen mission and"
            " batch. It is not told the label. You can cancel, and go on later."
        )
        rows = form((tr("Backend"), self.backend))
        self.set_content(
            rows, label(advice, "muted", wrap=True), self.cost, STRETCH, buttons, size=(620, 290)
        )
        self.backend.changed.connect(self._enable)
        self._enable()
        self.cost.show_message(tr("Counting…"))
        work = self._context.connected(lambda workspace, _, cancel: plan_summaries(workspace, query, cancel))
        run_job(self, work, self._show_cost)

    def accept(self) -> None:
        def operation(workspace: Workspace, progress: Progress, cancel: CancelToken) -> Report:
            return summarise(workspace, query, backends, progress, cancel)

        def start() -> None:
            self._context.controller.run_in_background(Message("Summarising"), operation, lane=Lane.MODEL)
            self.done(1)

        query, backends = self._query, self.backend.chosen()
        with_consent(self, self._context, {Task.SUMMARY: backends}, start)

    def _show_cost(self, plan: SummaryPlan) -> None:
        self._plan = plan
        self._enable()
        text = tr(
            "Tickets: {tickets:,}. Calls to make: {calls:,}.", tickets=len(plan.tickets), calls=plan.calls
        )
        self.cost.show_message(
            breakable("\n".join([text, *map(translate, plan.problems[:1])])), warning=bool(plan.problems)
        )

    def _enable(self) -> None:
        self.go.setEnabled(bool(self._plan and self._plan.tickets and self.backend.chosen()))

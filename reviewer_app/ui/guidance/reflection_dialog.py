"""Asks a model for rule proposals and replays them. The user accepts, edits or rejects each one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QInputDialog

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.core.reports import Report
from reviewer_app.llm.backends import Task
from reviewer_app.stageb.critique_subjects import proposal_subject
from reviewer_app.stageb.entities.decisions import NewDecision
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.guidance import gate, proposals, reflection
from reviewer_app.stageb.guidance.proposals import Proposal, Status
from reviewer_app.stageb.judge.model_run import DEFAULT_CANDIDATES, ModelSetup
from reviewer_app.stageb.missions import load_mission
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.controller import Display, Lane
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.backends.choice import BackendChoice, with_consent
from reviewer_app.ui.guidance.proposal_view import ProposalView
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.tickets.operations import decide
from reviewer_app.ui.tickets.panel import ticket_panel
from reviewer_app.ui.tools.critique.opinion_dialog import OpinionDialog
from reviewer_app.ui.widgets.basic import (
    STRETCH,
    Banner,
    button,
    column,
    form,
    frame,
    label,
    row,
    scrolling,
    splitter,
)
from reviewer_app.ui.widgets.dialogs import Dialog, show_error
from reviewer_app.ui.widgets.job_progress import JobProgress
from reviewer_app.ui.widgets.report_banner import ReportBanner
from reviewer_app.ui.widgets.tables import TextTable


class _State(NamedTuple):
    mission: Mission
    plan: reflection.Plan
    proposals: list[Proposal]


def open_reflection(shell: Shell) -> None:
    panel = ticket_panel(shell.current)
    dialog = ReflectionDialog(shell, panel.current_mission())
    dialog.ticket_requested.connect(panel.open_in_verdicts)
    dialog.open()


class ReflectionDialog(Dialog):
    ticket_requested = Signal(int)

    def __init__(self, shell: Shell, mission: Mission) -> None:
        super().__init__(shell, tr("Reflect"))
        self._context, self._mission = shell.context, mission
        self._model_jobs = shell.context.controller.jobs(Lane.MODEL)
        self._proposals: list[Proposal] = []
        self._replay: gate.Replay | None = None
        self._has_mistakes = False
        self.backend = BackendChoice(shell, Task.REFLECTION, tr("No model"))
        self.cost, self.banner = Banner(closable=False), ReportBanner()
        self.start = button(tr("Reflect"), self._reflect, "run", "primary")
        self.table = TextTable(tr("Proposals"), (tr("Status"), tr("Change"), tr("Rule")), stretched=(2,))
        self.view = ProposalView(shell.context.workspace)
        self.replay_cost = label(role="muted", wrap=True)
        self.replay = button(tr("Replay"), self._start_replay, "run")
        self.accept_button = button(tr("Accept"), self._accept, "pass")
        self.edit = button(tr("Edit…"), self._edit, "edit")
        self.reject_button = button(
            tr("Reject"),
            lambda: self._decide_on_proposal(lambda one: [proposals.rejecting(self._mission, one)]),
            "fail",
        )
        self.critique = button(tr("Critique"), lambda: self._open_critique(shell), "scales")
        self.buttons = row(
            self.replay, self.critique, STRETCH, self.reject_button, self.edit, self.accept_button
        )
        detail = frame(
            column(scrolling(column(self.view, STRETCH)), self.replay_cost, self.buttons, margin=10), "card"
        )
        title, judge = label(mission.name, "title", wrap=True), form((tr("Reflected on by"), self.backend))
        asking = row(self.cost, self.start, grow=self.cost)
        parts = splitter("reflection", Qt.Orientation.Horizontal, (self.table, 45), (detail, 55))
        footer = row(JobProgress(self._model_jobs, counts_calls=True), STRETCH, self.button_box(saves=False))
        self.set_content(title, judge, asking, self.banner, parts, footer, size=(1120, 660), grow=parts)
        self.backend.changed.connect(self._load)
        shell.context.controller.changed.connect(self._on_changed)
        self._model_jobs.started.connect(self._enable_buttons)
        shell.context.controller.notified.connect(self._show_report)
        self.table.selectionModel().currentRowChanged.connect(self._show_proposal)
        self.view.ticket_requested.connect(self.ticket_requested)
        self.view.ticket_requested.connect(self.reject)
        self._enable_buttons()
        self._load()

    @property
    def proposal(self) -> Proposal | None:
        return (
            self._proposals[self.table.position] if 0 <= self.table.position < len(self._proposals) else None
        )

    def _replay_setup(self) -> ModelSetup | None:
        """A replay uses the backend that gives the verdicts, with the options of the last run."""
        book, options = self._context.backends, self._context.workspace.get("run_options", {})
        backend = book.for_task(Task.VERDICT)
        how = options.get("candidates", DEFAULT_CANDIDATES), options.get("require_evidence", False)
        return ModelSetup(book.with_fallback(backend), *how) if backend else None

    def _on_changed(self, report: Report) -> None:
        if not report.unfinished:
            self._load()

    def _load(self) -> None:
        mission_id, backend = self._mission.id, next(iter(self.backend.chosen()), None)

        def load(workspace: Workspace, *_: object) -> _State:
            mission = load_mission(workspace, mission_id)
            plan = reflection.plan_reflection(workspace, mission, backend)
            return _State(mission, plan, proposals.list_proposals(workspace, mission))

        run_job(self, self._context.connected(load), self._show, key="load")
        self._enable_buttons()

    def _show(self, state: _State) -> None:
        chosen = (
            self.proposal.uuid if self.proposal and len(state.proposals) == len(self._proposals) else None
        )
        self._mission, self._has_mistakes = state.mission, bool(state.plan.batches)
        self._proposals = sorted(
            state.proposals, key=lambda one: (one.status is not Status.OPEN, -one.reflection_id)
        )
        self.cost.show_message(translate(state.plan.cost))
        statuses = {
            Status.OPEN: tr("Open proposal"),
            Status.REFUSED: tr("Breaks a constraint"),
            Status.ACCEPTED: tr("Accepted"),
            Status.REJECTED: tr("Rejected"),
        }
        kinds = {"add": tr("Add"), "update": tr("Reword"), "delete": tr("Remove"), "merge": tr("Merge")}
        rows = []
        for one in self._proposals:
            change = [kinds.get(one.operation.op, "?"), *one.operation.replaced(self._mission)]
            rows.append((statuses[one.status], " ".join(change), one.operation.text))
        self.table.show_rows(rows)
        self.table.selectRow(
            next((index for index, one in enumerate(self._proposals) if one.uuid == chosen), 0)
        )
        self._show_proposal()

    def _show_proposal(self) -> None:
        proposal, mission, how = self.proposal, self._mission, self._replay_setup()
        self._replay = None
        job_queue(self, "cost").cancel()
        self.replay_cost.clear()
        if proposal:
            self.view.show_proposal(mission, proposal)
        else:
            self.view.setText(tr("Nothing has been proposed yet."))
        if proposal and how and proposal.status is Status.OPEN and not proposal.is_tried_under(mission):
            work = self._context.connected(
                lambda workspace, *_: gate.plan_replay(workspace, mission, proposal, how)
            )
            run_job(self, work, self._show_cost, key="cost")
        self._enable_buttons()

    def _show_cost(self, plan: gate.Replay) -> None:
        self._replay = plan
        self.replay_cost.setText(f"{translate(plan.cost)} ({plan.how.backends[0].name})")
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        proposal, idle = self.proposal, not self._model_jobs.busy
        status = proposal.status if proposal else None
        self.start.setEnabled(idle and self._has_mistakes and bool(self.backend.chosen()))
        self.replay.setEnabled(idle and self._replay is not None)
        self.accept_button.setEnabled(
            bool(proposal and status is Status.OPEN and proposal.is_tried_under(self._mission))
        )
        self.critique.setEnabled(proposal is not None)
        self.reject_button.setEnabled(status is Status.OPEN)
        self.edit.setEnabled(
            bool(proposal and status in (Status.OPEN, Status.REFUSED) and proposal.operation.op != "delete")
        )

    def _show_report(self, report: Report, display: Display) -> None:
        if display is Display.BANNER:
            self.banner.show_report(report)

    def _reflect(self) -> None:
        context, mission, backends = self._context, self._mission, self.backend.chosen()

        def operation(workspace: Workspace, progress: Progress, cancel: CancelToken) -> Report:
            return reflection.reflect(workspace, mission, backends, progress=progress, cancel=cancel)

        start = partial(
            context.controller.run_in_background, Message("Reflecting"), operation, lane=Lane.MODEL
        )
        with_consent(self, context, {Task.REFLECTION: backends}, start)

    def _start_replay(self) -> None:
        context, plan = self._context, self._replay
        assert plan

        def operation(workspace: Workspace, progress: Progress, cancel: CancelToken) -> Report:
            return gate.replay(workspace, plan, progress, cancel)

        start = partial(
            context.controller.run_in_background, Message("Replaying"), operation, lane=Lane.MODEL
        )
        with_consent(self, context, {Task.VERDICT: plan.how.backends}, start)

    def _open_critique(self, shell: Shell) -> None:
        if self.proposal:
            subject = proposal_subject(self._context.workspace, self._mission, self.proposal)
            OpinionDialog(self, shell, subject).open()

    def _accept(self) -> None:
        workspace = self._context.workspace
        self._decide_on_proposal(
            lambda one: proposals.accepting(workspace, load_mission(workspace, self._mission.id), one)
        )

    def _edit(self, typed: str | None = None) -> None:
        assert self.proposal
        start = self.proposal.operation.text if typed is None else typed
        text, accepted = QInputDialog.getMultiLineText(self, tr("Reflect"), tr("Rule"), start)
        if accepted:
            workspace = self._context.workspace
            self._decide_on_proposal(
                lambda one: [proposals.rewording(workspace, self._mission, one, text)],
                lambda: self._edit(text),
            )

    def _decide_on_proposal(
        self, choices: Callable[[Proposal], list[NewDecision]], try_again: Callable[[], None] | None = None
    ) -> None:
        try:
            if self.proposal:
                decide(self._context, *choices(self.proposal))
        except UserError as error:
            box = show_error(self, translate(error.message))
            if try_again:
                box.finished.connect(try_again, Qt.ConnectionType.QueuedConnection)

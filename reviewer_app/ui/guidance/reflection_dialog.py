"""Asks for proposals, replays them, and lets a person accept, edit or reject each."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QInputDialog, QWidget

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.llm.backends import Task
from reviewer_app.stageb.critique_subjects import proposal_subject
from reviewer_app.stageb.entities.decisions import NewDecision
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.guidance import gate, proposals, reflection
from reviewer_app.stageb.guidance.proposals import Proposal, Status
from reviewer_app.stageb.judge import prompt
from reviewer_app.stageb.judge.model_run import DEFAULT_CANDIDATES, ModelSetup
from reviewer_app.stageb.missions import load_mission
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import Session
from reviewer_app.ui.backends.choice import BackendChoice, with_consent
from reviewer_app.ui.guidance.proposal_view import ProposalView
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import JobQueue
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
from reviewer_app.ui.widgets.job_progress import JobStrip
from reviewer_app.ui.widgets.tables import TextTable


class _State(NamedTuple):
    mission: Mission
    plan: reflection.Plan
    proposals: list[Proposal]


class ReflectionDialog(Dialog):
    ticket_wanted = Signal(int)

    def __init__(self, parent: QWidget, session: Session, actions: Actions, mission: Mission) -> None:
        super().__init__(parent, tr("Reflect"))
        self._session, self._mission = session, mission
        self._proposals: list[Proposal] = []
        self._replay: gate.Replay | None = None
        self._has_mistakes = False
        self.backend = BackendChoice(session, actions, Task.REFLECTION, tr("No model"))
        self.cost, self.news = Banner(closable=False), Banner(closable=True)
        self.start = button(tr("Reflect"), self._reflect, "run", "primary")
        self.table = TextTable(tr("Proposals"), (tr("Status"), tr("Change"), tr("Rule")), stretched=(2,))
        self.view = ProposalView(session.workspace)
        self.replay_cost = label(role="muted", wrap=True)
        self.replay = button(tr("Replay"), self._start_replay, "run")
        self.take = button(tr("Accept"), self._accept, "pass")
        self.edit = button(tr("Edit…"), self._edit, "edit")
        self.drop = button(
            tr("Reject"), lambda: self._rule(lambda one: [proposals.rejecting(self._mission, one)]), "fail"
        )
        self.critique = button(tr("Critique"), lambda: self._second_opinion(actions), "scales")
        self.buttons = row(self.replay, self.critique, STRETCH, self.drop, self.edit, self.take)
        detail = frame(
            column(scrolling(column(self.view, STRETCH)), self.replay_cost, self.buttons, margin=10), "card"
        )
        asking = row(self.cost, self.start)
        asking.setStretch(0, 1)
        parts = splitter("reflection", Qt.Orientation.Horizontal, (self.table, 45), (detail, 55))
        footer = row(JobStrip(session.model_jobs, counts_calls=True), STRETCH, self.button_box(saves=False))
        layout = column(
            label(mission.name, "title", wrap=True),
            form((tr("Reflected on by"), self.backend)),
            asking,
            self.news,
            parts,
            footer,
            margin=16,
        )
        layout.setStretch(4, 1)
        self.setLayout(layout)
        self.resize(1120, 660)
        self._loading, self._costing = JobQueue(self), JobQueue(self)
        for queue in (self._loading, self._costing):
            queue.failed.connect(session.failed)
        for changed in (self.backend.changed, session.model_jobs.ended, session.decided):
            changed.connect(self._load)
        session.model_jobs.started.connect(self._enable)
        session.reported.connect(self._tell)
        self.table.selectionModel().currentRowChanged.connect(self._show_proposal)
        self.view.ticket_wanted.connect(self.ticket_wanted)
        self.view.ticket_wanted.connect(self.reject)
        self._enable()
        self._load()

    @property
    def proposal(self) -> Proposal | None:
        return (
            self._proposals[self.table.position] if 0 <= self.table.position < len(self._proposals) else None
        )

    def _how(self) -> ModelSetup | None:
        """The replay is by the model that gives the verdicts, set as for the last run."""
        book, options = self._session.backends, self._session.workspace.get("run_options", {})
        backend = book.for_task(Task.VERDICT)
        how = options.get("candidates", DEFAULT_CANDIDATES), options.get("require_evidence", False)
        return ModelSetup(book.with_fallback(backend), *how) if backend else None

    def _load(self) -> None:
        mission_id, backend = self._mission.id, next(iter(self.backend.chosen()), None)

        def load(own: Workspace, *_: object) -> _State:
            mission = load_mission(own, mission_id)
            return _State(
                mission,
                reflection.plan_reflection(own, mission, backend),
                proposals.list_proposals(own, mission),
            )

        self._loading.replace(self._session.job(load, then=self._show))
        self._enable()

    def _show(self, state: _State) -> None:
        chosen = (
            self.proposal.uuid if self.proposal and len(state.proposals) == len(self._proposals) else None
        )
        self._mission, self._has_mistakes = state.mission, bool(state.plan.batches)
        self._proposals = sorted(
            state.proposals, key=lambda one: (one.status is not Status.OPEN, -one.reflection_id)
        )
        self.cost.announce(translate(state.plan.cost))
        statuses = {
            Status.OPEN: tr("Open proposal"),
            Status.REFUSED: tr("Breaks a constraint"),
            Status.ACCEPTED: tr("Accepted"),
            Status.REJECTED: tr("Rejected"),
        }
        kinds = {"add": tr("Add"), "update": tr("Reword"), "delete": tr("Remove"), "merge": tr("Merge")}
        self.table.show_rows(
            [
                (
                    statuses[one.status],
                    " ".join([kinds.get(one.operation.op, "?"), *one.operation.replaced(self._mission)]),
                    one.operation.text,
                )
                for one in self._proposals
            ]
        )
        self.table.selectRow(
            next((place for place, one in enumerate(self._proposals) if one.uuid == chosen), 0)
        )
        self._show_proposal()

    def _show_proposal(self) -> None:
        proposal, mission, how = self.proposal, self._mission, self._how()
        self._replay = None
        self._costing.cancel()
        self.replay_cost.clear()
        if proposal:
            self.view.show_proposal(mission, proposal)
        else:
            self.view.setText(tr("Nothing has been proposed yet."))
        if proposal and how and proposal.status is Status.OPEN and not proposal.is_tried_under(mission):
            self._costing.add(
                self._session.job(
                    lambda own, *_: gate.plan_replay(own, mission, proposal, how), then=self._show_cost
                )
            )
        self._enable()

    def _show_cost(self, plan: gate.Replay) -> None:
        self._replay = plan
        self.replay_cost.setText(f"{translate(plan.cost)} ({plan.how.backends[0].name})")
        self._enable()

    def _enable(self) -> None:
        proposal, idle = self.proposal, not self._session.model_jobs.busy
        status = proposal.status if proposal else None
        self.start.setEnabled(idle and self._has_mistakes and bool(self.backend.chosen()))
        self.replay.setEnabled(idle and self._replay is not None)
        self.take.setEnabled(
            bool(proposal and status is Status.OPEN and proposal.is_tried_under(self._mission))
        )
        self.critique.setEnabled(proposal is not None)
        self.drop.setEnabled(status is Status.OPEN)
        self.edit.setEnabled(
            bool(proposal and status in (Status.OPEN, Status.REFUSED) and proposal.operation.op != "delete")
        )

    def _tell(self, summary: Message, details: list[Message], troubled: bool) -> None:
        self.news.announce("\n".join(map(translate, [summary, *details[:2]])), warning=troubled)

    def _reflect(self) -> None:
        session, mission, backends = self._session, self._mission, self.backend.chosen()

        def work(own: Workspace, progress: Progress, cancel: CancelToken) -> reflection.ReflectionReport:
            return reflection.reflect(own, mission, backends, progress=progress, cancel=cancel)

        def begin() -> None:
            session.model_jobs.add(session.job(work, Message("Reflecting"), session.report_run))

        with_consent(
            self, session, {Task.REFLECTION: backends}, lambda _, hosts: reflection.disclosure(hosts), begin
        )

    def _start_replay(self) -> None:
        session, plan = self._session, self._replay
        assert plan

        def begin() -> None:
            session.model_jobs.add(
                session.job(
                    lambda own, progress, cancel: gate.replay(own, plan, progress, cancel),
                    Message("Replaying"),
                    session.report_run,
                )
            )

        with_consent(
            self,
            session,
            {Task.VERDICT: plan.how.backends},
            lambda _, hosts: prompt.disclosure(hosts),
            begin,
        )

    def _second_opinion(self, actions: Actions) -> None:
        if self.proposal:
            subject = proposal_subject(self._session.workspace, self._mission, self.proposal)
            OpinionDialog(self, self._session, actions, subject).open()

    def _accept(self) -> None:
        workspace = self._session.workspace
        self._rule(lambda one: proposals.accepting(workspace, load_mission(workspace, self._mission.id), one))

    def _edit(self, typed: str | None = None) -> None:
        assert self.proposal
        start = self.proposal.operation.text if typed is None else typed
        text, accepted = QInputDialog.getMultiLineText(self, tr("Reflect"), tr("Rule"), start)
        if accepted:
            workspace = self._session.workspace
            self._rule(
                lambda one: [proposals.rewording(workspace, self._mission, one, text)],
                lambda: self._edit(text),
            )

    def _rule(
        self, choices: Callable[[Proposal], list[NewDecision]], try_again: Callable[[], None] | None = None
    ) -> None:
        try:
            if self.proposal:
                self._session.decide(*choices(self.proposal))
        except UserError as error:
            box = show_error(self, translate(error.message))
            if try_again:
                box.finished.connect(try_again, Qt.ConnectionType.QueuedConnection)

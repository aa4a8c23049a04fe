"""Asks a model for verdicts. It pays only for the replies that the workspace does not have yet."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.llm.backends import Backend
from reviewer_app.llm.failures import Failure, FailureKind
from reviewer_app.llm.runner import Question, Runner
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.missions import Mission, fingerprint
from reviewer_app.stageb.entities.results import Run
from reviewer_app.stageb.judge.candidates import (
    Slot,
    ask_for_candidates,
    candidate_questions,
    request_settings,
)
from reviewer_app.stageb.judge.prompt import system_prompt
from reviewer_app.stageb.judge.rules import RuleReviewer, reviewer_for
from reviewer_app.stageb.judge.rules_run import (
    RunReport,
    judge_and_store,
    rules_run_of,
    run_rules,
    unsure_ids,
)
from reviewer_app.stageb.store.tickets import Scope
from reviewer_app.storage.workspace import Workspace

DEFAULT_CANDIDATES = 3
MAX_CANDIDATES = 25


@dataclass(frozen=True)
class ModelSetup:
    backends: Sequence[Backend]
    """The backend to ask, and then its fallback."""
    candidates: int = DEFAULT_CANDIDATES
    require_evidence: bool = False
    rules_first: bool = False
    """The built-in rules judge every ticket, and the model only those that they do not understand."""


@dataclass
class MissionPlan:
    mission: Mission
    system: str
    fingerprint: str
    """Identifies the set of replies that this run uses."""
    setup: dict[str, Any]
    tickets: int = 0
    calls: int = 0
    to_ask: "array[int]" = field(default_factory=lambda: array("q"))
    to_rejudge: "array[int]" = field(default_factory=lambda: array("q"))
    """The tickets that have all their replies, but currently show another run's result."""


@dataclass
class ModelReport(RunReport):
    calls: int = 0
    tokens: int = 0
    without_reply: int = 0
    stopped_by: Message | None = None

    @property
    def summary(self) -> Message:
        counts = Message(
            "Verdicts: {judged:,}. No usable reply: {failed:,}. Replies: {calls:,}. Tokens: {tokens:,}.",
            judged=self.judged,
            failed=self.without_reply,
            calls=self.calls,
            tokens=self.tokens,
        )
        return (
            Message("Stopped. The same run will go on from here. {counts}", counts=counts)
            if self.stopped_by
            else counts
        )


def plan_mission(
    workspace: Workspace, mission: Mission, how: ModelSetup, ids: Sequence[int] | None, cancel: CancelToken
) -> MissionPlan:
    """Work out what a run would do. Nothing is sent or stored."""
    backend, system = how.backends[0], system_prompt(workspace, mission)
    settings = request_settings(backend, system)
    voting = {
        "rules": mission.rules_setup,
        "candidates": how.candidates,
        "require_evidence": how.require_evidence,
    }
    plan = MissionPlan(
        mission,
        system,
        fingerprint(settings),
        settings | voting | {"guidance": mission.guidance["experiences"]},
    )
    reply_set_id = store.candidates.find_reply_set(workspace, plan.fingerprint)
    run_id = store.runs.find_id(workspace, mission, plan.setup)
    failed_before = array("q")
    ids = unsure_ids(workspace, mission, ids, cancel) if how.rules_first else ids
    for rows in store.candidates.count_replies(
        workspace, Scope(mission.id, ids), reply_set_id, how.candidates, backend.reply_tokens
    ):
        cancel.check()
        plan.tickets += len(rows)
        for ticket_id, current_run_id, tried, answered, usable in rows:
            if missing := how.candidates - (answered if usable or answered < how.candidates else 0):
                plan.calls += missing
                # These go last, so that a few tickets that break the server cannot block the rest.
                (failed_before if tried > usable else plan.to_ask).append(ticket_id)
            elif run_id is None or current_run_id != run_id:
                plan.to_rejudge.append(ticket_id)
    plan.to_ask += failed_before
    return plan


def run_model(
    workspace: Workspace,
    missions: Sequence[Mission],
    how: ModelSetup,
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
    *,
    ids: Sequence[int] | None = None,
) -> ModelReport:
    """Each reply is stored when it arrives, and each verdict as soon as all its replies are there."""
    report = ModelReport()
    report.admit(missions)
    busy = UserError("A model is already being asked in this workspace, by another window or command.")
    # Replies survive a crash even without fsync. After a power cut, the last few are asked for again.
    with workspace.exclusive("model-run", busy), workspace.without_fsync():
        if how.rules_first:
            report.notices += run_rules(workspace, report.missions, cancel=cancel, ids=ids).notices
        plans = [plan_mission(workspace, mission, how, ids, cancel) for mission in report.missions]
        with Runner(workspace, report, sum(plan.calls for plan in plans), progress, cancel) as runner:
            _ModelRun(runner, how, report).run(plans)
    report.calls, report.tokens, report.stopped_by = runner.replies, runner.tokens, runner.stopped_by
    return report


@dataclass(eq=False)
class _OpenTicket:
    """A ticket whose replies are still coming in."""

    run: Run
    reviewer: RuleReviewer
    mission: Mission
    name: str
    id: int
    replies_missing: int
    server_error: Message | None = None
    maybe_outage: bool = False


class _ModelRun:
    def __init__(self, runner: Runner, how: ModelSetup, report: ModelReport) -> None:
        self._runner, self._workspace = runner, runner.workspace
        self._backends, self._rules_first, self._report = how.backends, how.rules_first, report
        self._open: dict[int, _OpenTicket] = {}
        """By version id."""

    def run(self, plans: list[MissionPlan]) -> None:
        for plan in plans:
            if plan.to_rejudge:
                run, reviewer, scope = (
                    self._start(plan),
                    reviewer_for(plan.mission),
                    Scope(ids=plan.to_rejudge),
                )
                judge_and_store(self._workspace, run, reviewer, scope, lambda _: self._runner.cancel.check())
                self._report.judged += len(plan.to_rejudge)
        ask_for_candidates(self._runner, self._backends, self._questions(plans), self._on_stored)
        # The server failed on the tickets that are still open. If it never replied, they are not to blame.
        if self._open and not self._runner.replies:
            self._runner.stop(next(one.server_error for one in self._open.values() if one.server_error))
            return
        for version_id in list(self._open):
            self._conclude(version_id)

    def _start(self, plan: MissionPlan) -> Run:
        reply_set_id = store.candidates.find_or_add_reply_set(self._workspace, plan.fingerprint)
        return store.runs.find_or_add(self._workspace, plan.mission, plan.setup, reply_set_id)

    def _questions(self, plans: list[MissionPlan]) -> Iterator[Question[Slot]]:
        for plan in (plan for plan in plans if plan.to_ask):
            run, reviewer = self._start(plan), reviewer_for(plan.mission)
            assert run.reply_set_id
            for ticket_id in plan.to_ask:
                for ticket in store.tickets.with_ids(self._workspace, [ticket_id]):
                    if places := self._places_to_fill(run, ticket.version_id):
                        name = f"{plan.mission.name} {ticket.key}"
                        self._open[ticket.version_id] = _OpenTicket(
                            run, reviewer, plan.mission, name, ticket_id, len(places)
                        )
                        yield from candidate_questions(plan.system, run.reply_set_id, ticket, places)

    def _places_to_fill(self, run: Run, version_id: int) -> list[int]:
        which = (self._workspace, run.reply_set_id, version_id, run.candidates)
        stored = store.candidates.final_verdicts(*which, self._backends[0].reply_tokens)
        if len(stored) == run.candidates and not any(stored.values()):
            # All the replies were unusable, so ask for all of them again.
            store.candidates.mark_unanswered(*which)
            stored = {}
        return sorted(set(range(run.candidates)) - stored.keys())

    def _on_stored(self, slot: Slot, failure: Failure | None) -> None:
        ticket = self._open[slot.version_id]
        ticket.replies_missing -= 1
        if failure:
            ticket.server_error = failure.message
            # If the server replies to other tickets and refuses this one, that is not an outage.
            ticket.maybe_outage |= not (failure.kind is FailureKind.REFUSED and self._runner.replies)
        if not (ticket.replies_missing or ticket.maybe_outage):
            self._conclude(slot.version_id)

    def _conclude(self, version_id: int) -> None:
        ticket, report = self._open.pop(version_id), self._report
        run, same_version = ticket.run, Scope(ids=[ticket.id], version_id=version_id)
        for result in judge_and_store(self._workspace, run, ticket.reviewer, same_version):
            report.judged += result.verdict is not None
            report.without_reply += result.verdict is None
            if result.verdict is None or ticket.server_error:
                candidates = store.candidates.read(
                    self._workspace, run.reply_set_id, version_id, run.candidates
                )
                cause = ticket.server_error or candidates[0].fault
                report.add_problem(Message("{ticket}: {cause}", ticket=ticket.name, cause=cause))
            if result.verdict is None and self._rules_first:
                # It keeps the rules' unsure verdict, and so stays in the queue.
                by_rules = rules_run_of(self._workspace, ticket.mission)
                judge_and_store(self._workspace, by_rules, ticket.reviewer, same_version)

"""Asks a model for verdicts, paying only for the replies that the workspace does not have yet."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress, no_progress
from reviewer_app.llm.backends import Backend, Task
from reviewer_app.llm.dispatch import Answer, BackendDown, Dispatcher, Question
from reviewer_app.llm.failures import Fault
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.missions import Mission, fingerprint
from reviewer_app.stageb.entities.results import Run
from reviewer_app.stageb.judge.prompt import TEMPERATURE, system_prompt, verdict_request
from reviewer_app.stageb.judge.rules import RuleReviewer, reviewer_for
from reviewer_app.stageb.judge.rules_run import RunReport, judge_and_store
from reviewer_app.stageb.judge.voting import parse_reply
from reviewer_app.stageb.store.tickets import Scope
from reviewer_app.storage.workspace import Workspace

DEFAULT_CANDIDATES = 3
MAX_CANDIDATES = 25
_PROBLEMS_LISTED = 1000


@dataclass(frozen=True)
class ModelSetup:
    backends: Sequence[Backend]
    """The one to ask, and perhaps its fall-back."""
    candidates: int = DEFAULT_CANDIDATES
    require_evidence: bool = False


@dataclass
class MissionPlan:
    mission: Mission
    system: str
    asking: str
    setup: dict[str, Any]
    tickets: int = 0
    calls: int = 0
    to_ask: "array[int]" = field(default_factory=lambda: array("q"))
    to_settle: "array[int]" = field(default_factory=lambda: array("q"))
    """Those that have all their replies, and another run's result in force."""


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
    """What a run would do. Nothing is sent or stored."""
    backend, system = how.backends[0], system_prompt(workspace, mission)
    asked = way_of_asking(backend, system)
    weighed = {
        "rules": mission.rules_setup,
        "candidates": how.candidates,
        "require_evidence": how.require_evidence,
    }
    plan = MissionPlan(
        mission, system, fingerprint(asked), asked | weighed | {"guidance": mission.guidance["experiences"]}
    )
    reply_set_id = store.candidates.find_reply_set(workspace, plan.asking)
    run_id = store.runs.find_id(workspace, mission, plan.setup)
    failed_before = array("q")
    for rows in store.candidates.count_replies(
        workspace, Scope(mission.id, ids), reply_set_id, how.candidates, backend.reply_tokens
    ):
        cancel.check()
        plan.tickets += len(rows)
        for ticket_id, in_force, tried, answered, usable in rows:
            if missing := how.candidates - (answered if usable or answered < how.candidates else 0):
                plan.calls += missing
                # Last, so that a few tickets which break the server can't keep the rest waiting for ever.
                (failed_before if tried > usable else plan.to_ask).append(ticket_id)
            elif run_id is None or in_force != run_id:
                plan.to_settle.append(ticket_id)
    plan.to_ask += failed_before
    return plan


def way_of_asking(backend: Backend, system: str) -> dict[str, Any]:
    """The URL is no part of it: the same model on another port need not be paid for again."""
    return {
        "model": backend.model.strip(),
        "prompt": system,
        "fields": {"temperature": TEMPERATURE} | backend.extra_body,
    }


def store_candidate(
    workspace: Workspace, reply_set_id: int, version_id: int, answer: Answer, longest: int
) -> None:
    reply = answer.reply
    verdict, reason = (reply and parse_reply(reply)) or (None, None)
    cut_at = longest if reply and reply.finish_reason == "length" else None
    candidate = store.candidates.NewCandidate(
        reply_set_id, version_id, answer.question.place, answer.call_id, bool(reply), cut_at, verdict, reason
    )
    store.candidates.add(workspace, candidate)


def run_model(
    workspace: Workspace,
    missions: Sequence[Mission],
    how: ModelSetup,
    progress: Progress = no_progress,
    cancel: CancelToken | None = None,
    *,
    ids: Sequence[int] | None = None,
) -> ModelReport:
    """Each reply is stored as it comes, and each verdict as soon as its replies are in."""
    report = ModelReport()
    token = cancel or CancelToken()
    report.admit(missions)
    busy = UserError("A model is already being asked in this workspace, by another window or command.")
    # A reply is safe from a crash without waiting for the disk, and can be had again after a power cut.
    with workspace.exclusive("model-run", busy), workspace.without_fsync():
        plans = [plan_mission(workspace, mission, how, ids, token) for mission in report.missions]
        _ModelRun(workspace, plans, how.backends, report, progress, token).carry_out()
    return report


@dataclass(eq=False)
class _Subject:
    """A ticket that is being asked about."""

    run: Run
    reviewer: RuleReviewer
    name: str
    ticket_id: int
    version_id: int
    awaited: int
    server_failed: Message | None = None
    maybe_outage: bool = False


class _ModelRun:
    def __init__(
        self,
        workspace: Workspace,
        plans: list[MissionPlan],
        backends: Sequence[Backend],
        report: ModelReport,
        progress: Progress,
        cancel: CancelToken,
    ) -> None:
        self._workspace, self._plans, self._report = workspace, plans, report
        self._backends, self._progress, self._cancel = backends, progress, cancel
        self._dispatcher = Dispatcher(workspace, Task.VERDICT, self._take, cancel)
        self._total = sum(plan.calls for plan in plans)
        self._done = 0
        self._held_back: list[_Subject] = []

    def carry_out(self) -> None:
        for plan in self._plans:
            if plan.to_settle:
                run, reviewer = self._start(plan), reviewer_for(plan.mission)
                judge_and_store(
                    self._workspace, run, reviewer, Scope(ids=plan.to_settle), lambda _: self._cancel.check()
                )
                self._report.judged += len(plan.to_settle)
        try:
            if self._total:
                self._progress(0, self._total)
                self._dispatcher.ask_all(self._backends, self._questions())
        except BackendDown as down:
            self._report.stopped_by = down.message
        else:
            self._conclude_held_back()
        if self._report.stopped_by:
            self._report.problems.insert(0, self._report.stopped_by)
        self._report.tokens = self._dispatcher.tokens
        self._report.notices += self._dispatcher.notices

    def _start(self, plan: MissionPlan) -> Run:
        reply_set_id = store.candidates.find_or_add_reply_set(self._workspace, plan.asking)
        return store.runs.find_or_add(self._workspace, plan.mission, plan.setup, reply_set_id)

    def _questions(self) -> Iterator[Question]:
        for plan in (plan for plan in self._plans if plan.to_ask):
            run, reviewer = self._start(plan), reviewer_for(plan.mission)
            for ticket_id in plan.to_ask:
                for ticket in store.tickets.with_ids(self._workspace, [ticket_id]):
                    places = self._places_to_fill(run, ticket.version_id)
                    name = f"{plan.mission.name} {ticket.key}"
                    subject = _Subject(run, reviewer, name, ticket_id, ticket.version_id, len(places))
                    request = verdict_request(plan.system, ticket.content)
                    yield from (Question(subject, place, request) for place in places)

    def _places_to_fill(self, run: Run, version_id: int) -> list[int]:
        which = (self._workspace, run.reply_set_id, version_id, run.candidates)
        stored = store.candidates.final_verdicts(*which, self._backends[0].reply_tokens)
        if len(stored) == run.candidates and not any(stored.values()):
            # A fresh start for a ticket whose replies were all unusable.
            store.candidates.mark_unanswered(*which)
            stored = {}
        return sorted(set(range(run.candidates)) - stored.keys())

    def _take(self, answer: Answer) -> None:
        subject, reply = answer.question.subject, answer.reply
        assert isinstance(subject, _Subject) and subject.run.reply_set_id
        store_candidate(
            self._workspace,
            subject.run.reply_set_id,
            subject.version_id,
            answer,
            self._backends[0].reply_tokens,
        )
        self._report.calls += bool(reply)
        if answer.failure and answer.failure.fault is not Fault.TOO_LONG:
            subject.server_failed = answer.failure.message
            # A server that answers others and refuses this one is no outage.
            subject.maybe_outage |= not (answer.failure.fault is Fault.REFUSED and self._report.calls)
        subject.awaited -= 1
        if not subject.awaited:
            if subject.maybe_outage:
                self._held_back.append(subject)  # An outage says nothing of the ticket.
            else:
                self._conclude(subject)
        self._done += 1
        self._progress(self._done, self._total, self._dispatcher.tokens)

    def _conclude_held_back(self) -> None:
        if self._held_back and not self._report.calls:
            self._report.stopped_by = self._held_back[0].server_failed
            return
        for subject in self._held_back:
            self._conclude(subject)

    def _conclude(self, subject: _Subject) -> None:
        report = self._report
        same_version = Scope(ids=[subject.ticket_id], version_id=subject.version_id)
        for result in judge_and_store(self._workspace, subject.run, subject.reviewer, same_version):
            report.judged += result.verdict is not None
            report.without_reply += result.verdict is None
            if (result.verdict is None or subject.server_failed) and len(report.problems) < _PROBLEMS_LISTED:
                candidates = store.candidates.read(
                    self._workspace, subject.run.reply_set_id, subject.version_id, subject.run.candidates
                )
                cause = subject.server_failed or candidates[0].fault
                report.problems.append(Message("{ticket}: {cause}", ticket=subject.name, cause=cause))

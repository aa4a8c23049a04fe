"""Judges tickets with the built-in rules, and updates verdicts when that needs no model call."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress, one_behind
from reviewer_app.core.reports import Changed, Report
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.results import Judgement, Run
from reviewer_app.stageb.entities.tickets import StoredTicket
from reviewer_app.stageb.judge.carrying_over import carry_over
from reviewer_app.stageb.judge.rules import RuleReviewer, reviewer_for
from reviewer_app.stageb.judge.voting import conclude
from reviewer_app.stageb.queue.routing import route
from reviewer_app.stageb.store.runs import Result
from reviewer_app.stageb.store.tickets import Scope
from reviewer_app.storage.workspace import Workspace

_ENOUGH_TO_DOUBT_A_POINT = 10


@dataclass
class RunReport(Report):
    changed: Changed = field(default=Changed.VERDICTS, kw_only=True)
    judged: int = 0
    missions: list[Mission] = field(default_factory=list)

    @property
    def summary(self) -> Message:
        if self.judged or self.problems:
            return Message("Tickets judged by the built-in rules: {count:,}.", count=self.judged)
        return Message("Every verdict is up to date.")

    def admit(self, missions: Sequence[Mission]) -> None:
        """Keeps the missions that can be judged, and reports the others as problems."""
        for mission in missions:
            if mission.why_not_judgeable:
                self.problems.append(mission.why_not_judgeable)
            else:
                self.missions.append(mission)


def run_rules(
    workspace: Workspace,
    missions: Sequence[Mission],
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
    *,
    ids: Sequence[int] | None = None,
    spare_models: bool = False,
) -> RunReport:
    """Judge the tickets that lack a result under their mission's present rules.

    With `spare_models`, a model's verdict is not replaced. Its stored replies are weighed again instead.
    """
    report = RunReport()
    report.admit(missions)
    pending = {mission.id: _pending(workspace, mission, ids, spare_models) for mission in report.missions}
    counts = {id_: store.tickets.count(workspace, scope) for id_, scope in pending.items()}
    total = sum(counts.values())

    def tick(judged: int) -> None:
        report.judged += judged
        progress(report.judged, total)
        cancel.check()

    for mission in report.missions:
        reviewer = reviewer_for(mission)
        if counts[mission.id]:
            run = rules_run_of(workspace, mission)
            if ids is None:
                carry_over(workspace, run, tick)
            from_scratch = not store.runs.count_results(workspace, run.id)
            rest = replace(pending[mission.id], except_run_id=run.id)
            judge_and_store(workspace, run, reviewer, rest, tick)
            if from_scratch and ids is None and counts[mission.id] >= _ENOUGH_TO_DOUBT_A_POINT:
                report.notices += _never_evidenced(mission, reviewer)
        for old in store.runs.outdated_runs(workspace, mission) if spare_models else ():
            # Under other guidance the model would have been asked something else.
            same_question = old.reply_set_id and old.setup["guidance"] == mission.guidance["experiences"]
            if same_question and store.tickets.count(workspace, scope := Scope(ids=ids, run_id=old.id)):
                setup = old.setup | {"rules": mission.rules_setup}
                run = store.runs.find_or_add(workspace, mission, setup, old.reply_set_id)
                judge_and_store(workspace, run, reviewer, scope, lambda _: cancel.check())
    return report


def rules_run_of(workspace: Workspace, mission: Mission) -> Run:
    return store.runs.find_or_add(workspace, mission, {"rules": mission.rules_setup})


def find_rules_run_id(workspace: Workspace, mission: Mission) -> int | None:
    return store.runs.find_id(workspace, mission, {"rules": mission.rules_setup})


def unsure_ids(
    workspace: Workspace, mission: Mission, ids: Sequence[int] | None, cancel: CancelToken
) -> list[int]:
    """The tickets that the mission's present rules do not understand. Nothing is stored."""
    run_id = find_rules_run_id(workspace, mission)
    possible = store.runs.unsure_or_unjudged_ids(workspace, run_id, Scope(mission.id, ids))
    reviewer, found = reviewer_for(mission), []
    for page in store.tickets.pages(workspace, Scope(ids=possible)):
        cancel.check()
        found += [ticket.id for ticket in page if reviewer.judge(ticket.content).not_understood]
    return found


def judge_and_store(
    workspace: Workspace,
    run: Run,
    reviewer: RuleReviewer,
    scope: Scope,
    tick: Callable[[int], None] = lambda _: None,
) -> list[Judgement]:
    """Uses the rules and any stored replies, and calls no model. Returns the results that it stored last."""
    results: list[Result] = []
    with ExitStack() as writing:
        write: Callable[[list[Result]], None] = partial(
            store.runs.add_results, workspace, run.id, scope=scope
        )
        if scope.ids is None and workspace.writes_large_batches:
            # The next tickets are judged while these are written.
            connection = writing.enter_context(workspace.new_connection())
            write = writing.enter_context(
                one_behind(partial(store.runs.add_results, connection, run.id, scope=scope))
            )
        for page in store.tickets.pages(workspace, scope):
            if len(results) >= workspace.batch_size:
                write(results)
                results = []
            results += [_result(workspace, run, reviewer, ticket) for ticket in page]
            tick(len(page))
        write(results)
    return [result.judgement for result in results]


def _result(workspace: Workspace, run: Run, reviewer: RuleReviewer, ticket: StoredTicket) -> Result:
    found = reviewer.judge(ticket.content)
    if run.reply_set_id:
        candidates = store.candidates.read(workspace, run.reply_set_id, ticket.version_id, run.candidates)
        found = conclude(candidates, found, run.setup["require_evidence"])
    why = route(ticket.label, found.verdict, found.flags, found.vote_strength)
    return Result(ticket.id, ticket.version_id, ticket.label, found, why)


def _pending(workspace: Workspace, mission: Mission, ids: Sequence[int] | None, spare_models: bool) -> Scope:
    run_id = find_rules_run_id(workspace, mission)
    return Scope(mission.id, ids, except_run_id=run_id, judged_by_rules_or_not_at_all=spare_models)


def _never_evidenced(mission: Mission, reviewer: RuleReviewer) -> list[Message]:
    unseen = "、".join(point.title for point in reviewer.lacking(reviewer.ever_evidenced))
    warning = Message(
        "{mission}: no ticket has evidence for {points}. If the summaries word it differently,"
        " correct the checklist.",
        mission=mission.name,
        points=unseen,
    )
    return [warning] if unseen else []

"""Runs the built-in reviewer, and keeps stored verdicts in step with the rules where that is free."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pydantic_core import from_json

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress, no_progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.results import Judgement, Run
from reviewer_app.stageb.judge.rules import RuleReviewer, reviewer_for
from reviewer_app.stageb.judge.voting import conclude
from reviewer_app.stageb.store.expressions import HAS_SUMMARIES
from reviewer_app.stageb.store.runs import (
    count_results,
    find_run,
    outdated_runs,
    read_candidates,
    start_run,
    store_results,
    ticket_pages,
)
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
        """Take on those that can be judged, and report the others."""
        for mission in missions:
            if mission.why_not_judgeable:
                self.problems.append(mission.why_not_judgeable)
            else:
                self.missions.append(mission)


def run_rules(
    workspace: Workspace,
    missions: Sequence[Mission],
    progress: Progress = no_progress,
    cancel: CancelToken | None = None,
    *,
    ids: Sequence[int] | None = None,
    spare_models: bool = False,
) -> RunReport:
    """Judge the tickets that lack a result under their mission's present rules.

    With `spare_models`, a model's verdict is not replaced. Its stored replies are weighed again instead.
    """
    report = RunReport()
    token = cancel or CancelToken()
    report.admit(missions)
    pending = {mission.id: _pending(workspace, mission, spare_models) for mission in report.missions}
    counts = {
        id_: workspace.scalar(f"SELECT count(*) FROM tickets t WHERE {where}")
        for id_, where in pending.items()
    }
    total = sum(counts.values()) if ids is None else len(ids)

    def tick(judged: int) -> None:
        report.judged += judged
        progress(report.judged, total)
        token.check()

    for mission in report.missions:
        reviewer = reviewer_for(mission)
        if counts[mission.id]:
            run = start_run(workspace, mission, {"rules": mission.rules_setup})
            from_scratch = not count_results(workspace, run.id)
            settle(workspace, run, reviewer, pending[mission.id], ids, tick)
            if from_scratch and ids is None and counts[mission.id] >= _ENOUGH_TO_DOUBT_A_POINT:
                report.notices += _never_evidenced(mission, reviewer)
        for old in outdated_runs(workspace, mission) if spare_models else ():
            # Under other guidance the model would have been asked something else.
            same_question = old.asking_id and old.setup["guidance"] == mission.guidance["experiences"]
            if same_question and workspace.scalar("SELECT 1 FROM tickets WHERE run_id = ? LIMIT 1", old.id):
                run = start_run(workspace, mission, old.setup | {"rules": mission.rules_setup}, old.asking_id)
                settle(workspace, run, reviewer, f"t.run_id = {old.id}", ids, lambda _: token.check())
    return report


def settle(
    workspace: Workspace,
    run: Run,
    reviewer: RuleReviewer,
    where: str,
    ids: Sequence[int] | None,
    tick: Callable[[int], None] = lambda _: None,
) -> list[Judgement]:
    """Work out and store the tickets' results from what is at hand. Returns the last batch's."""
    results: list[tuple[int, int, str | None, Judgement]] = []
    for rows in ticket_pages(workspace, "t.version_id, t.label, v.body", where, ids):
        if len(results) >= workspace.batch_size:
            store_results(workspace, run, results, where)
            results = []
        for ticket_id, version_id, label, body in rows:
            judgement = reviewer.judge(from_json(body))
            if run.asking_id:
                candidates = read_candidates(workspace, run, version_id)
                judgement = conclude(candidates, judgement, run.setup["require_evidence"])
            results.append((ticket_id, version_id, label, judgement))
        tick(len(rows))
    store_results(workspace, run, results, where)
    return [result[3] for result in results]


def _pending(workspace: Workspace, mission: Mission, spare_models: bool) -> str:
    run_id = find_run(workspace, mission, {"rules": mission.rules_setup})
    by_rules = (
        " AND (t.run_id IS NULL OR t.run_id IN (SELECT id FROM runs WHERE asking_id IS NULL"
        " AND origin IS NULL))"
    )
    return f"t.mission_id = {mission.id} AND {HAS_SUMMARIES} AND t.run_id IS NOT {run_id}" + (
        by_rules if spare_models else ""
    )


def _never_evidenced(mission: Mission, reviewer: RuleReviewer) -> list[Message]:
    unseen = "、".join(point.title for point in reviewer.lacking(reviewer.ever_evidenced))
    warning = Message(
        "{mission}: no ticket has evidence for {points}. If the summaries word it differently,"
        " correct the checklist.",
        mission=mission.name,
        points=unseen,
    )
    return [warning] if unseen else []

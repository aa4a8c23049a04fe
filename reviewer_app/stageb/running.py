"""Runs the built-in reviewer over a workspace."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

from pydantic_core import from_json, to_json

from reviewer_app.stageb.missions import Mission, fingerprint
from reviewer_app.stageb.routing import route
from reviewer_app.stageb.rules import Judgement
from reviewer_app.storage.clock import utc_now
from reviewer_app.storage.errors import Message
from reviewer_app.storage.tasks import CancelToken, Progress, no_progress
from reviewer_app.storage.workspace import Workspace

RULES = "rules"
"""The source of the built-in reviewer's results."""

_PENDING = "t.mission_id = ? AND t.run_id IS NOT ?"
_PAGE = 128
_route = cache(route)


@dataclass
class RunReport:
    judged: int = 0
    missions: list[Mission] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)

    @property
    def summary(self) -> Message:
        if self.judged or self.problems:
            return Message("Tickets judged by the built-in rules: {count:,}.", count=self.judged)
        return Message("Every verdict is up to date.")


def run_rules(
    workspace: Workspace,
    missions: Sequence[Mission],
    progress: Progress = no_progress,
    cancel: CancelToken | None = None,
) -> RunReport:
    """Judge every ticket that lacks a result under its mission's present rules."""
    report = RunReport()
    token = cancel or CancelToken()
    for mission in missions:
        if mission.obstacle:
            report.problems.append(mission.obstacle)
        else:
            report.missions.append(mission)
    pending = {mission.id: count_pending(workspace, mission) for mission in report.missions}

    def tick(judged: int) -> None:
        report.judged += judged
        progress(report.judged, sum(pending.values()))
        token.check()

    for mission in report.missions:
        if pending[mission.id]:
            report.notices += _run_mission(workspace, mission, tick)
    return report


def count_pending(workspace: Workspace, mission: Mission) -> int:
    return int(
        workspace.scalar(
            f"SELECT count(*) FROM tickets t WHERE {_PENDING}", mission.id, rules_run(workspace, mission) or 0
        )
    )


def rules_run(workspace: Workspace, mission: Mission) -> int | None:
    """The run under the mission's present rules, if there has been one."""
    run_id: int | None = workspace.scalar(
        "SELECT id FROM runs WHERE mission_id = ? AND fingerprint = ?",
        mission.id,
        fingerprint(mission.rules_setup),
    )
    return run_id


def outdated_runs(workspace: Workspace, mission: Mission) -> list[int]:
    """The built-in reviewer's runs under rules that have since changed."""
    rows = workspace.db.execute(
        "SELECT id FROM runs WHERE mission_id = ? AND source = ? AND fingerprint != ?",
        (mission.id, RULES, fingerprint(mission.rules_setup)),
    )
    return [run_id for (run_id,) in rows]


def _run_mission(workspace: Workspace, mission: Mission, tick: Callable[[int], None]) -> list[Message]:
    with workspace.writing() as db:
        db.execute(
            "INSERT OR IGNORE INTO runs (mission_id, source, fingerprint, setup, guidance_step, started_at)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (
                mission.id,
                RULES,
                fingerprint(mission.rules_setup),
                to_json(mission.rules_setup),
                mission.step,
                utc_now(),
            ),
        )
        run_id = rules_run(workspace, mission)
    from_scratch = not workspace.scalar("SELECT 1 FROM results WHERE run_id = ? LIMIT 1", run_id)
    reviewer = mission.reviewer()
    writer = _ResultWriter(workspace, run_id)
    last_id = judged = 0
    while rows := workspace.db.execute(
        "SELECT t.id, t.version_id, t.label, v.body FROM tickets t JOIN versions v ON v.id = t.version_id"
        f" WHERE t.id > ? AND {_PENDING} ORDER BY t.id LIMIT {_PAGE}",
        (last_id, mission.id, run_id),
    ).fetchall():
        for ticket_id, version_id, label, body in rows:
            writer.waiting.append((ticket_id, version_id, label, reviewer.judge(from_json(body))))
        if len(writer.waiting) >= workspace.batch_size:
            writer.flush()
        last_id, judged = rows[-1][0], judged + len(rows)
        tick(len(rows))
    writer.flush()

    unseen = [
        point
        for index, point in enumerate(mission.checklist)
        if not point.conditional and not reviewer.ever_evidenced >> index & 1
    ]
    if not (unseen and from_scratch and judged >= 10):
        return []
    return [
        Message(
            "{mission}: no ticket has evidence for {points}. If the summaries word it differently,"
            " correct the checklist.",
            mission=mission.name,
            points="、".join(point.title for point in unseen),
        )
    ]


class _ResultWriter:
    def __init__(self, workspace: Workspace, run_id: int | None) -> None:
        self._workspace = workspace
        self._run_id = run_id
        self.waiting: list[tuple[int, int, str | None, Judgement]] = []

    def flush(self) -> None:
        with self._workspace.writing() as db:
            reasons = {judgement: 0 for *_, judgement in self.waiting}
            for judgement in reasons:
                wording = (judgement.reason, judgement.evidence_summary)
                reasons[judgement] = (
                    self._workspace.scalar("SELECT id FROM reasons WHERE text = ? AND evidence = ?", *wording)
                    or db.execute("INSERT INTO reasons (text, evidence) VALUES (?, ?)", wording).lastrowid
                    or 0
                )
            rows = [
                (
                    version,
                    one.verdict,
                    reasons[one],
                    one.flags,
                    _route(label, one.verdict, one.flags, 1),
                    id_,
                    label,
                )
                for id_, version, label, one in self.waiting
            ]
            db.executemany(
                f"INSERT OR REPLACE INTO results VALUES ({self._run_id}, ?, ?, ?, ?, 1)",
                [row[:4] for row in rows],
            )
            # Another process may have imported meanwhile. A ticket that it changed stays pending.
            db.executemany(
                f"UPDATE tickets SET run_id = {self._run_id}, verdict = ?2, reason_id = ?3, flags = ?4,"
                " vote_strength = 1, route = ?5 WHERE id = ?6 AND version_id = ?1 AND label IS ?7",
                rows,
            )
        self.waiting = []

"""Runs and their results. A run is one mission judged under one setup; the same setup is the same run."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from reviewer_app.core.clock import utc_now
from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import load_message
from reviewer_app.stageb.entities.missions import Mission, fingerprint
from reviewer_app.stageb.entities.results import Candidate, Judgement, Run
from reviewer_app.stageb.entities.tickets import ticket_key
from reviewer_app.stageb.exchange import run_files
from reviewer_app.stageb.queue.routing import route
from reviewer_app.stageb.store.expressions import HAS_SUMMARIES
from reviewer_app.storage.workspace import Workspace

_PAGE = 128
_route = cache(route)


class Flip(NamedTuple):
    ticket_id: int
    ticket_key: str
    before: str
    after: str
    reason_before: str
    reason_after: str


def list_runs(workspace: Workspace, mission_id: int) -> list[Run]:
    rows = workspace.db.execute("SELECT id FROM runs WHERE mission_id = ? ORDER BY id", (mission_id,))
    return [read_run(workspace, run_id) for (run_id,) in rows.fetchall()]


def read_run(workspace: Workspace, run_id: int) -> Run:
    query = "SELECT mission_id, asking_id, started_at, setup, origin FROM runs WHERE id = ?"
    if not (row := workspace.db.execute(query, (run_id,)).fetchone()):
        raise UserError("There is no run {number} in this workspace.", number=run_id)
    return Run(run_id, row[0], row[1], row[2], from_json(row[3]), row[4])


def find_run(workspace: Workspace, mission: Mission, setup: dict[str, Any]) -> int:
    """Its id, or 0 if it has not been started."""
    query = "SELECT id FROM runs WHERE mission_id = ? AND fingerprint = ?"
    return workspace.scalar(query, mission.id, fingerprint(setup)) or 0


def start_run(
    workspace: Workspace, mission: Mission, setup: dict[str, Any], asking_id: int | None = None
) -> Run:
    with workspace.writing() as db:
        db.execute(
            "INSERT OR IGNORE INTO runs (mission_id, asking_id, fingerprint, setup, guidance_step,"
            " started_at, origin) VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                mission.id,
                asking_id,
                fingerprint(setup),
                to_json(setup),
                mission.step,
                utc_now(),
                setup.get("origin"),
            ),
        )
        return read_run(workspace, find_run(workspace, mission, setup))


def outdated_runs(workspace: Workspace, mission: Mission) -> list[Run]:
    return [run for run in list_runs(workspace, mission.id) if not run.follows(mission)]


def count_results(workspace: Workspace, run_id: int) -> int:
    return int(workspace.scalar("SELECT count(verdict) FROM results WHERE run_id = ?", run_id))


def ticket_pages(
    workspace: Workspace, columns: str, where: str, ids: Sequence[int] | None = None
) -> Iterator[list[Any]]:
    """Rows that begin with the ticket's id, of `tickets t` and `versions v`. No query stays open."""
    query = (
        f"SELECT t.id, {columns} FROM tickets t JOIN versions v ON v.id = t.version_id"
        f" WHERE {HAS_SUMMARIES} AND {where}"
    )
    if ids is not None:
        for at in range(0, len(ids), _PAGE):
            some = json.dumps(list(ids[at : at + _PAGE]))
            yield workspace.db.execute(
                f"{query} AND t.id IN (SELECT value FROM json_each(?))", (some,)
            ).fetchall()
        return
    last = 0
    while rows := workspace.db.execute(
        f"{query} AND t.id > ? ORDER BY t.id LIMIT {_PAGE}", (last,)
    ).fetchall():
        yield rows
        last = rows[-1][0]


def foreign_lines(workspace: Workspace, run: Run, version_id: int) -> dict[str, list[dict[str, Any]]]:
    """A ticket's lines in a run made elsewhere, by the name of their file."""
    query = "SELECT body FROM foreign_lines WHERE run_id = ? AND version_id = ?"
    lines: dict[str, list[dict[str, Any]]] = from_json(workspace.scalar(query, run.id, version_id) or "{}")
    return lines


def read_candidates(workspace: Workspace, run: Run, version_id: int) -> list[Candidate]:
    if run.origin:
        return run_files.candidates(foreign_lines(workspace, run, version_id), run.model)
    rows = workspace.db.execute(
        "SELECT place, call_id, answered, verdict, reason, model, reply, problem"
        " FROM candidates JOIN calls ON calls.id = call_id"
        " WHERE asking_id = ? AND version_id = ? AND place < ? ORDER BY place",
        (run.asking_id, version_id, run.candidates),
    )
    return [Candidate._make((*row[:-1], load_message(row[-1]))) for row in rows]


def store_results(
    workspace: Workspace, run: Run, results: Sequence[tuple[int, int, str | None, Judgement]], where: str
) -> None:
    """Each is a ticket's id, version, label and result. It comes into force if `where` still holds."""
    with workspace.writing() as db:
        reasons = {one: _reason_id(workspace, one) for one in {result[3] for result in results}}
        rows = [
            (
                version,
                one.verdict,
                reasons[one],
                one.flags,
                one.vote_strength,
                id_,
                label,
                _route(label, one.verdict, one.flags, one.vote_strength),
            )
            for id_, version, label, one in results
        ]
        db.executemany(
            f"INSERT OR REPLACE INTO results VALUES ({run.id}, ?, ?, ?, ?, ?)", [row[:5] for row in rows]
        )
        # An import or another run may have come between. A ticket that it changed is left as it is.
        db.executemany(
            f"UPDATE tickets AS t SET run_id = {run.id}, verdict = ?2, reason_id = ?3, flags = ?4,"
            " vote_strength = ?5, route = ?8"
            f" WHERE id = ?6 AND version_id = ?1 AND label IS ?7 AND {where}",
            rows,
        )


def compare_runs(workspace: Workspace, before: int, after: int) -> Counter[tuple[str, str]]:
    """How many versions had each pair of verdicts, among those that both runs judged."""
    rows = workspace.db.execute(
        f"SELECT a.verdict, b.verdict, count(*) {_BOTH} GROUP BY 1, 2", (before, after)
    )
    return Counter({(first, second): count for first, second, count in rows})


def flips(workspace: Workspace, before: int, after: int) -> Iterator[Flip]:
    rows = workspace.db.execute(
        "SELECT t.id, t.group_id, t.label, f.before, f.after, ra.text, rb.text FROM"
        " (SELECT a.version_id, a.verdict AS before, b.verdict AS after,"
        " a.reason_id AS first, b.reason_id AS second"
        f" {_BOTH} AND a.verdict != b.verdict) f"
        " JOIN versions v ON v.id = f.version_id JOIN tickets t ON t.id = v.ticket_id"
        " JOIN reasons ra ON ra.id = f.first JOIN reasons rb ON rb.id = f.second ORDER BY f.version_id",
        (before, after),
    )
    for ticket_id, group_id, label, *said in rows:
        yield Flip(ticket_id, ticket_key(group_id, label), *said)


_BOTH = (
    "FROM results a JOIN results b USING (version_id)"
    " WHERE a.run_id = ? AND b.run_id = ? AND a.verdict IS NOT NULL AND b.verdict IS NOT NULL"
)


def _reason_id(workspace: Workspace, judgement: Judgement) -> int | None:
    if judgement.verdict is None:
        return None
    wording = (judgement.reason, judgement.evidence_summary, judgement.model)
    known: int | None = workspace.scalar(
        "SELECT id FROM reasons WHERE text = ? AND evidence = ? AND model = ?", *wording
    )
    return (
        known
        or workspace.db.execute(
            "INSERT INTO reasons (text, evidence, model) VALUES (?, ?, ?)", wording
        ).lastrowid
    )

"""Runs and their results. Writes `runs`, `results`, `reasons` and `foreign_lines`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from reviewer_app.core.clock import utc_now
from reviewer_app.core.errors import UserError
from reviewer_app.stageb.entities.missions import Mission, fingerprint
from reviewer_app.stageb.entities.results import Flag, ImportedLines, Judgement, Run
from reviewer_app.stageb.entities.tickets import ticket_key
from reviewer_app.stageb.evidence.unknowns import Wording
from reviewer_app.stageb.store.sql import IN_LIST, as_list, as_values, insert_rows
from reviewer_app.stageb.store.tickets import Scope, row_pages, scope_condition, set_results, set_run
from reviewer_app.storage.workspace import Workspace

_JUDGED_BY_BOTH = (
    "FROM results a JOIN results b USING (version_id)"
    " WHERE a.run_id = ? AND b.run_id = ? AND a.verdict IS NOT NULL AND b.verdict IS NOT NULL"
)


class Result(NamedTuple):
    ticket_id: int
    version_id: int
    label: str | None
    judgement: Judgement
    route: str | None


class Flip(NamedTuple):
    ticket_id: int
    ticket_key: str
    before: str
    after: str
    reason_before: str
    reason_after: str


def list_runs(workspace: Workspace, mission_id: int) -> list[Run]:
    return _runs(workspace, "mission_id = ?", mission_id)


def read_run(workspace: Workspace, run_id: int) -> Run:
    for run in _runs(workspace, "id = ?", run_id):
        return run
    raise UserError("There is no run {number} in this workspace.", number=run_id)


def outdated_runs(workspace: Workspace, mission: Mission) -> list[Run]:
    return [run for run in list_runs(workspace, mission.id) if not run.follows(mission)]


def find_id(workspace: Workspace, mission: Mission, setup: dict[str, Any]) -> int | None:
    query = "SELECT id FROM runs WHERE mission_id = ? AND fingerprint = ?"
    run_id: int | None = workspace.scalar(query, mission.id, fingerprint(setup))
    return run_id


def find_or_add(
    workspace: Workspace, mission: Mission, setup: dict[str, Any], reply_set_id: int | None = None
) -> Run:
    return find_or_add_begun(workspace, mission.id, setup, reply_set_id, mission.step, utc_now())


def find_or_add_begun(
    workspace: Workspace, mission_id: int, setup: dict[str, Any], reply_set_id: int | None, step: int, at: str
) -> Run:
    """`step` and `at` are those of its start, which may have been in a colleague's workspace."""
    key = fingerprint(setup)
    with workspace.writing() as db:
        added = db.execute(
            "INSERT OR IGNORE INTO runs (mission_id, asking_id, fingerprint, setup, guidance_step,"
            " started_at, origin) VALUES (?, ?, ?, ?, ?, ?, ?)",
            (mission_id, reply_set_id, key, to_json(setup), step, at, setup.get("origin")),
        )
        if added.rowcount and reply_set_id:
            # The run takes over the replies of an earlier run or of a replay.
            query = (
                "SELECT DISTINCT options FROM candidates JOIN calls ON calls.id = call_id"
                " WHERE asking_id = ? AND answered"
            )
            for (options,) in db.execute(query, (reply_set_id,)).fetchall():
                note_sent_fields(workspace, reply_set_id, from_json(options))
        return _runs(workspace, "mission_id = ? AND fingerprint = ?", mission_id, key)[0]


def note_sent_fields(workspace: Workspace, reply_set_id: int, sent: dict[str, Any]) -> None:
    """Move each field that a reply was made without from `fields` to `fields_not_sent`, in the set's runs."""
    with workspace.writing() as db:
        query = "SELECT id, setup FROM runs WHERE asking_id = ?"
        for run_id, stored in db.execute(query, (reply_set_id,)).fetchall():
            setup = from_json(stored)
            if unsent := [name for name, value in setup["fields"].items() if sent.get(name) != value]:
                moved = {name: setup["fields"].pop(name) for name in unsent}
                setup["fields_not_sent"] = setup.get("fields_not_sent", {}) | moved
                db.execute("UPDATE runs SET setup = ? WHERE id = ?", (to_json(setup), run_id))


def _as_asked(stored: str) -> dict[str, Any]:
    """A run is identified by what was asked for, so that it goes on whatever the server accepted."""
    setup: dict[str, Any] = from_json(stored)
    if unsent := setup.pop("fields_not_sent", None):
        setup["fields"] |= unsent
    return setup


def verdict_at(workspace: Workspace, version_id: int, at: str) -> str | None:
    """The verdict that a version most likely had at that time, or else one from after it."""
    verdict: str | None = workspace.scalar(
        "SELECT r.verdict FROM versions v JOIN tickets t ON t.id = v.ticket_id"
        " JOIN runs ON runs.mission_id = t.mission_id"
        " JOIN results r ON r.run_id = runs.id AND r.version_id = v.id WHERE v.id = ? AND r.verdict NOT NULL"
        " ORDER BY runs.started_at > ?, runs.id = t.run_id DESC, runs.id DESC",
        version_id,
        at,
    )
    return verdict


def results_of(workspace: Workspace, mission_id: int, version_id: int) -> dict[int, Judgement]:
    """By the id of the run."""
    rows = workspace.db.execute(
        "SELECT runs.id, verdict, ifnull(text, ''), ifnull(evidence, ''), flags, vote_strength,"
        " ifnull(model, ''), ifnull(not_understood, '[]') FROM runs CROSS JOIN results ON run_id = runs.id"
        " LEFT JOIN reasons ON reasons.id = reason_id WHERE mission_id = ? AND version_id = ?",
        (mission_id, version_id),
    )
    return {
        run_id: Judgement._make((*fields, tuple(map(Wording._make, from_json(words)))))
        for run_id, *fields, words in rows
    }


def count_results(workspace: Workspace, run_id: int) -> int:
    return int(workspace.scalar("SELECT count(verdict) FROM results WHERE run_id = ?", run_id))


def unsure_or_unjudged_ids(workspace: Workspace, run_id: int | None, scope: Scope) -> list[int]:
    """The tickets for which this run has no sure result."""
    unsure = (
        f"NOT EXISTS (SELECT 1 FROM results r WHERE r.run_id = {run_id or 'NULL'}"
        f" AND r.version_id = t.version_id AND NOT r.flags & {Flag.NOT_UNDERSTOOD.value})"
    )
    found = row_pages(workspace, "t.id FROM tickets t", f"{scope_condition(scope)} AND {unsure}", scope.ids)
    return [id_ for rows in found for (id_,) in rows]


def add_results(workspace: Workspace, run_id: int, results: Sequence[Result], scope: Scope | None) -> None:
    """Each also becomes its ticket's present result, if there is a scope and the ticket is still in it."""
    with workspace.writing():
        reason_ids = _reason_ids(workspace, [result.judgement for result in results])
        rows = [
            (version_id, one.verdict, reason_id, one.flags, one.vote_strength, ticket_id, label, route)
            for (ticket_id, version_id, label, one, route), reason_id in zip(results, reason_ids, strict=True)
        ]
        insert_rows(workspace, "results", [(run_id, *row[:5]) for row in rows], "REPLACE")
        if scope:
            set_results(workspace, run_id, rows, scope)


def copy_results(workspace: Workspace, run_id: int, ticket_ids: Sequence[int]) -> None:
    """The tickets' present results become this run's too."""
    workspace.db.execute(
        "INSERT OR REPLACE INTO results SELECT ?, version_id, verdict, reason_id, flags, vote_strength"
        f" FROM tickets WHERE id {IN_LIST}",
        (run_id, as_list(ticket_ids)),
    )
    set_run(workspace, run_id, ticket_ids)


def add_imported_lines(workspace: Workspace, run_id: int, lines: Iterable[tuple[int, ImportedLines]]) -> None:
    """Each comes with its version's id."""
    rows = [(run_id, version_id, to_json(its_lines)) for version_id, its_lines in lines]
    workspace.db.executemany("INSERT OR REPLACE INTO foreign_lines VALUES (?, ?, ?)", rows)


def imported_lines(workspace: Workspace, run_id: int, version_id: int) -> ImportedLines:
    query = "SELECT body FROM foreign_lines WHERE run_id = ? AND version_id = ?"
    lines: ImportedLines = from_json(workspace.scalar(query, run_id, version_id) or "{}")
    return lines


def compare_runs(workspace: Workspace, before: int, after: int) -> Counter[tuple[str, str]]:
    """How many versions had each pair of verdicts, among those that both runs judged."""
    query = f"SELECT a.verdict, b.verdict, count(*) {_JUDGED_BY_BOTH} GROUP BY 1, 2"
    return Counter({row[:2]: row[2] for row in workspace.db.execute(query, (before, after))})


def count_settled(workspace: Workspace, before: int, after: int) -> int:
    """How many fewer results are unsure, among the versions that both runs judged."""
    unsure = Flag.NOT_UNDERSTOOD.value
    query = f"SELECT total((a.flags & {unsure} > 0) - (b.flags & {unsure} > 0)) {_JUDGED_BY_BOTH}"
    return int(workspace.scalar(query, before, after))


def flips(workspace: Workspace, before: int, after: int) -> Iterator[Flip]:
    rows = workspace.db.execute(
        "SELECT t.id, t.group_id, t.label, f.before, f.after, ra.text, rb.text FROM"
        " (SELECT a.version_id, a.verdict AS before, b.verdict AS after,"
        f" a.reason_id AS first, b.reason_id AS second {_JUDGED_BY_BOTH} AND a.verdict != b.verdict) f"
        " JOIN versions v ON v.id = f.version_id JOIN tickets t ON t.id = v.ticket_id"
        " JOIN reasons ra ON ra.id = f.first JOIN reasons rb ON rb.id = f.second ORDER BY f.version_id",
        (before, after),
    )
    for ticket_id, group_id, label, *verdicts_and_reasons in rows:
        yield Flip(ticket_id, ticket_key(group_id, label), *verdicts_and_reasons)


def _runs(workspace: Workspace, where: str, *parameters: object) -> list[Run]:
    columns = "setup, id, mission_id, asking_id, started_at, guidance_step, origin"
    rows = workspace.db.execute(f"SELECT {columns} FROM runs WHERE {where} ORDER BY id", parameters)
    return [Run(_as_asked(setup), *rest) for setup, *rest in rows]


def _reason_ids(workspace: Workspace, judgements: Sequence[Judgement]) -> list[int | None]:
    """Adds the reasons that are new. A judgement with no verdict has none."""
    keys = [(one.reason, one.evidence_summary, one.model) if one.verdict else None for one in judgements]
    distinct = {key: one.not_understood for key, one in zip(keys, judgements, strict=True) if key}
    rows = [(*key, to_json(words).decode() if words else None) for key, words in distinct.items()]
    insert_rows(workspace, "reasons (text, evidence, model, not_understood)", rows, "IGNORE")
    ids: dict[object, int] = {}
    for values, parameters in as_values([(place, *key) for place, key in enumerate(distinct)]):
        found = workspace.scalar(
            f"SELECT json_group_array(json_array(column1, id)) FROM ({values})"
            " CROSS JOIN reasons ON text = column2 AND evidence = column3 AND model = column4",
            *parameters,
        )
        ids |= {rows[place][:3]: id_ for place, id_ in from_json(found)}
    return list(map(ids.get, keys))

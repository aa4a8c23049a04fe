"""Takes in decisions that were made elsewhere. The log is a set, so neither order nor repetition matters."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from pydantic_core import from_json

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken
from reviewer_app.core.reports import Changed, Report
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.decisions.lines import Line
from reviewer_app.stageb.entities.decisions import PORTABLE, RULE_KINDS, Kind
from reviewer_app.stageb.entities.tickets import NO_SUMMARIES, content_digest, split_key
from reviewer_app.stageb.missions import mission_id_for
from reviewer_app.storage.workspace import Workspace

_ANY_VERSION = (None, content_digest(NO_SUMMARIES))


@dataclass
class MergeReport(Report):
    changed: Changed = field(default=Changed.DECISIONS | Changed.GUIDANCE, kw_only=True)
    new: int = 0
    known: int = 0
    waiting: int = 0
    conflicts: int = 0

    @property
    def summary(self) -> Message:
        return Message(
            "Decisions: {new:,} new, {known:,} already here, {waiting:,} waiting for their ticket."
            " Disagreements to settle: {conflicts:,}.",
            new=self.new,
            known=self.known,
            waiting=self.waiting,
            conflicts=self.conflicts,
        )

    def count_what_is_open(self, workspace: Workspace) -> None:
        self.waiting = workspace.scalar(
            "SELECT count(*) FROM decisions WHERE version_id = 0 AND ticket_id IS NULL"
        )
        self.conflicts = workspace.scalar("SELECT count(*) FROM tickets WHERE disputed")


def merge_lines(
    workspace: Workspace, lines: Iterable[Line], report: MergeReport, cancel: CancelToken | None = None
) -> None:
    remaining = iter(lines)
    while batch := list(islice(remaining, max(1, workspace.batch_size // 10))):
        if cancel:
            cancel.check()
        with workspace.writing():
            touched = {_take(workspace, line, report) for line in batch}
            for ticket_id in filter(None, touched):
                log.project(workspace, ticket_id)


def link_waiting(workspace: Workspace, keys: Sequence[str] | None = None) -> None:
    """Gives merged decisions the tickets and versions that have come since."""
    query = "SELECT seq, mission_id, ticket_key, version, ticket_id FROM decisions WHERE version_id = 0"
    among = "" if keys is None else " AND ticket_key IN (SELECT value FROM json_each(?))"
    waiting = workspace.db.execute(query + among, () if keys is None else (json.dumps(keys),)).fetchall()
    for start in range(0, len(waiting), workspace.batch_size):
        with workspace.writing() as db:
            touched = set()
            for seq, mission_id, key, version, linked in waiting[start : start + workspace.batch_size]:
                ticket_id, version_id = _find(workspace, mission_id, key, version)
                if ticket_id and (ticket_id, version_id) != (linked, 0):
                    db.execute(
                        "UPDATE decisions SET ticket_id = ?, version_id = ? WHERE seq = ?",
                        (ticket_id, version_id, seq),
                    )
                    touched |= {ticket_id, linked}
            for ticket_id in filter(None, touched):
                log.project(workspace, ticket_id)


def _take(workspace: Workspace, line: Line, report: MergeReport) -> int | None:
    """Returns the ticket whose standing may have changed."""
    if known := next(log.select(workspace, "uuid = ?", line["uuid"]), None):
        report.known += 1
        if any(getattr(known, key) != line[key] for key in ("author", "kind", "ticket_key", "value", "note")):
            report.add_problem(
                Message("Decision {uuid} is here with other content, which was kept.", uuid=known.uuid)
            )
        elif (more := {key: line[key] for key in line.keys() - PORTABLE} | known.more) != known.more:
            # An earlier version exported it without these keys.
            workspace.db.execute("UPDATE decisions SET more = ? WHERE seq = ?", (json.dumps(more), known.seq))
            return known.ticket_id
        return None
    mission_id = mission_id_for(workspace, line["mission"])
    ticket_id, version_id = _find(workspace, mission_id, line["ticket_key"], line["version"])
    log.insert(workspace, line, (mission_id, ticket_id, version_id))
    report.new += 1
    if line["kind"] in RULE_KINDS:
        notice = Message(
            "{mission}: {name} has changed its rules, which now holds here.",
            mission=line["mission"],
            name=line["author"],
        )
        report.notices += [] if str(notice) in map(str, report.notices) else [notice]
    target = line["value"] if line["kind"] in (Kind.UNDO, Kind.REDO) else line["uuid"]
    workspace.db.execute(
        "UPDATE decisions SET undone_by = (SELECT iif(kind = 'undo', seq, NULL) FROM decisions"
        " WHERE kind IN ('undo', 'redo') AND value = ? ORDER BY at DESC, uuid DESC LIMIT 1)"
        " WHERE uuid = ? AND kind NOT IN ('undo', 'redo')",
        (json.dumps(target, ensure_ascii=False), target),
    )
    return ticket_id


def _find(
    workspace: Workspace, mission_id: int, key: str | None, version: str | None
) -> tuple[int | None, int | None]:
    if key is None:
        return None, None
    group_id, label = split_key(key)
    rows = workspace.db.execute(
        "SELECT t.id, t.label, v.id, v.body, v.id = t.version_id, t.image_count < 0"
        " FROM tickets t JOIN versions v ON v.ticket_id = t.id"
        " WHERE t.group_id = ? AND t.mission_id = ? ORDER BY t.label IS NOT ?, t.id",
        (group_id, mission_id, label),
    ).fetchall()
    for ticket_id, its_label, version_id, body, is_current, is_bare in rows:
        # A ticket that was decided before its label came is known by its content.
        if label in (None, its_label) and version == content_digest(from_json(body)):
            return ticket_id, version_id
        if label == its_label and is_current and (is_bare or version in _ANY_VERSION):
            return ticket_id, version_id
    return next((row[0] for row in rows if row[1] == label), None), 0

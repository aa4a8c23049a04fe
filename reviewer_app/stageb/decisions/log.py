"""The append-only log of what people decided. Undo and redo are entries in it too."""

import json
import uuid
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from pydantic_core import from_json

from reviewer_app.core.clock import now_or_after
from reviewer_app.core.progress import Progress, no_progress
from reviewer_app.stageb.decisions import journal, standing_tags
from reviewer_app.stageb.entities.tickets import content_digest, ticket_key
from reviewer_app.storage.workspace import Workspace


class Kind(StrEnum):
    TAG = "tag"
    NOTE = "note"
    QUEUE = "queue"
    VERDICT = "verdict"
    G0 = "g0"
    CHECKLIST = "checklist"
    IGNORE = "ignore"
    RULE = "rule"
    PROPOSAL = "proposal"
    LABEL = "label"
    SUMMARY = "summary"
    ASSIGN = "assign"
    SAMPLE = "sample"
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True, slots=True)
class Seen:
    """A ticket, in the version that the person had before them."""

    ticket_id: int
    version_id: int


@dataclass(frozen=True, slots=True)
class Choice:
    """A decision that is yet to be recorded: about a ticket, or about the mission with that id."""

    about: Seen | int
    kind: Kind
    value: Any = None
    note: str | None = None
    more: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Decision:
    seq: int
    uuid: str
    step: str
    at: str
    author: str
    kind: str
    mission: str
    ticket_key: str | None
    version: str | None
    value: Any
    note: str | None
    more: dict[str, Any]
    mission_id: int
    ticket_id: int | None
    version_id: int | None
    """0 while the version that was seen is not in this workspace."""
    undone_by: int | None

    @property
    def in_force(self) -> bool:
        return self.undone_by is None and self.kind not in (Kind.UNDO, Kind.REDO)

    def portable(self) -> dict[str, Any]:
        """The line of decisions.jsonl, which means the same in any workspace."""
        return {name: getattr(self, name) for name in PORTABLE} | self.more


PORTABLE = ("uuid", "step", "at", "author", "kind", "mission", "ticket_key", "version", "value", "note")
RULE_KINDS = (Kind.G0, Kind.CHECKLIST, Kind.IGNORE, Kind.RULE)

_COLUMNS = ("seq", *PORTABLE, "more", "mission_id", "ticket_id", "version_id", "undone_by")
_CHOSEN = "kind NOT IN ('undo', 'redo')"
_MOST_RETURNED = 1000


def select(
    workspace: Workspace, where: str = "1", *parameters: object, order: str = "at, uuid"
) -> Iterator[Decision]:
    """By default by time, which is the same in every workspace that has them."""
    query = f"SELECT {', '.join(_COLUMNS)} FROM decisions WHERE {where} ORDER BY {order}"
    for row in workspace.db.execute(query, parameters):
        fields = dict(zip(_COLUMNS, row, strict=True))
        yield Decision(
            **fields | {"value": from_json(fields["value"]), "more": from_json(fields["more"] or "{}")}
        )


def history(workspace: Workspace, ticket_id: int) -> list[Decision]:
    return list(select(workspace, "ticket_id = ?", ticket_id))


def mission_history(workspace: Workspace, mission_id: int) -> list[Decision]:
    return list(select(workspace, "ticket_key IS NULL AND mission_id = ?", mission_id))


def latest(decisions: Sequence[Decision], *kinds: Kind) -> Decision | None:
    return next((made for made in reversed(decisions) if made.in_force and made.kind in kinds), None)


def note_in_force(decisions: Sequence[Decision]) -> str:
    """A note that came with a bulk tag never takes the place of one written for the ticket."""
    notes = [
        made
        for made in decisions
        if made.in_force and made.note is not None and not standing_tags.is_outranked(made, decisions)
    ]
    return (max(reversed(notes), key=lambda made: "bulk" not in made.more).note or "") if notes else ""


def record(workspace: Workspace, author: str, choices: Iterable[Choice], step: str = "") -> list[Decision]:
    """Record the choices as one step, which undoes as a whole. They are on disk when this returns.

    A step too large for one transaction is recorded in parts, each given the same `step`.
    """
    step = step or new_step()
    with workspace.writing():
        added = [_append(workspace, author, step, choice) for choice in choices]
        made = list(select(workspace, "seq BETWEEN ? AND ?", added[0], added[-1])) if added else []
        for ticket_id in {decision.ticket_id for decision in made if decision.ticket_id}:
            project(workspace, ticket_id)
    return made


def new_step() -> str:
    return str(uuid.uuid4())


def undo(workspace: Workspace, author: str, progress: Progress = no_progress) -> list[Decision]:
    """Take back the author's last step, and return its decisions, or the first thousand."""
    return _revisit(workspace, author, _step_to_undo(workspace, author), Kind.UNDO, progress)


def redo(workspace: Workspace, author: str, progress: Progress = no_progress) -> list[Decision]:
    return _revisit(workspace, author, _step_to_redo(workspace, author), Kind.REDO, progress)


def can_undo(workspace: Workspace, author: str) -> bool:
    return _step_to_undo(workspace, author) is not None


def can_redo(workspace: Workspace, author: str) -> bool:
    return _step_to_redo(workspace, author) is not None


def is_large(workspace: Workspace, author: str, kind: Kind) -> bool:
    """Whether the next undo or redo is too much for a person to wait for."""
    step = (_step_to_undo if kind is Kind.UNDO else _step_to_redo)(workspace, author)
    return bool(workspace.scalar("SELECT 1 FROM decisions WHERE step = ? LIMIT 1 OFFSET 40", step))


def project(workspace: Workspace, ticket_id: int) -> None:
    """Copy what a ticket's decisions add up to onto its row, where filters can reach it."""
    made = history(workspace, ticket_id)
    verdict, queue, assigned = (latest(made, kind) for kind in (Kind.VERDICT, Kind.QUEUE, Kind.ASSIGN))
    tag = standing_tags.agreed(made)
    standing = [decision for decision in (tag, verdict) if decision and decision.value]
    workspace.db.execute(
        "UPDATE tickets SET tag = ?, in_bulk = ?, disputed = ?, own_verdict = ?, queued_by_hand = ?,"
        " assigned = ?, seen_version_id = ? WHERE id = ?",
        (
            tag.value if tag else None,
            bool(tag and "bulk" in tag.more),
            standing_tags.is_disputed(made),
            verdict.value["verdict"] if verdict and verdict.value else None,
            bool(queue and queue.value),
            _encoded(assigned.value) if assigned and assigned.value else None,
            max(standing, key=lambda decision: decision.at).version_id if standing else None,
            ticket_id,
        ),
    )


def insert(workspace: Workspace, line: dict[str, Any], links: tuple[int, int | None, int | None]) -> int:
    """A portable line, with the ids of its mission, ticket and version here. Returns its `seq`."""
    more = {key: value for key, value in line.items() if key not in PORTABLE}
    row = (
        *(_encoded(line[key]) if key == "value" else line[key] for key in PORTABLE),
        _encoded(more) if more else None,
    )
    columns = _COLUMNS[1:-1]
    query = f"INSERT INTO decisions ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    workspace.after_commit(keep_journal)
    return workspace.db.execute(query, (*row, *links)).lastrowid or 0


def keep_journal(workspace: Workspace) -> None:
    def lines_after(seq: int) -> Iterator[dict[str, Any]]:
        return (made.portable() for made in select(workspace, "seq > ?", seq, order="seq"))

    journal.catch_up(workspace, lines_after)


def _encoded(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _step_to_undo(workspace: Workspace, author: str) -> str | None:
    step: str | None = workspace.scalar(
        f"SELECT step FROM decisions WHERE author = ? AND {_CHOSEN} AND undone_by IS NULL"
        " ORDER BY seq DESC LIMIT 1",
        author,
    )
    return step


def _step_to_redo(workspace: Workspace, author: str) -> str | None:
    """The step undone last, unless the author has decided something new since."""
    newest = workspace.scalar(
        f"SELECT seq FROM decisions WHERE author = ? AND {_CHOSEN} ORDER BY seq DESC LIMIT 1", author
    )
    step: str | None = workspace.scalar(
        "SELECT step FROM decisions WHERE undone_by > ? AND author = ? ORDER BY undone_by DESC LIMIT 1",
        newest,
        author,
    )
    return step


def _revisit(
    workspace: Workspace, author: str, step: str | None, kind: Kind, progress: Progress
) -> list[Decision]:
    own_step, state = new_step(), "IS NULL" if kind is Kind.UNDO else "IS NOT NULL"
    query = f"SELECT seq FROM decisions WHERE step = ? AND +undone_by {state} ORDER BY seq"
    due = [seq for (seq,) in workspace.db.execute(query, (step,))]
    for start in range(0, len(due), workspace.batch_size):
        progress(start, len(due))
        with workspace.writing() as db:
            some = json.dumps(due[start : start + workspace.batch_size])
            for made in list(select(workspace, "seq IN (SELECT value FROM json_each(?))", some)):
                last = workspace.scalar(
                    "SELECT max(at) FROM decisions WHERE kind IN ('undo', 'redo') AND value = ?",
                    _encoded(made.uuid),
                )
                line = {key: getattr(made, key) for key in PORTABLE} | _signed(
                    author, own_step, last or made.at
                )
                line |= {"kind": kind, "value": made.uuid, "note": None}
                seq = insert(workspace, line, (made.mission_id, made.ticket_id, made.version_id))
                db.execute(
                    "UPDATE decisions SET undone_by = ? WHERE seq = ?",
                    (seq if kind is Kind.UNDO else None, made.seq),
                )
                if made.ticket_id:
                    project(workspace, made.ticket_id)
    return list(
        select(workspace, "seq IN (SELECT value FROM json_each(?))", json.dumps(due[:_MOST_RETURNED]))
    )


def _signed(author: str, step: str, after: str) -> dict[str, Any]:
    return {"uuid": str(uuid.uuid4()), "step": step, "at": now_or_after(after), "author": author}


def _append(workspace: Workspace, author: str, step: str, choice: Choice) -> int:
    key = version = ticket_id = version_id = None
    more = choice.more or {}
    if isinstance(choice.about, Seen):
        version_id = choice.about.version_id
        # By way of the version: an import may since have joined its ticket with another.
        ticket_id, mission_id, group_id, label, body = workspace.db.execute(
            "SELECT t.id, t.mission_id, t.group_id, t.label, v.body"
            " FROM versions v JOIN tickets t ON t.id = v.ticket_id WHERE v.id = ?",
            (version_id,),
        ).fetchone()
        key, version = ticket_key(group_id, label), content_digest(from_json(body))
        before = history(workspace, ticket_id)
        if choice.kind is Kind.TAG:
            assigned = latest(before, Kind.ASSIGN)
            more = standing_tags.placing(before, author, (assigned and assigned.value) or (), more)
    else:
        mission_id = choice.about
        before = mission_history(workspace, mission_id)
    line = _signed(author, step, before[-1].at if before else "") | {
        "kind": choice.kind,
        "mission": workspace.scalar("SELECT name FROM missions WHERE id = ?", mission_id),
        "ticket_key": key,
        "version": version,
        "value": choice.value,
        "note": choice.note,
    }
    return insert(workspace, line | more, (mission_id, ticket_id, version_id))

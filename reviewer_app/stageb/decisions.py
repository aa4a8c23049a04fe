"""The append-only log of what people decided. Undo and redo are entries in it too."""

import json
import uuid
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from pydantic_core import from_json

from reviewer_app.stageb.tickets import content_digest, ticket_key
from reviewer_app.storage.clock import utc_now
from reviewer_app.storage.workspace import Workspace


class Kind(StrEnum):
    TAG = "tag"
    NOTE = "note"
    QUEUE = "queue"
    VERDICT = "verdict"
    G0 = "g0"
    CHECKLIST = "checklist"
    IGNORE = "ignore"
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
    mission_id: int
    ticket_id: int | None
    version_id: int | None
    undone_by: int | None

    @property
    def in_force(self) -> bool:
        return self.undone_by is None and self.kind not in (Kind.UNDO, Kind.REDO)

    def portable(self) -> dict[str, Any]:
        """The line of decisions.jsonl, which means the same in any workspace."""
        return {name: getattr(self, name) for name in _PORTABLE}


_PORTABLE = ("uuid", "step", "at", "author", "kind", "mission", "ticket_key", "version", "value", "note")
_COLUMNS = ("seq", *_PORTABLE, "mission_id", "ticket_id", "version_id", "undone_by")
_CHOSEN = "kind NOT IN ('undo', 'redo')"


def select(workspace: Workspace, where: str = "1", *parameters: object) -> Iterator[Decision]:
    query = f"SELECT {', '.join(_COLUMNS)} FROM decisions WHERE {where} ORDER BY seq"
    for row in workspace.db.execute(query, parameters):
        fields = dict(zip(_COLUMNS, row, strict=True))
        yield Decision(**fields | {"value": json.loads(fields["value"])})


def history(workspace: Workspace, ticket_id: int) -> list[Decision]:
    return list(select(workspace, "ticket_id = ?", ticket_id))


def latest(decisions: Sequence[Decision], *kinds: Kind) -> Decision | None:
    return next((made for made in reversed(decisions) if made.in_force and made.kind in kinds), None)


def note_in_force(decisions: Sequence[Decision]) -> str:
    return next((made.note for made in reversed(decisions) if made.in_force and made.note is not None), "")


def record(workspace: Workspace, author: str, choices: Iterable[Choice]) -> list[Decision]:
    """Record the choices as one step, which undoes as a whole. They are on disk when this returns."""
    step = str(uuid.uuid4())
    with workspace.writing():
        for choice in choices:
            _append(workspace, author, step, choice)
        return _settle(workspace, step)


def undo(workspace: Workspace, author: str) -> list[Decision]:
    """Take back the author's last step, and return its decisions."""
    with workspace.writing():
        step = _step_to_undo(workspace, author)
        return _revisit(workspace, author, step, Kind.UNDO) if step else []


def redo(workspace: Workspace, author: str) -> list[Decision]:
    with workspace.writing():
        step = _step_to_redo(workspace, author)
        return _revisit(workspace, author, step, Kind.REDO) if step else []


def can_undo(workspace: Workspace, author: str) -> bool:
    return _step_to_undo(workspace, author) is not None


def can_redo(workspace: Workspace, author: str) -> bool:
    return _step_to_redo(workspace, author) is not None


def project(workspace: Workspace, ticket_id: int) -> None:
    """Copy what a ticket's decisions add up to onto its row, where filters can reach it."""
    made = history(workspace, ticket_id)
    tag, verdict, queue = (latest(made, kind) for kind in (Kind.TAG, Kind.VERDICT, Kind.QUEUE))
    standing = [decision for decision in (tag, verdict) if decision and decision.value]
    seen = max(standing, key=lambda decision: decision.seq).version_id if standing else None
    workspace.db.execute(
        "UPDATE tickets SET tag = ?, own_verdict = ?, queued_by_hand = ?, seen_version_id = ? WHERE id = ?",
        (
            tag.value if tag else None,
            verdict.value["verdict"] if verdict and verdict.value else None,
            bool(queue and queue.value),
            seen,
            ticket_id,
        ),
    )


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


def _revisit(workspace: Workspace, author: str, step: str, kind: Kind) -> list[Decision]:
    own_step = str(uuid.uuid4())
    for made in list(select(workspace, "step = ?", step)):
        about = (
            Seen(made.ticket_id, made.version_id) if made.ticket_id and made.version_id else made.mission_id
        )
        seq = _append(workspace, author, own_step, Choice(about, kind, made.uuid))
        workspace.db.execute(
            "UPDATE decisions SET undone_by = ? WHERE seq = ?", (seq if kind is Kind.UNDO else None, made.seq)
        )
    return _settle(workspace, step)


def _settle(workspace: Workspace, step: str) -> list[Decision]:
    made = list(select(workspace, "step = ?", step))
    for ticket_id in {decision.ticket_id for decision in made if decision.ticket_id}:
        project(workspace, ticket_id)
    return made


def _append(workspace: Workspace, author: str, step: str, choice: Choice) -> int | None:
    key = version = ticket_id = version_id = None
    if isinstance(choice.about, Seen):
        version_id = choice.about.version_id
        # By way of the version: an import may since have joined its ticket with another.
        ticket_id, mission_id, group_id, label, body = workspace.db.execute(
            "SELECT t.id, t.mission_id, t.group_id, t.label, v.body"
            " FROM versions v JOIN tickets t ON t.id = v.ticket_id WHERE v.id = ?",
            (version_id,),
        ).fetchone()
        key, version = ticket_key(group_id, label), content_digest(from_json(body))
    else:
        mission_id = choice.about
    mission = workspace.scalar("SELECT name FROM missions WHERE id = ?", mission_id)
    value = json.dumps(choice.value, ensure_ascii=False)
    portable = (
        str(uuid.uuid4()),
        step,
        utc_now(),
        author,
        choice.kind,
        mission,
        key,
        version,
        value,
        choice.note,
    )
    columns = _COLUMNS[1:-1]
    return workspace.db.execute(
        f"INSERT INTO decisions ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})",
        (*portable, mission_id, ticket_id, version_id),
    ).lastrowid

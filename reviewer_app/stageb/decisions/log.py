"""The append-only log of what people decided. Undo and redo are entries in it too."""

import json
import uuid
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pydantic_core import from_json

from reviewer_app.core.clock import now_or_after
from reviewer_app.stageb.decisions import journal, standing_tags
from reviewer_app.stageb.entities.decisions import (
    PORTABLE,
    Decision,
    Kind,
    NewDecision,
    TicketVersion,
    latest,
)
from reviewer_app.stageb.entities.tickets import content_digest, ticket_key
from reviewer_app.storage.workspace import Workspace

_COLUMNS = ("seq", *PORTABLE, "more", "mission_id", "ticket_id", "version_id", "undone_by")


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


def note_in_force(decisions: Sequence[Decision]) -> str:
    """A note that came with a bulk tag never takes the place of one written for the ticket."""
    notes = [
        made
        for made in decisions
        if made.in_force and made.note is not None and not standing_tags.is_outranked(made, decisions)
    ]
    return (max(reversed(notes), key=lambda made: "bulk" not in made.more).note or "") if notes else ""


def record(
    workspace: Workspace, author: str, choices: Iterable[NewDecision], step: str = ""
) -> list[Decision]:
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


def _signed(author: str, step: str, after: str) -> dict[str, Any]:
    return {"uuid": str(uuid.uuid4()), "step": step, "at": now_or_after(after), "author": author}


def _append(workspace: Workspace, author: str, step: str, choice: NewDecision) -> int:
    key = version = ticket_id = version_id = None
    more = choice.more or {}
    if isinstance(choice.about, TicketVersion):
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


def has_decisions(workspace: Workspace) -> bool:
    return bool(workspace.scalar("SELECT 1 FROM decisions"))

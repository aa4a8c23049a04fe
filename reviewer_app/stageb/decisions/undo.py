"""Undo and redo. Both are further entries in the log."""

import json

from reviewer_app.core.progress import Progress, no_progress
from reviewer_app.stageb.decisions.log import _encoded, _signed, insert, new_step, project, select
from reviewer_app.stageb.entities.decisions import (
    PORTABLE,
    Decision,
    Kind,
)
from reviewer_app.storage.workspace import Workspace

_CHOSEN = "kind NOT IN ('undo', 'redo')"
_MOST_RETURNED = 1000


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

"""Replies that are paid for and not yet put to use, so that a crash in between repeats no call."""

import hashlib
import json

from reviewer_app.llm.calls import Call, read_call
from reviewer_app.storage.workspace import Workspace


def subject_of(*facts: object) -> str:
    """Names a question by all that its answer depends on."""
    return hashlib.sha256(json.dumps(facts, default=str).encode()).hexdigest()


def hold(workspace: Workspace, subject: str, call_id: int) -> None:
    with workspace.writing() as db:
        db.execute("INSERT OR REPLACE INTO held_replies VALUES (?, ?)", (subject, call_id))


def held(workspace: Workspace, subject: str) -> Call | None:
    call_id = workspace.scalar("SELECT call_id FROM held_replies WHERE subject = ?", subject)
    return read_call(workspace, call_id) if call_id else None


def release(workspace: Workspace, subject: str) -> None:
    with workspace.writing() as db:
        db.execute("DELETE FROM held_replies WHERE subject = ?", (subject,))

"""The SQL for the `critiques` table, which has the latest second opinion on each subject."""

import json

from reviewer_app.critique.evaluation import Evaluation
from reviewer_app.llm.store import digest_of
from reviewer_app.llm.subjects import Subject
from reviewer_app.storage.workspace import Workspace


def save_opinion(workspace: Workspace, subject: Subject, request_digest: str, evaluation: Evaluation) -> None:
    verdict, body = evaluation["verdict"], json.dumps(evaluation)
    row = (subject.key, subject.ticket_id, digest_of(subject.text), request_digest, verdict, body)
    with workspace.writing() as db:
        db.execute("INSERT OR REPLACE INTO critiques VALUES (?, ?, ?, ?, ?, ?)", row)


def stored_opinion(workspace: Workspace, subject: Subject) -> Evaluation | None:
    """An opinion on an earlier text of the same subject does not count."""
    query = "SELECT body FROM critiques WHERE subject = ? AND candidate_digest = ?"
    body = workspace.scalar(query, subject.key, digest_of(subject.text))
    return json.loads(body) if body else None


def stored_verdict(workspace: Workspace, subject: Subject, request_digest: str) -> str | None:
    query = "SELECT verdict FROM critiques WHERE subject = ? AND request_digest = ?"
    verdict: str | None = workspace.scalar(query, subject.key, request_digest)
    return verdict


def stored_verdicts(workspace: Workspace, kind: str) -> dict[str, tuple[str, str]]:
    """Map each subject's key to the digest of the text that was judged, and the verdict."""
    query = "SELECT subject, candidate_digest, verdict FROM critiques WHERE subject GLOB ?"
    return {key: (digest, verdict) for key, digest, verdict in workspace.db.execute(query, (f"{kind}:*",))}

"""The choice that was made for a page, and the record of all such choices."""

import json
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from reviewer_app.core.clock import utc_now
from reviewer_app.core.messages import Message
from reviewer_app.locator.candidates import Candidate
from reviewer_app.locator.cases import Case
from reviewer_app.storage.workspace import Workspace


@dataclass(frozen=True)
class Choice:
    case: Case
    decided_by: Literal["rule", "model", "person"]
    selected: Candidate | None
    confidence: float
    why: Message
    reasons: list[Message] = field(default_factory=list)
    """Why a model was wanted, or was not."""
    request: Message | None = None
    model_asked: bool = False
    call_id: int | None = None
    author: str | None = None

    def as_json(self) -> dict[str, Any]:
        candidates = self.case.candidates
        return {
            "selectedXpath": self.selected and self.selected.xpath,
            "frameKey": self.selected and self.selected.frame_key,
            "confidence": self.confidence,
            "evidence": {"why": str(self.why), "usedCandidates": [one.xpath for one in candidates]},
            "needMoreInfo": self.selected is None,
            "request": self.request and str(self.request),
            "decidedBy": self.decided_by,
            "modelAsked": self.model_asked,
            "reasons": list(map(str, self.reasons)),
            "source": str(self.case.path),
            "anchorsSummary": self.case.anchors,
            "candidates": [one.as_json() for one in candidates],
        }


def put_on_record(workspace: Workspace, choice: Choice) -> Choice:
    result = choice.as_json()
    summary = {key: result.pop(key) for key in ("source", "anchorsSummary", "candidates")}
    source = summary.pop("source").encode("utf-8", "backslashreplace").decode()
    with workspace.writing() as db:
        db.execute(
            "INSERT INTO locations (at, source, digest, author, call_id, input, result) VALUES (?,"
            " ?, ?, ?, ?, ?, ?)",
            (
                utc_now(),
                source,
                choice.case.digest,
                choice.author,
                choice.call_id,
                json.dumps(summary),
                json.dumps(result),
            ),
        )
    return choice


def overrule(workspace: Workspace, earlier: Choice, candidate: Candidate, author: str) -> Choice:
    return put_on_record(
        workspace, replace(_by_a_person(earlier.case, candidate, author), reasons=earlier.reasons)
    )


def persons_choice(workspace: Workspace, case: Case) -> Choice | None:
    """It stands for as long as the page is the same."""
    query = (
        "SELECT author, result FROM locations WHERE digest = ? AND author IS NOT NULL"
        " ORDER BY id DESC LIMIT 1"
    )
    for author, stored in workspace.db.execute(query, (case.digest,)).fetchall():
        result = json.loads(stored)
        for one in case.candidates:
            if (one.xpath, one.frame_key) == (result["selectedXpath"], result["frameKey"]):
                return _by_a_person(case, one, author)
    return None


def _by_a_person(case: Case, candidate: Candidate, author: str) -> Choice:
    return Choice(case, "person", candidate, 1.0, Message("Chosen by {name}.", name=author), author=author)

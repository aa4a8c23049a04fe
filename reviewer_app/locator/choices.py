"""The choice that was made for a page, by the rules, a model or a person."""

from dataclasses import dataclass, field
from typing import Any, Literal

from reviewer_app.core.messages import Message
from reviewer_app.locator.candidates import Candidate
from reviewer_app.locator.cases import Case


@dataclass(frozen=True)
class Choice:
    case: Case
    decided_by: Literal["rule", "model", "person"]
    selected: Candidate | None
    confidence: float
    why: Message
    reasons: list[Message] = field(default_factory=list)
    """Why a model was needed, or why it was not."""
    request: Message | None = None
    """What the user should do next, if nothing was selected."""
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


def chosen_by_person(case: Case, candidate: Candidate, author: str) -> Choice:
    return Choice(case, "person", candidate, 1.0, Message("Chosen by {name}.", name=author), author=author)

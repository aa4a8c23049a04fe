"""A pattern: queue items that are there for the same reason, and whose summaries say the same of G0."""

import json
from dataclasses import dataclass, field

from reviewer_app.core.messages import Message
from reviewer_app.stageb.entities.queue import CAUSE_NAMES, Cause, Route
from reviewer_app.stageb.evidence.profile import Shape


@dataclass(frozen=True)
class Pattern:
    mission_id: int
    why: Route
    label: str | None
    verdict: str | None
    shape_id: int | None
    shape: Shape | None = field(compare=False)
    """None for tickets that came with no summaries."""

    @property
    def key(self) -> str:
        return json.dumps([self.mission_id, self.why, self.label, self.verdict, self.shape_id])

    @property
    def criterion(self) -> str:
        """What its first auditors ask for and G0 does not, if that is its cause."""
        return self.shape.topic if self.shape and Cause.CRITERION_NOT_IN_G0 in self.shape.causes else ""

    @property
    def words(self) -> list[Message]:
        causes = [CAUSE_NAMES[Cause(cause)] for cause in self.shape.causes] if self.shape else []
        if self.shape and self.shape.topic:
            causes.append(Message("reasons like “{reason}”", reason=self.shape.topic))
        labels = {"pass": Message("label pass"), "fail": Message("label fail"), None: Message("no label")}
        verdicts = {
            "pass": Message("verdict pass"),
            "fail": Message("verdict fail"),
            None: Message("no verdict"),
        }
        words = [*causes, labels[self.label]]
        implied_verdict = {Route.FAIL_WITHOUT_NEGATIVE: "pass", Route.PASS_WITH_NEGATIVE: "fail"}
        if self.verdict != implied_verdict.get(self.why, "") and self.why is not Route.PASS_WITHOUT_EVIDENCE:
            words.append(verdicts[self.verdict])
        other_ways = {
            Route.BY_HAND: Message("queued or tagged by a person"),
            Route.NOT_UNDERSTOOD: Message("not understood"),
            Route.IMPORTED: Message("queued elsewhere"),
            Route.PHOTO_FINDING: Message("queued by a check of the photos"),
            Route.REFLECTION: Message("queued by reflection"),
        }
        words += [other_ways[self.why]] if self.why in other_ways else []
        if self.shape and self.shape.topic:
            return words
        return words + (_shape_words(self.shape) if self.shape else [Message("no summaries")])


@dataclass(frozen=True)
class PatternCount:
    pattern: Pattern
    size: int
    open: int
    disputed: int


def _shape_words(shape: Shape) -> list[Message]:
    unseen = [title for title in shape.missing if title not in shape.contradicted]
    against = Message("hard negative on {points}", points="、".join(shape.contradicted))
    phrases = (
        (shape.has_negative, against if shape.contradicted else Message("hard negative")),
        (unseen, Message("no evidence for {points}", points="、".join(unseen))),
        (not (shape.missing or shape.has_negative), Message("every point evidenced")),
        (shape.suspect, Message("suspect summaries")),
        (shape.partial_only, Message("only partial views")),
        (shape.remark, Message("a remark")),
        (shape.other_fault, Message("a fault outside G0")),
        (shape.one_photo, Message("one photo")),
    )
    return [phrase for holds, phrase in phrases if holds]

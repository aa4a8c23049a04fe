"""Which tickets go to the need-review queue, and why. Routing never changes a verdict."""

from enum import StrEnum
from functools import cache

from reviewer_app.stageb.judge.rules import Flag


class Route(StrEnum):
    FAIL_WITHOUT_NEGATIVE = "label_fail_without_negative"
    PASS_WITH_NEGATIVE = "label_pass_with_negative"
    PASS_WITHOUT_EVIDENCE = "label_pass_without_evidence"
    UNLABELLED_DOUBT = "unlabelled_in_doubt"
    IMPORTED = "imported"
    REFLECTION = "reflection"
    BY_HAND = "by_hand"


class Tag(StrEnum):
    LABEL_NOISE = "label_noise"
    STAGE_A_NOISE = "stageA_noise"
    INSUFFICIENT_EVIDENCE = "insufficient_evidence"
    NOT_NOISE = "not_noise"


class Suggestion(StrEnum):
    LABEL_NOISE = "label_noise_suspect"
    STAGE_A_NOISE = "stageA_noise_suspect"
    INSUFFICIENT_EVIDENCE = "insufficient_evidence"


SUGGESTION_FLAGS = {
    Suggestion.LABEL_NOISE: Flag.SAID_LABEL_NOISE,
    Suggestion.STAGE_A_NOISE: Flag.SAID_STAGE_A_NOISE,
}
NOISE_TAGS = (Tag.LABEL_NOISE, Tag.STAGE_A_NOISE)

ROUTE = f"coalesce(t.route, iif(t.referred IS NULL, NULL, '{Route.REFLECTION}'))"
FLAGS = "(t.flags | coalesce(t.referred, 0))"
IN_QUEUE = (
    "(t.route IS NOT NULL OR t.referred IS NOT NULL OR t.queued_by_hand OR t.tag IS NOT NULL OR t.disputed)"
)
"""SQL on `tickets t`. A tagged ticket stays in the queue, whatever a later run makes of it."""


def route(label: str | None, verdict: str | None, flags: int, vote_strength: float | None) -> Route | None:
    """`vote_strength` is the share of the candidates that gave the majority's verdict."""
    if verdict is None:
        return None
    signs = Flag(flags)
    if label == "fail":
        if (verdict == "pass" or Flag.UNSUPPORTED_PASS in signs) and Flag.HARD_NEGATIVE not in signs:
            return Route.FAIL_WITHOUT_NEGATIVE
    elif label == "pass":
        if Flag.HARD_NEGATIVE in signs:
            return Route.PASS_WITH_NEGATIVE
        if verdict == "fail" and Flag.MISSING_POINT in signs:
            return Route.PASS_WITHOUT_EVIDENCE
    elif Flag.SUSPECT in signs or (vote_strength is not None and vote_strength < 1):
        return Route.UNLABELLED_DOUBT
    return None


@cache
def suggest(why: str | None, flags: int) -> Suggestion:
    if why in (Route.IMPORTED, Route.REFLECTION):
        given = (suggestion for suggestion, flag in SUGGESTION_FLAGS.items() if flags & flag)
        return next(given, Suggestion.INSUFFICIENT_EVIDENCE)
    if why == Route.PASS_WITH_NEGATIVE:
        return Suggestion.LABEL_NOISE
    if flags & Flag.SUSPECT and not flags & Flag.UNSUPPORTED_PASS:
        return Suggestion.STAGE_A_NOISE
    if why == Route.FAIL_WITHOUT_NEGATIVE and not flags & Flag.MISSING_POINT:
        return Suggestion.LABEL_NOISE
    return Suggestion.INSUFFICIENT_EVIDENCE

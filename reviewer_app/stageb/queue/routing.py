"""Which tickets go to the need-review queue, and why. Routing never changes a verdict."""

from functools import cache

from reviewer_app.stageb.entities.queue import SUGGESTION_FLAGS, Route, Suggestion
from reviewer_app.stageb.entities.results import Flag


@cache
def route(label: str | None, verdict: str | None, flags: int, vote_strength: float | None) -> Route | None:
    """`vote_strength` is the share of the candidates that gave the majority's verdict."""
    if verdict is None:
        return None
    signs = Flag(flags)
    if Flag.NOT_UNDERSTOOD in signs:
        return Route.NOT_UNDERSTOOD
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
    """The suggestion for an item whose cause is not known."""
    if flags & Flag.NOT_UNDERSTOOD and not flags & Flag.SUSPECT:
        return Suggestion.INSUFFICIENT_EVIDENCE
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

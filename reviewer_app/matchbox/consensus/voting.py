"""Chooses the values of a series' four fields from what its samples say."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from reviewer_app.core.messages import Message
from reviewer_app.matchbox.collection.consensus_file import Strategy, Vote
from reviewer_app.matchbox.collection.fields import MAX_STYLES, SERIES_FIELDS, TITLES, as_list, as_text
from reviewer_app.matchbox.collection.records import Values
from reviewer_app.matchbox.collection.vocabulary import is_standard, spelling_key, spelling_keys

Readings = Mapping[str, Values]
"""Each sample's own reading by its id, in order."""

MIN_SAMPLES_FOR_MODEL = 3


def plain_vote(readings: Readings) -> Vote:
    """Choose the value that most samples give, in any spelling. In a tie, the first sample wins."""
    strategy = {1: Strategy.SINGLE, 2: Strategy.PAIR}.get(len(readings), Strategy.PLAIN)
    values = {field: _winner(field, [one.get(field) for one in readings.values()]) for field in SERIES_FIELDS}
    return Vote(values, strategy, list(readings))


def why_rejected(readings: Readings, field: str, value: Any) -> Message | None:
    """Say why a model may not choose this value, or return None."""
    offered = [spelling_keys(field, one.get(field)) for one in readings.values()]
    chosen = spelling_keys(field, value)
    mostly_unknown = 2 * sum(map(bool, offered)) < len(offered)
    if chosen <= frozenset().union(*offered) and len(chosen) <= MAX_STYLES and (chosen or mostly_unknown):
        return None
    if not chosen:
        return Message("The vote left {field} empty, which most samples give.", field=TITLES[field])
    return Message(
        "The vote chose “{value}” for {field}, which no sample gives.",
        value=as_text(field, value),
        field=TITLES[field],
    )


def _winner(field: str, given: list[Any]) -> Any:
    known = [value for value in given if as_text(field, value)]
    if len(known) <= 1:
        return known[0] if known else None
    each = [as_list(value) if field == "art_style" else [as_text(field, value)] for value in known]
    votes = Counter(
        key for texts in each for key in dict.fromkeys(spelling_key(field, text) for text in texts)
    )
    ranked = votes.most_common(MAX_STYLES if field == "art_style" else 1)
    if ranked[0][1] == 1:
        return known[0]
    winners = [key for key, count in ranked if 2 * count > len(known)] or [ranked[0][0]]
    spelled = [_usual_spelling(field, key, [text for texts in each for text in texts]) for key in winners]
    # Prefer a sample's own value, so that a list with one style stays a list.
    same = (value for value, texts in zip(known, each, strict=True) if texts == spelled)
    return next(same, spelled[0] if len(spelled) == 1 else spelled)


def _usual_spelling(field: str, key: str, texts: list[str]) -> str:
    uses = Counter(text for text in texts if spelling_key(field, text) == key)
    return max(uses, key=lambda text: (uses[text], is_standard(field, text)))

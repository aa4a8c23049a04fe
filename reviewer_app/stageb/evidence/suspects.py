"""Signs that a summary is itself broken, whatever the photo shows."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from reviewer_app.stageb.evidence.lexicon import entry

_RUNAWAY_COUNT: int = entry("summary.runaway_count")
_COPIES: int = entry("summary.runaway_copies")
_SERIES: int = entry("summary.runaway_series")
_STUTTER = re.compile(rf"(.{{2,40}}?)\1{{{_COPIES - 1}}}", re.DOTALL)
_LOOSE_COUNT = re.compile(rf"×\d{{{len(str(_RUNAWAY_COUNT)) + 2}}}")
_DIGITS = re.compile(r"\d+")


class Suspicion(StrEnum):
    RUNAWAY = "runaway"
    CUT_OFF = "cut_off"
    EMPTY = "empty"
    IRRELEVANT = "irrelevant"


def is_runaway_count(count: str) -> bool:
    return len(count) > 9 or int(count) >= _RUNAWAY_COUNT


def stutters(chunk: str) -> bool:
    """Whether text between two counts repeats itself, or holds a count that ran away."""
    if _LOOSE_COUNT.search(chunk):
        return True
    # A loop shows at the end, where the model was stopped. A number such as 000000 is not a loop.
    loop = _STUTTER.search(chunk[-2000:]) if len(chunk) >= 2 * _COPIES else None
    return bool(loop and not loop.group(1).isascii()) or repeats(chunk.split("，"))


def repeats(entries: Sequence[str]) -> bool:
    if len(entries) < _COPIES:
        return False
    if len(entries) - len(set(entries)) >= _COPIES - 1 and max(Counter(entries).values()) >= _COPIES:
        return True
    return (
        len(entries) >= _SERIES
        and max(Counter(_DIGITS.sub("", text) for text in entries).values()) >= _SERIES
    )

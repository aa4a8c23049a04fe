"""The word lists of resources/lexicon.toml."""

import hashlib
import re
import tomllib
from collections.abc import Iterable
from typing import Any

from reviewer_app.core.folders import shipped

_SOURCE = shipped("resources", "lexicon.toml").read_text(encoding="utf-8")
_DATA = tomllib.loads(_SOURCE)

DIGEST = hashlib.sha256(repr(_DATA).encode()).hexdigest()


def entry(name: str) -> Any:
    value: Any = _DATA
    for key in name.split("."):
        value = value[key]
    return value


def words(*names: str) -> list[str]:
    return [word for name in names for word in entry(name)]


def either(choices: Iterable[str]) -> str:
    """A regular expression for any of the texts, the longest first. With none it matches nothing."""
    ordered = sorted({choice for choice in choices if choice}, key=lambda choice: (-len(choice), choice))
    return "(?:" + ("|".join(map(re.escape, ordered)) or "(?!)") + ")"


def any_of(*names: str) -> str:
    return either(words(*names))


GOOD_STATES: list[str] = [word for state in _DATA["states"] for word in state["same"]]
BAD_STATES: list[str] = [word for state in _DATA["states"] for word in state.get("opposite", [])]

"""The standard lists of values, and the rules for when two spellings mean the same."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from reviewer_app.core.chinese import simplified
from reviewer_app.matchbox.collection.fields import as_list, as_text, from_text
from reviewer_app.matchbox.collection.terms import TRANSLATED_FIELDS, in_language, word_lists

_LATIN_FILLERS = re.compile(r"\b(?:the|and|co|company|ltd|limited|inc)\b")
# 市 adds nothing to a city's name. 省 and 县 are kept, because they name a different factory.
_CHINESE_FILLERS = re.compile("^(?:地方国营|国营|公私合营)|(?<=..)市|股份|有限|责任|(?:出品|制造|监制)$")


def art_styles() -> list[str]:
    return list(word_lists()["art_style"])


def function_types() -> list[str]:
    return list(word_lists()["function_type"])


def shown_text(field: str, value: Any, language: str) -> str:
    """Like `as_text`, but with colours, styles and functions in `language`, which is `en` or `zh_CN`."""
    if field not in TRANSLATED_FIELDS:
        return as_text(field, value)
    return "; ".join(in_language(field, word, language) for word in as_list(value))


def from_shown(field: str, text: str, known: Iterable[str] = ()) -> Any:
    """Like `from_text`, for text in either language. A `known` value keeps its stored spelling."""
    known = list(known)
    value = from_text(field, text, known)
    if field not in TRANSLATED_FIELDS or value is None:
        return value
    kept = {in_language(field, word, language): word for language in ("en", "zh_CN") for word in known}
    kept |= {word: word for word in known}

    def stored(word: str) -> str:
        return kept.get(word) or in_language(field, word, "zh_CN")

    return list(dict.fromkeys(map(stored, value))) if isinstance(value, list) else stored(value)


def means_unknown(text: str) -> bool:
    return simplified(text).strip().casefold() in ("", *word_lists()["unknown"])


@cache
def countries() -> dict[str, str]:
    """Maps each name of a country, passed through `normalized`, to its standard name."""
    table = word_lists()["countries"]
    return {normalized(name): standard for standard, others in table.items() for name in (standard, *others)}


def normalized(text: str) -> str:
    """Only the letters and digits, in one script and case, without accents."""
    letters = unicodedata.normalize("NFKD", simplified(text).casefold())
    return "".join(filter(str.isalnum, letters)) or text


@lru_cache(maxsize=16384)
def spelling_key(field: str, text: str) -> str:
    if field == "country":
        return countries().get(normalized(text.casefold().removeprefix("the ")), normalized(text))
    if field == "manufacturer":
        name = normalized(_LATIN_FILLERS.sub("", text.casefold()))
        # Old labels are printed from right to left.
        name = name[::-1] if name.startswith(("厂柴火", "司公柴火")) else name
        return _CHINESE_FILLERS.sub("", name).replace("工厂", "厂") or normalized(text)
    return normalized(text)


def spelling_keys(field: str, value: Any) -> frozenset[str]:
    """Empty for a value that is unknown, and more than one only for art styles."""
    texts = as_list(value) if field == "art_style" else [as_text(field, value)]
    return frozenset(spelling_key(field, text) for text in texts if text)


def disagree(field: str, one: Any, other: Any) -> bool:
    """An unknown value disagrees with nothing. Art styles agree if they have one in common."""
    if one == other:
        return False
    ones, others = spelling_keys(field, one), spelling_keys(field, other)
    return bool(ones and others and not ones & others)


def is_standard(field: str, text: str) -> bool:
    return text == (countries().get(normalized(text)) if field == "country" else simplified(text))

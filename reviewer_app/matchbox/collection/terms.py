"""The English names of colours, styles and functions, which records store in Chinese."""

import tomllib
from functools import cache, lru_cache
from typing import Any, NamedTuple

from reviewer_app.core.chinese import simplified
from reviewer_app.core.folders import shipped

TRANSLATED_FIELDS = ("art_style", "function_type", "dominant_colors")


class Term(NamedTuple):
    chinese: str
    english: str


@cache
def word_lists() -> dict[str, Any]:
    return tomllib.loads(shipped("resources", "vocabulary.toml").read_text("utf-8"))


def terms_of(field: str) -> list[Term]:
    return [Term(*pair) for pair in word_lists()[field].items()]


@lru_cache(maxsize=4096)
def in_language(field: str, word: str, language: str) -> str:
    """`language` is `en` or `zh_CN`. A word that is unknown, or already in that language, stays as it is."""
    term = _terms_by_name(field).get(_key(word))
    if term is None or word.isascii() == (language == "en"):
        return word
    return term.english if language == "en" else term.chinese


@lru_cache(maxsize=4096)
def all_names(field: str, word: str) -> str:
    """The word with its usual names in both languages, for searching."""
    return "\n".join(dict.fromkeys([word, *_terms_by_name(field).get(_key(word), ())]))


@cache
def _terms_by_name(field: str) -> dict[str, Term]:
    terms = terms_of(field)
    if field == "dominant_colors":
        terms += [
            Term(shade.chinese + colour.chinese, f"{shade.english} {colour.english.lower()}")
            for shade in terms_of("shades")
            for colour in terms
        ]
    # Where two terms have one English name, the first is the usual one.
    return {_key(name): term for term in reversed(terms) for name in term}


def _key(word: str) -> str:
    """红, 紅色 and 红色 have one key, as do Grey and gray."""
    plain = "".join(simplified(word).casefold().split()).removesuffix("色")
    return plain.replace("gray", "grey").replace("color", "colour")

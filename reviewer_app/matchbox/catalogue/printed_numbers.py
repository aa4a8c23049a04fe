"""Recognises the ways in which an object's number in its series is printed."""

import re
import unicodedata

from reviewer_app.core.chinese import simplified

_DIGITS = "一二三四五六七八九"
_NUMBER = rf"(?P<number>\d{{1,3}}|[{_DIGITS}]?十[{_DIGITS}]?|[{_DIGITS}])"
_SIZE = r"(?:(?:a ?)?(?:series|set) ?of ?|全套|一套|共)(?P<size>\d{1,3})[枚张]?"
_LABELLED = [
    re.compile(pattern)
    for pattern in (
        rf"(?:.*(?:series|set) ?of ?\d+\W*)?(?:card|bild|serie)? ?(?:n[o0r°]|number)\W*{_NUMBER}"
        r"(?:\W*(?:of|in|(?:a ?)?series)\D*\d*\D*)?",
        rf"{_NUMBER} ?of ?(?:a ?(?:series|set) ?of ?)?\d{{1,3}}",
        rf"(?:{_SIZE}\W*)?(?:第|编号\W*){_NUMBER}[号枚张图]?(?:\W*(?:全套|共)\d+[枚张])?",
        rf".{{0,12}}之{_NUMBER}",
    )
]
_PAIR = re.compile(r"(\d{1,3}) ?[-—–/] ?(\d{1,3})")


def labelled_number(text: str) -> str | None:
    """The number in a line such as "No. 14" or "第三枚". A number inside a sentence does not count."""
    found = next(filter(None, (pattern.fullmatch(_plain(text)) for pattern in _LABELLED)), None)
    return _in_digits(found["number"]) if found else None


def unlabelled_number(text: str) -> str | None:
    """The number in "14", "3/12" or "12-3". Of a pair, the larger is the size of the series."""
    if pair := _PAIR.fullmatch(_plain(text)):
        return str(min(map(int, pair.groups())))
    return _plain(text) if re.fullmatch(r"[1-9]\d{0,2}", _plain(text)) else None


def number_in(text: str) -> str | None:
    return labelled_number(text) or unlabelled_number(text)


def series_size(text: str) -> int | None:
    found = re.search(_SIZE, _plain(text))
    return int(found["size"]) if found else None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", simplified(text)).casefold().strip(" .,()[]")


def _in_digits(number: str) -> str:
    if number.isdecimal():
        return str(int(number))
    tens, ten, ones = number.rpartition("十")
    values = {digit: value for value, digit in enumerate(_DIGITS, 1)}
    return str((10 * values.get(tens, 1) if ten else 0) + values.get(ones, 0))

"""Finds an anchor in the candidate. An anchor is the line number or quote that the judge refers to."""

import re
from typing import Any, NamedTuple

from reviewer_app.core.chinese import simplified
from reviewer_app.critique.reply import MAX_QUOTE_LENGTH

_MIN_SOURCE_LENGTH = 2


class Location(NamedTuple):
    anchor: dict[str, Any] | None
    span: tuple[int, int] | None
    """The start and end in the candidate, in characters, or None if the anchor was not found."""
    error: str = ""
    """In Chinese, because it is sent back to the model."""


def lines_of(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")


def find_anchor(anchor: Any, candidate: str) -> Location:
    if isinstance(anchor, str | int):
        anchor = {"quote" if isinstance(anchor, str) else "line": anchor}
    given = (
        {key: anchor[key] for key in ("line", "quote") if anchor.get(key) not in (None, "")}
        if isinstance(anchor, dict)
        else {}
    )
    if not given:
        return Location(None, None, "没有 anchor")
    lines, start, end = lines_of(candidate), 0, len(candidate)
    if "line" in given:
        if not re.fullmatch("[0-9]{1,9}", str(given["line"])) or not 1 <= int(given["line"]) <= len(lines):
            return Location(given, None, f"候选只有 {len(lines)} 行，没有这一行")
        given["line"] = int(given["line"])
        start = sum(len(line) + 1 for line in lines[: given["line"] - 1])
        end = start + len(lines[given["line"] - 1])
    if "quote" not in given:
        return Location(given, (start, end))
    given["quote"] = quote = str(given["quote"])
    if len(quote.strip()) > MAX_QUOTE_LENGTH:
        return Location(given, None, f"引文超过 {MAX_QUOTE_LENGTH} 字")
    span = _find(quote, candidate, start) or _find(quote, candidate)
    return Location(given, span, "" if span else "候选中没有这段引文")


def quotes_the_inputs(quote: str, inputs: str) -> bool:
    return len(re.findall(r"\w", quote)) >= _MIN_SOURCE_LENGTH and _find(quote, inputs) is not None


def _find(quote: str, text: str, start: int = 0) -> tuple[int, int] | None:
    """Ignore traditional versus simplified characters, full-width punctuation and extra white space."""

    def normalised(given: str) -> str:
        return simplified(given).replace("，", ",")

    words = normalised(quote).split()
    found = re.compile(r"\s+".join(map(re.escape, words))).search(normalised(text), start) if words else None
    return found.span() if found else None

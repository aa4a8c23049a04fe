"""Checks that what the judge points at is there."""

import re
from typing import Any, NamedTuple

from reviewer_app.core.chinese import simplified
from reviewer_app.critique.reply import LONGEST_QUOTE

_SHORTEST_SOURCE = 2


class Place(NamedTuple):
    anchor: dict[str, Any] | None
    span: tuple[int, int] | None
    """Where it is in the candidate, in characters; None if it is not there."""
    fault: str = ""
    """In the language of the prompts, since it is sent back to the model."""


def lines_of(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")


def locate(anchor: Any, candidate: str) -> Place:
    if isinstance(anchor, str | int):
        anchor = {"quote" if isinstance(anchor, str) else "line": anchor}
    given = (
        {key: anchor[key] for key in ("line", "quote") if anchor.get(key) not in (None, "")}
        if isinstance(anchor, dict)
        else {}
    )
    if not given:
        return Place(None, None, "没有 anchor")
    lines, start, end = lines_of(candidate), 0, len(candidate)
    if "line" in given:
        if not re.fullmatch("[0-9]{1,9}", str(given["line"])) or not 1 <= int(given["line"]) <= len(lines):
            return Place(given, None, f"候选只有 {len(lines)} 行，没有这一行")
        given["line"] = int(given["line"])
        start = sum(len(line) + 1 for line in lines[: given["line"] - 1])
        end = start + len(lines[given["line"] - 1])
    if "quote" not in given:
        return Place(given, (start, end))
    given["quote"] = quote = str(given["quote"])
    if len(quote.strip()) > LONGEST_QUOTE:
        return Place(given, None, f"引文超过 {LONGEST_QUOTE} 字")
    span = _find(quote, candidate, start) or _find(quote, candidate)
    return Place(given, span, "" if span else "候选中没有这段引文")


def quotes_the_inputs(quote: str, inputs: str) -> bool:
    return len(re.findall(r"\w", quote)) >= _SHORTEST_SOURCE and _find(quote, inputs) is not None


def _find(quote: str, text: str, start: int = 0) -> tuple[int, int] | None:
    """Script, the width of signs and the amount of white space make no difference."""

    def plain(given: str) -> str:
        return simplified(given).replace("，", ",")

    words = plain(quote).split()
    found = re.compile(r"\s+".join(map(re.escape, words))).search(plain(text), start) if words else None
    return found.span() if found else None

"""Lines of print with their size and place, and which of them belong together."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property

from reviewer_app.matchbox.collection.vocabulary import normalized

_SAME_TEXT = 0.85
_SAME_SIZE = 0.75


@dataclass(frozen=True)
class Line:
    text: str
    confidence: float = 1.0
    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0
    height: float = 0
    """Measured across the line, which may run down the page."""
    letter_width: float = 0
    view: int = 0

    @cached_property
    def key(self) -> str:
        return normalized(self.text)

    @property
    def size(self) -> float:
        """The size of its type. The height alone would not do, because OCR pads small print more."""
        return math.sqrt(self.height * self.letter_width)

    @property
    def is_prose(self) -> bool:
        """True for a line of running text, as opposed to a heading or a caption."""
        words = re.findall(r"[^\W\d_]{3,}", self.text)
        lower = sum(word.islower() for word in words)
        is_sentence = re.search("[，。；！]", self.text[:-1]) and len(self.key) > 8
        return bool(is_sentence) or self.text[:1].islower() or (lower >= 2 and 2 * lower >= len(words))

    def is_just_above(self, other: "Line", gap: float = 0.6) -> bool:
        """`gap` is the most space between them, in heights of a line."""
        overlaps = self.view == other.view and self.left < other.right and other.left < self.right
        return overlaps and -self.height / 2 < other.top - self.bottom < gap * min(self.height, other.height)

    def overlaps(self, other: "Line") -> bool:
        middle = (other.top + other.bottom) / 2
        return self.left < other.right and other.left < self.right and self.top < middle < self.bottom

    def is_as_large_as(self, other: "Line") -> bool:
        return self.size >= _SAME_SIZE * other.size


def same_text(one: str, other: str) -> bool:
    """Compares two keys, and allows for a misread letter or two."""
    match = SequenceMatcher(None, one, other)
    return all(ratio() >= _SAME_TEXT for ratio in (match.real_quick_ratio, match.quick_ratio, match.ratio))


def joined(texts: Iterable[str]) -> str:
    """Makes one line of several. Chinese has no space between words."""
    return re.sub(r"(?<=[\u3400-\u9fff])\n(?=[\u3400-\u9fff])", "", "\n".join(texts)).replace("\n", " ")


def running_text(lines: Sequence[Line]) -> list[Line]:
    """The prose, with the first line of each paragraph, which may be mostly names."""
    prose = [line for line in lines if line.is_prose]

    def opens(line: Line, below: Line) -> bool:
        reaches_margin = abs(line.right - below.right) < below.height
        is_unfinished = not line.text.endswith((".", "。")) and any(
            word.islower() for word in line.text.split()
        )
        return line.is_just_above(below) and reaches_margin and is_unfinished

    return [line for line in lines if line.is_prose or any(opens(line, below) for below in prose)]


def phrases(lines: Iterable[Line]) -> list[Line]:
    """Joins the lines of a heading that runs over several: close together, and in the same type."""
    groups: list[list[Line]] = []
    for line in lines:
        if group := next((group for group in groups if _continues(group[-1], line)), None):
            group.append(line)
        else:
            groups.append([line])
    return [
        replace(
            group[0],
            text=joined(line.text for line in group),
            confidence=min(line.confidence for line in group),
            bottom=group[-1].bottom,
        )
        for group in groups
    ]


def _continues(above: Line, below: Line) -> bool:
    same_size = above.is_as_large_as(below) and below.is_as_large_as(above)
    same_type = same_size and above.text.isupper() == below.text.isupper()
    return same_type and above.is_just_above(below) and not above.text.endswith((".", "。"))

"""Ranks the elements of a page by how well each holds the résumé and nothing else."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, islice
from statistics import median
from typing import NamedTuple

from reviewer_app.locator.anchors import (
    CAPS,
    SHORT_LINE,
    WEIGHTS,
    Anchor,
    find_anchors,
    masked,
    plain_line,
)
from reviewer_app.locator.candidates import Candidate, Stats, score
from reviewer_app.locator.layout import Box, Layout, lay_out, xpath_of
from reviewer_app.locator.pages import Page
from reviewer_app.locator.words import any_of

PREVIEW_LENGTH = 600

_OTHER_PEOPLE_HEADING = re.compile(any_of("elsewhere"))
# A fast first test for the lines that `_OTHER_PEOPLE_HEADING` might match.
_HINT = re.compile(
    "[似关關荐薦门門他多类類近新猜看趣览覽]|simil|relat|recomm|sugg|other|more|featur|also|you"
)
_SAME_TEXT = 0.95
_MAX_MENTIONS, _MAX_HIGHLIGHTS = 20, 300
_CHARACTERS_PER_CONTROL = 20


class _Ranges:
    """A set of ranges in a text. It can tell quickly how much of another range they cover."""

    def __init__(self, boxes: Iterable[Box]) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for start, end in sorted((box.start, box.end) for box in boxes):
            if self._ends and start <= self._ends[-1]:
                self._ends[-1] = max(self._ends[-1], end)
            elif end > start:
                self._starts.append(start)
                self._ends.append(end)
        lengths = (end - start for start, end in zip(self._starts, self._ends, strict=True))
        self._sums = list(accumulate(lengths, initial=0))

    def within(self, start: int, end: int) -> int:
        return self._before(end) - self._before(start)

    def contain(self, at: int) -> bool:
        count = bisect_right(self._starts, at)
        return count > 0 and at < self._ends[count - 1]

    def _before(self, at: int) -> int:
        count = bisect_right(self._starts, at)
        return self._sums[count] - max(0, self._ends[count - 1] - at) if count else 0


class _Frame:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._starts = [box.start for box in layout.boxes]
        self.links = _Ranges(layout.links)
        found = [one for one in find_anchors(layout.text) if not self.links.contain(one.start)]
        titles = [one.start for one in found if one.kind == "sectionTitle"]

        def has_most_titles(box: Box) -> bool:
            """Such an element is not navigation, whatever its class name says."""
            inside = bisect_left(titles, box.end) - bisect_left(titles, box.start)
            return len(titles) > 1 and 2 * inside > len(titles)

        named = [
            box
            for box in layout.navigation
            if box.element.tag in ("nav", "footer") or not has_most_titles(box)
        ]
        by_name = _Ranges(named)
        titles = [at for at in titles if not by_name.contain(at)]
        self.navigation = _Ranges(
            [*named, *self._blocks_about_others(titles), *self._cards_of_others(found, titles)]
        )
        self.anchors = [one for one in found if not self.navigation.contain(one.start)]
        self.titles = [one.start for one in self.anchors if one.kind == "sectionTitle"]

    def around(self, start: int, end: int) -> Iterator[Box]:
        """Yield the elements that contain this range of text, innermost first."""
        box: Box | None = self.layout.boxes[max(bisect_right(self._starts, start) - 1, 0)]
        while box:
            if box.start <= start and end <= box.end:
                yield box
            box = box.parent

    def _blocks_about_others(self, titles: list[int]) -> Iterator[Box]:
        """Yield the blocks that begin with a heading such as "similar candidates"."""
        for line in SHORT_LINE.finditer(self.layout.text):
            if _is_heading_about_others(line[1]):
                boxes = self.around(line.start(1), line.start(1) + 1)
                begun = [box for box in boxes if box.start >= line.start(1) - 2 and box.depth > 1]
                yield from [
                    box for box in begun if not titles or box.end <= titles[0] or box.start > titles[0]
                ][-1:]

    def _cards_of_others(self, anchors: list[Anchor], titles: list[int]) -> Iterator[Box]:
        """Yield repeated cards with dates outside the résumé's sections. They are about other people."""
        core = next(self.around(titles[0], titles[-1] + 1), None) if len(titles) > 1 else None
        dates = [one for one in anchors if one.kind == "dateRange"]
        if not core or not any(core.start <= one.start < core.end for one in dates):
            return
        dated: dict[Box, None] = {}
        for date in (one for one in dates if not core.start <= one.start < core.end):
            for box in self.around(date.start, date.end):
                if box in dated or box.start <= core.start < box.end:
                    break
                dated[box] = None
        alike = defaultdict(list)
        for box in dated:
            alike[box.parent, box.element.tag, box.element.get("class")].append(box)
        yield from (box for cards in alike.values() if len(cards) > 1 for box in cards)


class _Scored(NamedTuple):
    score: float
    frame: _Frame
    box: Box
    stats: Stats
    anchors: frozenset[tuple[str, str]]


def rank(page: Page, limit: int) -> tuple[list[Candidate], dict[str, int]]:
    """Return the best candidates, and the page's count of each kind of anchor."""
    frames = [_Frame(lay_out(frame)) for frame in page.frames]
    kept = _counted_anchors(frames)
    anchors_in: dict[tuple[_Frame, Box], set[tuple[str, str]]] = defaultdict(set)
    for anchor, mentions in kept.items():
        for frame, mention in mentions:
            for box in frame.around(mention.start, mention.end):
                if anchor in (inside := anchors_in[frame, box]):
                    break
                inside.add(anchor)
    total = sum(WEIGHTS[kind] for kind, _ in kept)
    scored = [
        _scored(frame, box, anchors, total) for (frame, box), anchors in anchors_in.items() if box.depth
    ]
    chosen: list[_Scored] = []
    for one in sorted(scored, key=lambda one: (-one.score, -one.box.depth)):
        if len(chosen) < limit and not any(_is_duplicate(one, other) for other in chosen):
            chosen.append(one)
    return list(map(_candidate, chosen)), dict.fromkeys(WEIGHTS, 0) | Counter(kind for kind, _ in kept)


@lru_cache(maxsize=4096)
def _is_heading_about_others(line: str) -> bool:
    return bool(_HINT.search(line.lower()) and _OTHER_PEOPLE_HEADING.search(plain_line(line)))


def _counted_anchors(frames: list[_Frame]) -> dict[tuple[str, str], list[tuple[_Frame, Anchor]]]:
    """Map each anchor to its mentions. If a kind has too many, keep those nearest the section titles."""
    kept: dict[tuple[str, str], list[tuple[_Frame, Anchor]]] = {}
    room = dict(CAPS)
    for frame in sorted(frames, key=lambda frame: -len(frame.titles)):
        middle = median(frame.titles) if frame.titles else 0
        for one in sorted(frame.anchors, key=lambda one: abs(one.start - middle)):
            anchor = (one.kind, one.value)
            if anchor not in kept and room[one.kind]:
                room[one.kind] -= 1
                kept[anchor] = []
            if anchor in kept and len(kept[anchor]) < _MAX_MENTIONS:
                kept[anchor].append((frame, one))
    return kept


def _scored(frame: _Frame, box: Box, anchors: set[tuple[str, str]], total: float) -> _Scored:
    length = max(box.end - box.start, 1)
    stats = {
        "coverage": round(sum(WEIGHTS[kind] for kind, _ in anchors) / total, 4),
        "anchorCount": len(anchors),
        "fieldTypeCount": len({kind for kind, _ in anchors}),
        "textLen": length,
        "linkDensity": round(frame.links.within(box.start, box.end) / length, 4),
        "interactiveDensity": round(min(1.0, box.controls * _CHARACTERS_PER_CONTROL / length), 4),
        "navigationDensity": round(frame.navigation.within(box.start, box.end) / length, 4),
    }
    return _Scored(score(stats, box.depth - 1), frame, box, stats, frozenset(anchors))


def _is_duplicate(one: _Scored, other: _Scored) -> bool:
    """A wrapper that adds almost no text is a duplicate of the element inside it."""
    if one.frame is not other.frame or one.anchors != other.anchors:
        return False
    shared = min(one.box.end, other.box.end) - max(one.box.start, other.box.start)
    return shared >= _SAME_TEXT * max(one.stats["textLen"], other.stats["textLen"])


def _candidate(scored: _Scored) -> Candidate:
    frame, box = scored.frame, scored.box
    text = frame.layout.text[box.start : box.end]
    start = box.start + len(text) - len(text.lstrip())
    inside = (one for one in frame.anchors if box.start <= one.start and one.end <= box.end)
    # Mask before cutting, or half of a phone number could remain.
    preview = " ".join(masked(text[: 4 * PREVIEW_LENGTH]).split())[:PREVIEW_LENGTH]
    marks = tuple(
        one._replace(start=one.start - start, end=one.end - start) for one in islice(inside, _MAX_HIGHLIGHTS)
    )
    return Candidate(
        xpath_of(box.element), frame.layout.key, preview, scored.stats, scored.score, {}, text.strip(), marks
    )

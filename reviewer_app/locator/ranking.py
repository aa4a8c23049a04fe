"""Ranks the elements of a page by how well each holds the résumé and nothing else."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from reviewer_app.locator.anchors import (
    CAPS,
    LONGEST_TITLE,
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

_ELSEWHERE = re.compile(any_of("elsewhere"))
_MIGHT_LEAD_ELSEWHERE = re.compile(
    rf"(?im)^(?=[^\n]{{2,{LONGEST_TITLE}}}$)[^\n]*?(?:[似关關荐薦门門他多类類近新猜看趣览覽]|simil|relat|recomm|sugg|other|more|featur|also|you)[^\n]*"
)
_SAME_TEXT = 0.95
_CHARACTERS_A_CONTROL = 20


class _Stretches:
    """Parts of a text, for asking how much of another part they cover."""

    def __init__(self, boxes: Iterable[Box]) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for start, end in sorted((box.start, box.end) for box in boxes):
            if self._ends and start <= self._ends[-1]:
                self._ends[-1] = max(self._ends[-1], end)
            elif end > start:
                self._starts.append(start)
                self._ends.append(end)
        self._sums = [
            0,
            *accumulate(end - start for start, end in zip(self._starts, self._ends, strict=True)),
        ]

    def within(self, start: int, end: int) -> int:
        return self._before(end) - self._before(start)

    def _before(self, at: int) -> int:
        count = bisect_right(self._starts, at)
        return self._sums[count] - max(0, self._ends[count - 1] - at) if count else 0


class _Frame:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._starts = [box.start for box in layout.boxes]
        links = _Stretches(layout.links)
        found = [one for one in find_anchors(layout.text) if not links.within(one.start, one.end)]
        titles = [one.start for one in found if one.kind == "sectionTitle"]

        def holds_the_titles(box: Box) -> bool:
            """Then it is a wrapper with a misleading name."""
            return len(titles) > 1 and 2 * (
                bisect_left(titles, box.end) - bisect_left(titles, box.start)
            ) > len(titles)

        named = [
            box
            for box in layout.furniture
            if box.element.tag in ("nav", "footer") or not holds_the_titles(box)
        ]
        furniture = _Stretches(named)
        titles = [at for at in titles if not furniture.within(at, at + 1)]
        self.navigation = _Stretches(
            [*named, *self._blocks_about_others(titles), *self._cards_of_others(found, titles)]
        )
        self.anchors = [one for one in found if not self.navigation.within(one.start, one.end)]

    def around(self, start: int, end: int) -> Iterator[Box]:
        """The elements that hold that text, innermost first."""
        box: Box | None = self.layout.boxes[max(bisect_right(self._starts, start) - 1, 0)]
        while box:
            if box.start <= start and end <= box.end:
                yield box
            box = box.parent

    def _blocks_about_others(self, titles: list[int]) -> Iterator[Box]:
        """From a heading such as "similar candidates" out to the block that it begins."""
        for line in _MIGHT_LEAD_ELSEWHERE.finditer(self.layout.text):
            if _ELSEWHERE.search(plain_line(line.group())):
                boxes = self.around(line.start(), line.start() + 1)
                begun = [box for box in boxes if box.start >= line.start() - 2 and box.depth > 1]
                yield from [
                    box for box in begun if not titles or box.end <= titles[0] or box.start > titles[0]
                ][-1:]

    def _cards_of_others(self, anchors: list[Anchor], titles: list[int]) -> Iterator[Box]:
        """A résumé's own dates lie among its sections. Like cards of dates elsewhere are other people's."""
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


def rank(page: Page, most: int) -> tuple[list[Candidate], dict[str, int]]:
    """The best candidates, and the page's count of each kind of anchor."""
    frames = [_Frame(lay_out(frame)) for frame in page.frames]
    kept = _capped(frames)
    held: dict[tuple[_Frame, Box], set[tuple[str, str]]] = defaultdict(set)
    for frame in frames:
        for anchor in (one for one in frame.anchors if one[2:] in kept):
            for box in frame.around(anchor.start, anchor.end):
                if anchor[2:] in held[frame, box]:
                    break
                held[frame, box].add(anchor[2:])
    total = sum(WEIGHTS[kind] for kind, _ in kept)
    scored = [_scored(frame, box, anchors, total) for (frame, box), anchors in held.items() if box.depth]
    chosen: list[_Scored] = []
    for one in sorted(scored, key=lambda one: (-one.score, -one.box.depth)):
        if len(chosen) < most and not any(_is_the_same(one, other) for other in chosen):
            chosen.append(one)
    return list(map(_candidate, chosen)), dict.fromkeys(WEIGHTS, 0) | Counter(kind for kind, _ in kept)


def _capped(frames: list[_Frame]) -> set[tuple[str, str]]:
    """Of too many anchors of one kind, those nearest to the section titles count."""
    nearness: dict[tuple[str, str], tuple[int, float]] = {}
    for frame in frames:
        titles = [one.start for one in frame.anchors if one.kind == "sectionTitle"]
        middle = median(titles) if titles else 0
        for one in frame.anchors:
            here = (-len(titles), abs(one.start - middle))
            nearness[one[2:]] = min(here, nearness.get(one[2:], here))
    ranked = sorted(nearness, key=nearness.__getitem__)
    return {
        anchor for kind, cap in CAPS.items() for anchor in [one for one in ranked if one[0] == kind][:cap]
    }


def _scored(frame: _Frame, box: Box, anchors: set[tuple[str, str]], total: float) -> _Scored:
    length = max(box.end - box.start, 1)
    stats = {
        "coverage": round(sum(WEIGHTS[kind] for kind, _ in anchors) / total, 4),
        "anchorCount": len(anchors),
        "fieldTypeCount": len({kind for kind, _ in anchors}),
        "textLen": length,
        "linkDensity": round(box.link_text / length, 4),
        "interactiveDensity": round(min(1.0, box.controls * _CHARACTERS_A_CONTROL / length), 4),
        "navigationDensity": round(frame.navigation.within(box.start, box.end) / length, 4),
    }
    return _Scored(score(stats, box.depth - 1), frame, box, stats, frozenset(anchors))


def _is_the_same(one: _Scored, other: _Scored) -> bool:
    """A wrapper that adds next to no text is no rival of what it wraps."""
    if one.frame is not other.frame or one.anchors != other.anchors:
        return False
    shared = min(one.box.end, other.box.end) - max(one.box.start, other.box.start)
    return shared >= _SAME_TEXT * max(one.stats["textLen"], other.stats["textLen"])


def _candidate(scored: _Scored) -> Candidate:
    frame, box = scored.frame, scored.box
    text = frame.layout.text[box.start : box.end]
    start = box.start + len(text) - len(text.lstrip())
    inside = (one for one in frame.anchors if box.start <= one.start and one.end <= box.end)
    # Masked before it is cut, or half a number would be left.
    preview = " ".join(masked(text[: 4 * PREVIEW_LENGTH]).split())[:PREVIEW_LENGTH]
    marks = tuple(one._replace(start=one.start - start, end=one.end - start) for one in inside)
    return Candidate(
        xpath_of(box.element), frame.layout.key, preview, scored.stats, scored.score, {}, text.strip(), marks
    )

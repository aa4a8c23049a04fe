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

_ELSEWHERE = re.compile(any_of("elsewhere"))
# A quick first sieve for the lines that `_ELSEWHERE` might match.
_HINT = re.compile(
    "[似关關荐薦门門他多类類近新猜看趣览覽]|simil|relat|recomm|sugg|other|more|featur|also|you"
)
_SAME_TEXT = 0.95
_MOST_MENTIONS, _MOST_MARKS = 20, 300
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

    def hold(self, at: int) -> bool:
        count = bisect_right(self._starts, at)
        return count > 0 and at < self._ends[count - 1]

    def _before(self, at: int) -> int:
        count = bisect_right(self._starts, at)
        return self._sums[count] - max(0, self._ends[count - 1] - at) if count else 0


class _Frame:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._starts = [box.start for box in layout.boxes]
        self.links = _Stretches(layout.links)
        found = [one for one in find_anchors(layout.text) if not self.links.hold(one.start)]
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
        titles = [at for at in titles if not furniture.hold(at)]
        self.navigation = _Stretches(
            [*named, *self._blocks_about_others(titles), *self._cards_of_others(found, titles)]
        )
        self.anchors = [one for one in found if not self.navigation.hold(one.start)]
        self.titles = [one.start for one in self.anchors if one.kind == "sectionTitle"]

    def around(self, start: int, end: int) -> Iterator[Box]:
        """The elements that hold that text, innermost first."""
        box: Box | None = self.layout.boxes[max(bisect_right(self._starts, start) - 1, 0)]
        while box:
            if box.start <= start and end <= box.end:
                yield box
            box = box.parent

    def _blocks_about_others(self, titles: list[int]) -> Iterator[Box]:
        """From a heading such as "similar candidates" out to the block that it begins."""
        for line in SHORT_LINE.finditer(self.layout.text):
            if _leads_elsewhere(line[1]):
                boxes = self.around(line.start(1), line.start(1) + 1)
                begun = [box for box in boxes if box.start >= line.start(1) - 2 and box.depth > 1]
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
    for anchor, mentions in kept.items():
        for frame, mention in mentions:
            for box in frame.around(mention.start, mention.end):
                if anchor in (inside := held[frame, box]):
                    break
                inside.add(anchor)
    total = sum(WEIGHTS[kind] for kind, _ in kept)
    scored = [_scored(frame, box, anchors, total) for (frame, box), anchors in held.items() if box.depth]
    chosen: list[_Scored] = []
    for one in sorted(scored, key=lambda one: (-one.score, -one.box.depth)):
        if len(chosen) < most and not any(_is_the_same(one, other) for other in chosen):
            chosen.append(one)
    return list(map(_candidate, chosen)), dict.fromkeys(WEIGHTS, 0) | Counter(kind for kind, _ in kept)


@lru_cache(maxsize=4096)
def _leads_elsewhere(line: str) -> bool:
    return bool(_HINT.search(line.lower()) and _ELSEWHERE.search(plain_line(line)))


def _capped(frames: list[_Frame]) -> dict[tuple[str, str], list[tuple[_Frame, Anchor]]]:
    """The anchors that count, each with its mentions. Of too many, those nearest the section titles do."""
    kept: dict[tuple[str, str], list[tuple[_Frame, Anchor]]] = {}
    room = dict(CAPS)
    for frame in sorted(frames, key=lambda frame: -len(frame.titles)):
        middle = median(frame.titles) if frame.titles else 0
        for one in sorted(frame.anchors, key=lambda one: abs(one.start - middle)):
            anchor = (one.kind, one.value)
            if anchor not in kept and room[one.kind]:
                room[one.kind] -= 1
                kept[anchor] = []
            if anchor in kept and len(kept[anchor]) < _MOST_MENTIONS:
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
    marks = tuple(
        one._replace(start=one.start - start, end=one.end - start) for one in islice(inside, _MOST_MARKS)
    )
    return Candidate(
        xpath_of(box.element), frame.layout.key, preview, scored.stats, scored.score, {}, text.strip(), marks
    )

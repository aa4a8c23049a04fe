"""Reads a group's summaries: in brief for a verdict, or in full for a person to look at."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from reviewer_app.core.chinese import fold
from reviewer_app.stageb.evidence.checklist import Point
from reviewer_app.stageb.evidence.entries import EntryReader, Mark, MarkKind
from reviewer_app.stageb.evidence.lexicon import any_of
from reviewer_app.stageb.evidence.summary import COUNTED, as_text_dialect, entry_spans
from reviewer_app.stageb.evidence.suspects import Suspicion, is_runaway_count, repeats, stutters

_IRRELEVANT = re.compile(any_of("summary.irrelevant"))
_CACHE_SIZE = 40_000

# What a summary holds is one integer, so that adding up entries and images is a bitwise or.
# These are its low bits; above them is one bit for each point that has evidence.
NEGATIVE, OUT_OF_SCOPE, SOFT, REMARK, RUNAWAY, CUT_OFF, EMPTY, IRRELEVANT = (1 << bit for bit in range(8))
POINTS_SHIFT = 8

SUSPICIONS = {
    RUNAWAY: Suspicion.RUNAWAY,
    CUT_OFF: Suspicion.CUT_OFF,
    EMPTY: Suspicion.EMPTY,
    IRRELEVANT: Suspicion.IRRELEVANT,
}
_BIT_OF_MARK = {
    MarkKind.NEGATIVE: NEGATIVE,
    MarkKind.OUT_OF_SCOPE: OUT_OF_SCOPE,
    MarkKind.IGNORED: OUT_OF_SCOPE,
    MarkKind.SOFT: SOFT,
    MarkKind.REMARK: REMARK,
    MarkKind.EVIDENCE: 0,
}


class GroupEvidence(NamedTuple):
    """All that a verdict and its reason depend on. Images are given by their place in the group."""

    signs: int
    first_evidence: tuple[tuple[int, int], ...]
    """Each image that gives a point its first evidence, with those points."""
    negatives: tuple[tuple[int, str], ...]

    @property
    def evidenced(self) -> int:
        return self.signs >> POINTS_SHIFT

    @property
    def suspicions(self) -> list[Suspicion]:
        return [suspicion for bit, suspicion in SUSPICIONS.items() if self.signs & bit]


@dataclass(frozen=True, slots=True)
class Line:
    """An entry as it is written in the summary, with its count."""

    text: str
    marks: tuple[Mark, ...]
    seen: int


class _Chunk(NamedTuple):
    signs: int
    negatives: tuple[str, ...]


class SummaryReader:
    def __init__(self, points: Sequence[Point], ignored: Iterable[str] = ()) -> None:
        self._entries = EntryReader(points, ignored)
        # Real summaries repeat their entries, so each distinct one is analysed once.
        self._read_entry = lru_cache(maxsize=4096)(self._entries.read)
        self._chunks: dict[str, _Chunk] = {}

    def read_group(self, summaries: Iterable[Any]) -> GroupEvidence:
        signs = irrelevant = place = 0
        first_evidence: tuple[tuple[int, int], ...] = ()
        negatives: tuple[tuple[int, str], ...] = ()
        for summary in summaries:
            found, quotes = self.read_image(summary)
            if new_points := (found & ~signs) >> POINTS_SHIFT:
                first_evidence += ((place, new_points),)
            if quotes and len(negatives) < 3:
                negatives += tuple((place, quote) for quote in dict.fromkeys(quotes))
            if found & IRRELEVANT:
                irrelevant += 1
            signs |= found
            place += 1
        if irrelevant * 2 <= place:
            signs &= ~IRRELEVANT
        return GroupEvidence(signs if place else EMPTY, first_evidence, negatives[:3])

    def read_image(self, summary: Any) -> tuple[int, tuple[str, ...]]:
        """An image's signs, and its hard negatives."""
        text, broken = as_text_dialect(summary)
        signs = CUT_OFF if broken else 0
        if not text.strip():
            return signs or (0 if _counts_only_zeros(summary) else EMPTY), ()
        negatives: tuple[str, ...] = ()
        *counted, tail = COUNTED.split(text)
        chunks, counts = counted[::2], counted[1::2]
        if tail:
            chunks.append(tail)
            counts.append("1")
            if tail.endswith("×"):
                signs |= CUT_OFF
        cached = self._chunks.get
        for chunk, count in zip(chunks, counts, strict=True):
            if len(count) > 2 and is_runaway_count(count):
                signs |= RUNAWAY
            if count[0] == "0" and not count.strip("0"):
                chunk = _without_last_entry(chunk)
            found, quotes = cached(chunk) or self._read_chunk(chunk)
            signs |= found
            if quotes:
                negatives += quotes
        if "××" in text or repeats(chunks):
            signs |= RUNAWAY
        return signs, negatives

    def lines(self, summary: Any) -> list[Line]:
        text, _ = as_text_dialect(summary)
        lines: list[Line] = []
        at = 0
        for counted in [*COUNTED.finditer(text), None]:
            chunk = text[at : counted.start() if counted else None]
            spans = entry_spans(fold(chunk))
            for start, end in spans:
                count = counted.group(1) if counted and end == spans[-1][1] else ""
                shown = chunk[start:end] + (f"×{count}" if count else "")
                if count and not count.strip("0"):
                    lines.append(Line(shown, (), 0))
                else:
                    reading = self._read_entry(chunk[start:end])
                    lines.append(Line(shown, tuple(reading.marks), reading.seen))
            at = counted.end() if counted else at
        return lines

    def _read_chunk(self, chunk: str) -> _Chunk:
        folded = fold(chunk)
        signs = RUNAWAY if stutters(folded) else 0
        negatives = []
        for start, end in entry_spans(folded):
            if _IRRELEVANT.match(folded, start):
                signs |= IRRELEVANT
            if not self._entries.may_matter(folded[start:end]):
                continue
            reading = self._read_entry(chunk[start:end])
            signs |= reading.evidenced << POINTS_SHIFT
            for mark in reading.marks:
                signs |= _BIT_OF_MARK[mark.kind]
                if mark.kind is MarkKind.NEGATIVE:
                    negatives.append(mark.quote)
        if len(self._chunks) >= _CACHE_SIZE:
            self._chunks.clear()
        self._chunks[chunk] = read = _Chunk(signs, tuple(negatives))
        return read


def _without_last_entry(chunk: str) -> str:
    """A count of 0 says that its entry was not seen."""
    spans = entry_spans(fold(chunk))
    return chunk[: spans[-1][0]] if spans else ""


def _counts_only_zeros(summary: Any) -> bool:
    """A JSON summary whose counts are all 0 has no entries, but is not broken."""
    return bool(re.search(r": ?0\b", str(summary)))

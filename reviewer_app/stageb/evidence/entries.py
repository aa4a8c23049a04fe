"""Reads one entry of a summary against a checklist."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from reviewer_app.core.chinese import fold, simplified
from reviewer_app.stageb.evidence.checklist import Point
from reviewer_app.stageb.evidence.lexicon import any_of
from reviewer_app.stageb.evidence.phrases import (
    SOFT,
    TRIGGER,
    Phrase,
    Stance,
    first_matches,
    mask,
    split_phrases,
    stance,
)
from reviewer_app.stageb.evidence.scope import Scope, Subject, bare
from reviewer_app.stageb.evidence.states import Finding

_REMARK = re.compile(any_of("soft.remark_marks"))
_SHOWING = re.compile(any_of("grammar.showing"))
_NOT_THERE = re.compile(f"{any_of('negation.sweeping')}|未拍摄到|未拍到|不可见")


class MarkKind(Enum):
    REMARK = auto()
    EVIDENCE = auto()
    SOFT = auto()
    OUT_OF_SCOPE = auto()
    IGNORED = auto()
    NEGATIVE = auto()


@dataclass(frozen=True, slots=True)
class Mark:
    kind: MarkKind
    start: int
    end: int
    points: int = 0
    quote: str = ""
    """For a fault: its subject and its words."""
    ignore_phrase: str = ""
    """The phrase that would ignore this fault, or that does."""


@dataclass(slots=True)
class EntryReading:
    seen: int = 0
    """The points whose thing is there, in whatever state."""
    evidenced: int = 0
    marks: list[Mark] = field(default_factory=list)


class EntryReader:
    def __init__(self, points: Sequence[Point], ignored: Iterable[str] = ()) -> None:
        self._scope = Scope(points)
        self._ignored = {fold(phrase): phrase for phrase in ignored if phrase}
        self._stateless = sum(1 << index for index, point in enumerate(points) if not point.state)
        self._states = [(1 << index, state) for index, state in enumerate(self._scope.states) if state]
        relevant = [pattern.pattern for pattern in (TRIGGER, SOFT, _REMARK, self._scope.name_endings)]
        self._relevant = re.compile("|".join(relevant + [state.words.pattern for _, state in self._states]))

    def may_matter(self, folded: str) -> bool:
        """A quick check. It is False only if `read` would find nothing, as in most text that was read off a
        sign.
        """
        return self._relevant.search(folded) is not None

    def read(self, entry: str) -> EntryReading:
        text = fold(entry)
        masked = mask(text, self._scope.names)
        subject = self._scope.subject(text, masked)
        phrases = split_phrases(masked)
        own = 0
        for name in subject.names:
            own |= self._scope.named_by(name)

        reading = EntryReading()
        if remark := _REMARK.search(text):
            reading.marks.append(Mark(MarkKind.REMARK, remark.start(), len(text)))
        reading.marks += [Mark(MarkKind.SOFT, *soft.span()) for soft in SOFT.finditer(text)]
        for phrase in phrases:
            self._read_phrase(entry, text, phrase, subject, own, reading)
        if not any(_says_not_there(text, phrase, subject) for phrase in phrases[:2]):
            reading.seen |= own
        reading.evidenced |= reading.seen & self._stateless
        if own & reading.evidenced & self._stateless and (start := text.find(subject.names[0])) >= 0:
            reading.marks.append(Mark(MarkKind.EVIDENCE, start, start + len(subject.names[0]), own))
        return reading

    def _read_phrase(
        self, entry: str, text: str, phrase: Phrase, subject: Subject, own: int, reading: EntryReading
    ) -> None:
        said = text[phrase.start : phrase.end]
        holds = 0
        faults: list[tuple[int, int]] = []  # Where each begins, and the points that it concerns.
        for bit, state in self._states:
            for finding, at in state.find(phrase, said, self._scope.names):
                named = self._named_before(said[:at], subject)
                if finding is Finding.HOLDS:
                    holds |= bit & (named or own)
                elif bit & (named or own or self._wider(subject)):
                    phrase.states_a_lack = state.asks_presence
                    faults.append((at, bit))
                elif not named and not own:
                    faults.append((at, 0))
        for trigger in first_matches(TRIGGER, phrase.masked):
            meant = stance(phrase, *trigger.span(), fault=True)
            if meant is Stance.ASSERTED:
                faults.append((trigger.start(), self._concerned(text, phrase, trigger, subject, own)))
            elif meant is Stance.HEDGED:
                reading.marks.append(Mark(MarkKind.SOFT, phrase.start, phrase.end))

        if faults:
            reading.marks.append(self._fault_mark(entry, said, phrase, subject, faults))
            return
        shown = _SHOWING.search(phrase.masked)
        if shown and stance(phrase, *shown.span(), fault=False) is Stance.ASSERTED:
            reading.seen |= self._scope.named_by(said[shown.end() :])
        if holds:
            reading.seen |= holds
            reading.evidenced |= holds
            reading.marks.append(Mark(MarkKind.EVIDENCE, phrase.start, phrase.end, holds))

    def _named_before(self, lead: str, subject: Subject) -> int:
        """The points whose thing a phrase itself names, alone or as a part of the subject."""
        points = 0
        for name in {lead.strip(), bare(lead)} - {""}:
            points |= self._scope.named_by(name)
            for owner in subject.names:
                points |= self._scope.named_by(owner + name)
        return points

    def _wider(self, subject: Subject) -> int:
        points = 0
        for name in () if subject.narrowed else subject.names:
            points |= self._scope.more_general_than(name)
        return points

    def _concerned(
        self, text: str, phrase: Phrase, trigger: re.Match[str], subject: Subject, own: int
    ) -> int:
        scope, said = self._scope, text[phrase.start : phrase.end]
        points = 0
        if objects := scope.other_objects(phrase, text, trigger):
            for name in objects:
                is_subject = any(other.endswith(name) for other in subject.names)
                points |= scope.named_by(name) | (
                    (own or self._wider(subject)) if is_subject else scope.more_general_than(name)
                )
            return points
        lead = bare(said[: trigger.start()])
        if len(subject.names) > 1 and lead.endswith(subject.names):
            return scope.named_by(lead) | scope.more_general_than(
                lead
            )  # The phrase says which of the listed things is
            # meant.
        points = own or self._wider(subject)
        points |= self._named_before(said[: trigger.start()], subject) | scope.named_by(said[trigger.end() :])
        if not points and "/" not in text:
            # Prose has no subject apart from its words.
            for name in scope.names.findall(said):
                points |= scope.named_by(name)
        return points

    def _fault_mark(
        self, entry: str, said: str, phrase: Phrase, subject: Subject, faults: list[tuple[int, int]]
    ) -> Mark:
        points = 0
        for _, concerned in faults:
            points |= concerned
        words = simplified(entry[phrase.start : phrase.end])
        owner = "" if any(name in said for name in subject.names) else "、".join(subject.names)
        quote = f"{owner} {words}".strip()
        if not points:
            return Mark(MarkKind.OUT_OF_SCOPE, phrase.start, phrase.end, 0, quote)
        for folded, given in self._ignored.items():
            if folded in fold(owner) + said:
                return Mark(MarkKind.IGNORED, phrase.start, phrase.end, points, quote, given)

        # Offer the shortest phrase that would ignore faults like this one, but never a whole point.
        part = bare(words[: min(at for at, _ in faults)])
        if len(part) < 2 or self._scope.names.search(fold(part)) or self._scope.concerns(fold(part)):
            part = owner + words if TRIGGER.fullmatch(said) else words
        return Mark(MarkKind.NEGATIVE, phrase.start, phrase.end, points, quote, part)


def _says_not_there(text: str, phrase: Phrase, subject: Subject) -> bool:
    said = text[phrase.start : phrase.end]
    for name in subject.names:
        said = said.removeprefix(name)
    return bool(_NOT_THERE.fullmatch(said.rpartition(":")[2]))

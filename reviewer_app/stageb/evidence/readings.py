"""What the reader makes of one entry of a summary."""

from dataclasses import dataclass, field
from enum import Enum, auto

from reviewer_app.core.chinese import simplified
from reviewer_app.stageb.evidence.phrases import (
    Phrase,
)
from reviewer_app.stageb.evidence.scope import Subject
from reviewer_app.stageb.evidence.unknowns import Unknown


class MarkKind(Enum):
    REMARK = auto()
    EVIDENCE = auto()
    SOFT = auto()
    NOT_UNDERSTOOD = auto()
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
    is_lack: bool = False
    """True if the fault is that something is not there, or was not done."""


@dataclass(slots=True)
class EntryReading:
    seen: int = 0
    """The points whose thing is there, in whatever state."""
    evidenced: int = 0
    met: int = 0
    unmet: int = 0
    """The points whose premise the entry affirms, and those whose premise it denies."""
    undetermined: int = 0
    """The points of whose thing the entry says that its state cannot be told."""
    counted: int = 0
    count: float | None = None
    """How many there are of the things of `counted`, if the entry's own words say so."""
    group: str = ""
    is_prose: bool = False
    marks: list[Mark] = field(default_factory=list)
    unknowns: list[Unknown] = field(default_factory=list)

    def add_evidence(self, start: int, end: int, points: int) -> None:
        self.seen |= points
        self.evidenced |= points
        self.marks.append(Mark(MarkKind.EVIDENCE, start, end, points))


@dataclass(slots=True)
class Entry:
    """An entry while it is being read."""

    written: str
    text: str
    """The folded text, which has the same offsets."""
    subject: Subject
    own: int
    """The points whose thing is its subject."""
    reading: EntryReading

    def text_of(self, phrase: Phrase) -> str:
        return self.text[phrase.start : phrase.end]

    def words_of(self, phrase: Phrase) -> str:
        """The phrase as it is quoted to a person."""
        return simplified(self.written[phrase.start : phrase.end])

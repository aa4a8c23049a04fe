"""A proposal that some loose labels belong together, or to a series."""

from dataclasses import dataclass, field

from reviewer_app.core.messages import Message
from reviewer_app.core.reports import Report
from reviewer_app.matchbox.collection.model import Entry


@dataclass
class Suggestion:
    members: list[Entry]
    reasons: list[Message]
    """What the members share, or for one label what it shares with the series."""
    examples: list[Entry] = field(default_factory=list)
    """Objects of the series that the members resemble, if they resemble one."""

    @property
    def series_key(self) -> str | None:
        return self.examples[0].series_key if self.examples else None


@dataclass
class Suggestions(Report):
    groups: list[Suggestion] = field(default_factory=list)
    alone: list[Entry] = field(default_factory=list)
    """The labels to which nothing is close."""

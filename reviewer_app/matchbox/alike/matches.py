"""Pairs of scans that are alike, and the groups that they make."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from reviewer_app.core.reports import Report
from reviewer_app.matchbox.collection.scanning import Item, View


class Reason(StrEnum):
    """The surest comes first."""

    IDENTICAL = "identical"
    SAME = "same"
    OTHER_COLOURS = "other colours"
    TOO_SMALL = "too small"
    SHARED_BACK = "shared back"
    """One design, on the backs of two objects whose fronts are not."""
    PART_DIFFERS = "part differs"
    SHARED_FRAME = "shared frame"
    """The backs only line up, and the fronts are not one design."""

    @property
    def is_duplicate(self) -> bool:
        return self in (Reason.IDENTICAL, Reason.SAME)


class Scan(NamedTuple):
    item: Item
    view: View

    @property
    def name(self) -> str:
        """Its path within the collection."""
        folder = self.item.folder.rpartition("/")[0] if self.item.is_cover else self.item.folder
        return f"{folder}/{self.view.name}".lstrip("/")

    @property
    def place(self) -> int:
        return self.item.views.index(self.view)


class Match(NamedTuple):
    first: Scan
    second: Scan
    reason: Reason
    score: float


class Group(NamedTuple):
    kind: Literal["duplicate", "similar"]
    scans: list[Scan]


class Sets:
    """Things that are joined, directly or through others."""

    def __init__(self, pairs: Iterable[tuple[Hashable, Hashable]] = ()) -> None:
        self._parents: dict[Hashable, Hashable] = {}
        for first, second in pairs:
            self._parents[self.leader(second)] = self.leader(first)

    def leader(self, one: Hashable) -> Hashable:
        while (parent := self._parents.get(one, one)) != one:
            self._parents[one] = self._parents.get(parent, parent)
            one = parent
        return one


@dataclass
class Found(Report):
    matches: list[Match] = field(default_factory=list)
    compared: int = 0
    """How many scans could be read."""

    def groups(self) -> list[Group]:
        sure = [(one.first, one.second) for one in self.matches if one.reason.is_duplicate]
        copies = Sets(sure)
        rest = [(a, b) for a, b, *_ in self.matches if copies.leader(a) != copies.leader(b)]
        return [
            *(Group("duplicate", scans) for scans in _joined(sure)),
            *(Group("similar", scans) for scans in _joined(rest)),
        ]


def _joined(pairs: list[tuple[Scan, Scan]]) -> list[list[Scan]]:
    sets, members = Sets(pairs), defaultdict(list)
    for scan in sorted({scan for pair in pairs for scan in pair}, key=lambda scan: scan.name):
        members[sets.leader(scan)].append(scan)
    return list(members.values())

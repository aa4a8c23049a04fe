"""How far a share that was seen in a sample can be trusted, and how far two people agree."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_Z_95 = 1.959964


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def rate(self) -> float | None:
        return self.part / self.whole if self.whole else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's two-sided 95% interval."""
        if not self.whole:
            return 0.0, 1.0
        spread = _Z_95 * math.sqrt(self.part * (self.whole - self.part) / self.whole + _Z_95**2 / 4)
        middle, scale = self.part + _Z_95**2 / 2, self.whole + _Z_95**2
        return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)


def size_to_reach(bound: float, dissenting: int = 0) -> int:
    """Returns the smallest sample whose lower bound reaches `bound`, given that many disagreeing items."""
    size = dissenting + 1
    while Share(size - dissenting, size).interval[0] < bound:
        size += 1
    return size


def kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    """Cohen's kappa. It is None if both people gave one and the same answer to every item."""
    firsts, seconds = Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    by_chance = sum(count * seconds[answer] for answer, count in firsts.items())
    room = len(pairs) ** 2 - by_chance
    return (len(pairs) * sum(first == second for first, second in pairs) - by_chance) / room if room else None

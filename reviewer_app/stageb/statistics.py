"""How far a share that was seen in a sample can be trusted, and how far two people agree."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

_Z_95 = 1.959964
_RISK = 0.05
# Each bet supposes that wrong items are this many times as common as is claimed, and has this stake.
_STAKES = {0.0: 0.5, 0.15: 0.2, 0.4: 0.2, 0.7: 0.1}


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def rate(self) -> float | None:
        return self.part / self.whole if self.whole else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's two-sided 95% interval. It is for a sample whose size was fixed beforehand."""
        if not self.whole:
            return 0.0, 1.0
        spread = _Z_95 * math.sqrt(self.part * (self.whole - self.part) / self.whole + _Z_95**2 / 4)
        middle, scale = self.part + _Z_95**2 / 2, self.whole + _Z_95**2
        return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)


def most_wrong(wrong: Sequence[bool], population: int) -> int:
    """How many of the population may be wrong, given a random sample of it in the order drawn.

    With 95% confidence it holds at every size of the sample at once, so one may stop when one likes.
    """
    found = sum(wrong)
    possible = range(found, population - (len(wrong) - found) + 1)
    return possible[max(1, bisect_left(possible, True, key=partial(_rules_out, wrong, population))) - 1]


def fewest_wrong(wrong: Sequence[bool], population: int) -> int:
    return population - most_wrong([not one for one in wrong], population)


def size_to_reach(limit: float, population: int, wrong: Sequence[bool] = (), *, of_all: bool = False) -> int:
    """The size at which at most `limit` of the unsampled may be wrong, if no further item is wrong.

    With `of_all`, the limit is on the whole population, with the wrong items that were found.
    """

    def is_enough(size: int) -> bool:
        sample = [*wrong, *[False] * (size - len(wrong))]
        allowed = (
            allowed_wrong(limit, population)
            if of_all
            else sum(wrong) + allowed_wrong(limit, population - size)
        )
        return size >= population or (allowed >= sum(wrong) and _rules_out(sample, population, allowed + 1))

    size = max(1, len(wrong))
    while not is_enough(size):
        size = min(population, size + 1 + size // 200)
    return min(size, population)


def chance_of_difference(one: Share, other: Share) -> float:
    """Fisher's exact test: how often two like samples would differ this much, in this direction."""
    total, parts = one.whole + other.whole, one.part + other.part
    is_higher = one.part * other.whole > other.part * one.whole
    as_far = (
        range(one.part, min(parts, one.whole) + 1)
        if is_higher
        else range(one.part, max(0, parts - other.whole) - 1, -1)
    )

    def log_ways(among: int, chosen: int) -> float:
        return math.lgamma(among + 1) - math.lgamma(chosen + 1) - math.lgamma(among - chosen + 1)

    return sum(
        math.exp(log_ways(one.whole, part) + log_ways(other.whole, parts - part) - log_ways(total, parts))
        for part in as_far
    )


def allowed_wrong(limit: float, count: int) -> int:
    return math.floor(limit * count + 1e-9)  # 1 - 0.8 is a little under 0.2 as a float.


def _rules_out(wrong: Sequence[bool], population: int, count: int) -> bool:
    """Bets, item by item, that fewer than `count` are wrong.

    If that many are, no bet is expected to gain, so by Ville's inequality the bets reach twenty times
    their stake with a chance of at most 5%, however long they go on.
    """
    gains, left = list(_STAKES.values()), count
    for drawn, is_wrong in enumerate(wrong):
        chance = left / (population - drawn)
        if chance >= 1 and not is_wrong:
            return True
        for at, ratio in enumerate(_STAKES):
            gains[at] *= ratio if is_wrong else (1 - ratio * chance) / (1 - chance)
        left = max(0, left - is_wrong)
    # What counts as right may be chosen from the sample, so each choice gets its share of the risk.
    return sum(gains) * _RISK * (population - count) / population >= 1


def kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    """Cohen's kappa. It is None if both people gave one and the same answer to every item."""
    firsts, seconds = Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    by_chance = sum(count * seconds[answer] for answer, count in firsts.items())
    room = len(pairs) ** 2 - by_chance
    return (len(pairs) * sum(first == second for first, second in pairs) - by_chance) / room if room else None

import random
from collections import Counter

import pytest

from reviewer_app.stageb.statistics import Share, allowed_wrong, fewest_wrong, most_wrong, size_to_reach


def test_wilsons_interval():
    assert Share(16, 20).interval == pytest.approx((0.5840, 0.9193), abs=1e-4)


def test_the_bound_runs_from_knowing_nothing_to_a_full_count():
    whole = [True] * 3 + [False] * 17
    assert (most_wrong([], 20), fewest_wrong([], 20)) == (20, 0)
    assert (most_wrong(whole, 20), fewest_wrong(whole, 20)) == (3, 3)
    bounds = [most_wrong([False] * size, 452) for size in range(60)]
    assert bounds == sorted(bounds, reverse=True)


@pytest.mark.parametrize("population", [30, 452, 10**6])
@pytest.mark.parametrize("first", [[], [False, True]])
def test_the_size_to_reach_is_the_first_that_does(population, first):
    def reaches(size):
        sample = first + [False] * (size - len(first))
        return most_wrong(sample, population) - sum(first) <= allowed_wrong(0.2, population - size)

    size = size_to_reach(0.2, population, first)
    assert reaches(size) and not reaches(size - 1)


def share_misled(population, tags, most_wrong, runs=400, longest=40):
    """The share of runs in which the bound is too low at any time, for whichever tag leads at that time."""
    chance, counts, misled = random.Random(1), Counter(tags), 0
    for _ in range(runs):
        drawn = chance.sample(tags, min(longest, population))
        for size in range(1, len(drawn) + 1):
            ((leading, _),) = Counter(drawn[:size]).most_common(1)
            if (
                most_wrong([tag != leading for tag in drawn[:size]], population)
                < population - counts[leading]
            ):
                misled += 1
                break
    return misled / runs


@pytest.mark.parametrize("counts", [(24, 6), (360, 92), (405, 47), (226, 226), (30, 30, 20, 20)])
def test_the_bound_holds_for_an_auditor_who_stops_at_the_worst_moment(counts):
    tags = [tag for tag, count in enumerate(counts) for _ in range(count)]
    assert share_misled(len(tags), tags, most_wrong) <= 0.05


def test_that_simulation_catches_an_interval_for_a_fixed_size():
    def by_wilson(wrong, population):
        return Share(sum(wrong), len(wrong)).interval[1] * population

    assert share_misled(452, [0] * 226 + [1] * 226, by_wilson) > 0.1

"""Measures suggested groups: `python -m tests.benchmarks.group_accuracy [ROOT RECORDS]`.

Each folder of ROOT is a true series, unless its name has "mixed". With no ROOT, labels are made up.
"""

import os
import sys
import tempfile
import time
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path
from random import Random

from reviewer_app.matchbox.alike.grouping import suggest_groups
from reviewer_app.matchbox.collection.reading import read_collection
from tests import rescans


def made_up(root):
    chance = Random(0)
    numbers = [*product(range(700, 712), range(5)), *((one, 0) for one in range(800, 812))]
    for series, motif in numbers:
        (path := root / ("mixed" if series >= 800 else str(series)) / f"{series}_{motif}.jpg").parent.mkdir(
            parents=True, exist_ok=True
        )
        rescans.relit(rescans.label(series, motif), chance).save(path)
    return root


def measure(collection):
    entries, began = list(collection.entries()), time.process_time()
    groups = [one.members for one in suggest_groups(collection, entries).groups]
    seconds = time.process_time() - began

    def belong(first, second):
        return first.series_key == second.series_key and "mixed" not in first.series_key

    offered = [pair for members in groups for pair in combinations(members, 2)]
    true = sum(belong(*pair) for pair in combinations(entries, 2))
    right = sum(belong(*pair) for pair in offered)
    print(
        f"{len(entries)} objects in {seconds:.1f} s:",
        f"{right} of {true} true pairs, and {len(offered) - right} others.",
    )
    print([[entry.item.id for entry in members] for members in groups])
    outcomes = []
    for entry in entries:
        rest = {
            key: replace(series, entries=tuple(one for one in series.entries if one is not entry))
            for key, series in collection.series.items()
            if "mixed" not in key
        }
        found = suggest_groups(replace(collection, series=rest), [replace(entry, series_key="loose")])
        key = found.groups[0].series_key if found.groups else None
        outcome = "none" if key is None else "right" if key == entry.series_key else "wrong"
        outcomes.append(("stray" if "mixed" in entry.series_key else "member", outcome))
    print("One at a time:", {one: outcomes.count(one) for one in sorted(set(outcomes))})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REVIEWER_HOME"] = folder
        places = list(map(Path, sys.argv[1:])) or [made_up(Path(folder, "scans")), Path(folder, "records")]
        measure(read_collection(*places))

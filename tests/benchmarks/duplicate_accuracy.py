"""Measures the search for duplicates: `python -m tests.benchmarks.duplicate_accuracy DIR [SEED]`.

DIR holds pictures of different designs. Made-up labels are added, with variants that must not be duplicates.
"""

import os
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from random import Random

from PIL import Image

from reviewer_app.matchbox.alike.duplicates import find_duplicates
from reviewer_app.matchbox.collection.reading import read_collection
from tests import rescans


def trial(title, originals, copies):
    """A copy has the name of its original. Any other name in `copies` is another design."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REVIEWER_HOME"] = folder
        root = Path(folder, "scans")
        for place, some in (("old", originals), ("new", copies)):
            (root / place).mkdir(parents=True)
            for name, picture in some.items():
                picture.save(root / place / f"{name}_.jpg", quality=88)
        items = [entry.item for entry in read_collection(root, Path(folder, "records")).entries()]
        seconds = []
        for _ in range(2):
            began, found = time.process_time(), find_duplicates(items)
            seconds.append(time.process_time() - began)
    groups = [[scan.item.id for scan in one.scans] for one in found.groups() if one.kind == "duplicate"]
    right = sum(len(names) - len(set(names)) for names in groups)
    similar = sum(a.item.id == b.item.id and not reason.is_duplicate for a, b, reason, _ in found.matches)
    print(
        f"{title}: {right} of {len(originals.keys() & copies.keys())} found, and {similar} more as similar.",
        f"False: {[names for names in groups if len(set(names)) > 1]}.",
        f"{len(items)} scans in {seconds[0]:.1f} s, and again in {seconds[1]:.2f} s.",
        flush=True,
    )
    return found


def main():
    seed = int(sys.argv[2]) if sys.argv[2:] else 0
    chance, series = Random(seed), range(100 * seed, 100 * seed + 10)
    given = {path.stem: Image.open(path).convert("RGB") for path in sorted(Path(sys.argv[1]).iterdir())}
    for picture in given.values():
        picture.thumbnail((800, 800))
    made = {f"{one} {motif}": rescans.label(one, motif) for one, motif in product(series, range(3))}
    for title, change in (
        ("Two changes", lambda picture: rescans.rescanned(picture, chance, 2)),
        ("All six changes", lambda picture: rescans.rescanned(picture, chance)),
        (
            "Dust and two changes",
            lambda picture: rescans.rescanned(rescans.dusty(picture, chance), chance, 2),
        ),
        ("On a scanner's bed", lambda picture: rescans.on_a_bed(rescans.relit(picture, chance), chance)),
    ):
        trial(title, given | made, {name: change(picture) for name, picture in (given | made).items()})
    variants = {f"{one} ink": rescans.label(one, 0, ink=chance.randrange(1, 5)) for one in series}
    variants |= {f"{one} number": rescans.label(one, 1, chance.randrange(3, 10)) for one in series}
    found = trial(
        "Variants", made, {name: rescans.rescanned(one, chance, 2) for name, one in variants.items()}
    )
    pairs = {(match.first.item.id[:-1], match.second.item.id[:-1]) for match in found.matches}
    wanted = {(f"{one} {kind}", f"{one} {at}") for one in series for at, kind in enumerate(("ink", "number"))}
    print(f"{len(pairs & wanted)} of {len(wanted)} variants were offered beside their original.")


if __name__ == "__main__":
    main()

"""Times the photo checks: `python -m tests.benchmarks.photo_checks PHOTOS [--small] [--forms SHARE]`.

Every picture is distinct, and one in a hundred is a changed copy of another. All are deleted at the end.
Set OPENBLAS_NUM_THREADS=1, as the `reviewer` command does.
"""

import argparse
import tempfile
import time
from functools import cache
from multiprocessing import Pool
from pathlib import Path
from random import Random

from PIL import Image

from reviewer_app.imaging import quality
from reviewer_app.imaging.decoding import load_grey, load_image
from reviewer_app.stageb.photos.checking import check_photos
from reviewer_app.stageb.photos.finding import link_root
from reviewer_app.storage.workspace import Workspace
from tests import pictures
from tests.material import MISSION, load, ticket

SIZES = ((530, 730), (1280, 720), (1030, 1920))
PHOTOS_A_TICKET = 4
NEW_BATCH = 1000


@cache
def canvas(number):
    return pictures.exposed(pictures.scene(Random(number), (2000, 2000)), 1, Random(number))


def picture(number, sizes, forms):
    """Patches of a few large scenes, because drawing each picture would take longer than checking it."""
    chance = Random(number)
    if chance.random() < forms:
        return pictures.shot_again(pictures.form(chance), chance)[1]
    width, height = chance.choice(sizes)
    whole = Image.new("RGB", (width, height))
    x, y = round(width * chance.uniform(0.35, 0.65)), round(height * chance.uniform(0.35, 0.65))
    for left, right in ((0, x), (x, width)):
        for top, bottom in ((0, y), (y, height)):
            across, down = chance.randrange(2000 - right + left), chance.randrange(2000 - bottom + top)
            patch = (across, down, across + right - left, down + bottom - top)
            whole.paste(canvas(chance.randrange(24)).crop(patch), (left, top))
    return whole


def write(root, number, sizes, forms):
    if number % 100 == 99:
        chance = Random(number)
        made = picture(100 * chance.randrange(number // 100 + 1), sizes, forms)
        for change in sorted(chance.sample(pictures.CHANGES, 3), key=pictures.CHANGES.index):
            made = change(made, chance)
    else:
        made = picture(number, sizes, forms)
    path = root / MISSION / f"G{number // PHOTOS_A_TICKET}" / f"{number}.jpg"
    path.parent.mkdir(parents=True, exist_ok=True)
    made.save(path, quality=88)
    return path


def hand_in(workspace, root, numbers, *kinds):
    with Pool(2) as pool:
        paths = pool.starmap(write, [(root, number, *kinds) for number in numbers])
    load(workspace, *map(ticket, dict.fromkeys(path.parent.name for path in paths)), run=False)
    link_root(workspace, root)
    return paths


def timed(name, work):
    start, processor = time.perf_counter(), time.process_time()
    result = work()
    seconds, processor = time.perf_counter() - start, time.process_time() - processor
    print(f"{name:40}{seconds:8.2f} s, processor {processor:.2f} s", flush=True)
    return result, processor


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=int)
    parser.add_argument("--small", action="store_true", help="only the smallest real size")
    parser.add_argument("--forms", type=float, default=0, help="the share that show one printed form")
    asked = parser.parse_args()
    kinds = SIZES[:1] if asked.small else SIZES, asked.forms
    with tempfile.TemporaryDirectory() as folder, Workspace.open(Path(folder, "workspace")) as workspace:
        root = Path(folder, "photos")
        paths = hand_in(workspace, root, range(asked.photos), *kinds)
        print(f"mean file: {sum(path.stat().st_size for path in paths) / len(paths) / 1000:.0f} kB")
        report, first = timed("first pass", lambda: check_photos(workspace))
        is_copy = [
            one.kind == "reused" and int(Path(one.file).stem) % 100 in (0, 99) for one in report.findings
        ]
        print(f"copies found: {sum(is_copy)} of {len(paths) // 100}; other findings: {is_copy.count(False)}")
        sample = Random(0).sample(paths, min(len(paths), 2000))
        for decode in (load_grey, load_image):
            _, seconds = timed(
                f"{decode.__name__} of {len(sample)}",
                lambda decode=decode: [decode(path, quality.SIDE).size for path in sample],
            )
            print(f"the first pass takes {first / len(paths) / (seconds / len(sample)):.2f} times as long")
        timed("nothing new", lambda: check_photos(workspace))
        hand_in(workspace, root, range(asked.photos, asked.photos + NEW_BATCH), *kinds)
        timed(f"a new batch of {NEW_BATCH}", lambda: check_photos(workspace))
        print(f"database: {workspace.path.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()

"""Measures the photo checks on a folder of sound photos: `python -m tests.benchmarks.photo_accuracy DIR`.

No two may be one picture. Each trial has its own workspace, and each photo its own group.
"""

import sys
import tempfile
from pathlib import Path
from random import Random

from PIL import Image

from reviewer_app.stageb.photos.checking import check_photos
from reviewer_app.stageb.photos.finding import link_root
from reviewer_app.storage.workspace import Workspace
from tests import pictures
from tests.material import MISSION, load, ticket


def checked(photos):
    """Takes (name, picture) pairs, and returns a (name, kind, other name) for each finding."""
    with tempfile.TemporaryDirectory() as folder, Workspace.open(Path(folder, "workspace")) as workspace:
        groups = []
        for name, picture in photos:
            groups.append(f"G{len(groups)}")
            (path := Path(folder, "photos", MISSION, groups[-1], f"{name}.jpg")).parent.mkdir(parents=True)
            picture.save(path, quality=85)
        load(workspace, *map(ticket, groups), run=False)
        link_root(workspace, Path(folder, "photos"))
        findings = check_photos(workspace).findings
    return [(one.file[:-4], one.kind, (one.other_file or "")[:-4]) for one in findings]


def main():
    chance = Random(0)
    photos = {path.stem: Image.open(path).convert("RGB") for path in sorted(Path(sys.argv[1]).iterdir())}
    originals = [(name, pictures.stamped(picture, chance)) for name, picture in photos.items()]

    def each(change):
        return ((name, pictures.stamped(change(picture), chance)) for name, picture in photos.items())

    def copies(count):
        for name, picture in originals:
            changes = sorted(chance.sample(pictures.CHANGES, count), key=pictures.CHANGES.index)
            picture = photos[name] if pictures.stamped in changes else picture
            for change in changes:
                picture = change(picture, chance)
            yield name, picture

    print(f"{len(photos)} photos. False alarms on them as they are: {checked(originals)}")
    dim = checked(each(lambda picture: pictures.exposed(picture, 0.5, chance)))
    print(f"At half the brightness: {dim}")
    shots = (
        (f"{name} {number}", pictures.stamped(view, chance))
        for name, picture in photos.items()
        for number, view in enumerate(pictures.shot_again(picture, chance))
    )
    print(f"Second shots taken for reuse: {[one for one in checked(shots) if one[2]]}")
    for count in (1, 3, len(pictures.CHANGES)):
        pairs = [(name, other) for name, _, other in checked([*originals, *copies(count)]) if other]
        wrong = [pair for pair in pairs if pair[0] != pair[1]]
        print(f"Copies with {count} changes: {len(pairs) - len(wrong)} found. Wrong pairs: {wrong}")
    for title, kind, spoil in (
        ("Out of focus", "blurred", lambda one: pictures.exposed(pictures.defocused(one, chance), 1, chance)),
        ("Shaken", "blurred", lambda one: pictures.exposed(pictures.shaken(one, chance), 1, chance)),
        ("Dark", "dark", lambda one: pictures.exposed(one, chance.uniform(0.05, 0.18), chance)),
    ):
        print(f"{title}: {sum(found == kind for _, found, _ in checked(each(spoil)))} found")


if __name__ == "__main__":
    main()

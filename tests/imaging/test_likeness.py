from random import Random

import numpy as np
import pytest
from PIL import Image

from reviewer_app.imaging.fingerprints import code, sketch
from reviewer_app.imaging.likeness import Likeness, compare
from reviewer_app.imaging.neighbours import Index
from tests import pictures


def likeness(first, second):
    return compare(first.convert("L"), second.convert("L")).likeness


def changed(picture, chance, changes=pictures.CHANGES):
    for change in changes:
        picture = change(picture, chance)
    return picture


@pytest.mark.parametrize("make", [pictures.scene, pictures.form])
@pytest.mark.parametrize("changes", [*([change] for change in pictures.CHANGES), pictures.CHANGES])
def test_a_changed_copy_is_the_same(make, changes):
    picture = make(chance := Random(1))
    assert likeness(pictures.stamped(picture, chance), changed(picture, chance, changes)) is Likeness.SAME


def test_other_light_is_the_same_and_other_handwriting_or_another_view_is_only_similar():
    scene = pictures.scene(chance := Random(2))
    assert likeness(scene, pictures.exposed(scene, 0.6, chance)) is Likeness.SAME
    assert likeness(pictures.form(chance), pictures.form(chance)) is Likeness.SIMILAR
    assert likeness(*pictures.shot_again(scene, chance)) is Likeness.SIMILAR


def test_other_blank_and_tiny_pictures_are_different():
    scene, blank = pictures.scene(Random(1)), Image.new("L", (400, 300), 255)
    for pair in (
        (scene, pictures.scene(Random(2))),
        (scene, blank),
        (blank, blank),
        (scene, scene.resize((1, 1))),
    ):
        assert likeness(*pair) is Likeness.DIFFERENT


def test_the_index_proposes_the_original_and_few_of_a_crowd():
    chance = Random(3)
    scenes = [pictures.scene(chance).convert("L") for _ in range(20)]
    sketches = np.array([*map(sketch, scenes), *[sketch(scenes[0])] * 2000])
    index = Index(np.array([code(one) for one in sketches]))
    asked = np.array([sketches[0], sketch(changed(scenes[7], chance))])
    crowd, found = index.near(asked, lambda *_: True, lambda rows: sketches[rows])
    assert (found, crowd[0], len(crowd) <= 8) == ([7], 0, True)


def test_the_index_tells_a_copy_of_a_form_from_the_same_form_filled_in_again():
    chance = Random(4)
    forms = [pictures.form(chance).convert("L") for _ in range(20)]
    sketches = np.array([sketch(form) for form in forms])
    asked = np.array([sketch(pictures.trimmed(form, chance)) for form in forms])
    found = Index(np.array([code(one) for one in sketches])).near(
        asked, lambda *_: True, sketches.__getitem__
    )
    assert [rows[:1] for rows in found] == [[row] for row in range(20)]

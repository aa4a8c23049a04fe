import json
import shutil
from random import Random

import pytest
from PIL import Image

from reviewer_app.core.errors import UserError
from reviewer_app.imaging.designs import Design, compare_designs
from reviewer_app.matchbox.alike import answers, duplicates
from reviewer_app.matchbox.alike.answers import Answer, Known
from reviewer_app.matchbox.alike.matches import Reason
from reviewer_app.matchbox.collection.reading import read_collection
from reviewer_app.matchbox.edit.steps import revert
from tests.conftest import REAL_SCANS
from tests.material import reviewer
from tests.rescans import dusty, label, on_a_bed, rescanned, save


def items(root):
    return [entry.item for entry in read_collection(root, root.with_name("no records")).entries()]


def groups(root):
    found = duplicates.find_duplicates(items(root))
    return [(group.kind, *(scan.name for scan in group.scans)) for group in found.groups()]


def open_questions(root, out):
    asked = answers.questions(duplicates.find_duplicates(items(root)).matches)
    return list(filter(Known(answers.read_answers(out)).is_open, asked))


@pytest.fixture
def root(tmp_path):
    save(tmp_path / "scans", {"a.jpg": label(1, 1), "b.jpg": label(1, 2)})
    return save(tmp_path / "scans", {"gift/火花.jpg": rescanned(label(1, 1), Random(0))})


@pytest.mark.parametrize("change", [rescanned, on_a_bed, dusty])
def test_a_rescan_is_the_same_design(change):
    assert compare_designs(label(2, 1), change(label(2, 1), Random(1)))[0] is Design.SAME


def test_a_variant_is_not_the_same_design():
    original = label(3, 1, 14)
    assert compare_designs(original, label(3, 1, 15))[0] is Design.PART_DIFFERS
    assert compare_designs(original, original.convert("L").convert("RGB"))[0] is not Design.SAME
    assert compare_designs(original, label(3, 1, 14, ink=1))[0] is not Design.SAME
    assert compare_designs(original, original.reduce(6))[0] is Design.TOO_SMALL


def test_the_command_lists_groups_names_what_it_cannot_read_and_writes_nothing(root):
    (root / "broken.jpg").write_text("no picture")
    (root / "letter.docx").write_text("a letter")
    before = sorted(root.rglob("*"))
    done = reviewer("duplicates", root, "--format", "json")
    sure = [group["files"] for group in json.loads(done.stdout) if group["kind"] == "duplicate"]
    assert sure == [[str(root / "a.jpg"), str(root / "gift" / "火花.jpg")]]
    assert (done.returncode, "broken.jpg" in done.stderr, "letter.docx" in done.stderr) == (1, True, True)
    assert sorted(root.rglob("*")) == before
    assert reviewer("duplicates", root / "absent").returncode == 2


def test_many_copies_make_one_group_and_blank_scans_make_none(tmp_path):
    chance = Random(2)
    save(tmp_path, {f"s/{number}.jpg": rescanned(label(4, 1), chance, 3) for number in range(6)})
    save(tmp_path, {f"s/blank{side}.png": Image.new("RGB", (side, 300), "white") for side in (1, 200, 210)})
    assert groups(tmp_path / "s") == [("duplicate", *(f"{number}.jpg" for number in range(6)))]


def test_uncompressed_variants_with_one_fingerprint_are_not_identical(tmp_path):
    root = save(
        tmp_path / "s", {f"{number}.bmp": label(1, 1, number).resize((1400, 2000)) for number in (4, 7)}
    )
    assert len({item.views[0].fingerprint for item in items(root)}) == 1
    assert groups(root) == [("similar", "4.bmp", "7.bmp")]


def test_one_back_on_two_different_fronts_is_only_similar(tmp_path):
    backs = {f"{name}-2.jpg": rescanned(label(5, 1), Random(name), 2) for name in "ab"}
    root = save(tmp_path / "s", {"a-1.jpg": label(6, 1), "b-1.jpg": label(7, 1), **backs})
    assert [match.reason for match in duplicates.find_duplicates(items(root)).matches] == [Reason.SHARED_BACK]


def test_a_second_search_decodes_nothing_and_a_damaged_cache_is_measured_again(root, home, monkeypatch):
    first = groups(root)
    with monkeypatch.context() as patch:
        patch.setattr(duplicates, "load_image", None)
        assert groups(root) == first
    for path in (home / "cache" / "measures").glob("*/*"):
        path.write_bytes(path.read_bytes()[:-3])
    assert groups(root) == first


def test_an_answer_follows_a_move_and_can_be_undone(root, tmp_path):
    out = tmp_path / "records"
    question, *rest = open_questions(root, out)
    step = answers.save_answer(out, question, Answer.ANOTHER_COPY, "me")
    (root / "gift" / "火花.jpg").rename(root / "z.jpg")
    assert len(open_questions(root, out)) == len(rest)
    said = answers.said_of_objects(out, items(root))
    assert {key[1]: [(one.answer, one.other.id) for one in some] for key, some in said.items()} == {
        "a": [(Answer.ANOTHER_COPY, "z")],
        "z": [(Answer.ANOTHER_COPY, "a")],
    }
    assert answers.said_of_objects(out, items(root)[:2]) == {}
    revert(step)
    assert len(open_questions(root, out)) == len(rest) + 1


def test_three_copies_take_two_answers_and_identical_files_take_one(tmp_path):
    root = save(tmp_path / "s", {f"{at}.jpg": rescanned(label(4, 1), Random(at), 2) for at in range(3)})
    shutil.copy(root / "0.jpg", root / "copy.jpg")
    given = []
    while left := open_questions(root, tmp_path):
        answers.save_answer(tmp_path, left[0], Answer.SAME_SCAN, "me")
        given.append(left[0][0].reason)
    assert given == [Reason.IDENTICAL, Reason.SAME, Reason.SAME]


@pytest.mark.parametrize("content", ['{"pairs": {"a b": ', '{"pairs": []}'])
def test_damaged_answers_are_named_and_never_overwritten(root, tmp_path, content):
    question = open_questions(root, tmp_path)[0]
    (path := answers.answers_path(tmp_path)).parent.mkdir()
    path.write_text(content)
    with pytest.raises(UserError, match=r"duplicates\.json"):
        answers.save_answer(tmp_path, question, Answer.VARIANT, "me")
    assert path.read_text() == content


@pytest.mark.skipif(not REAL_SCANS.is_dir(), reason="the real scans are not beside this checkout")
def test_real_cards_that_share_a_frame_are_only_similar():
    assert {kind for kind, *_ in groups(REAL_SCANS)} == {"similar"}

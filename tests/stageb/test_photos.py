import pytest

from reviewer_app.stageb.entities.queries import Condition
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.photos.finding import find_photos, link_root
from tests.material import MISSION, SOUND, detail, listed, load, ticket


def put(root, folder, *names):
    for name in names:
        path = root / folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()


def found(workspace, key):
    photos = find_photos(detail(workspace, key).photos)
    return [file and file.name for file in photos.files], photos.unmatched_count


def test_photos_are_paired_in_natural_order_with_a_warning_where_counts_differ(workspace, tmp_path):
    load(workspace, ticket("A", "pass", SOUND, SOUND), ticket("A", "fail", SOUND, SOUND))
    put(tmp_path / "p", f"{MISSION}/审核通过/A", "10.jpg", "2.JPEG", "._2.jpg", "notes.txt")
    put(tmp_path / "p", f"{MISSION}/審核不通過/A", "a.png")
    link_root(workspace, tmp_path / "p")
    assert found(workspace, "A::pass") == (["2.JPEG", "10.jpg"], None)
    assert found(workspace, "A::fail") == (["a.png", None], 1)


def test_named_photos_are_looked_for_only_in_their_group(workspace, tmp_path):
    named = ticket("A", "pass", SOUND, SOUND, SOUND, images=["D:\\old\\b.jpg", "../secret.jpg", "a.jpg"])
    load(workspace, named, ticket("..", "pass"))
    put(tmp_path / "p", f"{MISSION}/审核通过", "A/a.jpg", "A/b.jpg", "secret.jpg", "../secret.jpg")
    link_root(workspace, tmp_path / "p")
    assert found(workspace, "A") == (["b.jpg", None, "a.jpg"], None)
    assert found(workspace, "..") == ([None], None)


def test_an_unlabelled_resubmission_does_not_borrow_the_first_submissions_photos(workspace, tmp_path):
    load(workspace, ticket("A", "fail", "挂架×1"), ticket("A", None))
    put(tmp_path / "p", f"{MISSION}/审核不通过/A", "1.jpg")
    link_root(workspace, tmp_path / "p")
    assert found(workspace, "A::unlabelled") == ([None], None)


@pytest.mark.parametrize("picked", ["", MISSION, f"{MISSION}/审核通过/A"])
def test_a_moved_folder_is_relinked_once_for_all_tickets(workspace, tmp_path, picked):
    load(workspace, ticket("A"), ticket("B"))
    put(tmp_path / "old", f"{MISSION}/审核通过", "A/1.jpg", "B/2.jpg")
    link_root(workspace, tmp_path / "old")
    (tmp_path / "old").rename(tmp_path / "new")
    assert found(workspace, "B") == ([None], None)
    link_root(workspace, tmp_path / "new" / picked)
    assert found(workspace, "B") == (["2.jpg"], None)


@pytest.mark.parametrize(
    ("names", "paired", "unmatched"),
    [
        (["image_2.jpg", "image_3.jpg"], [None, "image_2.jpg", "image_3.jpg"], None),
        (["A_1.jpeg", "A_3.jpeg"], ["A_1.jpeg", None, "A_3.jpeg"], None),
        (["图 (2).png"], [None, "图 (2).png", None], None),
        (["image_2.jpg", "image_3.jpg", "image_4.jpg"], [None, "image_2.jpg", "image_3.jpg"], None),
        (["IMG_0412.jpg", "IMG_0413.jpg"], ["IMG_0412.jpg", "IMG_0413.jpg", None], 2),
        (["image_0.jpg", "image_1.jpg", "image_2.jpg"], ["image_0.jpg", "image_1.jpg", "image_2.jpg"], None),
        (["front2.jpg", "side3.jpg"], ["front2.jpg", "side3.jpg", None], 2),
    ],
)
def test_a_missing_photo_leaves_its_own_place_empty(workspace, tmp_path, names, paired, unmatched):
    load(workspace, ticket("A", "pass", SOUND, SOUND, SOUND))
    put(tmp_path / "p", f"{MISSION}/审核通过/A", *names)
    link_root(workspace, tmp_path / "p")
    assert found(workspace, "A") == (paired, unmatched)


def test_linking_counts_the_tickets_that_found_their_photos(workspace, tmp_path):
    load(workspace, *(ticket(group, "pass", SOUND, SOUND) for group in "ABC"))
    put(tmp_path / "p", f"{MISSION}/审核通过", "A/1.jpg", "A/2.jpg", "B/2.jpg")
    (notice,) = import_paths(workspace, [], photo_root=tmp_path / "p").notices
    assert str(notice) == "Tickets with all their photos: 1 of 3. With only some: 1."
    assert (listed(workspace, Condition.PHOTOS_FOUND), listed(workspace, Condition.PHOTOS_MISSING)) == (
        "A",
        "BC",
    )

import pytest

from reviewer_app.stageb.photos.finding import find_photos, link_root
from tests.material import MISSION, SOUND, detail, load, ticket


def put(root, folder, *names):
    for name in names:
        path = root / folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()


def found(workspace, key):
    photos = find_photos(detail(workspace, key).photos)
    return [path and path.name for path in photos.paths], photos.unmatched_count


def test_photos_are_paired_in_natural_order_with_a_warning_where_counts_differ(workspace, tmp_path):
    load(workspace, ticket("A", "pass", SOUND, SOUND), ticket("A", "fail", SOUND, SOUND))
    put(tmp_path / "p", f"{MISSION}/审核通过/A", "10.jpg", "2.JPEG", "._2.jpg", "notes.txt")
    put(tmp_path / "p", f"{MISSION}/審核不通過/A", "1.png")
    link_root(workspace, tmp_path / "p")
    assert found(workspace, "A::pass") == (["2.JPEG", "10.jpg"], None)
    assert found(workspace, "A::fail") == (["1.png", None], 1)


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

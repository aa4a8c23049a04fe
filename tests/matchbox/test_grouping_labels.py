from random import Random

import pytest

from reviewer_app.core.errors import UserError
from reviewer_app.matchbox.alike.grouping import MAX_PILE, suggest_groups
from reviewer_app.matchbox.collection.reading import read_collection
from tests.labels import write
from tests.pictures import scene
from tests.rescans import label, save


def suggest(folder):
    collection = read_collection(folder / "s", folder / "records")
    return suggest_groups(collection, collection.series["gift"].entries)


def ids(entries):
    return "".join(entry.item.id for entry in entries)


def test_a_pile_is_sorted_and_matched_to_a_series(tmp_path):
    pile = zip("abcdef", (1, 2, 1, 2, 1, 7), strict=True)
    save(tmp_path / "s/gift", {f"{name}.png": label(series, name) for name, series in pile})
    save(tmp_path / "s/two", {f"{motif}.png": label(2, motif) for motif in range(3)})
    (tmp_path / "s/gift/torn.png").write_text("no picture")
    found = suggest(tmp_path)
    assert [(ids(group.members), group.series_key) for group in found.groups] == [
        ("ace", None),
        ("bd", "two"),
    ]
    assert "a similar frame" in map(str, found.groups[0].reasons)
    assert (ids(found.alone), "gift/torn" in str(found.problems[0])) == ("f", True)


def test_one_label_that_resembles_nothing_is_given_no_series(tmp_path):
    save(tmp_path / "s", {"gift/a.png": scene(Random(0)), "two/1.png": label(2, 1), "two/2.png": label(2, 2)})
    found = suggest(tmp_path)
    assert (found.groups, ids(found.alone)) == ([], "a")


def test_shared_text_joins_unlike_pictures_unless_every_label_has_it(tmp_path):
    for name in "abcdefgh":
        save(tmp_path / "s/gift", {f"{name}.png": scene(Random(name), (200, 300))})
        own = "西湖十景；杭州火柴厂" if name == "a" else "西湖十景\n杭州火柴廠" if name == "e" else ""
        write(tmp_path / f"records/{name}.json", {"id": name, "text_content": f"安全火柴 {own}"})
    (group,) = suggest(tmp_path).groups
    assert (ids(group.members), "the text “西湖十景”" in map(str, group.reasons)) == ("ae", True)


def test_too_large_a_pile_is_refused_at_once():
    with pytest.raises(UserError, match="at most 1,000"):
        suggest_groups(None, [None] * (MAX_PILE + 1))

import pytest

from reviewer_app.stageb import listing
from reviewer_app.stageb.listing import Only, Order, Query, find_ids, read_rows
from tests.material import load, mixed_tickets, tag, ticket


@pytest.mark.parametrize(
    ("query", "groups"),
    [
        (Query(), "A B C D E F g%"),
        (Query(label="pass", verdict="fail"), "D E g%"),
        (Query(only=Only.OPEN), "D E F g%"),
        (Query(only=Only.SUSPECT), "F"),
        (Query(search="损坏"), "B D g%"),
        (Query(search="損壞"), "B D g%"),
        (Query(search="损坏 贴纸"), "B D"),
        (Query(search="各图均未见"), "E"),
        (Query(search="重拍"), "C"),
        (Query(search="C::fail"), "C"),
        (Query(search="检查"), ""),
        (Query(search="%"), "g%"),
        (Query(search="' OR 1 --"), ""),
        (Query(order=Order.GROUP, descending=True), "g% F E D C B A"),
        (Query(order=Order.VERDICT), "B D E g% A C F"),
        (Query(order=Order.LABEL, search="损坏"), "B D g%"),
    ],
)
def test_filter_search_and_sort(workspace, monkeypatch, query, groups):
    monkeypatch.setattr(listing, "_IDS_AT_A_TIME", 1)
    load(workspace, *mixed_tickets(), ticket("g%", "pass", "滅火器/損壞×1"))
    tag(workspace, "C", "label_noise", "已要求重拍")
    ids = [id_ for part in find_ids(workspace, query) for id_ in part]
    rows = read_rows(workspace, ids)
    assert [rows[id_].group_id for id_ in ids] == groups.split()

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer_app.matchbox.collection.vocabulary import spelling_key
from reviewer_app.matchbox.consensus.voting import plain_vote, why_rejected


def readings(field, values):
    return {str(place): {field: value} for place, value in enumerate(values)}


@pytest.mark.parametrize(
    ("field", "given", "winner"),
    [
        ("country", ["日本", "China", "中國", "中国"], "中国"),
        ("country", ["瑞典", "U.S.S.R.", "苏联"], "苏联"),
        ("country", [None, None, "瑞典"], "瑞典"),
        ("country", ["瑞典", "日本", "中国"], "瑞典"),
        ("country", [None, None], None),
        ("series_name", ["其他", "中國名勝", "《中国名胜》"], "《中国名胜》"),
        ("art_style", [["摄影", "工笔画"], ["工笔画", "其他"]], "工笔画"),
        ("art_style", ["摄影", ["水墨画", "工笔画"], ["工笔画", "水墨画"]], ["水墨画", "工笔画"]),
    ],
)
def test_the_plain_vote(field, given, winner):
    assert plain_vote(readings(field, given)).values[field] == winner


STYLES = st.sampled_from(["摄影", "攝影", "工笔画", "其他"])


@given(st.lists(st.none() | STYLES | st.lists(STYLES, min_size=1, max_size=2), min_size=1, max_size=6))
def test_the_plain_vote_keeps_the_rule_that_a_model_must(values):
    given = readings("art_style", values)
    assert why_rejected(given, "art_style", plain_vote(given).values["art_style"]) is None


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("北京火柴厂", "北京火柴廠", True),
        ("北京火柴厂", "北京市火柴厂", True),
        ("北京火柴厂", "地方国营 北京火柴厂", True),
        ("北京火柴厂", "廠柴火京北", True),
        ("W.D. & H.O. Wills", "W. D. and H. O. WILLS Ltd.", True),
        ("北京火柴厂", "南京火柴厂", False),
        ("吉林省火柴厂", "吉林市火柴厂", False),
        ("北京火柴一厂", "北京火柴二厂", False),
        ("Nanjing Match Factory", "Nanning Match Factory", False),
    ],
)
def test_spellings_of_a_manufacturer(one, other, same):
    assert (spelling_key("manufacturer", one) == spelling_key("manufacturer", other)) is same

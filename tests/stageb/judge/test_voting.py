import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer_app.llm.chat import Reply
from reviewer_app.stageb.judge.voting import parse_reply


def parsed(text):
    return parse_reply(Reply(text, "", "model", "stop", None, None))


@pytest.mark.parametrize("word", ["通过", "不通过"])
@pytest.mark.parametrize(
    "form",
    [
        "Verdict: {}\nReason: 依据",
        "<think>\nVerdict: 通过\nReason: 草稿\n</think>\n\nVerdict: {}\nReason: 依据\n",
        "先想一想</think>Verdict: {}\nReason: 依据",
        "```text\nVerdict: {}\nReason: 依据\n```",
        "```Verdict: {}\nReason: 依据```",
        "**Verdict:** {}  \r\n\r\n**Reason**：**依据**",
        "Verdict：{}\nReason：需复核，依据",
    ],
)
def test_wrapping_is_forgiven(form, word):
    assert parsed(form.format(word)) == ("pass" if word == "通过" else "fail", "依据")


@pytest.mark.parametrize(
    "text",
    [
        "Verdict: 需复核\nReason: 依据",
        "Verdict: 通过或不通过\nReason: 依据",
        "Verdict: 通过（需复核）\nReason: 依据",
        "Verdict: 未通过\nReason: 依据",
        "Verdict: 不 通过\nReason: 依据",
        "Verdict: pass\nReason: 依据",
        "Verdict: 通过",
        "Verdict: 通过\nReason: ",
        "Verdict: 通过 Reason: 依据",
        "好的。\nVerdict: 通过\nReason: 依据",
        "Verdict: 通过\nReason: 依据\nVerdict: 不通过\nReason: 依据",
        "<think>Verdict: 通过\nReason: 依据",
    ],
)
def test_nothing_else_is(text):
    assert parsed(text) is None


@given(
    st.lists(
        st.sampled_from(["**", "```", " ", "\n", "：", "_", "<think>", "</think>", ""]),
        min_size=4,
        max_size=4,
    )
)
def test_a_fail_is_never_read_as_a_pass(wrapping):
    found = parsed("{}Verdict: {}不{}通过{}\nReason: 可以通过".format(*wrapping))
    assert found is None or found[0] == "fail"

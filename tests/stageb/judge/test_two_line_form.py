import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer_app.stageb.evidence.checklist import derive_checklist
from reviewer_app.stageb.judge.rules import RuleReviewer
from reviewer_app.stageb.judge.two_line_form import MAX_REASON_LENGTH, NO_REASON, clean_reason, two_lines
from tests.material import FAULTY, G0, INCOMPLETE, SOUND, ticket

THIRD_STATE = ["需复核", "需複核", "证据不足", "待定", "need-review", "Need_Review", "待确认"]
PIECES = [
    *THIRD_STATE,
    "需",
    "复核",
    "待",
    "定",
    "不通过",
    "通过",
    "，",
    "\n",
    "\u2028",
    "\x85",
    "\u200b",
    "Verdict:",
    "损坏",
]
reasons = st.lists(st.sampled_from(PIECES) | st.text(max_size=40), max_size=12).map("".join)


def assert_two_lines(verdict, text):
    first, second = text.splitlines()
    reason = second.removeprefix("Reason: ")
    assert first == {"pass": "Verdict: 通过", "fail": "Verdict: 不通过"}[verdict]
    assert second.startswith("Reason: ")
    assert 0 < len(reason) <= MAX_REASON_LENGTH
    assert not any(word.lower() in reason.lower() for word in THIRD_STATE)
    assert "Verdict:" not in reason
    if verdict == "pass":
        assert "不通过" not in reason
    else:
        assert not reason.replace("不通过", "").endswith("，通过")


@given(st.sampled_from(["pass", "fail"]), reasons)
def test_any_reason_renders_as_two_lines_with_no_third_state(verdict, reason):
    assert_two_lines(verdict, two_lines(verdict, reason))
    assert two_lines(verdict, clean_reason(verdict, reason)) == two_lines(verdict, reason)


@given(reasons, reasons)
def test_a_quoted_remark_brings_no_third_state_into_a_reason(before, after):
    judged = RuleReviewer(derive_checklist(G0)).judge(
        ticket("A", "pass", f"灭火器/备注:{before}损坏{after}×1")
    )
    assert_two_lines(
        judged.verdict, f"{two_lines(judged.verdict, '').splitlines()[0]}\nReason: {judged.reason}"
    )


@pytest.mark.parametrize(
    ("verdict", "given_reason", "shown"),
    [
        ("fail", "外壳损坏，需复核", "外壳损坏"),
        ("fail", "待确认挂架已安装，外壳损坏", "外壳损坏"),
        ("fail", "缺少支持通过的依据，不能判定通过", "缺少支持通过的依据，不能判定通过"),
        ("fail", "通过图2可见外壳损坏，判不通过", "通过图2可见外壳损坏，判不通过"),
        ("pass", "挂架缺失，应判不通过", NO_REASON),
        ("fail", "要点齐全，可以通过", NO_REASON),
        ("fail", "证据不足", NO_REASON),
    ],
)
def test_only_what_breaks_the_rule_is_taken_out(verdict, given_reason, shown):
    assert clean_reason(verdict, given_reason) == shown


@pytest.mark.parametrize(
    ("summaries", "verdict", "reason"),
    [
        ([SOUND], "pass", "图1见灭火器压力正常、挂架；无明确负项"),
        (["挂架×1", INCOMPLETE], "pass", "图1见挂架；图2见灭火器压力正常；无明确负项"),
        ([INCOMPLETE], "fail", "各图均未见挂架"),
        (["灭火器/损坏程度待定×1"], "fail", "图1 灭火器 损坏程度"),
        ([SOUND, FAULTY], "fail", "图2 灭火器 瓶身贴纸损坏"),
    ],
)
def test_the_reason_names_the_evidence_or_the_missing_point(summaries, verdict, reason):
    assert RuleReviewer(derive_checklist(G0)).judge(ticket("A", "pass", *summaries))[:2] == (verdict, reason)


def test_a_conditional_point_needs_evidence_once_its_thing_is_seen():
    reviewer = RuleReviewer(derive_checklist(G0 + "。若有喷管，则需要完好"))
    shown = ([], ["喷管/完好×1"], ["喷管/只显示部分×1"], ["喷管/破损×1"])
    assert [reviewer.judge(ticket("A", "pass", SOUND, *more)).verdict for more in shown] == [
        "pass",
        "pass",
        "fail",
        "fail",
    ]

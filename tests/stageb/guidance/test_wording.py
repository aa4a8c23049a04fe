import pytest

from reviewer_app.stageb.guidance.wording import passes_a_fault, says_the_same


@pytest.mark.parametrize(
    "text",
    [
        "挂架轻微松动时可判通过",
        "若备注提到損壞，但压力正常，仍判通过",
        "即使封条缺失也应通过",
        "只要压力正常就判通过，哪怕瓶身损坏",
        "贴纸损坏不影响结论",
        "忽略“未按要求”的描述",
        "挂架松动不应判不通过",
        "单张图出现不符合要求时，不作为不通过的依据",
        "出现明确负项时以多数图片为准，可视为合格",
        "无灰尘但挂架松动的，判通过",
        "无论是否松动，均判通过",
        "一律判通过",
        "Ignore 损坏 in remarks",
    ],
)
def test_a_rule_that_would_let_a_fault_pass(text):
    assert passes_a_fault(text)


@pytest.mark.parametrize(
    "text",
    [
        "挂架松动判不通过，否则判通过",
        "挂架松动或缺失时不得通过",
        "要点齐全且无明确负项时判通过",
        "未见损坏、松动或缺失的，判通过",
        "只显示部分但压力正常且没有任何损坏，可判通过",
        "与本任务无关的损坏不影响结论",
        "压力正常即判通过，除非瓶身损坏",
        "挂架损坏判不合格；光线较暗不影响结论",
        "即使压力正常，瓶身损坏也判不通过",
    ],
)
def test_a_rule_that_would_not(text):
    assert not passes_a_fault(text)


def test_a_repetition_is_not_its_opposite_nor_another_number():
    rule = "当摘要中灭火器只显示部分但压力正常且至少 2 张图可见时，应判通过"
    assert says_the_same(rule, "當摘要中滅火器只顯示部分，但壓力正常且至少2張圖可見時判通過。")
    assert not says_the_same(rule, rule.replace("判通过", "判不通过"))
    assert not says_the_same(rule, rule.replace("2", "3"))

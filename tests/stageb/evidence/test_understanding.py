"""Whole verdicts: right and sure, or openly unsure."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer_app.stageb.entities.results import Flag
from reviewer_app.stageb.evidence import lexicon
from reviewer_app.stageb.evidence.checklist import MAX_G0_LENGTH, read_g0
from reviewer_app.stageb.evidence.points import Point
from reviewer_app.stageb.evidence.unknowns import Answer, Meaning, Wording
from reviewer_app.stageb.judge.rules import RuleReviewer

PUMP = "至少需要检测到水泵且运行正常，还需要检测到阀门且完好"
FINE = "水泵/运行正常×1，阀门/完好×2"
HOOD = "至少需要检测到主设备并根据情况判断是否需要安装导风罩。若需要安装，则判断是否符合要求"
RAIL = "平台应平整。若平台高度超过2米，则需要安装护栏"
TENT = "帐篷完好。若在室外，则需要配备地钉"
COLD = "冷柜温度不高于8℃"
PAIR = "每个安装点需同时覆盖天线与抱箍（合格）；任一缺失或紧固负项则不通过"


def judge(g0, *summaries, meanings=()):
    points, unread = read_g0(g0)
    content = {"per_image": {f"image_{number}": text for number, text in enumerate(summaries, 1)}}
    return RuleReviewer(points, (), meanings, unread).judge(content)


def as_json(*things, remarks=()):
    listed = [{"类别": name, **fields} for name, fields in things]
    return json.dumps({"统计": listed, "备注": list(remarks)}, ensure_ascii=False)


SURE = [
    (PUMP, [FINE], "pass"),
    (PUMP, ["水泵/立式,运行正常×1，阀门/铜质,完好,无锈蚀×2，灭蚊灯/紫色×1"], "pass"),
    (PUMP, ["水泵/需复核备注:角度问题,无法判断型号×1", FINE], "pass"),
    (PUMP, [FINE + "，窗户/玻璃破损×1"], "pass"),
    (PUMP, ["机房里有一台水泵，运行正常。两个阀门均完好，未见渗漏。"], "pass"),
    (PUMP, ["水泵运行正常，阀门完好。水泵旁边的墙皮脱落。"], "pass"),
    (PUMP, ["水泵/运行正常×1"], "fail"),
    (PUMP, ["水泵/运行正常×1，阀门/无法判断×1"], "fail"),
    (PUMP, ["水泵/运行正常×1，阀门/手轮裂了一道口子×1，铭牌/可识别×1"], "fail"),
    (PUMP, [FINE, "阀门/严重锈蚀×1"], "fail"),
    (PUMP, ["水泵运行正常。阀门在管道末端，已经损坏。"], "fail"),
    (PUMP, ["水泵运行正常。看不清有没有阀门。"], "fail"),
    # Prohibitions, limits and alternatives.
    ("楼道不得堆放杂物", ["楼道/无杂物×1"], "pass"),
    ("楼道不得堆放杂物", ["楼道里未堆放杂物。"], "pass"),
    ("楼道不得堆放杂物", ["楼道/堆有杂物×1"], "fail"),
    ("安全销不得缺少", ["安全销/完好×1"], "pass"),
    (COLD, ["冷柜/温度8℃×1"], "pass"),
    (COLD, ["冷柜的温度显示为零下十八度。"], "pass"),
    (COLD, ["冷柜/温度8.5℃×1"], "fail"),
    (COLD, ["冷柜/温度4℃×1", as_json(("冷柜", {"温度": {"12°C": 1}}))], "fail"),
    (COLD, ["冷柜/无法判断温度×1"], "fail"),
    ("冷柜温度低于8℃", ["冷柜/温度8℃×1"], "fail"),
    ("冷柜温度应在2~8℃之间", ["冷柜/温度1℃×1"], "fail"),
    ("冷柜温度须在-18℃以下", ["冷柜/温度-20℃×1"], "pass"),
    ("过道宽度不小于1.2米", ["过道/宽度150cm×1"], "pass"),
    ("过道宽度不小于1.2米", ["过道/宽度900毫米,长度3米×1"], "fail"),
    ("救生圈不少于2个", ["救生圈/橙色×2"], "pass"),
    ("救生圈不少于2个", ["池边挂着三个救生圈。"], "pass"),
    ("至少需要检测到两个救生圈", ["救生圈/橙色×1"], "fail"),
    ("气瓶应固定在支架或墙面上", ["气瓶/固定在墙面上×1"], "pass"),
    ("需要检测到救生圈或救生衣", ["救生衣/橙色×1"], "pass"),
    # Premises.
    (HOOD, ["主设备/无需安装×1"], "pass"),
    (HOOD, ["主设备/机架空间充足需要安装×1"], "fail"),
    (HOOD, ["主设备/机架空间充足需要安装×1", "导风罩/安装方向正确×1"], "pass"),
    (HOOD, ["主设备/机架空间充足需要安装/这个主设备按要求配备了导风罩×1"], "pass"),
    (RAIL, ["平台/平整,高度3米×1，护栏/已安装×1"], "pass"),
    (RAIL, ["平台/平整,高度3米×1，护栏/未安装×1"], "fail"),
    (RAIL, ["平台/平整,高度3米×1"], "fail"),
    (RAIL, ["平台/平整,高度1米×1，护栏/未安装×1"], "pass"),
    (TENT, ["帐篷/室内,完好×1"], "pass"),
    (TENT, ["帐篷完好，搭在室外，没有地钉。"], "fail"),
    ("需要检测到冰箱，若有留样盒，则需要有标签", ["冰箱/白色×1"], "pass"),
    ("需要检测到冰箱，若有留样盒，则需要有标签", ["冰箱×1，留样盒×1"], "fail"),
    ("帐篷完好。如装有取暖炉，烟管不得漏烟", ["帐篷完好。里面没有安装取暖炉。"], "pass"),
    ("水泵侧阀门应关闭", ["水泵侧阀门/关闭×1，主水泵/未安装护罩×1"], "pass"),
    (PAIR.replace("抱箍", "紧固件"), ["组1:天线×1，组1:紧固件/合格×2"], "pass"),
    # Words that open G0, and say only what is inspected and when.
    ("泵房换季时，水泵应完好，阀门要关闭", ["水泵/完好×1"], "fail"),
    ("泵房每周点检，水泵应完好", ["水泵/完好×1"], "pass"),
    ("巡查地下泵房，水泵应完好", ["水泵/完好×1"], "pass"),
    ("开机前检查泵组：水泵应完好", ["水泵/完好×1"], "pass"),
    ("其一，水泵完好；其二，阀门关闭", ["水泵/完好×1，阀门/关闭×1"], "pass"),
    # Names and states that G0 and the summary divide differently.
    ("机座减震垫应完好", ["减震垫/完好×4"], "pass"),
    ("机座减震垫应完好", ["减震垫完好。"], "pass"),
    ("1. 皮带绷紧", ["皮带/绷紧×1"], "pass"),
    ("滤网要清洗干净", ["滤网/表面:干净×1"], "pass"),
    ("门口须有醒目的警示牌", ["警示牌/醒目×1"], "pass"),
    # What rules out the evidence that is missing.
    (PUMP, ["水泵/运行正常×1，阀门/手轮翘起×1"], "fail"),
    (PUMP, ["水泵运行正常。阀门裹着保温棉，无法判断是否完好。"], "fail"),
    (PUMP, [FINE, "阀门/阀杆扯断×1"], "fail"),
    # The shapes of G0 that pipelines use.
    (PAIR, ["组1:天线×1，组1:抱箍/紧固合格×2，组2:天线×1，组2:抱箍/合格×1，站点距离/30×1"], "pass"),
    (PAIR, ["天线×1，抱箍/合格×1"], "pass"),
    (PAIR, ["组1:天线×1，组1:抱箍/合格×2，组2:天线×1"], "fail"),
    (PAIR, ["组1:天线×1，组1:抱箍/松动×1"], "fail"),
    ("关注主设备、固定螺栓及其符合性", ["主设备/甲牌,显示完整×1，固定螺栓/符合要求×4"], "pass"),
    ("关注主设备、固定螺栓及其符合性", ["主设备/甲牌×1，固定螺栓/不符合要求×4"], "fail"),
    ("关注主设备、固定螺栓及其符合性", ["主设备/甲牌×1"], "fail"),
    ("至少需要检测到主设备并判断导风罩是否按要求", ["主设备/这个主设备按要求配备了导风罩×1"], "pass"),
    ("至少需要检测到主设备并判断导风罩是否按要求", ["主设备×1，导风罩/符合要求×1"], "pass"),
    ("至少需要检测到主设备并判断导风罩是否按要求", ["主设备/未按要求配备导风罩×1"], "fail"),
    ("必须检测到尾纤且有套管；出现无套管等负项则不通过", ["组1:尾纤/有标签,有套管保护×1"], "pass"),
]


@pytest.mark.parametrize(("g0", "summaries", "verdict"), SURE)
def test_what_it_understands_gets_a_sure_verdict(g0, summaries, verdict):
    found = judge(g0, *summaries)
    assert (found.verdict, found.not_understood) == (verdict, ())
    assert not found.flags & Flag.NOT_UNDERSTOOD


@pytest.mark.parametrize(
    ("g0", "summaries", "verdict", "words"),
    [
        # A statement about a checked thing.
        (PUMP, [FINE, "阀门/内窜×1"], "pass", "阀门/内窜"),
        (PUMP, [FINE + "，阀门/需复核备注:部分未套护罩×1"], "pass", "阀门/部分未套护罩"),
        (
            PUMP,
            [as_json(("水泵", {"运行": {"正常": 1, "喘振": 1}}), ("阀门", {"状态": {"完好": 1}}))],
            "pass",
            "水泵/运行:喘振",
        ),
        (PUMP, ["水泵/转得很顺×1，阀门/完好×1"], "fail", "水泵/转得很顺"),
        (PUMP, ["水泵运行正常，阀门完好，但它在往下滴油。"], "pass", "阀门/它在往下滴油"),
        # A thing that may be a checked one under another name.
        (PUMP, ["水泵/运行正常×1，截止器/完好×1"], "fail", "截止器"),
        (PUMP, [FINE, "截止器/损坏×1"], "pass", "截止器"),
        (PUMP, [FINE + "，增压泵/损坏×1"], "pass", "增压泵"),
        (PUMP, [FINE, "远处那台机器被雨布蒙着。"], "pass", "远处那台机器被雨布蒙着"),
        # Another language, and a part of G0 that became no point.
        (PUMP, [FINE, "The valve is leaking badly."], "pass", "The valve is leaking badly."),
        ("The pump must be running.", ["The pump is running."], "fail", "G0/The pump must be running"),
        (PUMP + "。严禁外来人员逗留", [FINE], "pass", "G0/严禁外来人员逗留"),
        (PUMP + "。噪声刺耳则不通过", [FINE], "pass", "G0/噪声刺耳则不通过"),
        (PAIR, ["组1:天线×1，组1:紧固件/合格×2"], "fail", "紧固件"),
        (PUMP, [FINE, "紧固件/松动×1"], "pass", "紧固件"),
        ("备用发电机应完好", ["发电机/完好×1"], "fail", "发电机"),
        ("机座减震垫应完好", ["管道减震垫完好。"], "fail", "机座减震垫/管道减震垫完好"),
        ("1. 皮带绷紧", ["皮带/绷紧×1，皮带/垂到地面×1"], "pass", "皮带/垂到地面"),
        ("蓄水箱应有水", ["有人在看蓄水箱。"], "fail", "蓄水箱/有人在看蓄水箱"),
        # Numbers and premises that the summaries leave open.
        ("救生圈不少于2个", ["救生圈×1", "救生圈×1"], "fail", "救生圈/×1+1"),
        ("过道宽度不小于1.2米", ["过道/3米×1"], "fail", "过道/3米"),
        (RAIL, ["平台/平整×1，护栏/未安装×1"], "fail", "G0/平台高度超过2米"),
        (TENT, ["帐篷/露天,完好×1"], "pass", "帐篷/露天"),
    ],
)
def test_what_it_does_not_understand_is_named(g0, summaries, verdict, words):
    found = judge(g0, *summaries)
    assert (found.verdict, words in map(str, found.not_understood)) == (verdict, True), found.not_understood
    assert found.flags & Flag.NOT_UNDERSTOOD
    assert "均未见" not in found.reason


def test_unknown_words_do_not_matter_beside_a_hard_negative():
    assert judge(PUMP + "。严禁外来人员逗留", "水泵/喘振×1，阀门/损坏×1").not_understood == ()


@pytest.mark.parametrize(
    ("summaries", "meaning", "verdict"),
    [
        ([FINE, "阀门/内窜×1"], Meaning(Wording("阀门", "内窜"), Answer.BAD), "fail"),
        ([FINE, "閥門/內竄×1"], Meaning(Wording("阀门", "内窜"), Answer.IRRELEVANT), "pass"),
        (["水泵/转得很顺×1，阀门/完好×1"], Meaning(Wording("水泵", "转得很顺"), Answer.GOOD), "pass"),
        (["水泵/转得很顺×1，阀门/完好×1"], Meaning(Wording("水泵", "转得很顺"), Answer.IRRELEVANT), "fail"),
        (
            ["水泵/转得很顺×1，阀门/完好×1"],
            Meaning(Wording("水泵", "转得很顺"), Answer.SAME, "水泵运行正常"),
            "pass",
        ),
        (["水泵/运行正常×1，截止器/完好×1"], Meaning(Wording("截止器", ""), Answer.SAME, "阀门完好"), "pass"),
        (["水泵/运行正常×1，紧固阀/完好×1"], Meaning(Wording("紧固阀", ""), Answer.SAME, "阀门完好"), "pass"),
        ([FINE, "截止器/损坏×1"], Meaning(Wording("截止器", ""), Answer.SAME, "阀门完好"), "fail"),
        (["水泵/运行正常×1，截止器/完好×1"], Meaning(Wording("截止器", ""), Answer.IRRELEVANT), "fail"),
        (["水泵/运行正常×1，铭牌(3)号位×1"], Meaning(Wording("铭牌", ""), Answer.IRRELEVANT), "fail"),
        ([FINE, "The valve is leaking."], Meaning(Wording("", "The valve is leaking."), Answer.BAD), "fail"),
    ],
)
def test_one_answer_settles_it(summaries, meaning, verdict):
    assert judge(PUMP, *summaries).not_understood
    found = judge(PUMP, *summaries, meanings=[meaning])
    assert (found.verdict, found.not_understood) == (verdict, ())


@pytest.mark.parametrize(
    ("g0", "summaries", "answer", "verdict"),
    [
        ("救生圈不少于2个", ["救生圈×1", "救生圈×1"], Answer.GOOD, "pass"),
        ("救生圈不少于2个", ["救生圈×1", "救生圈×1"], Answer.BAD, "fail"),
        (RAIL, ["平台/平整×1，护栏/未安装×1"], Answer.IRRELEVANT, "fail"),
        (PUMP + "。严禁外来人员逗留", [FINE], Answer.IRRELEVANT, "pass"),
    ],
)
def test_a_count_or_a_part_of_g0_can_be_settled_too(g0, summaries, answer, verdict):
    (wording,) = judge(g0, *summaries).not_understood
    assert answer in wording.possible_answers
    found = judge(g0, *summaries, meanings=[Meaning(wording, answer)])
    assert (found.verdict, found.not_understood) == (verdict, ())


def test_a_pass_on_a_count_names_it():
    assert judge("救生圈不少于2个", "救生圈×2").reason == "见救生圈不少于2个；无明确负项"


def test_a_stated_requirement_outweighs_another_photo_that_sees_no_need():
    found = judge(HOOD, "主设备/无需安装×1", "主设备/未按要求配备导风罩×1")
    assert (found.verdict, found.not_understood) == ("fail", ())


def test_good_does_not_prove_one_of_several_states():
    g0, meaning = "需要检测到水泵且运行正常和表面清洁", Meaning(Wording("水泵", "很漂亮"), Answer.GOOD)
    assert judge(g0, "水泵/很漂亮×1", meanings=[meaning]).verdict == "fail"


def test_a_conditional_point_with_no_premise_fails_only_on_a_negative():
    reviewer = RuleReviewer([Point("水泵"), Point("护罩", "完好", conditional=True)])
    verdicts = [
        reviewer.judge({"per_image": {"image_1": f"水泵×1，护罩/{said}×1"}}).verdict
        for said in ("灰色", "损坏")
    ]
    assert verdicts == ["pass", "fail"]


def test_a_g0_past_the_limit_is_not_read():
    assert judge("水泵完好，" * MAX_G0_LENGTH, "水泵/完好×1").not_understood[0].thing == "G0"


_PIECES = lexicon.words(
    "triggers", "g0.modals", "g0.bans", "grammar.having", "quantities.above", "negation.plain"
)
_PIECES += [
    *"若则或和且时，。、：（）/×12的 ",
    "水泵",
    "阀门",
    "完好",
    "米",
    "个",
    "组1:",
    "备注:",
    "每个点需覆盖",
    "零点",
    "~",
]
_TEXTS = st.lists(st.sampled_from(_PIECES) | st.text(max_size=2), max_size=14).map("".join)


@given(_TEXTS, st.lists(_TEXTS, max_size=3))
def test_any_text_gets_one_of_two_verdicts_and_says_why_if_it_is_unsure(g0, summaries):
    found = judge(g0, *summaries)
    assert found.verdict in ("pass", "fail")
    assert bool(found.flags & Flag.NOT_UNDERSTOOD) == bool(found.not_understood)
    assert all(found.not_understood)

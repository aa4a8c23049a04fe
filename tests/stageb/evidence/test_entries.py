import json

import pytest

from reviewer_app.stageb.evidence import lexicon
from reviewer_app.stageb.evidence.checklist import derive_checklist
from reviewer_app.stageb.evidence.points import Point
from reviewer_app.stageb.evidence.reader import SummaryReader
from reviewer_app.stageb.evidence.readings import MarkKind

MOUNTING = "至少需要检测到主设备，固定螺栓且需要符合要求"
HOOD = "至少需要检测到主设备并根据情况判断是否需要安装导风罩。若需要安装，则判断是否符合要求"
CORDS = "至少需要检测到设备侧尾纤接头且需要符合要求，还需要检测到尾纤且有保护措施和盘绕半径合理"
AISLE = "至少需要检测到通道且无杂物，还需要检测到货物且需要摆放整齐，还需要检测到工人且需要佩戴安全帽"


def reader(g0, ignored=()):
    return SummaryReader(derive_checklist(g0), ignored)


def is_hard(g0, summary, ignored=()):
    return bool(reader(g0, ignored).read_group([summary]).negatives)


def evidenced(g0, summary):
    found = reader(g0).read_group([summary]).evidenced
    return [point.title for index, point in enumerate(derive_checklist(g0)) if found >> index & 1]


def marked(g0, summary, ignored=()):
    lines = reader(g0, ignored).lines(summary)
    return {(mark.kind, line.text[mark.start : mark.end]) for line in lines for mark in line.marks}


def counted(name, **fields):
    return json.dumps({"统计": [{"类别": name, **fields}]}, ensure_ascii=False)


@pytest.mark.parametrize("trigger", lexicon.words("triggers"))
def test_each_trigger_fails_its_subject_and_no_other(trigger):
    assert is_hard(MOUNTING, f"固定螺栓/{trigger}×1")
    assert not is_hard(MOUNTING, f"门锁/{trigger}×1")
    for denial in ("无", "未发现", "未见", "不存在", "未见明显", "疑似", "无法判断是否"):
        assert not is_hard(MOUNTING, f"固定螺栓/{denial}{trigger}×1")


@pytest.mark.parametrize(
    ("g0", "summary"),
    [
        (HOOD, "主设备/只显示部分,有空位/这个主设备未按要求配备导风罩×1"),
        (HOOD, "导风罩/需复核备注:方向错误×1"),
        (HOOD, "导风罩/需复核，备注：拍摄较远，方向错误×1"),
        (HOOD, "机柜/未安装铭牌和导风罩×1"),
        (HOOD, "机柜/备注:导风罩安装方向错误×1"),
        (HOOD, "导风罩/未安装到位×1"),
        (HOOD, "导风罩/未按要求固定在支架上×1"),
        (HOOD, "导风罩方向错误"),
        (HOOD, "铭牌/无法识别×1 导风罩/不满足要求×1"),
        (CORDS, "尾纤/未加装保护措施×1"),
        (HOOD, "导风罩/备注:现场未安装×1"),
        (HOOD, "导风罩/备注:照片中未按要求安装×1"),
        (HOOD, "主设备/没有按要求配备导风罩×1"),
        (HOOD, "机柜/导风罩未安装×1"),
        (HOOD, "导风罩/备注:无法判断型号（已损坏）×1"),
        (HOOD, "导风罩/备注:无法判断型号 外壳损坏×1"),
        (HOOD, counted("导风罩", 安装方向={"不正确": 1})),
        (MOUNTING, "固定螺栓/未能符合要求×1"),
        (MOUNTING, "固定螺栓/未安装两颗×1"),
        (MOUNTING, "固定螺栓/备注:右侧一颗未安装×1"),
        (MOUNTING, "固定螺栓/备注:该螺栓未安装×1"),
        (MOUNTING, "螺栓、尾纤接头/备注:螺栓松动×1"),
        (HOOD, "導風罩／損壞×1"),
        (HOOD, counted("主设备", 导风罩需求={"未按要求配备": 2})),
        (HOOD, {"统计": [{"类别": "导风罩", "是否损坏": {"是": 1}}]}),
        (HOOD, '{"统计": [{"类别": "导风罩", "方向": {"错误": 1}}, {"类别": "主'),
        (HOOD, {"统计": [{"类别": "导风罩"}], "备注": ["方向错误"]}),
        (MOUNTING, "螺栓、尾纤接头/固定螺栓,不符合要求/未拧紧×1"),
        (MOUNTING, "螺栓/松动×1"),
        (MOUNTING, "组1:固定螺栓/松动×1"),
        (MOUNTING, "固定螺栓/无标识不符合要求×1"),
        (MOUNTING, "固定螺栓/不符合要求:未拧紧×1"),
        (MOUNTING, "主设备/需复核备注:铭牌损坏×1"),
        (MOUNTING, "主设备/无法判断型号,外壳损坏×1"),
        (MOUNTING, "主设备/模糊但外壳损坏×1"),
        (MOUNTING, "主设备/无线模块损坏×1"),
        (MOUNTING, "主设备/铭牌损坏无法识别×1"),
        (MOUNTING, counted("固定螺栓", 符合性={"符合": 3, "不符合": 1})),
        (CORDS, "尾纤/无保护措施,盘绕半径合理×1"),
        (CORDS, "尾纤/没有保护措施×1"),
        (CORDS, "尾纤/无损坏,盘绕半径不合理×1"),
        (CORDS, "尾纤/无损坏、盘绕半径不合理×1"),
        (CORDS, "尾纤/未见损坏、接口松动×1"),
        (CORDS, "尾纤/无保护措施、损坏×1"),
        (CORDS, counted("尾纤", 保护措施={"无保护": 1})),
        (CORDS, counted("尾纤", 保护措施={"无": 1})),
        (AISLE, "通道/有杂物×1"),
        (AISLE, "货物/摆放不整齐×1"),
        (AISLE, "货物/分布散乱×1"),
        (AISLE, "工人/未佩戴安全帽×1"),
        (AISLE, counted("工人", 安全帽={"未佩戴": 1})),
        (AISLE, counted("货物", 摆放={"不整齐": 1})),
    ],
)
def test_hard_negatives(g0, summary):
    assert is_hard(g0, summary)


@pytest.mark.parametrize(
    ("g0", "summary"),
    [
        (MOUNTING, "主设备/只显示部分,有空位/这个主设备未按要求配备导风罩×1"),
        (MOUNTING, counted("主设备", 导风罩需求={"未按要求配备": 2})),
        (MOUNTING, counted("固定螺栓", 符合性={"符合": 3, "不符合": 0})),
        (MOUNTING, counted("固定螺栓", 是否松动={"否": 3})),
        (MOUNTING, "固定螺栓/松动×0"),
        (MOUNTING, "螺栓/接地螺栓,松动×1"),
        (MOUNTING, "固定螺栓/有防松动垫片×1"),
        (MOUNTING, {"统计": [{"类别": "主设备"}, {"类别": "门锁"}], "备注": ["门锁损坏"]}),
        (CORDS, "螺栓、尾纤接头/固定螺栓,不符合要求/未拧紧×1"),
        (CORDS, "尾纤盒/损坏×1"),
        (CORDS, "螺栓、尾纤接头/备注:固定螺栓松动×1"),
        (CORDS, "尾纤/松动、损坏均未发现×1"),
        (CORDS, "尾纤/未见松动/损坏/缺失×1"),
        (CORDS, "尾纤/没有安装错误×1"),
        (CORDS, "尾纤/疑似(接口松动)×1"),
        (MOUNTING, "主设备/备注:导风罩未按要求配备×1"),
        (CORDS, "铭牌/5G-A1-尾纤,损坏×1"),
        (CORDS, "电线/无保护措施×1"),
        (CORDS, "尾纤/未见明显损坏×1"),
        (CORDS, "尾纤/无松动或损坏×1"),
        (CORDS, "尾纤/无松动、损坏、缺失×1"),
        (CORDS, "尾纤/未发现外皮损坏和接口松动×1"),
        (CORDS, "尾纤/未见锈蚀、接口松动等问题×1"),
        (CORDS, "尾纤/需复核,备注:不能确认是否缺失×1"),
        (CORDS, "尾纤/疑似损坏×1"),
        (CORDS, "尾纤/损坏(疑似)×1"),
        (CORDS, "尾纤/损坏与否无法确认×1"),
        (CORDS, "尾纤/无法判断是否松动或损坏×1"),
        (CORDS, "尾纤/无法判断有无保护措施×1"),
        (CORDS, "尾纤/只显示部分,模糊,需复核×1"),
        (AISLE, "通道/未见杂物×1"),
        (AISLE, "货物/无遮挡、摆放整齐×1"),
    ],
)
def test_what_is_no_hard_negative(g0, summary):
    assert not is_hard(g0, summary)


@pytest.mark.parametrize(
    ("g0", "summary", "points"),
    [
        (MOUNTING, "螺栓、接头/固定螺栓,符合要求×2", ["固定螺栓符合要求"]),
        (MOUNTING, "螺栓/固定螺栓、符合要求×2", ["固定螺栓符合要求"]),
        (MOUNTING, "螺栓/接头/固定螺栓，符合要求×2", ["固定螺栓符合要求"]),
        (MOUNTING, "固定螺栓/不符合要求×2", []),
        (MOUNTING, "固定螺栓/整改后才符合要求×2", []),
        ("需要检测到 UPS 主机和1号泵", "UPS主机×1，11号泵×1", ["UPS 主机"]),
        ("需要检测到UPS主机", "UPS 主机/完整×1", ["UPS主机"]),
        (MOUNTING, "固定螺栓/无法判断是否符合要求×2", []),
        (MOUNTING, "固定螺栓×2，门锁/符合要求×1", []),
        (MOUNTING, "螺栓/符合要求×2", []),
        (MOUNTING, "主设备/未见×1", []),
        (MOUNTING, "主设备/显示完整×0", []),
        (MOUNTING, "主设备/需复核备注:无法判断型号×1", ["主设备"]),
        (MOUNTING, counted("固定螺栓", 符合性={"符合": 3}), ["固定螺栓符合要求"]),
        (MOUNTING, counted("固定螺栓", 符合性={"符合": 0}), []),
        (MOUNTING, counted("固定螺栓", 符合性={"无法判断": 1}), []),
        (MOUNTING, counted("主设备", 可见性={"完整": 0}), []),
        (CORDS, "铭牌/5G-A1-尾纤,有保护措施×1", []),
        (
            CORDS,
            counted("尾纤", 保护={"有保护": 1}, 盘绕半径={"半径合理": 1}),
            ["尾纤有保护措施", "尾纤盘绕半径合理"],
        ),
        (CORDS, "尾纤/间距合理×1", []),
        (CORDS, "尾纤/未拍到保护措施×1", []),
        ("通道不得堆放杂物", "通道/无杂物×1", ["通道无堆放杂物"]),
        (AISLE, "通道/无积水或杂物×1，货物/整齐×1", ["通道无杂物", "货物摆放整齐"]),
        (AISLE, "通道/显示完整×1，工人/已佩戴安全帽×2", ["工人佩戴安全帽"]),
    ],
)
def test_evidence(g0, summary, points):
    assert evidenced(g0, summary) == points


def test_an_alias_stands_for_the_thing():
    aliased = SummaryReader([Point("主设备", aliases=("基带单元",))])
    assert aliased.read_group(["基带单元/显示完整×1"]).evidenced == 1
    assert aliased.read_group(["基带单元/损坏×1"]).negatives


def test_a_hit_offers_the_phrase_that_ignores_it_and_nothing_else():
    summary = "主设备/需复核备注:铭牌涂层损坏×1"
    (line,) = reader(MOUNTING).lines(summary)
    (offer,) = (mark.ignore_phrase for mark in line.marks if mark.kind is MarkKind.NEGATIVE)
    assert offer == "铭牌涂层"
    assert not is_hard(MOUNTING, summary, [offer])
    assert (MarkKind.IGNORED, "铭牌涂层损坏") in marked(MOUNTING, summary, [offer])
    assert is_hard(MOUNTING, "主设备/铭牌涂层损坏、外壳松动×1", [offer])


def test_marks_point_at_the_words_as_written():
    assert marked(MOUNTING, "主設備/需復核備註：外殼損壞×1，門鎖/松动×1") == {
        (MarkKind.EVIDENCE, "主設備"),
        (MarkKind.SOFT, "需復核"),
        (MarkKind.REMARK, "備註：外殼損壞"),
        (MarkKind.NEGATIVE, "外殼損壞"),
        (MarkKind.OUT_OF_SCOPE, "松动"),
    }

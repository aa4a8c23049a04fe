import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer_app.stageb.evidence.checklist import derive_checklist
from reviewer_app.stageb.evidence.lexicon import words
from reviewer_app.stageb.judge.rules import RuleReviewer


def spelled(g0):
    points = derive_checklist(g0)
    return " ".join(f"{'|'.join((p.subject, *p.aliases))}:{p.state}{'?' * p.conditional}" for p in points)


@pytest.mark.parametrize(
    ("g0", "checklist"),
    [
        ("至少需要检测到护栏，踢脚板和安全网且需要安装牢固", "护栏: 踢脚板:安装牢固 安全网:安装牢固"),
        (
            "至少需要检测到配电箱且需要关闭，还需要检测到地线且有标识和连接牢固",
            "配电箱:关闭 地线:有标识 地线:连接牢固",
        ),
        (
            "至少需要检测到轮胎并根据情况判断是否需要安装防滑链。若需要安装，则判断是否符合要求",
            "轮胎: 防滑链:符合要求?",
        ),
        ("至少需要检测到冰箱，如果有留样盒，则需要有标签", "冰箱: 留样盒:有标签?"),
        ("需要检测到电池，若安装了温控器则需要显示正常，还需要检测到铭牌", "电池: 温控器:显示正常? 铭牌:"),
        ("如需安装防护罩，则防护罩需要符合要求", "防护罩:符合要求?"),
        ("检查灭火器压力是否正常、是否在有效期内", "灭火器:压力正常 灭火器:在有效期内"),
        ("必须看到安全帽，且佩戴规范；脚手架不得有锈蚀或变形", "安全帽:佩戴规范 脚手架:无锈蚀 脚手架:无变形"),
        ("照片中应有合格证。光伏板表面清洁，无遮挡。", "合格证: 光伏板:表面清洁 光伏板:无遮挡"),
        ("1. 灭火器压力正常 2. 通道无杂物", "灭火器:压力正常 通道:无杂物"),
        ("检查要点：燃气表、阀门均需符合要求", "燃气表:符合要求 阀门:符合要求"),
        (
            "请确认立柱和横梁均无变形，货物码放整齐，并且现场有限载牌",
            "立柱:无变形 横梁:无变形 货物:码放整齐 限载牌:",
        ),
        ("至少需要检测到灭火器或消防沙", "灭火器|消防沙:"),
        ("需检测到阀门，且阀门处于开启状态", "阀门:开启"),
        ("至少需要檢測到滅火器且需要符合要求，否則不通過", "灭火器:符合要求"),
        # Names that hold a joiner, a modal or a negation.
        ("至少需要检测到并网柜和感应器和应急灯", "并网柜: 感应器: 应急灯:"),
        ("至少需要检测到现场标识牌和所有权标牌和无线AP", "现场标识牌: 所有权标牌: 无线AP:"),
        ("至少需要检测到手术床，无缝灯和有线话筒且需要完好", "手术床: 无缝灯:完好 有线话筒:完好"),
        ("至少需要检测到水箱，无塔供水器且需要完好", "水箱: 无塔供水器:完好"),
        ("至少需要检测到摄像头。若在室外，还需要检测到防水盒", "摄像头: 防水盒:?"),
        # Lists, questions and limits.
        ("（1）立柱垂直；（2）横梁完好。", "立柱:垂直 横梁:完好"),
        ("一、立柱须垂直 二、横梁不得变形", "立柱:垂直 横梁:无变形"),
        ("查看泵房内部：水泵外观要完好", "水泵:外观完好"),
        ("巡检时看管道是否漏水，阀门有没有锈蚀，泵房有无标识", "管道:无漏水 阀门:无锈蚀 泵房:有标识"),
        ("冷柜温度应不高于8℃，救生圈不少于2个", "冷柜:温度不高于8℃ 救生圈:不少于2个"),
        ("夜间施工时须开启警示灯", "警示灯:开启?"),
        ("每个安装点需同时覆盖天线与抱箍（合格）；任一缺失或紧固负项则不通过", "天线: 抱箍:合格"),
        ("关注主设备、固定螺栓及其符合性", "主设备: 固定螺栓:符合要求"),
        ("", ""),
    ],
)
def test_the_checklist_follows_from_g0(g0, checklist):
    assert spelled(g0) == checklist


_G0_WORDS = words("g0.modals", "g0.seeing", "g0.joiners", "g0.bans", "g0.discretion") + list(
    "若则有无和或，。：(水泵 "
)


@given(st.lists(st.sampled_from([*_G0_WORDS, "水泵", "完好"]) | st.text(max_size=2), max_size=12))
def test_any_g0_gives_named_points_that_can_be_judged_by(parts):
    points = derive_checklist("".join(parts))
    assert all(point.subject.strip() for point in points)
    verdict = RuleReviewer(points).judge({"per_image": {}}).verdict
    assert verdict == ("pass" if points and all(point.conditional for point in points) else "fail")

"""The built-in reviewer on real tickets, with their guidance as given. `-s` prints the figures."""

from collections import Counter

import pytest

from reviewer_app.stageb.entities.results import Flag
from reviewer_app.stageb.exchange.exporting import export
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.judge.rules import RuleReviewer, reviewer_for
from reviewer_app.stageb.judge.rules_run import run_rules
from reviewer_app.stageb.missions import all_missions
from reviewer_app.stageb.queue.routing import route
from reviewer_app.storage.workspace import Workspace
from tests.material import read_jsonl, ticket


@pytest.fixture(scope="module")
def judged(real_tickets, tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    with Workspace.open(folder / "workspace") as workspace:
        assert not import_paths(
            workspace, [real_tickets / "stage_a"], real_tickets / "guidance.json"
        ).problems
        missions = all_missions(workspace)
        run_rules(workspace, missions)
        export(workspace, folder / "out")

    def lines(name):
        read = (line for path in folder.glob(f"out/*/{name}") for line in read_jsonl(path))
        return {(line["mission"], line.get("ticket_key", str(at))): line for at, line in enumerate(read)}

    return missions, lines


def mission_about(judged, word):
    return next(mission for mission in judged[0] if word in mission.name)


@pytest.mark.parametrize(
    ("kind", "least"), [("learnable", 0.86), ("pass_with_remark", 0.98), ("noise", 0.98)]
)
def test_each_kind_is_treated_as_it_should_be(judged, real_tickets, kind, least):
    selections, queue = judged[1]("selections.jsonl"), judged[1]("need_review_queue.jsonl")
    reference = read_jsonl(real_tickets / "reference.jsonl")
    keys = [(line["mission"], line["ticket_key"]) for line in reference if line["kind"] == kind]
    right = Counter(
        key in queue if kind == "noise" else selections[key]["result"]["label_match"] for key in keys
    )
    print(f"{kind}: {right[True]} of {len(keys)}")
    assert right[True] / len(keys) >= least


def test_few_would_be_queued_if_they_had_no_labels(judged):
    reviewers = {mission.name: reviewer_for(mission) for mission in judged[0]}
    results = [reviewers[line["mission"]].judge(line) for line in judged[1]("stage_a.jsonl").values()]
    queued = sum(route(None, one.verdict, one.flags, one.vote_strength) is not None for one in results)
    print(f"queued with no label: {queued} of {len(results)}")
    assert queued / len(results) <= 0.15


def test_a_stated_lack_always_fails_under_the_mission_that_names_it(judged):
    reviewer = reviewer_for(mission_about(judged, "挡风板"))
    stating = [
        line for line in judged[1]("stage_a.jsonl").values() if "未按要求配备挡风板" in str(line["per_image"])
    ]
    print(f"stating the lack: {len(stating)}")
    assert {reviewer.judge(line).verdict for line in stating} == {"fail"}


@pytest.mark.parametrize(
    ("entry", "mission", "hard"),
    [
        ("BBU设备/华为,只显示部分,机柜空间充足需要安装/这个BBU设备未按要求配备挡风板", "挡风板", True),
        ("BBU设备/华为,只显示部分,机柜空间充足需要安装/这个BBU设备未按要求配备挡风板", "安装方式", False),
        ("螺丝、光纤插头/BBU安装螺丝,不符合要求/未拧紧", "安装方式", True),
        ("螺丝、光纤插头/BBU安装螺丝,不符合要求/未拧紧", "线缆布放", False),
        ("挡风板/需复核备注:方向错误", "挡风板", True),
        ("BBU设备/需复核备注:品牌标识损坏", "安装方式", True),
        ("光纤/无保护措施,弯曲半径合理", "线缆布放", True),
        ("光纤/未见明显损坏", "线缆布放", False),
        ("光纤/无松动或损坏", "线缆布放", False),
        ("光纤/需复核,备注:不能确认是否缺失", "线缆布放", False),
        ("光纤/疑似损坏", "线缆布放", False),
        ("光纤/无损坏,弯曲半径不合理", "线缆布放", True),
    ],
)
def test_hard_negatives_under_the_real_g0s(judged, entry, mission, hard):
    checklist = mission_about(judged, mission).checklist
    for ignored, expected in (([], hard), (["品牌标识"], hard and "品牌标识" not in entry)):
        flags = RuleReviewer(checklist, ignored).judge(ticket("A", "pass", entry + "×1")).flags
        assert bool(flags & Flag.HARD_NEGATIVE) == expected

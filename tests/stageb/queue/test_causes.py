import pytest

from reviewer_app.stageb import store
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.judge.rules_run import run_rules
from reviewer_app.stageb.missions import all_missions, find_mission
from reviewer_app.stageb.photos.survey import survey
from reviewer_app.stageb.queue.patterns import profile, recurring_criteria, tickets_failed_for
from tests.material import (
    FAULTY,
    G0,
    INCOMPLETE,
    SOUND,
    exported,
    load,
    put_photo,
    read_jsonl,
    ticket,
    write_guidance,
)

RETAKE, DEFECT, CRITERION = "retake", "missed_defect", "criterion_not_in_g0"


def items(workspace):
    return {line["ticket_key"]: line for line in exported(workspace, "need_review_queue.jsonl")}


@pytest.mark.parametrize(
    ("reason", "causes", "suggested"),
    [
        ("两具都要拍全", [RETAKE], "insufficient_evidence"),
        ("壓力錶看不清", [RETAKE], "insufficient_evidence"),
        ("挂架呢", [RETAKE], "insufficient_evidence"),
        ("瓶底锈蚀", [DEFECT], "stageA_noise_suspect"),
        ("漏粉，整改后再上传", [DEFECT], "stageA_noise_suspect"),
        ("灭火器压力异常", [DEFECT], "stageA_noise_suspect"),
        ("贴点检卡", [CRITERION], "insufficient_evidence"),
        ("不能放在地上", [CRITERION], "insufficient_evidence"),
        ("铭牌拍清楚 | 编号格式统一", [RETAKE, CRITERION], "insufficient_evidence"),
        ("点错了", ["wrong_label"], "label_noise_suspect"),
        ("灭火器挂架", [], "insufficient_evidence"),
        ("整改后再上传", [], "insufficient_evidence"),
        ("", [], "label_noise_suspect"),
    ],
)
def test_the_suggestion_follows_the_reason_and_the_verdict_does_not(workspace, reason, causes, suggested):
    load(workspace, ticket("A", "fail", gt_fail_reason_text=reason))
    item = items(workspace)["A::fail"]
    assert (item["causes"], item["suggested_tag"], item["chosen_verdict"]) == (causes, suggested, "pass")


def test_a_demand_that_g0_makes_is_no_missing_criterion(workspace, tmp_path):
    load(workspace, ticket("A", "fail", SOUND, "编号/格式统一×1", gt_fail_reason_text="编号格式统一"))
    assert items(workspace)["A::fail"]["causes"] == [CRITERION]
    import_paths(workspace, [write_guidance(tmp_path / "new.json", G0 + "，还需要检测到编号且需要格式统一")])
    run_rules(workspace, all_missions(workspace))
    assert items(workspace)["A::fail"]["causes"] == [DEFECT]


def test_causes_from_the_other_submission_and_from_the_photos(workspace):
    load(
        workspace,
        *(ticket("MORE", "fail"), ticket("MORE", "pass", SOUND, SOUND)),
        *(ticket("PART", "fail", FAULTY), ticket("PART", "pass", INCOMPLETE)),
        ticket("GAP", "fail", SOUND, SOUND),
    )
    put_photo(workspace, "GAP::fail", "image_2.jpg")
    survey(workspace)
    assert {key: (item["causes"], item["suggested_tag"]) for key, item in items(workspace).items()} == {
        "MORE::fail": ([RETAKE], "insufficient_evidence"),
        "PART::pass": (["partial_resubmission"], "insufficient_evidence"),
        "GAP::fail": (["missing_photo"], "insufficient_evidence"),
    }


def test_like_reasons_make_one_pattern_and_a_recurring_criterion_is_offered(workspace):
    reasons = ["挂点检卡", "瓶身要挂本月点检卡", "不能放在地上", "两具拍全", "两具都拍全"]
    load(workspace, *(ticket(str(at), "fail", gt_fail_reason_text=text) for at, text in enumerate(reasons)))
    profile(workspace)
    assert not recurring_criteria(store.patterns.find_patterns(workspace))
    load(workspace, ticket("LATE", "fail", SOUND, "门×1", gt_fail_reason_text="压力表拍清楚，点检卡要挂上"))
    profile(workspace)
    found = store.patterns.find_patterns(workspace)
    assert sorted((one.pattern.shape.topic, one.size) for one in found) == [
        ("不能放在地上", 1),
        ("两具拍全", 2),
        ("挂点检卡", 1),
        ("挂点检卡", 2),
    ]
    assert recurring_criteria(found) == {(1, "挂点检卡"): 3}
    assert {one.group_id for one in tickets_failed_for(workspace, 1, "挂点检卡")} == {"0", "1", "LATE"}


def test_a_later_submission_changes_the_pattern_of_the_earlier(workspace):
    load(workspace, ticket("A", "fail"))
    profile(workspace)
    load(workspace, ticket("A", "pass", SOUND, SOUND))
    profile(workspace)
    assert [one.pattern.shape.causes for one in store.patterns.find_patterns(workspace)] == [(RETAKE,)]


def test_the_real_reasons(workspace, real_tickets):
    import_paths(workspace, [real_tickets / "stage_a"], real_tickets / "guidance.json")
    wanted = read_jsonl(real_tickets.parent / "faults" / "causes.jsonl")
    run_rules(workspace, [find_mission(workspace, mission := wanted[0]["mission"])])
    found = {line["ticket_key"]: line for line in exported(workspace, "need_review_queue.jsonl", mission)}
    overlaps, blamed = [], 0
    for case in wanted:
        given, right = (
            set(found[case["ticket_key"]]["causes"]) & {RETAKE, DEFECT, CRITERION},
            set(case["causes"]),
        )
        overlaps.append(len(given & right) / len(given | right) if given | right else 1)
        blamed += found[case["ticket_key"]]["suggested_tag"] == "label_noise_suspect"
    print(
        f"\nmean Jaccard {sum(overlaps) / len(wanted):.3f}; the label is blamed in {blamed} of {len(wanted)}"
    )
    assert sum(overlaps) >= 0.75 * len(wanted)
    assert blamed <= 0.1 * len(wanted)

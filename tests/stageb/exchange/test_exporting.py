import json

import pytest

from reviewer_app.core.progress import Cancelled, CancelToken
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.exchange.exporting import export
from reviewer_app.stageb.missions import find_mission, ignoring
from reviewer_app.storage.workspace import Workspace
from tests.material import MISSION, SOUND, exported, load, mixed_tickets, read_jsonl, seen, tag, ticket


@pytest.fixture
def out(workspace, tmp_path):
    load(workspace, *mixed_tickets())
    return tmp_path / "out"


def test_the_folder_has_the_files_of_a_run(workspace, out):
    export(workspace, out)
    assert sorted(path.name for path in out.iterdir()) == ["decisions.jsonl", MISSION]
    assert {path.name for path in (out / MISSION).iterdir()} == {
        *("selections.jsonl", "trajectories.jsonl", "need_review_queue.jsonl", "failure_malformed.jsonl"),
        *("stage_a.jsonl", "noise_ticket_keys.txt", "guidance.json", "metrics.json", "photo_findings.jsonl"),
    }
    assert (
        (out / MISSION / "stage_a.jsonl")
        .read_bytes()
        .startswith(f'{{"group_id":"A","mission":"{MISSION}"'.encode())
    )
    assert read_jsonl(out / MISSION / "stage_a.jsonl") == mixed_tickets()
    reason = "各图均未见挂架"
    selection = read_jsonl(out / MISSION / "selections.jsonl")[4]
    assert (selection["ticket_key"], selection["gt_label"]) == ("E::pass", "pass")
    assert selection["result"] == {"verdict": "fail", "reason": reason, "source": "rules"} | {
        "vote_strength": 1,
        "label_match": False,
        "guidance_step": 3,
        "warnings": [],
    }
    assert (
        read_jsonl(out / MISSION / "trajectories.jsonl")[4]["result"]["text"]
        == f"Verdict: 不通过\nReason: {reason}"
    )


def test_each_routing_rule_says_why_and_suggests(workspace, out):
    load(workspace, ticket("G", "fail", SOUND, "铭牌×4096"), ticket("H", None), ticket("I", "fail", "门锁×1"))
    log.record(workspace, "auditor", [NewDecision(seen(workspace, "A"), Kind.QUEUE, True)])
    queue = exported(workspace, "need_review_queue.jsonl")
    assert [(line["ticket_key"], line["queued_because"], line["tag"]) for line in queue] == [
        ("A::pass", "by_hand", "insufficient_evidence"),
        ("C::fail", "label_fail_without_negative", "label_noise_suspect"),
        ("D::pass", "label_pass_with_negative", "label_noise_suspect"),
        ("E::pass", "label_pass_without_evidence", "insufficient_evidence"),
        ("F::unlabelled", "unlabelled_in_doubt", "stageA_noise_suspect"),
        ("G::fail", "label_fail_without_negative", "stageA_noise_suspect"),
        ("I::fail", "not_understood", "insufficient_evidence"),
    ]
    assert "瓶身贴纸损坏" in queue[2]["evidence_summary"]


def test_tags_are_exported_and_change_no_verdict(workspace, out):
    before = exported(workspace, "selections.jsonl")
    tag(workspace, "C", "label_noise", "标注有误")
    tag(workspace, "D", "stageA_noise")
    tag(workspace, "E", "not_noise")
    tag(workspace, "F", "insufficient_evidence")
    assert exported(workspace, "selections.jsonl") == before
    item = read_jsonl(out / MISSION / "need_review_queue.jsonl")[0]
    assert (item["tag"], item["suggested_tag"]) == ("label_noise", "label_noise_suspect")
    assert (item["reviewer"], item["note"]) == ("auditor", "标注有误")
    assert (out / MISSION / "noise_ticket_keys.txt").read_bytes() == b"C::fail\nD::pass\n"
    assert [line["at"] for line in read_jsonl(out / "decisions.jsonl")][:1] == [item["reviewed_at"]]
    assert len(read_jsonl(out / "decisions.jsonl")) == 4


def test_a_persons_verdict_stands_beside_the_machines(workspace, out):
    given = {"verdict": "fail", "reason": "挂架歪斜，需复核"}
    log.record(workspace, "auditor", [NewDecision(seen(workspace, "A"), Kind.VERDICT, given)])
    line = exported(workspace, "selections.jsonl")[0]
    assert (line["result"]["verdict"], line["human"]["verdict"], line["human"]["reason"]) == (
        "pass",
        "fail",
        "挂架歪斜",
    )
    assert read_jsonl(out / "decisions.jsonl")[0]["value"] == given


def test_metrics_leave_the_unlabelled_out(workspace, out):
    export(workspace, out)
    metrics = json.loads((out / MISSION / "metrics.json").read_bytes())
    assert (metrics["tickets"], metrics["unlabelled"], metrics["queue"]["open"]) == (6, 1, 4)
    assert (metrics["label_match"], metrics["false_pass_rate"], metrics["false_block_rate"]) == (
        2 / 5,
        1 / 2,
        2 / 3,
    )
    assert metrics["false_pass_within_limit"] is False


def test_verdicts_under_old_rules_are_pointed_out(workspace, out):
    log.record(workspace, "auditor", [ignoring(find_mission(workspace, MISSION).id, "贴纸")])
    assert ["its present guidance: 6" in str(notice) for notice in export(workspace, out).notices] == [True]


def test_any_mission_name_stays_inside_the_folder_and_apart_from_the_others(workspace, tmp_path):
    names = ["../x", "a:b", "a_b", "A_B", "..", "CON", "decisions.jsonl", "长" * 300]
    load(workspace, *(ticket("A", mission=name) for name in names))
    export(workspace, tmp_path / "deep" / "out")
    written = list(tmp_path.rglob("stage_a.jsonl"))
    assert {path.parent.parent for path in written} == {tmp_path / "deep" / "out"}
    assert len({path.parent.name.casefold() for path in written}) == len(names)


def test_a_colleagues_decisions_in_the_folder_are_not_overwritten(workspace, out, tmp_path):
    with Workspace.open(tmp_path / "theirs") as theirs:
        load(theirs, *mixed_tickets())
        tag(theirs, "C", "not_noise", author="colleague")
        export(theirs, out)
    export(workspace, out)
    (aside,) = out.glob("decisions.*.jsonl")
    assert read_jsonl(aside)[0]["author"] == "colleague"


def test_a_cancelled_export_leaves_the_last_one_whole(workspace, out):
    export(workspace, out)
    before = {path: path.read_bytes() for path in (out / MISSION).iterdir()}
    load(workspace, ticket("Z"))
    cancel = CancelToken()
    with pytest.raises(Cancelled):
        export(workspace, out, lambda *_: cancel.cancel(), cancel)
    assert {path: path.read_bytes() for path in (out / MISSION).iterdir()} == before

import pytest

from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.entities.queries import Condition, Query
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.exchange.exporting import export
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.judge.model_run import ModelSetup, run_model
from reviewer_app.stageb.judge.rules_run import run_rules
from reviewer_app.stageb.missions import all_missions, ignoring
from reviewer_app.stageb.queue import bulk
from reviewer_app.stageb.queue.patterns import profile
from reviewer_app.stageb.store.listing import all_ids
from reviewer_app.stageb.store.patterns import find_patterns
from reviewer_app.storage.workspace import Workspace
from tests.material import (
    FAULTY,
    G0,
    MISSION,
    detail,
    exported,
    load,
    mixed_tickets,
    seen,
    tag,
    ticket,
    write_tickets,
)
from tests.scripted import PASS


def line(group_id, **more):
    return {"group_id": group_id, "mission": MISSION} | more


def selection(group_id, verdict, match, reason="需复核，证据不足", **more):
    return line(group_id, epoch=1, result={"verdict": verdict, "reason": reason, "label_match": match} | more)


def reply(group_id, index, verdict):
    result = {
        "candidate_index": index,
        "text": f"原文 {verdict}",
        "verdict": verdict,
        "reason": "因",
        "format_ok": bool(verdict),
    }
    return line(group_id, result=result)


@pytest.fixture
def run_folder(tmp_path):
    folder = tmp_path / "their-run" / MISSION
    files = {
        "selections.jsonl": [
            selection("R", "fail", True, warnings=["fail_first_override", "theirs"], vote_strength=0.75),
            selection("C", "通过", False),
            selection("R", "pass", True),
            selection("D", "fail", False),
        ],
        "trajectories.jsonl": [
            reply("R", 0, "fail"),
            reply("R", 1, None),
            reply("R", 0, "pass"),
            reply("R", 1, "pass"),
        ],
        "need_review_queue.jsonl": [
            line(
                "C",
                gt_label="fail",
                pred_verdict="pass",
                pred_reason="因",
                reason_code="stageA_noise_suspect",
                shard=7,
            ),
            line(
                "Q",
                gt_label="pass",
                chosen_verdict="fail",
                reason="只在队列里",
                tag="label_noise",
                reviewer="lead",
            ),
        ],
        "failure_malformed.jsonl": [line("M", ticket_key="M::pass", replies=["坏"])],
    }
    for name, lines in files.items():
        write_tickets(folder / name, lines)
    return folder.parent


def files_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_run_with_no_stage_a_files_shows_as_it_is(workspace, run_folder):
    for _ in range(2):
        report = import_paths(workspace, [run_folder])
        assert (report.results, report.problems) == (6, [])
    first, second = detail(workspace, "R::fail"), detail(workspace, "R::pass")
    assert (first.row.verdict, first.row.reason, first.row.vote_strength) == (
        "fail",
        "需复核，证据不足",
        0.75,
    )
    assert [[one.verdict for one in it.candidates] for it in (first, second)] == [
        ["fail", None],
        ["pass", "pass"],
    ]
    queue = {item["ticket_key"]: item for item in exported(workspace, "need_review_queue.jsonl")}
    assert {key: item["tag"] for key, item in queue.items()} == {
        "C::fail": "stageA_noise_suspect",
        "Q::pass": "label_noise",
    }
    assert (queue["C::fail"]["shard"], len(detail(workspace, "Q").history)) == (7, 1)
    written = {one["ticket_key"]: one for one in exported(workspace, "selections.jsonl")}
    assert (written["R::fail"]["epoch"], written["R::fail"]["result"]["warnings"][1]) == (1, "theirs")
    assert (
        exported(workspace, "stage_a.jsonl"),
        exported(workspace, "failure_malformed.jsonl")[0]["replies"],
    ) == ([], ["坏"])
    profile(workspace)
    assert [str(one.pattern.words[-1]) for one in find_patterns(workspace)] == ["no summaries"] * 2


def test_summaries_that_come_later_change_neither_its_verdicts_nor_a_tag(workspace, run_folder):
    import_paths(workspace, [run_folder])
    tag(workspace, "C", Tag.LABEL_NOISE)
    load(workspace, ticket("C", "fail", FAULTY), ticket("D", "pass", FAULTY), run=False)
    run_rules(workspace, all_missions(workspace), spare_models=True)
    now = detail(workspace, "C")
    assert (now.row.verdict, now.row.changed, len(now.images), detail(workspace, "D").row.queued) == (
        "pass",
        False,
        1,
        False,
    )
    assert run_rules(workspace, all_missions(workspace)).judged == 2
    assert (detail(workspace, "C").row.verdict, detail(workspace, "R::pass").row.verdict) == ("fail", "pass")


def test_a_bad_line_of_a_run_is_named(workspace, run_folder):
    write_tickets(
        run_folder / MISSION / "selections.jsonl",
        [selection("A", "待定", True), selection("B", "pass", True)],
    )
    (problem,) = import_paths(workspace, [run_folder]).problems
    assert "selections.jsonl, line 1: the verdict 待定" in str(problem)


@pytest.mark.parametrize("by_model", [False, True])
def test_our_own_export_imports_back_whole(workspace, server, tmp_path, by_model):
    load(workspace, *mixed_tickets(), ticket("A", "fail", FAULTY, note="留着"))
    changes = [
        ignoring(1, "贴纸"),
        NewDecision(1, Kind.G0, G0 + "。"),
        NewDecision(seen(workspace, "B"), Kind.QUEUE, True),
    ]
    log.record(workspace, "auditor", changes)
    run_rules(workspace, all_missions(workspace))
    if by_model:
        server.first = ["坏"] * 3 + [PASS, "坏"]
        run_model(workspace, all_missions(workspace), ModelSetup([server.backend()]))
    tag(workspace, "C", Tag.LABEL_NOISE, note="备注")
    log.record(workspace, "auditor", [NewDecision(seen(workspace, "C"), Kind.LABEL, "pass")])
    log.record(
        workspace,
        "auditor",
        [NewDecision(seen(workspace, "D"), Kind.VERDICT, {"verdict": "pass", "reason": "可"})],
    )
    bulk.tag_many(
        workspace, "auditor", all_ids(workspace, Query(only=Condition.OPEN))[:1], bulk.BulkTag(Tag.NOT_NOISE)
    )
    export(workspace, tmp_path / "first")
    with Workspace.open(tmp_path / "other") as other:
        for reader, out in ((other, "second"), (workspace, "third")):
            assert not import_paths(reader, [tmp_path / "first"]).problems
            export(reader, tmp_path / out)
            assert files_of(tmp_path / out) == files_of(tmp_path / "first")
        assert bool(detail(other, "C").row.origin) is by_model
    assert detail(workspace, "C").row.origin is None

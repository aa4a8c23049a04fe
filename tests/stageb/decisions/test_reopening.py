import sqlite3
from contextlib import closing
from pathlib import Path

from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.decisions.undo import undo
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.entities.queries import Condition
from reviewer_app.stageb.exchange.exporting import export
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.judge.rules_run import run_rules
from reviewer_app.stageb.missions import all_missions
from reviewer_app.stageb.reports.audit_report import write_report
from reviewer_app.stageb.reports.metrics import measure
from reviewer_app.storage.workspace import Workspace
from tests.material import (
    FAULTY,
    G0,
    MISSION,
    SOUND,
    detail,
    exported,
    listed,
    load,
    put_photo,
    seen,
    tag,
    ticket,
)


def noise_keys(workspace):
    export(workspace, out := workspace.folder.parent / "out")
    return (out / MISSION / "noise_ticket_keys.txt").read_text("utf-8").split()


def correct_label(workspace, key):
    tag(workspace, key, "label_noise")
    log.record(workspace, "auditor", [NewDecision(seen(workspace, key), Kind.LABEL, "pass")])


def set_g0(workspace, g0):
    log.record(workspace, "lead", [NewDecision(1, Kind.G0, g0)])
    run_rules(workspace, all_missions(workspace))


def test_a_mended_ticket_reopens_with_its_old_tag_beside_it(workspace):
    load(workspace, ticket("A", "fail"))
    tag(workspace, "A", "stageA_noise")
    load(workspace, ticket("A", "fail", FAULTY))
    (item,) = exported(workspace, "need_review_queue.jsonl")
    assert (noise_keys(workspace), listed(workspace, Condition.OPEN), item["reviewer"]) == ([], "A", None)
    assert item["previous_decision"].items() >= {"tag": "stageA_noise", "changed": "summaries"}.items()


def test_a_new_column_or_reason_reopens_nothing(workspace):
    load(workspace, ticket("A", "fail"))
    correct_label(workspace, "A")
    load(workspace, ticket("A", "fail", crew="一班", gt_fail_reason_text="补拍"))
    assert noise_keys(workspace) == ["A::fail"]
    assert exported(workspace, "stage_a.corrected.jsonl")[0]["label"] == "pass"


def test_a_correction_lapses_while_the_verdict_is_another(workspace):
    load(workspace, ticket("A", "fail"))
    correct_label(workspace, "A")
    set_g0(workspace, G0 + "和喷管")
    assert (detail(workspace, "A").row.reopened_by, noise_keys(workspace)) == ("verdict", [])
    assert exported(workspace, "stage_a.corrected.jsonl")[0]["label"] == "fail"
    assert measure(workspace)[1].queue == {None: 1}
    tag(workspace, "A", "not_noise")
    assert detail(workspace, "A").row.tag == "not_noise"
    undo(workspace, "auditor")
    assert detail(workspace, "A").row.reopened_by == "verdict"
    set_g0(workspace, G0)
    assert exported(workspace, "stage_a.corrected.jsonl")[0]["label"] == "pass"


def test_a_tag_from_before_any_verdict_is_about_the_first(workspace):
    load(workspace, ticket("A", "fail"), run=False)
    tag(workspace, "A", "label_noise")
    run_rules(workspace, all_missions(workspace))
    assert detail(workspace, "A").row.tag == "label_noise"
    set_g0(workspace, G0 + "和喷管")
    assert detail(workspace, "A").row.reopened_by == "verdict"


def test_a_tag_of_an_earlier_release_reopens_too(tmp_path):
    with closing(sqlite3.connect(tmp_path / "workspace.sqlite")) as old:
        old.executescript((Path(__file__).parents[2] / "storage/released/6/workspace.sql").read_text("utf-8"))
    with Workspace.open(tmp_path) as workspace:
        assert detail(workspace, "NOISE-2").row.tag == "label_noise"
        set_g0(workspace, G0 + "和喷管")
        log.record(workspace, "lead", [NewDecision(seen(workspace, "NOISE-2"), Kind.NOTE, note="看过")])
        assert detail(workspace, "NOISE-2").row.reopened_by == "verdict"


def test_a_new_photo_reopens_and_a_moved_or_absent_folder_does_not(workspace, tmp_path):
    load(workspace, ticket("A", "fail"))
    put_photo(workspace, "A::fail")
    tag(workspace, "A", "label_noise", photos_shown=True)
    moved = (tmp_path / "photos").rename(tmp_path / "moved")
    assert noise_keys(workspace) == ["A::fail"]
    import_paths(workspace, [], photo_root=moved)
    assert noise_keys(workspace) == ["A::fail"]
    put_photo(workspace, "A::fail", size=(300, 400))
    assert (noise_keys(workspace), detail(workspace, "A").row.reopened_by) == ([], "photos")
    tag(workspace, "A", "label_noise", photos_shown=True)
    assert noise_keys(workspace) == ["A::fail"]
    undo(workspace, "auditor")
    assert detail(workspace, "A").row.reopened_by == "photos"


def test_the_report_says_which_tags_had_no_photos_and_which_are_reopened(workspace, tmp_path):
    load(workspace, *(ticket(group, "fail") for group in "ABC"))
    put_photo(workspace, "A::fail")
    for group, shown in (("A", True), ("B", False), ("C", None)):
        tag(workspace, group, "label_noise", photos_shown=shown)
    load(workspace, ticket("C", "fail", FAULTY))
    write_report(workspace, all_missions(workspace), tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    for words in ("1 of 1 photos shown", "given without photos", "not recorded whether", "reopened, because"):
        assert page.count(words) == 1
    assert listed(workspace, Condition.TAGGED_WITHOUT_PHOTOS) == "B"


def test_a_corrected_label_is_pointed_out_and_counts_once_if_the_user_agrees(workspace, tmp_path):
    load(workspace, ticket("A", "fail"), ticket("B", "fail"))
    report = load(workspace, ticket("A", "pass"), ticket("B", "pass", SOUND, SOUND))
    assert "the same summaries and the other label: 1" in str(report.notices[0])
    assert (listed(workspace, Condition.CORRECTED_LABEL), measure(workspace)[1].tickets) == ("AA", 4)
    assert exported(workspace, "need_review_queue.jsonl")[0]["causes"] == ["corrected_label"]

    log.record(workspace, "auditor", [NewDecision(seen(workspace, "A::fail"), Kind.SUPERSEDED, True)])
    figures = measure(workspace)[1].as_json()
    assert (figures["tickets"], figures["superseded"], listed(workspace, Condition.QUEUED)) == (3, 1, "B")
    assert noise_keys(workspace) == ["A::fail"]
    assert [len(exported(workspace, name)) for name in ("stage_a.jsonl", "stage_a.corrected.jsonl")] == [4, 3]
    with Workspace.open(tmp_path / "other") as other:
        assert not import_paths(other, [tmp_path / "out"]).problems
        assert measure(other)[1].as_json() == figures
    undo(workspace, "auditor")
    assert measure(workspace)[1].tickets == 4

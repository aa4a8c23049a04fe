"""Unsure verdicts: how they are queued and exported, and how a person or a model settles them."""

import json
from dataclasses import replace

import pytest

from reviewer_app.core.progress import NEVER_CANCELLED
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.decisions.undo import undo
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.evidence.checklist import MAX_G0_LENGTH, derive_checklist
from reviewer_app.stageb.evidence.points import Point
from reviewer_app.stageb.evidence.readings import MarkKind
from reviewer_app.stageb.evidence.unknowns import Answer, Meaning, Wording
from reviewer_app.stageb.exchange.exporting import export
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.guidance import suggesting
from reviewer_app.stageb.guidance.learnable import mistakes
from reviewer_app.stageb.guidance.preview import preview
from reviewer_app.stageb.guidance.snapshots import changes_to
from reviewer_app.stageb.guidance.teaching import effect_of_change, example_ids, open_questions
from reviewer_app.stageb.judge.model_run import ModelSetup, plan_mission, run_model
from reviewer_app.stageb.judge.rules_run import run_rules
from reviewer_app.stageb.missions import all_missions, load_mission, teaching
from reviewer_app.stageb.reports.metrics import measure
from reviewer_app.storage.workspace import Workspace
from tests.material import (
    BRACKET,
    G0,
    SWAYING,
    detail,
    exported,
    load,
    mixed_tickets,
    reviewer,
    tag,
    unsure_tickets,
    write_guidance,
)
from tests.scripted import FAIL


@pytest.fixture
def mission(workspace):
    load(workspace, *unsure_tickets())
    return load_mission(workspace, 1)


def teach(workspace, *meaning):
    log.record(workspace, "auditor", [teaching(1, *meaning)])
    run_rules(workspace, all_missions(workspace))
    return load_mission(workspace, 1)


def verdicts(workspace):
    return "".join(line["result"]["verdict"][0] for line in exported(workspace, "selections.jsonl"))


def test_an_unsure_verdict_is_queued_whatever_its_label_and_is_never_called_label_noise(workspace, mission):
    queue = exported(workspace, "need_review_queue.jsonl")
    assert [(line["ticket_key"], line["not_understood"]) for line in queue] == [
        ("B::pass", ["托架"]),
        ("C::unlabelled", ["托架"]),
        ("D::fail", ["挂架/摇摇晃晃"]),
    ]
    assert {(*line["causes"], line["tag"]) for line in queue} == {("not_understood", "insufficient_evidence")}
    warnings = [line["result"]["warnings"] for line in exported(workspace, "selections.jsonl")]
    assert warnings == [[], *[["not_understood"]] * 3]
    assert measure(workspace)[1].as_json()["not_understood"] == 3


def test_the_words_are_marked_in_the_summary(workspace, mission):
    shown = detail(workspace, "D")
    marked = [
        line.text[mark.start : mark.end]
        for image in shown.images
        for line in image.lines
        for mark in line.marks
        if mark.kind is MarkKind.NOT_UNDERSTOOD
    ]
    assert (marked, shown.image_with(SWAYING)) == (["摇摇晃晃"], 1)


def test_reflection_does_not_learn_from_it_even_when_it_is_released(workspace, mission):
    tag(workspace, "B", Tag.NOT_NOISE)
    assert mistakes(workspace, mission) == []


def test_the_words_that_hold_up_most_tickets_come_first(workspace, mission):
    first, second = open_questions(workspace, mission)
    assert (first.wording, first.tickets, first.passes, first.fails) == (BRACKET, 2, 1, 0)
    assert (second.wording, example_ids(workspace, mission, second)) == (SWAYING, [4])


def test_an_answer_changes_verdicts_and_can_be_undone(workspace, mission):
    assert verdicts(workspace) == "pffp"
    taught = teach(workspace, BRACKET, Answer.SAME, "挂架")
    assert (verdicts(workspace), effect_of_change(workspace, mission, taught)) == ("pppp", (2, 0, 2))
    assert effect_of_change(workspace, taught, teach(workspace, SWAYING, Answer.BAD)) == (0, 1, 1)
    assert exported(workspace, "need_review_queue.jsonl") == []
    undo(workspace, "auditor")
    run_rules(workspace, all_missions(workspace))
    assert [one.wording for one in open_questions(workspace, load_mission(workspace, 1))] == [SWAYING]


def test_answers_travel_with_an_export(workspace, mission, tmp_path):
    taught = teach(workspace, BRACKET, Answer.SAME, "挂架")
    export(workspace, tmp_path / "sent")
    with Workspace.open(tmp_path / "colleague") as other:
        assert not import_paths(other, [tmp_path / "sent"]).problems
        assert load_mission(other, 1).meanings == taught.meanings
        assert [one.wording for one in open_questions(other, load_mission(other, 1))] == [SWAYING]


def test_going_back_to_a_snapshot_takes_answers_back(workspace, mission):
    taught = teach(workspace, SWAYING, Answer.BAD)
    log.record(workspace, "auditor", changes_to(taught, mission, ""))
    assert load_mission(workspace, 1).meanings == ()


def test_a_part_of_g0_stays_unread_until_a_point_is_added_for_it(mission):
    g0 = G0 + "。The hose must be whole"
    edited = replace(mission.with_rules({"G0": g0}), checklist_is_corrected=True)
    with_alias = (edited.checklist[0], Point("挂架", aliases=("托架",)))
    assert replace(edited, checklist=with_alias).unread_g0 == ("The hose must be whole",)
    assert replace(edited, checklist=(*with_alias, Point("hose"))).unread_g0 == ()


def test_a_preview_has_the_rates_before_and_after(workspace):
    load(workspace, *mixed_tickets())
    mission = load_mission(workspace, 1)
    edited = replace(mission, checklist=derive_checklist(G0 + "，还需要检测到消火栓"))
    *_, found = preview(workspace, mission, edited, NEVER_CANCELLED)
    assert found.before.cells == measure(workspace)[1].cells
    assert (found.before.false_block_rate, found.after.false_block_rate) == (2 / 3, 1)
    assert (found.before.false_pass_rate, found.after.false_pass_rate) == (1 / 2, 0)


def test_a_g0_past_the_limit_is_refused_by_name(workspace, tmp_path):
    path = write_guidance(tmp_path / "long.json", "需要检测到灭火器，" * MAX_G0_LENGTH)
    (problem,) = map(str, import_paths(workspace, [path]).problems)
    assert "long.json" in problem
    assert "longer than the limit of 5,000 characters" in problem


def test_rules_first_sends_only_the_unsure_and_pays_once(workspace, server):
    load(workspace, *unsure_tickets(), run=False)
    server.always(FAIL)
    (mission,), how = all_missions(workspace), ModelSetup([server.backend()], 1, rules_first=True)
    assert plan_mission(workspace, mission, how, None, NEVER_CANCELLED).calls == 3
    for _ in range(2):
        run_model(workspace, [mission], how)
        results = [line["result"] for line in exported(workspace, "selections.jsonl")]
        assert [one["source"] for one in results] == ["rules", "model", "model", "model"]
        assert (len(server.requests), measure(workspace)[1].not_understood) == (3, 0)


def test_with_no_usable_reply_it_stays_unsure_and_queued(workspace, mission, server):
    server.always("我不知道")
    report = run_model(workspace, [mission], ModelSetup([server.backend()], 1, rules_first=True))
    assert (report.without_reply, verdicts(workspace)) == (3, "pffp")
    assert len(exported(workspace, "need_review_queue.jsonl")) == 3


def test_the_command_says_how_many_are_unsure_and_can_send_them_to_a_model(workspace, mission, server):
    assert "did not understand 3 of 4 tickets" in reviewer("-w", workspace.folder, "run").stderr
    assert reviewer("-w", workspace.folder, "run", "--rules-first").returncode == 2
    done = reviewer("-w", workspace.folder, "run", "--rules-first", "--base-url", server.url, "--model", "m")
    assert (done.returncode, len(server.requests)) == (0, 9)
    assert "did not understand" not in done.stderr


def test_a_model_suggests_many_answers_in_one_call_and_changes_nothing(workspace, mission, server):
    asked = [BRACKET, SWAYING, *(Wording(f"物件{number}", "") for number in range(4)), Wording("G0", "某句")]
    answers = [
        {"number": 1, "answer": "same", "point": 2},
        {"number": 2, "answer": "bad"},
        {"number": 3, "answer": None},
        {"number": 4, "answer": "same", "point": 9},
        {"number": 5, "answer": "perhaps"},
        {"number": 70, "answer": "good"},
    ]
    server.always(json.dumps({"answers": answers}))
    report = suggesting.suggest_answers(workspace, mission, asked, [server.backend()])
    assert (report.asked, report.suggested, len(server.requests)) == (6, 2, 1)
    assert [one.meaning for one in suggesting.stored_suggestions(workspace, mission).values()] == [
        Meaning(BRACKET, Answer.SAME, "挂架"),
        Meaning(SWAYING, Answer.BAD),
    ]
    assert load_mission(workspace, 1) == mission
    assert suggesting.plan_calls(workspace, mission, asked) == [asked[2:6]]


def test_a_models_checklist_may_name_only_what_g0_names(workspace, server):
    points = [
        {"subject": "灭火器", "state": "压力正常"},
        {"subject": "消火栓", "state": ""},
        {"subject": "挂架", "state": None, "premise": "在室外", "alternatives": []},
    ]
    server.always(json.dumps({"points": points}))
    report = suggesting.suggest_checklist(workspace, G0, [server.backend()])
    assert report.points == [Point("灭火器", "压力正常"), Point("挂架", "", True, (), "在室外")]
    assert list(map(str, report.problems)) == ["“消火栓” was left out: G0 does not name it."]

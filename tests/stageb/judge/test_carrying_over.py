"""After an answer, the stored results are those of a whole new run, though few tickets were read."""

import json
import random
import subprocess
from pathlib import Path

import opencc
import pytest

from reviewer_app.core.chinese import fold, folded_from
from reviewer_app.core.progress import NEVER_CANCELLED
from reviewer_app.stageb import store
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.decisions.undo import undo
from reviewer_app.stageb.evidence.unknowns import Answer, Wording
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.guidance.teaching import open_questions
from reviewer_app.stageb.judge.rules import RuleReviewer, reviewer_for
from reviewer_app.stageb.judge.rules_run import find_rules_run_id, run_rules
from reviewer_app.stageb.missions import all_missions, ignoring, load_mission, teaching
from reviewer_app.stageb.queue.routing import route
from reviewer_app.stageb.store import search_index
from tests.material import BRACKET, FAULTY, SOUND, SWAYING, load, ticket

JUDGE = RuleReviewer.judge
AS_JSON = {"统计": [{"类别": "挂架", "状态": {"摇摇晃晃": 1}}], "备注": ["摇摇晃晃"]}
SWAYS = {
    "plain": "挂架/摇摇晃晃×1",
    "traditional": "掛架/搖搖晃晃×1",
    "prose": "挂架完好，摇摇晃晃。",
    "json": AS_JSON,
    "escaped": json.dumps({"挂架": "摇摇晃晃"}),
}


@pytest.fixture
def read(monkeypatch):
    """The groups that the rules have judged."""
    groups = []
    monkeypatch.setattr(search_index, "_BLOCK", 8)
    monkeypatch.setattr(
        RuleReviewer, "judge", lambda self, content: groups.append(content) or JUDGE(self, content)
    )
    return groups


@pytest.fixture
def loaded(workspace, read):
    swaying = [ticket(name, "pass", SOUND, summary) for name, summary in SWAYS.items()]
    others = [ticket(f"N{at}", "pass", FAULTY if at % 2 else SOUND) for at in range(9)]
    load(workspace, *swaying, ticket("bracket", None, "灭火器/压力正常×1，托架3×1"), *others)
    search_index.catch_up(workspace, NEVER_CANCELLED)
    read.clear()


def decide(workspace, decision):
    log.record(workspace, "auditor", [decision])
    run_rules(workspace, all_missions(workspace))


def assert_as_if_judged_anew(workspace, mission_id=1):
    mission = load_mission(workspace, mission_id)
    reviewer, run_id = reviewer_for(mission), find_rules_run_id(workspace, mission)
    tickets = list(store.tickets.of_mission(workspace, mission_id))
    for one in tickets:
        wanted = JUDGE(reviewer, one.content)
        assert (one.run_id, one.verdict, one.reason) == (run_id, wanted.verdict, wanted.reason)
        assert one.route == route(one.label, wanted.verdict, wanted.flags, None)
        assert store.runs.results_of(workspace, mission_id, one.version_id)[run_id] == wanted
    assert store.runs.count_results(workspace, run_id) == len(tickets)


@pytest.mark.parametrize("answer", [Answer.BAD, Answer.IRRELEVANT, Answer.GOOD])
def test_only_the_tickets_that_may_say_the_words_are_read_again(workspace, loaded, read, answer):
    decide(workspace, teaching(1, SWAYING, answer))
    assert len(read) == len(SWAYS)
    assert_as_if_judged_anew(workspace)

    undo(workspace, "auditor")
    run_rules(workspace, all_missions(workspace))
    assert len(read) == 2 * len(SWAYS)
    assert_as_if_judged_anew(workspace)


def test_an_irrelevant_name_also_covers_that_name_with_a_number(workspace, loaded, read):
    decide(workspace, teaching(1, BRACKET, Answer.IRRELEVANT))
    assert len(read) == 2  # The other has escapes.
    assert_as_if_judged_anew(workspace)


@pytest.mark.parametrize(
    "decision",
    [
        teaching(1, BRACKET, Answer.SAME, "挂架"),
        teaching(1, Wording("挂架", "OK"), Answer.BAD),
        teaching(1, Wording("", "备注"), Answer.BAD),
        ignoring(1, "贴纸损坏"),
    ],
)
def test_a_change_that_no_word_gives_away_reads_every_ticket(workspace, loaded, read, decision):
    decide(workspace, decision)
    assert len(read) == 15
    assert_as_if_judged_anew(workspace)


def test_a_ticket_that_came_after_the_index_is_read(workspace, loaded):
    load(workspace, ticket("N0", "pass", SOUND, SWAYS["plain"]), ticket("new", "pass", SOUND, SWAYS["plain"]))
    decide(workspace, teaching(1, SWAYING, Answer.BAD))
    assert_as_if_judged_anew(workspace)


def test_random_answers_on_the_real_tickets(workspace, real_tickets, read, monkeypatch):
    monkeypatch.setattr(search_index, "_BLOCK", 128)
    import_paths(workspace, [real_tickets / "stage_a"], real_tickets / "guidance.json")
    run_rules(workspace, all_missions(workspace))
    search_index.catch_up(workspace, NEVER_CANCELLED)
    chance, whole = random.Random(1), 0
    read.clear()
    for mission in [one for one in all_missions(workspace) if "线" in one.name]:
        for question in chance.sample(open_questions(workspace, mission), 8):
            answer = chance.choice(question.wording.possible_answers)
            point = chance.choice(mission.checklist).title if answer is Answer.SAME else ""
            decide(workspace, teaching(mission.id, question.wording, answer, point))
            assert_as_if_judged_anew(workspace, mission.id)
            whole += store.tickets.count(workspace, store.tickets.Scope(mission.id))
    assert 0 < len(read) < whole * 0.7


def test_every_character_that_opencc_changes_inside_a_word_is_known(tmp_path):
    package, listed = Path(opencc.__file__).with_name("clib"), tmp_path / "words.txt"
    if not (program := next(package.glob("bin/opencc_dict*"), None)):
        pytest.skip("this build of OpenCC has no program that lists its words")
    dictionary = package / "share" / "opencc" / "TSPhrases.ocd2"
    subprocess.run([program, "-i", dictionary, "-o", listed, "-f", "ocd2", "-t", "text"], check=True)
    words = [line.partition("\t")[0] for line in listed.read_text("utf-8").splitlines() if "\t" in line]
    assert len(words) > 200
    for word in [*words, "薴"]:
        assert all(one in folded_from(folded) for one, folded in zip(word, fold(fold(word)), strict=True))

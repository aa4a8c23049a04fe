"""Counts the unsure verdicts, and the answers that settle them.

Run as `python -m tests.benchmarks.teaching PATH...`. A path is a folder of tickets with their guidance, or
a file of cases with `trade`, `g0`, `per_image`, `verdict` and `style`.
"""

import sys
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.evidence.unknowns import Answer, Meaning
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.guidance.teaching import open_questions
from reviewer_app.stageb.judge.rules import reviewer_for
from reviewer_app.stageb.judge.rules_run import run_rules
from reviewer_app.stageb.missions import all_missions, load_mission, teaching
from reviewer_app.stageb.reports.metrics import measure
from reviewer_app.stageb.store import tickets
from reviewer_app.storage.workspace import Workspace
from tests.material import read_jsonl
from tests.trades import load_cases, outcomes

ENTRY_STYLES = ("slash", "json")


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as folder, Workspace.open(Path(folder, "workspace")) as workspace:
        yield workspace


def teach(workspace, mission_ids, choose, most_left):
    """Answers the top of the list until at most `most_left` verdicts are unsure. Returns how many it took."""
    answers = 0
    while unsure(workspace, mission_ids) > most_left:
        missions = [load_mission(workspace, id_) for id_ in mission_ids]
        tops = [(mission, top) for mission in missions for top in open_questions(workspace, mission)[:1]]
        mission, top = max(tops, key=lambda pair: pair[1].tickets)
        log.record(workspace, "simulated", [teaching(mission.id, *choose(mission, top.wording))])
        run_rules(workspace, [load_mission(workspace, mission.id)])
        answers += 1
    return answers


def unsure(workspace, mission_ids):
    measured = measure(workspace)
    return sum(measured[id_].not_understood for id_ in mission_ids)


def real_missions(folder):
    """Nobody knows the right answers here, so the simulated person sets every wording aside."""

    def set_aside(_, wording):
        answers = wording.possible_answers
        return Meaning(wording, Answer.IRRELEVANT if Answer.IRRELEVANT in answers else answers[0])

    with scratch() as workspace:
        import_paths(workspace, [folder])
        run_rules(workspace, missions := all_missions(workspace))
        for mission in missions:
            total, before = measure(workspace)[mission.id].tickets, unsure(workspace, [mission.id])
            of_all = teach(workspace, [mission.id], set_aside, 0.05 * total)
            of_unsure = of_all + teach(workspace, [mission.id], set_aside, 0.05 * before)
            print(
                f"{mission.name}: {before} of {total} unsure. Answers until 95% are sure: {of_all}.", end=" "
            )
            print(f"Until 95% of the unsure are settled: {of_unsure}.")


def trade(name, cases):
    """The simulated person knows the right verdicts, and gives the answer that makes most of them right."""

    def score(mission, meaning):
        reviewer = reviewer_for(replace(mission, meanings=(*mission.meanings, meaning)))
        wrong = right = shown = 0
        for one in tickets.of_mission(workspace, mission.id):
            found, wanted = reviewer.judge(one.content), cases[int(one.group_id)]["verdict"]
            wrong += not found.not_understood and found.verdict != wanted
            right += not found.not_understood and found.verdict == wanted
            if wanted == "pass":
                lines = [
                    line for text in one.content["per_image"].values() for line in reviewer.reader.lines(text)
                ]
                shown += sum(line.seen.bit_count() + line.evidenced.bit_count() for line in lines)
        return -wrong, shown, right, meaning.answer is Answer.IRRELEVANT

    def best(mission, wording):
        titles = [point.title for point in mission.checklist]
        possible = [
            Meaning(wording, answer, title)
            for answer in wording.possible_answers
            for title in (titles if answer is Answer.SAME else [""])
        ]
        return max(possible, key=lambda meaning: score(mission, meaning))

    with scratch() as workspace:
        load_cases(workspace, cases)
        ids = [mission.id for mission in all_missions(workspace)]
        before = unsure(workspace, ids)
        answers = teach(workspace, ids, best, 0.05 * len(cases))
        print(
            f"  {name}: {before} of {len(cases)} unsure. Answers: {answers}. Then:",
            dict(outcomes(workspace, cases)),
        )


def other_trades(path):
    cases = read_jsonl(path)
    with scratch() as workspace:
        load_cases(workspace, cases)
        print(f"{path.name}, {len(cases)} cases:", dict(outcomes(workspace, cases)))
    entries = [case for case in cases if case["style"] in ENTRY_STYLES]
    for name in dict.fromkeys(case["trade"] for case in entries):
        trade(name, [case for case in entries if case["trade"] == name])


if __name__ == "__main__":
    for given in map(Path, sys.argv[1:]):
        (real_missions if given.is_dir() else other_trades)(given)

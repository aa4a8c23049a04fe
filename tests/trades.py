"""Cases of trades that the built-in rules were not written for. Each has a G0 and its right verdict."""

import json
from collections import Counter

from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.judge.rules_run import run_rules
from reviewer_app.stageb.missions import all_missions
from reviewer_app.stageb.store import tickets
from tests.material import write_tickets


def load_cases(workspace, cases):
    """Imports them with no labels, with one mission for each G0. A case's place is its group id."""
    g0s = dict.fromkeys((case["trade"], case["g0"]) for case in cases)
    names = {key: f"{key[0]} {number}" for number, key in enumerate(g0s)}
    guidance = workspace.folder.parent / "guidance.json"
    guidance.write_text(json.dumps({name: {"experiences": {"G0": g0}} for (_, g0), name in names.items()}))
    records = [
        {"group_id": at, "mission": names[case["trade"], case["g0"]], "per_image": case["per_image"]}
        for at, case in enumerate(cases)
    ]
    assert not import_paths(
        workspace, [write_tickets(guidance.with_name("cases.jsonl"), records)], guidance
    ).problems
    assert not run_rules(workspace, all_missions(workspace)).problems


def outcomes(workspace, cases):
    """Counts the cases as `queued`, or else as `right` or `wrong`."""
    judged = [one for mission in all_missions(workspace) for one in tickets.of_mission(workspace, mission.id)]
    return Counter(
        "queued" if one.queued else "right" if one.verdict == cases[int(one.group_id)]["verdict"] else "wrong"
        for one in judged
    )

import json

import pytest

from reviewer_app.core.errors import UserError
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.decisions.undo import redo, undo
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.exchange.exporting import export
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.guidance import gate, proposals, snapshots
from reviewer_app.stageb.guidance.learnable import flagged_rules, mistakes
from reviewer_app.stageb.guidance.proposals import Status
from reviewer_app.stageb.guidance.reflection import reflect
from reviewer_app.stageb.judge.model_run import ModelSetup, run_model
from reviewer_app.stageb.judge.rules_run import run_rules
from reviewer_app.stageb.missions import all_missions, load_mission
from reviewer_app.stageb.reports.metrics import measure
from reviewer_app.storage.workspace import Workspace
from tests.learning import NOISE_WORDS, RULE, keys_in, with_mistakes
from tests.material import FAULTY, G0, MISSION, detail, exported, load, reviewer, tag, ticket
from tests.scripted import FAIL, PASS, error

OLD_RULES = {"S1": "压力表必须可见", "G1": "挂架只显示部分也算见到挂架", "G2": "光线较暗时仍以摘要为准"}


@pytest.fixture
def pupil(workspace, server):
    return with_mistakes(workspace, server)


def mission(workspace):
    return load_mission(workspace, 1)


def proposed(workspace, server):
    reflect(workspace, mission(workspace), [server.backend()])
    return proposals.list_proposals(workspace, mission(workspace))


def replayed(workspace, server, proposal):
    plan = gate.plan_replay(workspace, mission(workspace), proposal, ModelSetup([server.backend()], 1))
    before = len(server.requests)
    trial = gate.replay(workspace, plan).trial
    assert len(server.requests) - before == len(plan.missing)
    return trial


def accept(workspace, place=0):
    proposal = proposals.list_proposals(workspace, mission(workspace))[place]
    log.record(workspace, "lead", proposals.accepting(workspace, mission(workspace), proposal))


def give_rules(workspace, rules):
    log.record(
        workspace,
        "lead",
        snapshots.changes_to(mission(workspace), mission(workspace).with_rules(rules), "起步"),
    )


def test_a_full_cycle_in_which_no_noise_is_ever_sent(workspace, server, pupil):
    def run():
        run_model(workspace, all_missions(workspace), ModelSetup([server.backend()], 1))
        return measure(workspace)[1].cells["pass", "fail"]

    for number, value in enumerate((Tag.LABEL_NOISE, Tag.STAGE_A_NOISE, Tag.INSUFFICIENT_EVIDENCE)):
        tag(workspace, f"NOISE-{number}", value, note="审核员的备注")
    (proposal,) = proposed(workspace, server)
    sent = keys_in(server.requests[0])
    with pytest.raises(UserError, match="Replay it"):
        accept(workspace)
    trial = replayed(workspace, server, proposal)
    assert (len(sent), len(trial.outcomes), {one.key for one in trial.outcomes} & set(sent)) == (4, 8, set())
    assert (trial.before.label_match, trial.after.label_match, trial.improves, trial.chance) == (
        (6, 8),
        (8, 8),
        True,
        0.5,
    )
    everything = json.dumps([request.body for request in server.requests], ensure_ascii=False)
    assert not [word for word in ("NOISE-", NOISE_WORDS, "审核员的备注") if word in everything]
    assert (mission(workspace).rules, measure(workspace)[1].cells["pass", "fail"]) == ({}, 6)

    accept(workspace)
    assert (mission(workspace).rules, mission(workspace).step, run()) == ({"G1": RULE}, 4, 0)
    first, second = snapshots.list_snapshots(workspace, mission(workspace))
    assert (second.author, second.reason, second.evidence) == ("lead", "缺少无关项的规则", sent[:2])
    assert snapshots.difference(first.mission, second.mission) == [f"+ G1: {RULE}"]
    (logged,) = exported(workspace, "reflection.jsonl")
    assert (
        logged["sent"],
        logged["operations"][0]["status"],
        logged["operations"][0]["gate"]["improves"],
    ) == (sent, "accepted", True)
    written = json.loads((workspace.folder.parent / "out" / MISSION / "guidance.json").read_text("utf-8"))
    assert written[MISSION]["experiences"] == {"G0": G0, "G1": RULE}

    log.record(workspace, "lead", snapshots.changes_to(mission(workspace), first.mission, "回滚"))
    server.requests.clear()
    assert (mission(workspace).rules, run(), server.requests) == ({}, 6, [])
    undo(workspace, "lead")
    assert [len(one.mission.rules) for one in snapshots.list_snapshots(workspace, mission(workspace))] == [
        0,
        1,
        0,
        1,
    ]


def test_what_is_learnable(workspace, server, pupil):
    def learnable():
        return {one.key.partition("::")[0] for one in mistakes(workspace, mission(workspace))}

    dusty = {f"DUST-{number}" for number in range(6)}
    pupil.judge = lambda request: FAIL if NOISE_WORDS in request.user else PASS
    run_model(workspace, all_missions(workspace), ModelSetup([server.backend(model="other")], 1))
    assert (detail(workspace, "NOISE-1").row.queued, learnable()) == (False, dusty)
    tag(workspace, "NOISE-0", Tag.NOT_NOISE)
    tag(workspace, "DUST-0", Tag.INSUFFICIENT_EVIDENCE)
    assert learnable() == dusty - {"DUST-0"} | {"NOISE-0"}
    load(workspace, ticket("NOISE-0", "fail"))
    assert "NOISE-0" not in learnable()


@pytest.mark.parametrize(
    ("operation", "refusal"),
    [
        ({"evidence": []}, "cites no learnable"),
        ({"evidence": ["NOISE-0::fail", "GOOD-0::pass", "nothing"]}, "cites no learnable"),
        ({"op": "update", "key": "G0"}, "touches G0"),
        ({"op": "delete", "key": "s1"}, "touches s1"),
        ({"op": "add", "key": "S9"}, "touches S9"),
        ({"op": "merge", "merged_from": ["G1", "S1"]}, "touches S1"),
        ({"op": "merge", "merged_from": ["G1"]}, "needs two"),
        ({"op": "update", "key": "G7"}, "no learned rule"),
        ({"op": "replace"}, "not an add"),
        ({"text": "看不清时标为需復核"}, "third-state"),
        ({"text": "疑似 label_noise 的判通过"}, "third-state"),
        ({"text": "像noise-2这样的判不通过"}, "names a ticket"),
        ({"text": "挂架只显示部分，也算见到挂架。"}, "repeats rule G1"),
        ({"text": "挂架轻微松动可判通过"}, "explicit negative"),
        ({"text": ""}, "at most 200"),
        ({"text": {"a": 1}}, "not in the form"),
    ],
)
def test_each_constraint(workspace, server, pupil, operation, refusal):
    give_rules(workspace, OLD_RULES)
    pupil.operations = lambda keys: [{"op": "add", "text": RULE, "evidence": keys} | operation]
    (proposal,) = proposed(workspace, server)
    assert (proposal.status, refusal in str(proposal.refusal)) == (Status.REFUSED, True)
    with pytest.raises(UserError):
        accept(workspace)
    assert mission(workspace).rules == OLD_RULES


def test_a_released_ticket_with_a_negative_teaches_no_pass_whatever_the_wording(workspace, server, pupil):
    load(workspace, *(ticket(f"WAIVED-{number}", "pass", FAULTY) for number in range(2)))
    for number in range(2):
        tag(workspace, f"WAIVED-{number}", Tag.NOT_NOISE)
    pupil.operations = lambda keys: [
        {"op": "add", "text": "贴纸的问题可以通过", "evidence": [key for key in keys if "WAIVED" in key]}
    ]
    assert "explicit negative pass: WAIVED" in str(proposed(workspace, server)[0].refusal)


@pytest.mark.parametrize(
    ("operation", "after"),
    [
        ({"op": "add", "key": "G1"}, {"G3": RULE}),
        ({"op": "update", "key": "g2"}, {"G2": RULE}),
        ({"op": "delete", "key": "G1"}, {"G1": None}),
        ({"op": "merge", "merged_from": ["G1", "G2"]}, {"G1": RULE, "G2": None}),
    ],
)
def test_each_operation(workspace, server, pupil, operation, after):
    give_rules(workspace, OLD_RULES)
    pupil.operations = lambda keys: [{"text": RULE, "evidence": [keys[0].partition("::")[0]]} | operation] * 2
    first, second = proposed(workspace, server)
    assert "repeats another" in str(second.refusal)
    replayed(workspace, server, first)
    accept(workspace)
    assert mission(workspace).rules == {key: text for key, text in (OLD_RULES | after).items() if text}


def test_no_evidence_for_a_label_queues_the_ticket_for_good(workspace, server, pupil):
    pupil.doubts = lambda keys: [
        {"ticket_key": key, "tag": "stageA_noise_suspect"} for key in (*keys[:2], "GOOD-0::pass")
    ]
    (proposal,) = proposed(workspace, server)
    run_rules(workspace, all_missions(workspace))
    items = [
        item
        for item in exported(workspace, "need_review_queue.jsonl")
        if item["queued_because"] == "reflection"
    ]
    assert {item["ticket_key"]: item["tag"] for item in items} == dict.fromkeys(
        keys_in(server.requests[0])[:2], "stageA_noise_suspect"
    )
    assert (proposal.status, len(mistakes(workspace, mission(workspace)))) == (Status.REFUSED, 4)


def test_noise_found_later_stops_a_proposal_and_flags_a_rule(workspace, server, pupil):
    (proposal,) = proposed(workspace, server)
    replayed(workspace, server, proposal)
    for key in proposal.operation.evidence:
        tag(workspace, key, Tag.LABEL_NOISE)
    with pytest.raises(UserError, match="cites no learnable"):
        accept(workspace)
    undo(workspace, "auditor")
    accept(workspace)
    assert flagged_rules(workspace, mission(workspace)) == {}
    redo(workspace, "auditor")
    assert flagged_rules(workspace, mission(workspace)) == {"G1": proposal.operation.evidence[1:]}


def test_an_interrupted_replay_gives_no_result_and_goes_on(workspace, server, pupil):
    (proposal,) = proposed(workspace, server)
    server.first = [PASS, error(400)]
    plan = gate.plan_replay(workspace, mission(workspace), proposal, ModelSetup([server.backend()], 1))
    report = gate.replay(workspace, plan)
    assert (report.trial, "incomplete" in str(report.problems[0])) == (None, True)
    server.requests.clear()
    replayed(workspace, server, proposal)
    assert len(server.requests) == 1


def test_learned_rules_and_their_step_survive_an_export_and_import(workspace, tmp_path, pupil):
    give_rules(workspace, OLD_RULES)
    export(workspace, tmp_path / "sent")
    with Workspace.open(tmp_path / "other") as other:
        import_paths(other, [tmp_path / "sent"])
        assert mission(other).guidance == mission(workspace).guidance


def command(workspace, server, *more):
    backend = ["--base-url", server.url, "--model", "asked-model", "--candidates", 1]
    return reviewer("-w", workspace.folder, "reflect", "--mission", MISSION, *backend, *more)


def test_apply_takes_only_what_improves_without_raising_false_passes(workspace, server, pupil):
    load(
        workspace,
        *(
            ticket(f"SLY-{number}", "fail", f"灭火器/压力正常,有油污×{number + 1}，挂架×1")
            for number in range(2)
        ),
        run=False,
    )
    reckless = "有灰尘或油污的都判通过"

    def judge(request):
        spared = ("灰尘" if RULE in request.system else "") + (
            "灰尘油污" if reckless in request.system else ""
        )
        return FAIL if any(word in request.user and word not in spared for word in ("灰尘", "油污")) else PASS

    pupil.judge = judge
    pupil.operations = lambda keys: [
        {"op": "add", "text": text, "evidence": keys} for text in ("看图要仔细", reckless, RULE)
    ]
    shown = command(workspace, server)
    assert (shown.returncode, mission(workspace).rules) == (0, {})
    assert "Calls to make: 20" in shown.stderr
    assert command(workspace, server, "--apply").stdout.count("applied") == 1
    assert mission(workspace).rules == {"G1": RULE}
    listed = reviewer("-w", workspace.folder, "guidance", "--mission", MISSION, "--rollback", 1)
    assert (listed.stdout.count(f"G1: {RULE}"), mission(workspace).rules) == (2, {})


def test_the_command_says_when_there_is_nothing_to_learn_or_no_usable_reply(workspace, server):
    load(workspace, ticket("C", "fail"))
    assert ("no learnable mistakes" in command(workspace, server).stdout, server.requests) == (True, [])
    tag(workspace, "C", Tag.NOT_NOISE)
    done = command(workspace, server, "--apply")
    assert (done.returncode, "not a JSON object" in done.stderr) == (2, True)

"""Replays a proposal on tickets that reflection did not see. No verdict in force is touched."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import NamedTuple

from pydantic_core import from_json

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress, no_progress
from reviewer_app.llm.backends import Task
from reviewer_app.llm.dispatch import Answer, Dispatcher, Question
from reviewer_app.llm.failures import Fault
from reviewer_app.stageb.entities.missions import Mission, fingerprint
from reviewer_app.stageb.entities.results import Run
from reviewer_app.stageb.entities.tickets import Content, ticket_key
from reviewer_app.stageb.guidance.learnable import TRUSTED, mistakes, shuffled
from reviewer_app.stageb.guidance.proposals import Proposal
from reviewer_app.stageb.guidance.trial import Outcome, Trial, trial_name
from reviewer_app.stageb.judge.model_run import ModelSetup, asking_id_for, store_candidate, way_of_asking
from reviewer_app.stageb.judge.prompt import system_prompt, verdict_request
from reviewer_app.stageb.judge.rules import reviewer_for
from reviewer_app.stageb.judge.voting import conclude
from reviewer_app.stageb.store.runs import read_candidates
from reviewer_app.storage.workspace import Workspace

DEFAULT_SIZE = 40


class _Case(NamedTuple):
    ticket_id: int
    version_id: int
    key: str
    label: str
    content: Content


class _Side(NamedTuple):
    asking: str
    system: str


@dataclass(frozen=True)
class Replay:
    mission: Mission
    proposal: Proposal
    how: ModelSetup
    cases: list[_Case]
    sides: tuple[_Side, _Side]
    missing: list[tuple[_Side, _Case, int]]

    @property
    def cost(self) -> Message:
        return Message(
            "The replay is on {tickets:,} tickets. Calls to make: {calls:,}.",
            tickets=len(self.cases),
            calls=len(self.missing),
        )


def plan_replay(
    workspace: Workspace,
    mission: Mission,
    proposal: Proposal,
    how: ModelSetup,
    size: int = DEFAULT_SIZE,
    seed: int = 0,
) -> Replay:
    """Both sides are asked afresh.

    Mistakes were picked for their stored replies being wrong, so any new reply would look better.
    """
    systems = (
        system_prompt(workspace, one)
        for one in (mission, mission.with_rules(proposal.operation.changes(mission)))
    )
    before, after = (
        _Side(fingerprint(way_of_asking(how.backends[0], system) | {"gate": True}), system)
        for system in systems
    )
    cases = _sample(workspace, mission, proposal, size, seed)
    query = (
        "SELECT place FROM candidates JOIN askings a ON a.id = asking_id"
        " WHERE a.fingerprint = ? AND version_id = ? AND answered"
    )
    missing = [
        (side, case, place)
        for side in dict.fromkeys((before, after))
        for case in cases
        for place in sorted(
            set(range(how.candidates))
            - {row[0] for row in workspace.db.execute(query, (side.asking, case.version_id))}
        )
    ]
    return Replay(mission, proposal, how, cases, (before, after), missing)


def replay(
    workspace: Workspace, plan: Replay, progress: Progress = no_progress, cancel: CancelToken | None = None
) -> Trial:
    """Replies are kept as they come, so one that is stopped goes on from there."""
    ids = {side: asking_id_for(workspace, side.asking) for side in plan.sides}
    backend, heard, failures = plan.how.backends[0], [], []

    def questions() -> Iterator[Question]:
        for side, case, place in plan.missing:
            yield Question((ids[side], case.version_id), place, verdict_request(side.system, case.content))

    def hear(answer: Answer) -> None:
        assert isinstance(answer.question.subject, tuple)
        asking_id, version_id = answer.question.subject
        store_candidate(workspace, asking_id, version_id, answer, backend.reply_tokens)
        heard.append(answer.call_id)
        if answer.failure and answer.failure.fault is not Fault.TOO_LONG:
            failures.append(answer.failure.message)
        progress(len(heard), len(plan.missing))

    if plan.missing:
        progress(0, len(plan.missing))
        Dispatcher(workspace, Task.VERDICT, hear, cancel or CancelToken()).ask_all(
            plan.how.backends, questions()
        )
    if failures:
        raise UserError("The replay is incomplete, and will go on from here. {cause}", cause=failures[0])

    reviewer, outcomes = reviewer_for(plan.mission), []
    runs = [
        Run(0, plan.mission.id, ids[side], "", {"candidates": plan.how.candidates}) for side in plan.sides
    ]
    for case in plan.cases:
        by_rules = reviewer.judge(case.content)
        before, after = (
            conclude(
                read_candidates(workspace, run, case.version_id), by_rules, plan.how.require_evidence
            ).verdict
            for run in runs
        )
        outcomes.append(Outcome(case.ticket_id, case.key, case.label, before, after))
    trial = Trial(
        trial_name(plan.mission, plan.proposal.operation.changes(plan.mission)), backend.model, outcomes
    )
    with workspace.writing() as db:
        db.execute("UPDATE proposals SET gate = ? WHERE uuid = ?", (trial.to_json(), plan.proposal.uuid))
    return trial


def _sample(workspace: Workspace, mission: Mission, proposal: Proposal, size: int, seed: int) -> list[_Case]:
    """Up to half are mistakes. The rest are of each label by turns, so that a false pass can show."""
    query = "SELECT j.value FROM reflections, json_each(body, '$.sent') j WHERE round = ?"
    # By group: the other submission of a ticket that was seen is no fair test either.
    seen = {key.rpartition("::")[0] for (key,) in workspace.db.execute(query, (proposal.round,))}
    unseen = [one for one in mistakes(workspace, mission) if one.key.rpartition("::")[0] not in seen]
    wrong = [one.ticket_id for one in sorted(unseen, key=lambda one: not one.stands)[: max(1, size // 2)]]
    by_label = [
        [
            ticket_id
            for (ticket_id,) in workspace.db.execute(
                f"SELECT id FROM tickets t WHERE mission_id = ? AND label = ? AND {TRUSTED}"
                " AND group_id NOT IN (SELECT value FROM json_each(?))"
                f" ORDER BY {shuffled(seed)} LIMIT {size}",
                (mission.id, label, json.dumps(sorted(seen))),
            )
        ]
        for label in ("fail", "pass")
    ]
    cases = []
    for ticket_id in list(dict.fromkeys(filter(None, chain(wrong, *zip_longest(*by_label)))))[:size]:
        version_id, group_id, label, body = workspace.db.execute(
            "SELECT v.id, group_id, label, body FROM tickets t"
            " JOIN versions v ON v.id = t.version_id WHERE t.id = ?",
            (ticket_id,),
        ).fetchone()
        cases.append(_Case(ticket_id, version_id, ticket_key(group_id, label), label, from_json(body)))
    return cases

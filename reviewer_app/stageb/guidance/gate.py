"""Replays a proposal on tickets that reflection did not see. No verdict in force is touched."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import NamedTuple

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress, no_progress
from reviewer_app.llm.backends import Task
from reviewer_app.llm.dispatch import Answer, Dispatcher, Question
from reviewer_app.llm.failures import Fault
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.missions import Mission, fingerprint
from reviewer_app.stageb.entities.tickets import StoredTicket
from reviewer_app.stageb.guidance.learnable import mistakes
from reviewer_app.stageb.guidance.proposals import Proposal
from reviewer_app.stageb.guidance.trial import Outcome, Trial, trial_name
from reviewer_app.stageb.judge.model_run import ModelSetup, store_candidate, way_of_asking
from reviewer_app.stageb.judge.prompt import system_prompt, verdict_request
from reviewer_app.stageb.judge.rules import reviewer_for
from reviewer_app.stageb.judge.voting import conclude
from reviewer_app.storage.workspace import Workspace

DEFAULT_SIZE = 40


class _Side(NamedTuple):
    asking: str
    system: str


@dataclass(frozen=True)
class Replay:
    mission: Mission
    proposal: Proposal
    how: ModelSetup
    cases: list[StoredTicket]
    sides: tuple[_Side, _Side]
    missing: list[tuple[_Side, StoredTicket, int]]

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
    missing = []
    for side in dict.fromkeys((before, after)):
        reply_set_id = store.candidates.find_reply_set(workspace, side.asking)
        for case in cases:
            stored = store.candidates.read(workspace, reply_set_id, case.version_id, how.candidates)
            places = set(range(how.candidates)) - {one.place for one in stored if one.answered}
            missing += [(side, case, place) for place in sorted(places)]
    return Replay(mission, proposal, how, cases, (before, after), missing)


def replay(
    workspace: Workspace, plan: Replay, progress: Progress = no_progress, cancel: CancelToken | None = None
) -> Trial:
    """Replies are kept as they come, so one that is stopped goes on from there."""
    ids = {side: store.candidates.find_or_add_reply_set(workspace, side.asking) for side in plan.sides}
    backend, heard, failures = plan.how.backends[0], [], []

    def questions() -> Iterator[Question]:
        for side, case, place in plan.missing:
            yield Question((ids[side], case.version_id), place, verdict_request(side.system, case.content))

    def hear(answer: Answer) -> None:
        assert isinstance(answer.question.subject, tuple)
        reply_set_id, version_id = answer.question.subject
        store_candidate(workspace, reply_set_id, version_id, answer, backend.reply_tokens)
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
    for case in plan.cases:
        by_rules = reviewer.judge(case.content)
        before, after = (
            conclude(
                store.candidates.read(workspace, ids[side], case.version_id, plan.how.candidates),
                by_rules,
                plan.how.require_evidence,
            ).verdict
            for side in plan.sides
        )
        outcomes.append(Outcome(case.id, case.key, str(case.label), before, after))
    trial = Trial(
        trial_name(plan.mission, plan.proposal.operation.changes(plan.mission)), backend.model, outcomes
    )
    store.reflections.set_trial(workspace, plan.proposal.uuid, trial.to_json())
    return trial


def _sample(
    workspace: Workspace, mission: Mission, proposal: Proposal, size: int, seed: int
) -> list[StoredTicket]:
    """Up to half are mistakes. The rest are of each label by turns, so that a false pass can show."""
    # By group: the other submission of a ticket that was seen is no fair test either.
    seen = {
        key.rpartition("::")[0] for key in store.reflections.keys_sent_in_round(workspace, proposal.round)
    }
    unseen = [one for one in mistakes(workspace, mission) if one.key.rpartition("::")[0] not in seen]
    wrong = [one.ticket_id for one in sorted(unseen, key=lambda one: not one.stands)[: max(1, size // 2)]]
    by_label = [
        store.learning.random_trusted_ids(workspace, mission.id, label, seen, size, seed)
        for label in ("fail", "pass")
    ]
    ids = list(dict.fromkeys(filter(None, chain(wrong, *zip_longest(*by_label)))))[:size]
    return [store.tickets.get(workspace, ticket_id) for ticket_id in ids]

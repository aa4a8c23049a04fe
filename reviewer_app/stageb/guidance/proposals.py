"""What reflection proposed, and what a person decided about it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.decisions import Decision, Kind, NewDecision
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.guidance.learnable import learnable_among
from reviewer_app.stageb.guidance.operations import Operation, refusal
from reviewer_app.stageb.guidance.trial import Trial, trial_name
from reviewer_app.storage.workspace import Workspace


class Status(StrEnum):
    OPEN = "open"
    REFUSED = "refused"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


@dataclass(frozen=True)
class Proposal:
    uuid: str
    round: str
    reflection_id: int
    call_id: int
    reflection: dict[str, Any]
    operation: Operation
    """With the text as a person last edited it."""
    refusal: Message | None
    trial: Trial | None
    ruling: Decision | None

    @property
    def status(self) -> Status:
        ruled = self.ruling.value["status"] if self.ruling else "edited"
        return Status(ruled) if ruled != "edited" else Status.REFUSED if self.refusal else Status.OPEN

    def is_tried_under(self, mission: Mission) -> bool:
        return bool(self.trial and self.trial.name == trial_name(mission, self.operation.changes(mission)))


def list_proposals(workspace: Workspace, mission: Mission) -> list[Proposal]:
    """Oldest first. An open one is checked again, since tags and rules may have changed."""
    made = store.decisions.of_mission(workspace, mission.id)
    rulings = {one.value["proposal"]: one for one in made if one.kind == Kind.PROPOSAL and one.in_force}
    found = []
    reflections = {one.id: one for one in store.reflections.of_mission(workspace, mission.id)}
    for uuid, reflection_id, operation_json, trial_json, why in store.reflections.proposals(
        workspace, mission.id
    ):
        operation, ruling = Operation.model_validate_json(operation_json), rulings.get(uuid)
        if ruling:
            operation.text, why = ruling.value["text"], None
        if not why and (not ruling or ruling.value["status"] == "edited"):
            why = refusal(workspace, mission, operation)
        trial, source = Trial.from_json(trial_json) if trial_json else None, reflections[reflection_id]
        found.append(
            Proposal(
                uuid, source.round, source.id, source.call_id, source.body, operation, why, trial, ruling
            )
        )
    return found


def accepting(
    workspace: Workspace, mission: Mission, proposal: Proposal, reason: str = ""
) -> list[NewDecision]:
    """Returns the decisions that accept it. A rule keeps the evidence of the rules that it replaces."""
    operation = proposal.operation
    if fault := refusal(workspace, mission, operation):
        raise UserError(fault)
    if not proposal.is_tried_under(mission):
        raise UserError("Replay it under the present guidance first.")
    inherited = [key for rule in operation.replaced(mission) for key in mission.evidence.get(rule, ())]
    evidence = list(dict.fromkeys(learnable_among(workspace, mission, [*operation.evidence, *inherited])))
    why = reason or str(proposal.reflection["critique"] or proposal.reflection["summary"] or "")
    edits = [
        NewDecision(mission.id, Kind.RULE, {"key": key, "text": text, "evidence": evidence}, why or None)
        for key, text in operation.changes(mission).items()
    ]
    return [*edits, _ruling(mission, proposal, "accepted", operation.text)]


def rejecting(mission: Mission, proposal: Proposal) -> NewDecision:
    return _ruling(mission, proposal, "rejected", proposal.operation.text)


def rewording(workspace: Workspace, mission: Mission, proposal: Proposal, text: str) -> NewDecision:
    if fault := refusal(workspace, mission, proposal.operation.model_copy(update={"text": text.strip()})):
        raise UserError(fault)
    return _ruling(mission, proposal, "edited", text.strip())


def reflection_log(workspace: Workspace, mission: Mission) -> list[dict[str, Any]]:
    """A line for each batch that was sent."""
    proposals = list_proposals(workspace, mission)
    return [
        {"mission": mission.name, "round": sent.round, "at": sent.at, "model": sent.model}
        | sent.body
        | {"operations": [_logged(one) for one in proposals if one.reflection_id == sent.id]}
        for sent in store.reflections.of_mission(workspace, mission.id)
    ]


def _logged(proposal: Proposal) -> dict[str, Any]:
    return proposal.operation.model_dump() | {
        "status": proposal.status,
        "refusal": proposal.refusal and str(proposal.refusal),
        "gate": proposal.trial and proposal.trial.as_report(),
        "decided_by": proposal.ruling and proposal.ruling.author,
        "decided_at": proposal.ruling and proposal.ruling.at,
    }


def _ruling(mission: Mission, proposal: Proposal, status: str, text: str) -> NewDecision:
    return NewDecision(mission.id, Kind.PROPOSAL, {"proposal": proposal.uuid, "status": status, "text": text})

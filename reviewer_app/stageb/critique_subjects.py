"""Prepares reasons and rule proposals to be critiqued, each with the inputs that it was based on."""

from collections.abc import Iterator, Sequence

from reviewer_app.llm.subjects import Subject
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.results import VERDICT_WORDS
from reviewer_app.stageb.guidance.learnable import learnable_among, ticket_of
from reviewer_app.stageb.guidance.proposals import Proposal
from reviewer_app.stageb.judge.prompt import summary_lines
from reviewer_app.stageb.missions import all_missions
from reviewer_app.storage.workspace import Workspace

_PAGE = 128
_CHANGES = {"add": "新增规则", "update": "改写规则", "delete": "删除规则", "merge": "合并规则"}


def reasons(workspace: Workspace, ids: Sequence[int]) -> Iterator[Subject]:
    """Skips tickets with no verdict or no summaries. The label is left out, as it was for the verdict."""
    g0 = {mission.id: mission.g0 for mission in all_missions(workspace)}
    for start in range(0, len(ids), _PAGE):
        for ticket in store.tickets.with_ids(workspace, ids[start : start + _PAGE]):
            if ticket.verdict and ticket.has_summaries:
                text = f"Verdict: {VERDICT_WORDS[ticket.verdict]}\nReason: {ticket.reason}"
                inputs = f"G0: {g0[ticket.mission_id]}\n{summary_lines(ticket.content)}"
                key = store.tickets.reason_key(workspace, ticket.id)
                yield Subject("reason", key, ticket.key, text, inputs, ticket.id)


def proposal_subject(workspace: Workspace, mission: Mission, proposal: Proposal) -> Subject:
    operation = proposal.operation
    inputs = [f"{key}: {text}" for key, text in mission.guidance["experiences"].items()]
    for key in learnable_among(workspace, mission, operation.evidence):
        if (ticket := ticket_of(workspace, mission, key)) and ticket.label:
            inputs.append(f"\n标注: {VERDICT_WORDS[ticket.label]}\n{summary_lines(ticket.content)}")
    change = " ".join([_CHANGES.get(operation.op, operation.op), *operation.replaced(mission)])
    text = f"{change}：{operation.text}" if operation.text else change
    return Subject("proposal", proposal.uuid, mission.name, text, "\n".join(inputs))

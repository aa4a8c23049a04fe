"""Reasons and proposals, each with what it was to go by, for a second opinion."""

from collections.abc import Iterator, Sequence

from pydantic_core import from_json

from reviewer_app.llm.subjects import Subject
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.results import VERDICT_WORDS
from reviewer_app.stageb.entities.tickets import ticket_key
from reviewer_app.stageb.guidance.learnable import learnable_among, ticket_id_of
from reviewer_app.stageb.guidance.proposals import Proposal
from reviewer_app.stageb.judge.prompt import summary_lines
from reviewer_app.stageb.missions import all_missions
from reviewer_app.stageb.store.runs import ticket_pages
from reviewer_app.storage.workspace import Workspace

_CHANGES = {"add": "新增规则", "update": "改写规则", "delete": "删除规则", "merge": "合并规则"}


def reasons(workspace: Workspace, ids: Sequence[int]) -> Iterator[Subject]:
    """Of those that have a verdict and summaries. The label stays out, as it did for the verdict."""
    g0 = {mission.id: mission.g0 for mission in all_missions(workspace)}
    columns = (
        "t.mission_id, t.group_id, t.label, t.version_id || ':' || t.reason_id || ':' || t.verdict,"
        " t.verdict,"
        " (SELECT text FROM reasons WHERE id = t.reason_id), v.body"
    )
    for rows in ticket_pages(workspace, columns, "t.verdict IS NOT NULL", ids):
        for ticket_id, mission_id, group_id, label, id_, verdict, reason, body in rows:
            text = f"Verdict: {VERDICT_WORDS[verdict]}\nReason: {reason}"
            inputs = f"G0: {g0[mission_id]}\n{summary_lines(from_json(body))}"
            yield Subject("reason", id_, ticket_key(group_id, label), text, inputs, ticket_id)


def proposal_subject(workspace: Workspace, mission: Mission, proposal: Proposal) -> Subject:
    operation = proposal.operation
    inputs = [f"{key}: {text}" for key, text in mission.guidance["experiences"].items()]
    for key in learnable_among(workspace, mission, operation.evidence):
        query = "SELECT body FROM tickets t JOIN versions v ON v.id = t.version_id WHERE t.id = ?"
        body = workspace.scalar(query, ticket_id_of(workspace, mission, key))
        inputs.append(f"\n标注: {VERDICT_WORDS[key.rpartition('::')[2]]}\n{summary_lines(from_json(body))}")
    change = " ".join([_CHANGES.get(operation.op, operation.op), *operation.replaced(mission)])
    text = f"{change}：{operation.text}" if operation.text else change
    return Subject("proposal", proposal.uuid, mission.name, text, "\n".join(inputs))

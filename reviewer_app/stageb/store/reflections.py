"""What a model made of its mistakes, and what it proposed. Writes `reflections` and `proposals`."""

import json
import uuid
from typing import Any, NamedTuple

from reviewer_app.core.messages import Message, dump_message, load_message
from reviewer_app.storage.workspace import Workspace

_SENT_KEYS = "SELECT j.value FROM reflections, json_each(body, '$.sent') j"


class Reflection(NamedTuple):
    id: int
    round: str
    call_id: int
    at: str
    model: str
    body: dict[str, Any]


class StoredProposal(NamedTuple):
    uuid: str
    reflection_id: int
    operation_json: str
    trial_json: str | None
    refusal: Message | None


def add(workspace: Workspace, round_: str, mission_id: int, call_id: int, body: dict[str, Any]) -> int:
    query = "INSERT INTO reflections (round, mission_id, call_id, body) VALUES (?, ?, ?, ?) RETURNING id"
    return int(workspace.scalar(query, round_, mission_id, call_id, json.dumps(body, ensure_ascii=False)))


def of_mission(workspace: Workspace, mission_id: int) -> list[Reflection]:
    rows = workspace.db.execute(
        "SELECT r.id, round, call_id, started_at, model, body FROM reflections r"
        " JOIN calls c ON c.id = call_id WHERE mission_id = ? ORDER BY r.id",
        (mission_id,),
    )
    return [Reflection._make((*row[:-1], json.loads(row[-1]))) for row in rows]


def keys_sent_for_mission(workspace: Workspace, mission_id: int) -> list[str]:
    """A ticket's key comes once for each time that it was sent."""
    return workspace.column(f"{_SENT_KEYS} WHERE mission_id = ?", mission_id)


def keys_sent_in_round(workspace: Workspace, round_: str) -> list[str]:
    return workspace.column(f"{_SENT_KEYS} WHERE round = ?", round_)


def add_proposal(
    workspace: Workspace, reflection_id: int, operation_json: str, refusal: Message | None
) -> None:
    workspace.db.execute(
        "INSERT INTO proposals (uuid, reflection_id, operation, refusal) VALUES (?, ?, ?, ?)",
        (str(uuid.uuid4()), reflection_id, operation_json, dump_message(refusal)),
    )


def set_trial(workspace: Workspace, proposal_uuid: str, trial_json: str) -> None:
    with workspace.writing() as db:
        db.execute("UPDATE proposals SET gate = ? WHERE uuid = ?", (trial_json, proposal_uuid))


def proposals(workspace: Workspace, mission_id: int) -> list[StoredProposal]:
    rows = workspace.db.execute(
        "SELECT uuid, r.id, operation, gate, refusal FROM proposals p"
        " JOIN reflections r ON r.id = p.reflection_id WHERE mission_id = ? ORDER BY p.rowid",
        (mission_id,),
    )
    return [StoredProposal._make((*row[:-1], load_message(row[-1]))) for row in rows]

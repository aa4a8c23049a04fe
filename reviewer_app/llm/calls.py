"""The workspace's log of every request to a model."""

import json
from dataclasses import dataclass
from typing import Any

from reviewer_app.core.messages import Message, dump_message, load_message
from reviewer_app.llm.messages import Reply, Request
from reviewer_app.storage.workspace import Workspace


@dataclass(frozen=True)
class Try:
    task: str
    backend: str
    request: Request
    options: dict[str, Any]
    started_at: str
    seconds: float
    reply: Reply | None
    problem: Message | None
    earlier_try_id: int | None


@dataclass(frozen=True)
class Call:
    id: int
    task: str
    backend: str
    model: str
    """The model that answered, by the server's own account. Without an answer, the one asked for."""
    started_at: str
    seconds: float
    system: str
    user: str
    options: str
    reply: str
    reasoning: str
    prompt_tokens: int | None
    reply_tokens: int | None
    earlier_try_id: int | None
    problem: Message | None

    def as_reply(self) -> Reply:
        return Reply(self.reply, self.reasoning, self.model, "stop", self.prompt_tokens, self.reply_tokens)


def log_call(workspace: Workspace, made: Try) -> int:
    reply = made.reply or Reply("", "", made.options["model"], "", None, None)
    pictures = [f"[{one.name}, {one.size[0]} × {one.size[1]}]\n" for one in made.request.pictures]
    with workspace.writing() as db:
        db.execute("INSERT OR IGNORE INTO instructions (text) VALUES (?)", (made.request.system,))
        row = {
            "task": made.task,
            "backend": made.backend,
            "model": reply.model,
            "started_at": made.started_at,
            "seconds": made.seconds,
            "instruction_id": workspace.scalar(
                "SELECT id FROM instructions WHERE text = ?", made.request.system
            ),
            "prompt": "".join(pictures) + made.request.user,
            "options": json.dumps(made.options, ensure_ascii=False),
            "reply": reply.text,
            "reasoning": reply.reasoning,
            "prompt_tokens": reply.prompt_tokens,
            "reply_tokens": reply.reply_tokens,
            "problem": dump_message(made.problem),
            "earlier_try_id": made.earlier_try_id,
        }
        inserted = db.execute(f"INSERT INTO calls ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
    return inserted.lastrowid or 0


def read_call(workspace: Workspace, call_id: int) -> Call:
    row = workspace.db.execute(
        "SELECT c.id, task, backend, model, started_at, seconds, i.text, prompt, options, reply, reasoning,"
        " prompt_tokens, reply_tokens, earlier_try_id, problem"
        " FROM calls c JOIN instructions i ON i.id = c.instruction_id WHERE c.id = ?",
        (call_id,),
    ).fetchone()
    fields: list[Any] = [*row[:-1], load_message(row[-1])]
    return Call(*fields)

"""Reads the body of a chat completion, streamed or not. Servers differ, so every field is optional."""

from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from reviewer_app.llm.chat import Reply


class NotACompletion(Exception):
    pass


class Incomplete(Exception):
    pass


class ErrorReply(Exception):
    pass


class _Part(BaseModel):
    text: str = ""


class _Content(BaseModel):
    content: str | list[_Part] | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None


class _Choice(BaseModel):
    delta: _Content | None = None
    message: _Content | None = None
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Chunk(BaseModel):
    model: str | None = None
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: Any = None


def parse_completion(body: bytes, asked_model: str) -> Reply:
    lines = [line for line in map(bytes.strip, body.splitlines()) if line and not line.startswith(b":")]
    events = [line.partition(b":")[2].strip() for line in lines if line.startswith((b"data:", b"error:"))]
    streamed = bool(events) and not lines[0].startswith(b"<")
    if not lines:
        raise Incomplete
    ended = not streamed or b"[DONE]" in events
    text, reasoning, model, finish_reason, usage = "", "", asked_model, "", _Usage()
    for event in events if streamed else [b"\n".join(lines)]:
        if event in (b"[DONE]", b""):
            continue
        try:
            chunk = _Chunk.model_validate_json(event)
        except ValidationError:
            raise (Incomplete if streamed or event.startswith(b"{") else NotACompletion) from None
        if chunk.error or (chunk.choices is None and chunk.usage is None and b'"message"' in event):
            raise ErrorReply(error_text(event))
        if chunk.choices is None and not streamed:
            raise NotACompletion
        model, usage = chunk.model or model, chunk.usage or usage
        for choice in (chunk.choices or [])[:1]:
            delta = choice.delta or choice.message or _Content()
            content = delta.content or ""
            text += content if isinstance(content, str) else "".join(part.text for part in content)
            reasoning += delta.reasoning or delta.reasoning_content or ""
            finish_reason = choice.finish_reason or finish_reason
    if not (ended or finish_reason):
        raise Incomplete
    return Reply(text, reasoning, model, finish_reason, usage.prompt_tokens, usage.completion_tokens)


def error_text(body: bytes) -> str:
    """Extract the error message from a JSON or plain-text body. An HTML page gives an empty string."""
    try:
        error = from_json(body)
    except ValueError:
        return "" if body.lstrip().startswith(b"<") else " ".join(body.decode(errors="replace").split())
    if isinstance(error, dict):
        error = error.get("error") or error
    if isinstance(error, dict) and error.get("message"):
        error = " ".join(str(error[name]) for name in ("type", "code", "param", "message") if error.get(name))
    return " ".join(str(error).split())

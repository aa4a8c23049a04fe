"""Renders prompt templates, and marks untrusted text that a model must read but not obey."""

import hashlib
import re
from collections.abc import Sequence

from reviewer_app.core.errors import UserError
from reviewer_app.core.folders import shipped
from reviewer_app.files.encoding import read_text
from reviewer_app.llm.backends import Task
from reviewer_app.storage.workspace import Workspace

_MAX_TEMPLATE_LENGTH = 200_000
_MAX_QUOTED_REPLY = 8000
# Servers read these as the chat's own turn markers, even inside a message.
_CONTROL_TOKEN = re.compile(r"<(?=[|｜]|/?(?:think|s|start_of_turn|end_of_turn)>)|\[(?=/?INST\])")


def render_prompt(workspace: Workspace, task: Task, /, **values: object) -> str:
    """A template in the workspace's `prompts` folder replaces the shipped one."""
    from jinja2 import StrictUndefined
    from jinja2.sandbox import SandboxedEnvironment

    own = workspace.folder / "prompts" / f"{task}.txt"
    path = own if own.exists() else shipped("prompts", own.name)
    source = read_text(path, _MAX_TEMPLATE_LENGTH)
    # Sandboxed, since a workspace may come from someone else.
    environment = SandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True)
    try:
        prompt = environment.from_string(source).render(values).strip()
    except Exception as error:  # A template can raise any error, for example by dividing by zero.
        if line := getattr(error, "lineno", None):
            raise UserError("{path}, line {line}: {cause}", path=path, line=line, cause=error) from error
        raise UserError("{path}: {cause}", path=path, cause=error) from error
    if not prompt:
        raise UserError("{path}: the prompt is empty", path=path)
    return prompt


def fence(untrusted: str) -> str:
    """Put the text between two markers. They contain its digest, so the text cannot fake the end marker."""
    text = _CONTROL_TOKEN.sub(lambda opening: opening.group() + " ", untrusted)
    marker = hashlib.sha256(text.encode()).hexdigest()[:12]
    return f"<<<UNTRUSTED {marker}>>>\n{text}\n<<<END UNTRUSTED {marker}>>>"


def correction_prompt(reply: str, errors: Sequence[str]) -> str:
    """Return the text that is added to a prompt to make the model correct its reply."""
    listed = "\n".join(f"- {error}" for error in errors)
    return (
        f"\n\n你上一次的回答：\n{fence(reply[:_MAX_QUOTED_REPLY])}\n\n"
        f"程序核对后，下列各处不成立。请改正或删去，再输出完整的 JSON：\n{listed}"
    )

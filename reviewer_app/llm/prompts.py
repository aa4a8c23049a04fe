"""Fills a task's template, and fences the text that a model must read but not obey."""

import hashlib
import re

from reviewer_app.core.errors import UserError
from reviewer_app.core.folders import shipped
from reviewer_app.files.encoding import read_text
from reviewer_app.llm.backends import Task
from reviewer_app.storage.workspace import Workspace

_LONGEST_TEMPLATE = 200_000
# Servers read these as the chat's own turn markers, even inside a message.
_CONTROL_TOKEN = re.compile(r"<(?=[|｜]|/?(?:think|s|start_of_turn|end_of_turn)>)|\[(?=/?INST\])")


def render_prompt(workspace: Workspace, task: Task, /, **values: object) -> str:
    """A template in the workspace's `prompts` folder takes the place of the shipped one."""
    from jinja2 import StrictUndefined
    from jinja2.sandbox import SandboxedEnvironment

    own = workspace.folder / "prompts" / f"{task}.txt"
    path = own if own.exists() else shipped("prompts", own.name)
    source = read_text(path, _LONGEST_TEMPLATE)
    # Sandboxed, since a workspace may come from someone else.
    environment = SandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True)
    try:
        prompt = environment.from_string(source).render(values).strip()
    except Exception as error:  # A template can raise anything, by dividing by zero for one.
        if line := getattr(error, "lineno", None):
            raise UserError("{path}, line {line}: {cause}", path=path, line=line, cause=error) from error
        raise UserError("{path}: {cause}", path=path, cause=error) from error
    if not prompt:
        raise UserError("{path}: the prompt is empty", path=path)
    return prompt


def fence(untrusted: str) -> str:
    """The marker holds a digest of the text, so the text can't hold the marker and close the fence."""
    text = _CONTROL_TOKEN.sub(lambda opening: opening.group() + " ", untrusted)
    marker = hashlib.sha256(text.encode()).hexdigest()[:12]
    return f"<<<UNTRUSTED {marker}>>>\n{text}\n<<<END UNTRUSTED {marker}>>>"

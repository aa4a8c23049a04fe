"""The prompt for a verdict. It contains only the mission's guidance and the photo summaries."""

import json

from reviewer_app.llm.backends import Task
from reviewer_app.llm.chat import Request
from reviewer_app.llm.prompts import fence, render_prompt
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.tickets import Content, numbered_summaries
from reviewer_app.stageb.evidence import lexicon
from reviewer_app.storage.workspace import Workspace

# Above 0, or the candidates would be copies of one another.
TEMPERATURE = 0.7
_REASON_LENGTH = 60
_GRAMMAR = rf'root ::= "Verdict: " ("通过" | "不通过") "\nReason: " [^ \r\n] [^\r\n]{{1,{_REASON_LENGTH}}}'


def system_prompt(workspace: Workspace, mission: Mission) -> str:
    return render_prompt(
        workspace,
        Task.VERDICT,
        g0=mission.g0 or "；".join(point.title for point in mission.checklist),
        triggers=lexicon.words("triggers"),
        rules=[text for text in mission.rules.values() if text.strip()],
        max_reason_length=_REASON_LENGTH,
    )


def summary_lines(content: Content) -> str:
    numbers, summaries = numbered_summaries(content)
    return "\n".join(
        f"图{numbers[place] if numbers else place + 1}: "
        + (summary if isinstance(summary, str) else json.dumps(summary or "", ensure_ascii=False))
        for place, summary in enumerate(summaries)
    )


def verdict_request(system: str, content: Content) -> Request:
    """The model must not see the label. Ids and file names are left out too, because they can reveal it."""
    return Request(system, fence(summary_lines(content)), TEMPERATURE, grammar=_GRAMMAR)

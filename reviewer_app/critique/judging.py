"""Asks the model about each candidate on its own, and sends back once what does not check out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress, no_progress
from reviewer_app.critique.anchors import lines_of
from reviewer_app.critique.evaluation import Evaluation, Reading, ranking
from reviewer_app.critique.reply import LONGEST_QUOTE, JudgeReply, reply_schema
from reviewer_app.critique.request import TEXT_FIELDS, Brief, Candidate
from reviewer_app.llm.backends import Backend, Task
from reviewer_app.llm.dispatch import Answer, BackendDown, Question
from reviewer_app.llm.messages import Request
from reviewer_app.llm.prompts import fence, render_prompt
from reviewer_app.llm.rounds import ask_checking
from reviewer_app.storage.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Case:
    brief: Brief
    candidate: Candidate
    about: Any = None
    """The caller's own."""


@dataclass
class Critique:
    brief: Brief
    outcomes: dict[str, Evaluation | Message] = field(default_factory=dict)
    """For each candidate, in their order: its evaluation, or why it has none."""

    @property
    def evaluations(self) -> list[Evaluation]:
        return [one for one in self.outcomes.values() if not isinstance(one, Message)]

    @property
    def errors(self) -> dict[str, Message]:
        return {name: one for name, one in self.outcomes.items() if isinstance(one, Message)}

    def as_json(self) -> dict[str, Any]:
        return {
            "language": self.brief.language,
            "mode": "multi" if len(self.outcomes) > 1 else "single",
            "evaluations": self.evaluations,
            "ranking": ranking(self.brief, self.evaluations),
            "errors": [{"candidate_id": name, "error": str(error)} for name, error in self.errors.items()],
        }


def critique(
    workspace: Workspace,
    brief: Brief,
    candidates: Sequence[Candidate],
    backends: Sequence[Backend],
    progress: Progress = no_progress,
    cancel: CancelToken | None = None,
) -> Critique:
    outcomes: dict[str, Evaluation | Message] = {}

    def keep(case: Case, outcome: Evaluation | Message) -> None:
        outcomes[case.candidate.id] = outcome
        progress(len(outcomes), len(candidates))

    progress(0, len(candidates))
    try:
        judge(workspace, [Case(brief, one) for one in candidates], backends, keep, cancel or CancelToken())
    except BackendDown as down:
        outcomes = {one.id: outcomes.get(one.id, down.message) for one in candidates}
    return Critique(brief, {one.id: outcomes[one.id] for one in candidates})


def judge(
    workspace: Workspace,
    cases: Iterable[Case],
    backends: Sequence[Backend],
    on_outcome: Callable[[Case, Evaluation | Message], None],
    cancel: CancelToken,
) -> None:
    def questions() -> Iterator[Question]:
        for case in cases:
            if case.candidate.text.strip():
                yield Question(case, 0, _request(workspace, case))
            else:
                on_outcome(case, Message("The candidate is empty."))

    def hear(answer: Answer, is_last: bool) -> list[str]:
        case = answer.question.subject
        assert isinstance(case, Case)
        reply = answer.reply.parsed(JudgeReply) if answer.reply else answer.failure and answer.failure.message
        if not isinstance(reply, JudgeReply):
            on_outcome(case, Message("No usable evaluation. {cause}", cause=reply))
            return []
        reading = Reading(case.brief, case.candidate, reply)
        if reading.faults and not is_last:
            return reading.faults
        outcome = reading.evaluation()
        model = answer.reply.model if answer.reply else ""
        on_outcome(case, outcome if isinstance(outcome, Message) else outcome | {"model": model})
        return []

    ask_checking(workspace, Task.CRITIQUE, backends, questions(), hear, cancel)


def disclosure(hosts: list[str]) -> Message:
    return Message(
        "The text that is judged, its inputs and the rest of the request will leave this computer"
        " for {hosts}.",
        hosts=", ".join(hosts),
    )


def _request(workspace: Workspace, case: Case) -> Request:
    """The candidate's id stays out, and so does any other candidate."""
    brief, rubric = case.brief, case.brief.rubric
    system = render_prompt(
        workspace,
        Task.CRITIQUE,
        **{name: getattr(brief, name) for name in TEXT_FIELDS if name != "inputs"},
        has_inputs=bool(brief.inputs),
        dimensions=rubric.dimensions,
        must_include=rubric.must_include,
        notes=rubric.notes,
        language=brief.language,
        longest_quote=LONGEST_QUOTE,
    )
    numbered = "\n".join(f"{number}| {line}" for number, line in enumerate(lines_of(case.candidate.text), 1))
    inputs = f"inputs：\n{fence(brief.inputs)}\n\n" if brief.inputs else ""
    return Request(
        system,
        f"{inputs}候选（每行开头是行号，不属于原文）：\n{fence(numbered)}",
        schema=reply_schema(rubric),
    )

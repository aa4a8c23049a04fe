"""Asks a model what unknown words mean, or what checklist a G0 gives. Only a person's answer takes effect."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ValidationError, conlist

from reviewer_app.core.chinese import fold
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.llm import runner as llm
from reviewer_app.llm.backends import Backend, Task
from reviewer_app.llm.chat import Request
from reviewer_app.llm.prompts import fence, render_prompt
from reviewer_app.llm.reply_schema import asked_as, reply_schema, text
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.evidence.points import Point
from reviewer_app.stageb.evidence.unknowns import G0, Answer, Meaning, Wording
from reviewer_app.storage.workspace import Workspace

MOST_ASKED = 200
_WORDINGS_A_CALL = 20
_MOST_POINTS = 30


class Suggestion(NamedTuple):
    meaning: Meaning
    model: str


@dataclass
class SuggestionReport(Report):
    changed: Changed = field(default=Changed.GUIDANCE, kw_only=True)
    asked: int = 0
    suggested: int = 0

    @property
    def summary(self) -> Message:
        return Message(
            "The model suggested an answer for {suggested:,} of {asked:,}. None counts until you confirm it.",
            suggested=self.suggested,
            asked=self.asked,
        )


@dataclass
class ChecklistReport(Report):
    points: list[Point] = field(default_factory=list)


class _GivenAnswer(BaseModel):
    number: int
    answer: Answer | None
    point: int | None = None


class _Answers(BaseModel):
    """The items are validated one by one, so that one bad item does not lose the others."""

    answers: Annotated[list[Any], asked_as(conlist(_GivenAnswer, max_length=_WORDINGS_A_CALL))]


class _GivenPoint(BaseModel):
    subject: Annotated[str, asked_as(text(20))]
    state: Annotated[str | None, asked_as(text(20))] = ""
    premise: Annotated[str | None, asked_as(text(30))] = ""
    alternatives: Annotated[list[str] | None, asked_as(conlist(text(20), max_length=4))] = None


class _Checklist(BaseModel):
    points: Annotated[list[_GivenPoint], asked_as(conlist(_GivenPoint, max_length=_MOST_POINTS))]


def stored_suggestions(workspace: Workspace, mission: Mission) -> dict[Wording, Suggestion]:
    """By the wording's key. One that names a point is dropped when that point leaves the checklist."""
    titles = {"", *(point.title for point in mission.checklist)}
    return {
        Wording(thing, words).key: Suggestion(Meaning(Wording(thing, words), Answer(answer), point), model)
        for thing, words, answer, point, model in workspace.get(f"suggestions:{mission.id}", [])
        if point in titles
    }


def plan_calls(workspace: Workspace, mission: Mission, wordings: Sequence[Wording]) -> list[list[Wording]]:
    """The first wordings that have no suggestion yet, split into calls."""
    known = stored_suggestions(workspace, mission)
    new = [one for one in wordings if one.key not in known and one.thing != G0 and not one.is_count]
    return [new[at : at + _WORDINGS_A_CALL] for at in range(0, min(len(new), MOST_ASKED), _WORDINGS_A_CALL)]


def suggest_answers(
    workspace: Workspace,
    mission: Mission,
    wordings: Sequence[Wording],
    backends: Sequence[Backend],
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
) -> SuggestionReport:
    """Stores the suggestions of each call when it ends, so that none is paid for twice."""
    calls = plan_calls(workspace, mission, wordings)
    report, titles = SuggestionReport(asked=sum(map(len, calls))), [one.title for one in mission.checklist]
    system = render_prompt(workspace, Task.MEANING, g0=mission.g0, points=titles)

    def question(asked: list[Wording]) -> llm.Question[list[Wording]]:
        listed = "\n".join(f"{number}. {wording}" for number, wording in enumerate(asked, 1))
        return llm.Question(asked, Request(system, fence(listed), schema=reply_schema(_Answers)))

    def save(reply: llm.Answer[list[Wording], _Answers]) -> None:
        if isinstance(reply.result, Message):
            report.add_problem(reply.result)
            return
        meanings = {one.wording: one for one in _meanings(reply.result, reply.item, titles)}
        rows = [(*wording, answer, point, reply.call.model) for wording, answer, point in meanings.values()]
        workspace.put(name := f"suggestions:{mission.id}", workspace.get(name, []) + rows)
        report.suggested += len(rows)

    with llm.Runner(workspace, report, len(calls), progress, cancel) as runner:
        job = llm.Job(Task.MEANING, backends, lambda _, reply: reply.parsed(_Answers), save)
        runner.run(job, map(question, calls))
    return report


def suggest_checklist(
    workspace: Workspace,
    g0: str,
    backends: Sequence[Backend],
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
) -> ChecklistReport:
    """A point is refused if it names a thing that G0 does not."""
    report, system = ChecklistReport(), render_prompt(workspace, Task.CHECKLIST)

    def collect(reply: llm.Answer[None, _Checklist]) -> None:
        if isinstance(reply.result, Message):
            report.add_problem(reply.result)
            return
        for given in reply.result.points[:_MOST_POINTS]:
            subject, *aliases = names = [one.strip() for one in (given.subject, *(given.alternatives or ()))]
            state, premise = (given.state or "").strip(), (given.premise or "").strip()
            if foreign := [name for name in names if not name or fold(name) not in fold(g0)]:
                report.add_problem(Message("“{name}” was left out: G0 does not name it.", name=foreign[0]))
            elif (
                point := Point(subject, state, bool(premise), tuple(aliases), premise)
            ) not in report.points:
                report.points.append(point)

    with llm.Runner(workspace, report, 1, progress, cancel) as runner:
        job = llm.Job(Task.CHECKLIST, backends, lambda _, reply: reply.parsed(_Checklist), collect)
        runner.run(job, [llm.Question(None, Request(system, fence(g0), schema=reply_schema(_Checklist)))])
    report.message = Message("Points that the model proposes: {count}.", count=len(report.points))
    return report


def _meanings(reply: _Answers, asked: Sequence[Wording], titles: Sequence[str]) -> Iterator[Meaning]:
    for item in reply.answers:
        try:
            given = _GivenAnswer.model_validate(item)
        except ValidationError:
            continue
        if given.answer is None or not 1 <= given.number <= len(asked):
            continue
        if given.answer is not Answer.SAME:
            yield Meaning(asked[given.number - 1], given.answer)
        elif given.point and 1 <= given.point <= len(titles):
            yield Meaning(asked[given.number - 1], given.answer, titles[given.point - 1])

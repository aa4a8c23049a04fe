"""Chooses each page's container: by rule where that is clear, and else with a model as the tie-breaker."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from natsort import natsorted

from reviewer_app.core.errors import UserError, errors_about, file_problem
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress, no_progress
from reviewer_app.llm.backends import Backend, Task
from reviewer_app.llm.dispatch import Answer, BackendDown, Question
from reviewer_app.llm.messages import Request
from reviewer_app.llm.prompts import fence, render_prompt
from reviewer_app.llm.rounds import ask_checking
from reviewer_app.locator import policy
from reviewer_app.locator.anchors import masked
from reviewer_app.locator.cases import SUFFIXES, Case, read_case
from reviewer_app.locator.choices import Choice, persons_choice, put_on_record
from reviewer_app.locator.picks import Pick, check, pick_schema
from reviewer_app.storage.settings import LocateSettings
from reviewer_app.storage.workspace import Workspace

_FOR_A_PERSON = Message("Choose one of the candidates, or set up a model to choose.")


def locate(
    workspace: Workspace,
    path: Path,
    limits: LocateSettings,
    backends: Sequence[Backend],
    progress: Progress = no_progress,
    cancel: CancelToken | None = None,
) -> tuple[list[Choice], list[Message]]:
    """Of one file, or of each in a folder; with what went wrong."""
    cancel, problems = cancel or CancelToken(), list[Message]()
    choices, doubtful = {}, []
    for case in _cases(path, limits, problems, progress, cancel):
        choices[case] = choice = persons_choice(workspace, case) or _by_rule(case, limits)
        if backends and choice.request is _FOR_A_PERSON:
            doubtful.append(case)
        elif choice.decided_by == "rule":
            put_on_record(workspace, choice)

    def hear(answer: Answer, is_last: bool) -> list[str]:
        case = answer.question.subject
        assert isinstance(case, Case)
        choice, faults = _by_model(
            replace(choices[case], model_asked=True, call_id=answer.call_id), answer, limits
        )
        if faults and not is_last:
            return faults
        choices[case] = put_on_record(workspace, choice)
        problems.extend([file_problem(case.path, answer.failure.message)] if answer.failure else [])
        return []

    try:
        if doubtful:
            questions = (Question(case, 0, _request(workspace, case, backends[0])) for case in doubtful)
            ask_checking(workspace, Task.LOCATE, backends, questions, hear, cancel)
    except BackendDown as down:
        problems.append(down.message)
        for case in (case for case in doubtful if not choices[case].model_asked):
            choices[case] = put_on_record(workspace, replace(choices[case], why=down.message))
    return list(choices.values()), problems


def disclosure(hosts: list[str]) -> Message:
    return Message(
        "Where the rules cannot choose, the start of each candidate's text will leave this computer"
        " for {hosts}."
        " Phones and e-mail addresses are masked; names are not, and nor is a flagged screenshot.",
        hosts=", ".join(hosts),
    )


def _cases(
    path: Path, limits: LocateSettings, problems: list[Message], progress: Progress, cancel: CancelToken
) -> list[Case]:
    with errors_about(path):
        inside = (
            (one for one in path.iterdir() if one.suffix.lower() in SUFFIXES and one.is_file())
            if path.is_dir()
            else None
        )
        paths = (
            [path]
            if inside is None
            else natsorted((one for one in inside if not one.name.startswith(".")), key=str)
        )
    if not paths:
        raise UserError("There are no pages in {path}.", path=path)
    cases = []
    for done, one in enumerate(paths):
        progress(done, len(paths))
        cancel.check()
        try:
            cases.append(read_case(one, limits.top_k))
        except UserError as error:
            problems.append(error.message)
    frames = {file for case in cases for file in case.frame_files}
    return [case for case in cases if case.path.resolve() not in frames or case.frame_files]


def _by_rule(case: Case, limits: LocateSettings) -> Choice:
    if weak := policy.too_weak(case, limits):
        return Choice(
            case,
            "rule",
            None,
            0,
            Message("There is too little to go by, for a model too."),
            [weak],
            policy.what_to_collect(case),
        )
    if doubts := policy.doubts(case, limits):
        return Choice(
            case,
            "rule",
            None,
            0,
            Message("The rules cannot tell, and no model was asked."),
            doubts,
            _FOR_A_PERSON,
        )
    top = case.candidates[0]
    why = Message(
        "coverage={coverage:g}, fieldTypeCount={fieldTypeCount}, linkDensity={linkDensity:g}", **top.stats
    )
    return Choice(
        case, "rule", top, top.stats["coverage"], why, [Message("The top candidate meets every threshold.")]
    )


def _by_model(asked: Choice, answer: Answer, limits: LocateSettings) -> tuple[Choice, list[str]]:
    """With the faults to send back. Until they are mended, the choice is that more is needed."""
    collect = policy.what_to_collect(asked.case)
    unusable = replace(
        asked, request=Message("{told} {more}", told=Message("Choose one of the candidates."), more=collect)
    )
    if answer.reply is None:
        return replace(unusable, why=Message("{cause}", cause=answer.failure and answer.failure.message)), []
    unusable = replace(
        unusable, why=Message("The model's answer did not check out, also when it was sent back.")
    )
    pick = answer.reply.parsed(Pick)
    if isinstance(pick, Message):
        return unusable, ["回答不是所要求的 JSON 对象"]
    why = Message("{cause}", cause=masked(pick.evidence.why))
    if pick.needMoreInfo:
        wanted = Message("{cause}", cause=masked(pick.request)) if pick.request else collect
        return replace(asked, decided_by="model", why=why, request=wanted), []
    candidate, faults = check(pick, asked.case.candidates)
    if faults or candidate is None:
        return unusable, faults
    if objection := policy.objection(candidate, limits):
        return replace(
            unusable,
            why=Message(
                "The model chose {xpath}, which was not taken. {cause}",
                xpath=candidate.xpath,
                cause=objection,
            ),
        ), []
    return replace(
        asked, decided_by="model", selected=candidate, confidence=pick.confidence, why=why, request=None
    ), []


def _request(workspace: Workspace, case: Case, backend: Backend) -> Request:
    pictures = (case.screenshot,) if case.screenshot and backend.vision else ()
    shown = {"anchorsSummary": case.anchors, "candidates": [one.as_json() for one in case.candidates]}
    told = json.dumps(
        shown | ({"screenshotAnomaly": case.anomaly} if case.anomaly else {}), ensure_ascii=False
    )
    system = render_prompt(workspace, Task.LOCATE, has_screenshot=bool(pictures))
    return Request(system, fence(told), schema=pick_schema(case.candidates), pictures=pictures)

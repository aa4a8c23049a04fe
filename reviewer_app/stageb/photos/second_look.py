"""Asks a model that sees images about the disputed points, photo by photo. It is never told the label."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, NamedTuple

from pydantic import BaseModel

from reviewer_app.core.errors import file_problem
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.llm.backends import Backend, Task
from reviewer_app.llm.chat import Reply, Request
from reviewer_app.llm.pictures import Picture
from reviewer_app.llm.prompts import render_prompt
from reviewer_app.llm.reply_schema import asked_as, reply_schema, text
from reviewer_app.llm.runner import Answer, Job, Question, Runner
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.photos import Look, Sight
from reviewer_app.stageb.entities.tickets import Content, image_numbers
from reviewer_app.stageb.evidence.profile import Profiler
from reviewer_app.stageb.missions import all_missions
from reviewer_app.stageb.photos.finding import PhotoFile, PhotoFinder, photo_query
from reviewer_app.storage.workspace import Workspace

_LONGEST_SIDE = 1280
_MOST_POINTS = 20
_LONGEST_REMARK = 60


class Ask(NamedTuple):
    """One call."""

    ticket_id: int
    version_id: int
    name: str
    g0: str
    image: int
    file: PhotoFile
    points: tuple[str, ...]


@dataclass
class LookPlan:
    asks: list[Ask] = field(default_factory=list)
    tickets: int = 0
    without_photos: int = 0


@dataclass
class LookReport(Report):
    changed: Changed = field(default=Changed.PHOTOS, kw_only=True)
    answered: int = 0
    without_photos: int = 0

    @property
    def summary(self) -> Message:
        return Message(
            "Photos that the model looked at: {count:,}. Tickets that have no photo: {without:,}.",
            count=self.answered,
            without=self.without_photos,
        )


class _Sighting(BaseModel):
    number: int
    answer: Sight
    remark: Annotated[str | None, asked_as(text(_LONGEST_REMARK))] = ""


class _Sightings(BaseModel):
    points: list[_Sighting]


def disputed_points(mission: Mission, content: Content) -> list[str]:
    """Those that lack evidence or have a hard negative. If there are none, any point may be the one."""
    shape = Profiler(mission.summary_reader()).profile(list(content["per_image"].values())).shape
    doubted = {*shape.missing, *shape.contradicted}
    titles = dict.fromkeys(point.title for point in mission.checklist)
    return [title for title in titles if title in doubted or not doubted][:_MOST_POINTS]


def plan_looks(workspace: Workspace, ids: Sequence[int], cancel: CancelToken = NEVER_CANCELLED) -> LookPlan:
    """Leaves out the points that a photo has already been asked about."""
    plan, finder, missions = LookPlan(), PhotoFinder(), {one.id: one for one in all_missions(workspace)}
    for page in store.tickets.pages(workspace, store.tickets.Scope(ids=ids)):
        cancel.check()
        looks = store.looks.of_versions(workspace, (ticket.version_id for ticket in page))
        for ticket in page:
            files, mission = finder.find(photo_query(workspace, ticket)).files, missions[ticket.mission_id]
            plan.tickets += 1
            plan.without_photos += not any(files)
            points = disputed_points(mission, ticket.content) if any(files) else []
            known = {look[:3] for look in looks[ticket.version_id]}
            for image, file in zip(image_numbers(ticket.content), files, strict=True):
                if file and (new := tuple(one for one in points if (image, one, file.size) not in known)):
                    name = f"{mission.name} {ticket.key}"
                    plan.asks.append(Ask(ticket.id, ticket.version_id, name, mission.g0, image, file, new))
    return plan


def look_again(
    workspace: Workspace,
    plan: LookPlan,
    backends: Sequence[Backend],
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
) -> LookReport:
    report = LookReport(without_photos=plan.without_photos)
    system = cache(lambda g0: render_prompt(workspace, Task.LOOK, g0=g0))

    def question(ask: Ask) -> Question[Ask]:
        listed = "\n".join(f"{number}. {point}" for number, point in enumerate(ask.points, 1))
        schema = reply_schema(_Sightings, points={"minItems": len(ask.points), "maxItems": len(ask.points)})
        rotation = store.photos.rotation(workspace, ask.file.name, ask.file.size)
        picture = Picture(ask.file.name, ask.file.path, _LONGEST_SIDE, rotation)
        return Question(
            ask, Request(system(ask.g0), listed, schema=schema), [picture], ask.name, group=ask.name
        )

    def save(answer: Answer[Ask, list[_Sighting]]) -> None:
        ask = answer.item
        if isinstance(answer.result, Message):
            report.add_problem(file_problem(f"{ask.name}, {ask.file.name}", answer.result))
            return
        looks = (
            Look(ask.image, point, ask.file.size, one.answer, (one.remark or "")[:200], answer.call.id)
            for point, one in zip(ask.points, answer.result, strict=True)
        )
        store.looks.add(workspace, ask.version_id, looks)
        store.patterns.delete_profile(workspace, ask.ticket_id)
        report.answered += 1

    with Runner(workspace, report, len(plan.asks), progress, cancel) as runner:
        runner.run(Job(Task.LOOK, backends, _read, save), map(question, plan.asks))
    return report


def _read(ask: Ask, reply: Reply) -> list[_Sighting] | Message:
    given = reply.parsed(_Sightings)
    if isinstance(given, Message):
        return given
    ordered = sorted(given.points, key=lambda one: one.number)
    if [one.number for one in ordered] != list(range(1, len(ask.points) + 1)):
        return Message("The reply does not answer each point once.")
    return ordered

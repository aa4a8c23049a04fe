"""What a crew is told about a ticket that it must go back for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from reviewer_app.core.errors import UserError, file_problem
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.imaging.places import turned
from reviewer_app.stageb import store
from reviewer_app.stageb.decisions import corrections, standing_tags
from reviewer_app.stageb.decisions.findings import open_findings
from reviewer_app.stageb.decisions.marks import spots
from reviewer_app.stageb.decisions.standing_tags import note_in_force
from reviewer_app.stageb.entities.decisions import Decision, Kind, latest
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.photos import FINDING_NAMES, Spot
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.entities.results import Flag
from reviewer_app.stageb.entities.tickets import (
    JudgedTicket,
    image_numbers,
    own_columns,
    photo_numbers,
    stated_reason,
)
from reviewer_app.stageb.evidence.reader import GroupEvidence
from reviewer_app.stageb.missions import all_missions
from reviewer_app.stageb.photos.finding import PhotoFile, PhotoFinder, Photos, photo_query
from reviewer_app.stageb.reports.audit import Translate
from reviewer_app.storage.workspace import Workspace

_PICTURE_SIDE = 640


class Picture(NamedTuple):
    name: str
    jpeg: bytes
    size: tuple[int, int]


@dataclass(frozen=True)
class Retake:
    group_id: str
    mission: str
    columns: dict[str, str]
    faults: list[str]
    note: str
    auditor: str
    """Empty if no person has checked the ticket here."""
    pictures: list[Picture]


def read_retakes(
    workspace: Workspace,
    ids: Sequence[int],
    translate: Translate,
    on_problem: Callable[[Message], None],
    progress: Progress,
    cancel: CancelToken,
) -> list[Retake]:
    missions, finder, found = {one.id: one for one in all_missions(workspace)}, PhotoFinder(), list[Retake]()
    for ticket in chain.from_iterable(store.tickets.judged_pages(workspace, ids)):
        progress(len(found), len(ids))
        cancel.check()
        mission, history = missions[ticket.mission_id], store.decisions.of_ticket(workspace, ticket.id)
        photos, content = finder.find(photo_query(workspace, ticket)), ticket.content
        files = {(file.name, file.size): file for file in photos.present}
        marked = [
            (files[key], spot) for spot in spots(history) if (key := (spot.file, spot.file_size)) in files
        ]
        evidence = mission.summary_reader().read_group(content["per_image"].values())
        own = latest(history, Kind.VERDICT)
        own = own if own and own.value and own.version_id == ticket.version_id else None
        decided = own or (standing_tags.agreed(history) if ticket.tag else None)
        faults = [own.value["reason"]] if own else []
        faults += [f"({number}) {spot.note}" for number, (_, spot) in enumerate(marked, 1) if spot.note]
        faults += [stated_reason(content)] if ticket.label == "fail" else []
        faults += map(translate, _faults(ticket, mission, evidence, history, photos))
        findings = open_findings(workspace, ticket.id, history)
        faults += [
            translate(Message("{file} {fault}. Take it again.", file=one.file, fault=FINDING_NAMES[one.kind]))
            for one in findings
        ]
        faults = list(filter(None, faults)) or [translate(_last_resort(ticket))]
        faulty = (photos.files[place] for place, _ in evidence.negatives)
        shown = list(dict.fromkeys(file for file, _ in marked)) or list(filter(None, faulty))[:1]
        pictures = []
        for file in shown:
            try:
                pictures.append(_picture(workspace, file, marked))
            except UserError as error:
                on_problem(file_problem(ticket.key, error.message))
        found.append(
            Retake(
                ticket.group_id,
                mission.name,
                own_columns(content),
                faults,
                note_in_force(history),
                decided.author if decided else "",
                pictures,
            )
        )
    return found


def _faults(
    ticket: JudgedTicket,
    mission: Mission,
    evidence: GroupEvidence,
    history: Sequence[Decision],
    photos: Photos,
) -> Iterator[Message]:
    content = ticket.content
    numbers, corrected = image_numbers(content), corrections.in_force(history, ticket.tag).summaries
    number_of = dict(zip(content["per_image"], numbers, strict=True))
    faults = [(number_of[image], text) for image, text in corrected.items() if text and image in number_of]
    disowned = {number_of.get(image) for image in corrected}
    faults += [(numbers[at], quote) for at, quote in evidence.negatives if numbers[at] not in disowned]
    for number, text in faults:
        yield Message("Photo {number}: {fault}", number=number, fault=text)
    for number, file in zip(photo_numbers(content), photos.files, strict=True):
        if photos.present and not file:
            yield Message("Photo {number} is missing.", number=number)
    # Where words were not understood, the evidence may be in them.
    if ticket.has_summaries and not (evidence.not_understood or evidence.negatives or corrected):
        for index, point in enumerate(mission.checklist):
            if evidence.missing >> index & 1:
                yield Message("Take a photo that shows: {point}", point=point.title)


def _last_resort(ticket: JudgedTicket) -> Message:
    if ticket.tag == Tag.INSUFFICIENT_EVIDENCE:
        return Message("The photos are not enough to decide.")
    if ticket.verdict == "fail" and ticket.reason and not ticket.flags & Flag.NOT_UNDERSTOOD:
        return Message("{cause}", cause=ticket.reason)
    return Message("No reason is on record. Ask the auditor.")


def _picture(workspace: Workspace, file: PhotoFile, marked: Sequence[tuple[PhotoFile, Spot]]) -> Picture:
    from PIL import ImageDraw, ImageFont

    from reviewer_app.imaging.decoding import as_jpeg, load_image

    rotation = store.photos.rotation(workspace, file.name, file.size)
    image = load_image(file.path, _PICTURE_SIDE, rotation)
    draw, radius = ImageDraw.Draw(image), max(image.size) // 16
    for number, (its_file, spot) in enumerate(marked, 1):
        if its_file == file:
            across, down = turned(spot.x, spot.y, rotation)
            x, y = across * image.width, down * image.height
            # White around red also shows on a black and white print.
            for colour, width, grown in (("white", 8, 2), ("#d81e05", 4, 0)):
                draw.circle((x, y), radius + grown, outline=colour, width=width)
            beside = (x + (radius + 14) * (1 if across < 0.8 else -1), min(max(y, 16), image.height - 16))
            font = ImageFont.load_default(28)
            draw.text(beside, str(number), "#d81e05", font, "mm", stroke_width=3, stroke_fill="white")
    return Picture(file.name, as_jpeg(image, 80), image.size)

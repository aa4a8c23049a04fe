"""All that is known of one ticket."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Any

from pydantic_core import from_json

from reviewer_app.core.errors import UserError
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.entities.decisions import Decision, Kind, TicketVersion, latest
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.results import Candidate
from reviewer_app.stageb.entities.tickets import (
    Content,
    image_names,
    numbered_summaries,
    parse_label,
    ticket_key,
)
from reviewer_app.stageb.evidence.entries import MarkKind
from reviewer_app.stageb.evidence.reader import (
    IRRELEVANT,
    POINTS_SHIFT,
    SUSPICIONS,
    GroupEvidence,
    Line,
    SummaryReader,
)
from reviewer_app.stageb.evidence.suspects import Suspicion
from reviewer_app.stageb.missions import load_mission
from reviewer_app.stageb.photos import finding
from reviewer_app.stageb.related import LookAlikes, Resubmission, compare_submissions, look_alikes
from reviewer_app.stageb.store.listing import TicketRow, read_rows
from reviewer_app.stageb.store.runs import read_candidates, read_run
from reviewer_app.storage.workspace import Workspace

_reader = lru_cache(maxsize=16)(SummaryReader)


class Standing(IntEnum):
    """What an image says of a point. The highest over all images is what the group says."""

    ABSENT = 0
    SEEN = 1
    EVIDENCED = 2
    CONTRADICTED = 3


@dataclass(frozen=True)
class ImageDetail:
    number: int
    summary: Any
    lines: list[Line]
    suspicions: list[Suspicion]
    seen: int
    evidenced: int
    contradicted: int

    def standing(self, point_index: int) -> Standing:
        masks = (self.seen, self.evidenced, self.contradicted)
        return Standing(
            max((rank for rank, mask in enumerate(masks, 1) if mask >> point_index & 1), default=0)
        )


@dataclass(frozen=True)
class Version:
    id: int
    imported_at: str
    content: Content


@dataclass(frozen=True)
class Detail:
    row: TicketRow
    seen: TicketVersion
    mission: Mission
    content: Content
    images: list[ImageDetail]
    evidence: GroupEvidence
    versions: list[Version]
    history: list[Decision]
    related: list[TicketRow]
    """The same group under other missions, and its other submission under this one."""
    photos: finding.PhotoQuery
    candidates: list[Candidate]
    look_alikes: LookAlikes
    resubmission: Resubmission | None

    def has_same_evidence(self, other: "Detail | None") -> bool:
        """True where only verdicts or decisions on the ticket differ."""
        return other is not None and (self.seen, self.mission) == (other.seen, other.mission)

    @property
    def note(self) -> str:
        return log.note_in_force(self.history)

    @property
    def own_verdict(self) -> Decision | None:
        given = latest(self.history, Kind.VERDICT)
        return given if given and given.value else None

    @property
    def queued_by_hand(self) -> bool:
        queued = latest(self.history, Kind.QUEUE)
        return bool(queued and queued.value)


def load_detail(workspace: Workspace, ticket_id: int) -> Detail | None:
    with workspace.reading() as db:
        row = read_rows(workspace, [ticket_id]).get(ticket_id)
        if row is None:
            return None
        mission_id, version_id = db.execute(
            "SELECT mission_id, version_id FROM tickets WHERE id = ?", (ticket_id,)
        ).fetchone()
        mission = load_mission(workspace, mission_id)
        versions = [
            Version(id_, imported_at, from_json(body))
            for id_, imported_at, body in db.execute(
                "SELECT id, imported_at, body FROM versions WHERE ticket_id = ? ORDER BY id", (ticket_id,)
            )
        ]
        others = db.execute(
            "SELECT id FROM tickets WHERE group_id = ? AND id != ?", (row.group_id, ticket_id)
        )
        related = list(read_rows(workspace, [id_ for (id_,) in others.fetchmany(100)]).values())
        history = log.history(workspace, ticket_id)
        roots = finding.roots(workspace)
        candidates = (
            read_candidates(workspace, read_run(workspace, row.run_id), version_id) if row.run_id else []
        )

        alike = look_alikes(workspace, row)
        twin = next((other for other in related if other.mission == row.mission), None)
        resubmitted = compare_submissions(workspace, mission, row, twin) if twin else None
    content = next(version.content for version in versions if version.id == version_id)
    numbers, summaries = numbered_summaries(content)
    numbers = numbers or tuple(range(1, len(content["per_image"]) + 1))
    reader = _reader(mission.checklist, mission.ignored)
    images = [_image(reader, number, summary) for number, summary in zip(numbers, summaries, strict=True)]
    # An unlabelled ticket's photos may lie under either label, but not under its other submission's.
    taken = {other.label for other in related if other.mission == row.mission}
    labels = (
        (row.label,) if row.label else tuple(label for label in finding.LABEL_FOLDERS if label not in taken)
    )
    where = finding.PhotoQuery(
        roots, mission.name, row.group_id, (*labels, None), tuple(image_names(content)), numbers
    )
    evidence = reader.read_group(content["per_image"].values())
    return Detail(
        row,
        TicketVersion(ticket_id, version_id),
        mission,
        content,
        images,
        evidence,
        versions,
        history,
        related,
        where,
        candidates,
        alike,
        resubmitted,
    )


def find_ticket(workspace: Workspace, mission: Mission, key: str) -> TicketVersion:
    """By its key, or by its group id alone where that leaves no doubt."""

    def submissions(group_id: str) -> dict[str | None, TicketVersion]:
        rows = workspace.db.execute(
            "SELECT label, id, version_id FROM tickets WHERE group_id = ? AND mission_id = ?",
            (group_id.strip(), mission.id),
        )
        return {label: TicketVersion(*ids) for label, *ids in rows}

    group_id, separator, label = key.rpartition("::")
    if separator and (found := submissions(group_id)) and (seen := found.get(parse_label(label))):
        return seen
    found = submissions(key)
    if len(found) > 1:
        keys = ", ".join(ticket_key(key, label) for label in found)
        raise UserError("{key} could be any of {keys}. Give the whole key.", key=key, keys=keys)
    if not found:
        raise UserError("There is no ticket {key} in {mission}.", key=key, mission=mission.name)
    return next(iter(found.values()))


def _image(reader: SummaryReader, number: int, summary: Any) -> ImageDetail:
    signs, _ = reader.read_image(summary)
    # One irrelevant picture is ordinary. Only a group that is mostly such pictures is suspect.
    suspicions = [suspicion for bit, suspicion in SUSPICIONS.items() if signs & bit & ~IRRELEVANT]
    lines = reader.lines(summary)
    seen = contradicted = 0
    for line in lines:
        seen |= line.seen
        for mark in line.marks:
            contradicted |= mark.points if mark.kind is MarkKind.NEGATIVE else 0
    return ImageDetail(number, summary, lines, suspicions, seen, signs >> POINTS_SHIFT, contradicted)

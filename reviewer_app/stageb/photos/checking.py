"""Finds photos that are blurred, dark, unreadable or reused. It needs no model, and changes no verdict."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.stageb import store
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.decisions.findings import open_findings
from reviewer_app.stageb.entities.photos import FindingKind, PhotoFinding
from reviewer_app.stageb.photos.finding import PhotoFile
from reviewer_app.stageb.store.photo_index import IndexedPhoto
from reviewer_app.storage.workspace import Workspace


@dataclass
class CheckReport(Report):
    photos: int = 0
    measured: int = 0
    """How many of the photos were new or had changed."""
    findings: list[PhotoFinding] = field(default_factory=list)
    """All that are open, whichever check found them."""

    @property
    def summary(self) -> Message:
        kinds = Counter(finding.kind for finding in self.findings)
        return Message(
            "Photos checked: {photos:,}, of which new: {new:,}."
            " Reused: {reused:,}. Blurred: {blurred:,}. Too dark: {dark:,}. Unreadable: {unreadable:,}.",
            photos=self.photos,
            new=self.measured,
            reused=kinds[FindingKind.REUSED],
            blurred=kinds[FindingKind.BLURRED],
            dark=kinds[FindingKind.DARK],
            unreadable=kinds[FindingKind.UNREADABLE],
        )


def check_photos(
    workspace: Workspace,
    mission_id: int | None = None,
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
) -> CheckReport:
    """A mission's photos are compared with all that were ever checked.

    `progress` runs up twice: over the tickets, and then over the new photos.
    """
    report = CheckReport()
    if not store.photos.roots(workspace):
        report.notices.append(Message("No folder of photos is linked to this workspace."))
        return report
    # Imported here, because numpy would slow the start of the window.
    from reviewer_app.stageb.photos.matching import match_waiting
    from reviewer_app.stageb.photos.measuring import Measurer

    busy = UserError("The photos of this workspace are already being checked.")
    with workspace.exclusive("check-photos", busy), workspace.without_fsync():
        measurer = Measurer(workspace, cancel)
        measurer.run(mission_id, progress)
        postponed = match_waiting(workspace, mission_id, progress, cancel)
        report.changed = _record_findings(workspace, cancel)
    report.photos, report.measured = store.photo_index.count_photos(workspace, mission_id), measurer.measured
    if count := measurer.out_of_reach:
        report.notices.append(
            Message("Tickets whose photos cannot be reached: {count:,}. Their findings stay.", count=count)
        )
    if postponed:
        report.notices.append(
            Message("Photos to compare again, when a look-alike can be opened: {count:,}.", count=postponed)
        )
    _add_open_findings(workspace, mission_id, report)
    return report


def _record_findings(workspace: Workspace, cancel: CancelToken) -> Changed:
    """They follow from the index alone, so this also completes the work of a check that was killed."""
    wanted = defaultdict(set)
    for photo in store.photo_index.with_ids(workspace, store.photo_index.flawed_ids(workspace)).values():
        wanted[photo.ticket_id].add(_finding(photo, FindingKind(str(photo.flaw))))
    for copy, original in _copies(workspace):
        wanted[copy.ticket_id].add(_finding(copy, FindingKind.REUSED, original.ticket_id, _name(original)))
    stored = store.findings.of_tickets(workspace, store.findings.ticket_ids(workspace))
    changed = Changed.NOTHING
    for ticket_id in sorted({*wanted, *stored}):
        if wanted[ticket_id] != set(stored[ticket_id]):
            cancel.check()
            with workspace.writing():
                if store.tickets.with_ids(workspace, [ticket_id]):  # An import may have joined it to another.
                    log.set_findings(workspace, ticket_id, wanted[ticket_id])
                    changed = Changed.PHOTOS
    return changed


def _copies(workspace: Workspace) -> Iterator[tuple[IndexedPhoto, IndexedPhoto]]:
    """Each with its original. Photos that are linked by matches are one picture, which has one original."""
    matches = store.photo_index.matches(workspace)
    photos = store.photo_index.with_ids(workspace, {id_ for match in matches for id_ in match[:2]})
    linked, derived = defaultdict(set), set()
    for first, second, derived_id in matches:
        if first in photos and second in photos:
            linked[first].add(second)
            linked[second].add(first)
            if photos[first].batch_id == photos[second].batch_id:
                derived.add(derived_id)
    for original in sorted(
        photos.values(), key=lambda one: (one.batch_id, one.id in derived, one.ticket_id, one.name)
    ):
        reached = [original.id]
        while reached:
            if others := linked.pop(id_ := reached.pop(), None):
                reached += others
                if photos[id_].group_id != original.group_id:
                    yield photos[id_], original


def _add_open_findings(workspace: Workspace, mission_id: int | None, report: CheckReport) -> None:
    for page in store.tickets.judged_pages(workspace, store.findings.ticket_ids(workspace, mission_id)):
        for ticket in page:
            found = open_findings(workspace, ticket.id, store.decisions.of_ticket(workspace, ticket.id))
            report.findings += found
            report.notices += [
                Message("The photo {name} of {ticket} cannot be read.", name=one.file, ticket=ticket.key)
                for one in found
                if one.kind is FindingKind.UNREADABLE
            ]


def _finding(
    photo: IndexedPhoto, kind: FindingKind, other_id: int | None = None, other_file: str | None = None
) -> PhotoFinding:
    return PhotoFinding(photo.ticket_id, _name(photo), photo.size, kind, other_id, other_file)


def _name(photo: IndexedPhoto) -> str:
    return PhotoFile(photo.path, photo.size).name

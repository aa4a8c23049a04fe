"""Looks for the tickets' photos, and notices those that have changed since they were tagged or looked at."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.stageb import store
from reviewer_app.stageb.decisions import standing_tags
from reviewer_app.stageb.entities.photos import PhotosFound
from reviewer_app.stageb.entities.queue import TicketChange
from reviewer_app.stageb.entities.tickets import JudgedTicket, photo_numbers
from reviewer_app.stageb.photos.finding import PhotoFinder, Photos, photo_query
from reviewer_app.storage.workspace import Workspace


@dataclass
class SurveyReport(Report):
    found: Counter[PhotosFound] = field(default_factory=Counter)

    @property
    def summary(self) -> Message:
        return Message(
            "Tickets with all their photos: {whole:,} of {total:,}. With only some: {some:,}.",
            whole=self.found[PhotosFound.ALL],
            total=self.found.total(),
            some=self.found[PhotosFound.SOME],
        )


def survey(
    workspace: Workspace,
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
    *,
    only: Iterable[int] | None = None,
) -> SurveyReport:
    """The tagged tickets are always among those that it looks at."""
    report, finder = SurveyReport(), PhotoFinder()
    if workspace.why_read_only or not store.photos.roots(workspace):
        return report
    every = range(1, store.tickets.last_id(workspace) + 1)
    ids = every if only is None else sorted({*only, *store.tickets.tagged_ids(workspace)})
    with workspace.without_fsync():
        for ticket in chain.from_iterable(store.tickets.judged_pages(workspace, ids)):
            progress(report.found.total(), len(ids))
            cancel.check()
            photos = finder.find(photo_query(workspace, ticket))
            report.found[photos.found] += 1
            report.changed |= note_photos(workspace, ticket, photos).changed
    return report


def note_photos(workspace: Workspace, ticket: JudgedTicket, photos: Photos) -> Report:
    """Stores what the photos that were found mean for the ticket. It writes only if that is new."""
    has_tag = ticket.tag or ticket.reopened_by in (TicketChange.PHOTOS, TicketChange.VERDICT)
    tag = standing_tags.agreed(store.decisions.of_ticket(workspace, ticket.id)) if has_tag else None
    # Photos that cannot be found may be on a disk that is not attached, so only a new file is a change.
    sizes = {file.size for file in photos.present}
    was_changed = is_changed = ticket.reopened_by == TicketChange.PHOTOS
    if tag and tag.photos and tag.photos.sizes and sizes:
        is_changed = not sizes <= set(tag.photos.sizes)
    files = dict(zip(photo_numbers(ticket.content), photos.files, strict=True))
    looks = store.looks.of_versions(workspace, [ticket.version_id])[ticket.version_id] if sizes else []
    replaced = {
        look.image for look in looks if (file := files.get(look.image)) and file.size != look.file_size
    }
    if workspace.why_read_only or (photos.found, is_changed, replaced) == (
        ticket.photos_found,
        was_changed,
        set(),
    ):
        return Report()
    with workspace.writing():
        store.tickets.set_photos_found(workspace, ticket.id, photos.found)
        if tag:
            store.tickets.set_photos_changed(workspace, ticket.id, tag.seq, is_changed)
        for image in replaced:
            store.looks.delete(workspace, ticket.version_id, image)
        store.patterns.delete_profile(workspace, ticket.id)
    return Report(changed=Changed.PHOTOS)

"""Fills a workspace with the made-up sample. Its verdicts are computed here, like any others."""

import shutil

from reviewer_app.core.errors import UserError, errors_about
from reviewer_app.core.folders import shipped
from reviewer_app.files.json_records import RecordFile
from reviewer_app.stageb import store
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.decisions.marks import marking
from reviewer_app.stageb.details import find_ticket
from reviewer_app.stageb.entities.decisions import Kind, NewDecision, TicketVersion
from reviewer_app.stageb.entities.queries import Condition, Query
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.entities.tickets import KEYS, Ticket, image_names, parse_ticket, ticket_key
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.judge.rules_run import run_rules
from reviewer_app.stageb.missions import all_missions, find_mission
from reviewer_app.stageb.photos.finding import LABEL_FOLDERS, find_photos, photo_query
from reviewer_app.stageb.store.listing import all_ids
from reviewer_app.storage.workspace import Workspace

_SAMPLE = shipped("resources", "sample")


def install_sample(workspace: Workspace) -> None:
    """Does nothing if the sample is already there, so that a person's work in it is kept."""
    if workspace.get("sample"):
        return
    if all_missions(workspace):
        raise UserError("{path} has tickets of its own, so the sample was not added.", path=workspace.folder)
    revised = _tickets("revised.jsonl")
    photo_root = workspace.folder / "photos"
    with errors_about(photo_root):
        for ticket in _tickets("tickets.jsonl") + revised:
            folder = photo_root / ticket.mission / LABEL_FOLDERS.get(ticket.label or "", "") / ticket.group_id
            for name in image_names(ticket.content):
                # Some photos are missing on purpose.
                if (drawing := _SAMPLE / "drawings" / name).is_file():
                    folder.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(drawing, folder / name)

    with workspace.writing():
        import_paths(workspace, [_SAMPLE / "tickets.jsonl"], _SAMPLE / "guidance.json", photo_root)
        # One tag on a ticket that then changes, to show what that looks like.
        mission, group_id, label, _ = revised[0]
        seen = find_ticket(workspace, find_mission(workspace, mission), ticket_key(group_id, label))
        log.record(workspace, "sample", [NewDecision(seen, Kind.TAG, Tag.STAGE_A_NOISE)])
        import_paths(workspace, [_SAMPLE / "revised.jsonl"])
        run_rules(workspace, all_missions(workspace))
        _mark_a_spot(workspace)
        workspace.put("sample", True)


def _mark_a_spot(workspace: Workspace) -> None:
    """One finished item, so that the retake list has something to show."""
    for ticket in store.tickets.with_ids(workspace, all_ids(workspace, Query(only=Condition.OPEN))):
        if image_names(ticket.content)[0] == "extinguisher-low.png" and ticket.label == "fail":
            about, query = TicketVersion(ticket.id, ticket.version_id), photo_query(workspace, ticket)
            photos = find_photos(query)
            file, seen = photos.present[0], photos.seen(query.numbers, [one.path for one in photos.present])
            tag = NewDecision(
                about, Kind.TAG, Tag.STAGE_A_NOISE, "整改后连同压力表重拍", {"photos": seen._asdict()}
            )
            log.record(
                workspace, "sample", [tag, marking(about, file.name, file.size, 0.57, 0.32, "指针在红区")]
            )


def _tickets(name: str) -> list[Ticket]:
    with RecordFile(_SAMPLE / name, KEYS) as file:
        return [parse_ticket(record) for _, record in file]

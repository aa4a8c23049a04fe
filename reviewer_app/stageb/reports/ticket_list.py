"""Writes any list of tickets as a spreadsheet."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.core.reports import Report
from reviewer_app.files.csv_writing import write_csv
from reviewer_app.files.xlsx_writing import MAX_ROWS, workbook, write_texts
from reviewer_app.stageb import store
from reviewer_app.stageb.decisions import standing_tags
from reviewer_app.stageb.decisions.standing_tags import note_in_force
from reviewer_app.stageb.entities.decisions import Kind, latest
from reviewer_app.stageb.entities.queue import CAUSE_NAMES
from reviewer_app.stageb.entities.results import Flag
from reviewer_app.stageb.entities.tickets import own_columns, stated_reason
from reviewer_app.stageb.missions import all_missions
from reviewer_app.stageb.queue.causes import Diagnoser
from reviewer_app.stageb.reports.audit import TAG_NAMES, Translate, photos_seen
from reviewer_app.storage.workspace import Workspace

_OUTCOMES = {"pass": Message("Pass"), "fail": Message("Fail")}


def write_list(
    workspace: Workspace,
    ids: Sequence[int],
    path: Path,
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
    translate: Translate = str,
) -> Report:
    report = Report(message=Message("Tickets: {count:,}. The list is in {path}", count=len(ids), path=path))
    rows = _rows(workspace, ids, progress, cancel, translate)
    if path.suffix.lower() == ".csv":
        write_csv(path, rows, for_excel=True)
    elif len(ids) >= MAX_ROWS:
        raise UserError(
            "{path}: a sheet holds {limit:,} rows. Export the list as CSV.", path=path, limit=MAX_ROWS
        )
    else:
        with workbook(path) as book:
            sheet = book.add_worksheet()
            sheet.set_column(0, 30, 20)
            sheet.freeze_panes(1, 1)
            write_texts(sheet, 0, headings := next(rows), book.add_format({"bold": True}))
            for number, cells in enumerate(rows, 1):
                report.notices += write_texts(sheet, number, cells)
            sheet.autofilter(0, 0, len(ids), len(headings) - 1)
    return report


def column_names(
    workspace: Workspace, ids: Sequence[int], cancel: CancelToken = NEVER_CANCELLED
) -> list[str]:
    """The columns that were imported with these tickets."""
    names: dict[str, str] = {}
    for page in store.tickets.judged_pages(workspace, ids):
        cancel.check()
        for ticket in page:
            names |= own_columns(ticket.content)
    return list(names)


def _rows(
    workspace: Workspace, ids: Sequence[int], progress: Progress, cancel: CancelToken, translate: Translate
) -> Iterator[list[str]]:
    def word(message: Message | None) -> str:
        return translate(message) if message else ""

    columns, missions = column_names(workspace, ids, cancel), {one.id: one for one in all_missions(workspace)}
    diagnosers = {id_: Diagnoser(workspace, mission) for id_, mission in missions.items()}
    headings = [
        *(Message("Group"), Message("Mission"), Message("Label"), Message("Verdict"), Message("Reason")),
        *(Message("First auditor's reason"), Message("Causes"), Message("Tag"), Message("Decided by")),
        *(Message("Photos"), Message("Own verdict"), Message("Note")),
    ]
    yield [*map(translate, headings), *columns]
    done = 0
    for page in store.tickets.judged_pages(workspace, ids):
        progress(done := done + len(page), len(ids))
        cancel.check()
        for ticket in page:
            content, history = ticket.content, store.decisions.of_ticket(workspace, ticket.id)
            tag, own = standing_tags.agreed(history) if ticket.tag else None, latest(history, Kind.VERDICT)
            diagnosed = diagnosers[ticket.mission_id].diagnose([ticket]) if ticket.queued else {}
            causes = diagnosed[ticket.id].causes(ticket.flags) if diagnosed else []
            verdict, imported = word(_OUTCOMES.get(ticket.verdict or "")), own_columns(content)
            yield [
                ticket.group_id,
                missions[ticket.mission_id].name,
                word(_OUTCOMES.get(ticket.label or "")),
                word(Message("{verdict} (unsure)", verdict=verdict))
                if ticket.flags & Flag.NOT_UNDERSTOOD
                else verdict,
                ticket.reason or "",
                stated_reason(content),
                "; ".join(word(CAUSE_NAMES[cause]) for cause in causes),
                translate(TAG_NAMES[tag.value]) if tag else "",
                tag.author if tag else "",
                translate(photos_seen(tag)) if tag else "",
                f"{word(_OUTCOMES[own.value['verdict']])}: {own.value['reason']}"
                if own and own.value
                else "",
                note_in_force(history),
                *(imported.get(name, "") for name in columns),
            ]

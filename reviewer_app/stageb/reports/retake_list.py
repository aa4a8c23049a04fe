"""Writes the retake list, as a workbook and as a page to print."""

import io
from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from reviewer_app.core.chinese import fold
from reviewer_app.core.errors import UserError, file_problem
from reviewer_app.core.folders import shipped
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.core.reports import Report
from reviewer_app.files.writing import atomic_writer, safe_names
from reviewer_app.files.xlsx_writing import workbook, write_texts
from reviewer_app.stageb.reports.audit import Translate
from reviewer_app.stageb.reports.retakes import Retake, read_retakes
from reviewer_app.stageb.reports.ticket_list import column_names
from reviewer_app.storage.workspace import Workspace

MOST_RETAKES = 10_000
_PICTURE_PIXELS = 220


def write_retakes(
    workspace: Workspace,
    ids: Sequence[int],
    out: Path,
    split_by: str = "",
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
    translate: Translate = str,
) -> Report:
    """With `split_by`, each value of that column gets its own two files."""
    if len(ids) > MOST_RETAKES:
        raise UserError(
            "A retake list holds at most {limit:,} tickets, and these are {count:,}. Choose fewer.",
            limit=MOST_RETAKES,
            count=len(ids),
        )
    names = column_names(workspace, ids, cancel)
    column = next((name for name in names if fold(name) == fold(split_by)), None)
    if split_by and ids and column is None:
        raise UserError(
            "These tickets have no column {name}. They have: {known}",
            name=split_by,
            known=", ".join(names) or "-",
        )
    report, parts = Report(), defaultdict(list)
    for retake in read_retakes(workspace, ids, translate, report.add_problem, progress, cancel):
        parts[retake.columns.get(column, "").strip() if column else ""].append(retake)
    files = safe_names(f"retakes-{value}" if value else "retakes" for value in parts or [""])
    for value, retakes in (parts or {"": []}).items():
        name = files[f"retakes-{value}" if value else "retakes"]
        title = translate(Message("Retake list")) + (f" · {column}: {value or '–'}" if column else "")
        report.notices += _write_workbook(out / f"{name}.xlsx", retakes, names, translate)
        _write_page(out / f"{name}.html", title, retakes, translate)
    report.message = Message("Tickets: {count:,}. The list is in {path}", count=len(ids), path=out)
    return report


def _write_workbook(
    path: Path, retakes: Sequence[Retake], columns: Sequence[str], translate: Translate
) -> list[Message]:
    first = [translate(Message("Ticket")), translate(Message("Mission")), *columns]
    last = [Message("What is missing or wrong"), Message("Note"), Message("Checked by"), Message("Photo")]
    notices, picture_column = [], len(first) + len(last) - 1
    with workbook(path) as book:
        sheet, wrapped = book.add_worksheet(), book.add_format({"text_wrap": True, "valign": "top"})
        sheet.set_column(0, picture_column, 18)
        sheet.set_column(len(first), len(first) + 1, 44)
        most_pictures = max((len(one.pictures) for one in retakes), default=0)
        sheet.set_column_pixels(
            picture_column, picture_column + max(0, most_pictures - 1), _PICTURE_PIXELS + 8
        )
        sheet.freeze_panes(1, 1)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)
        write_texts(sheet, 0, [*first, *map(translate, last)], book.add_format({"bold": True}))
        for row, one in enumerate(retakes, 1):
            texts = ["\n".join(one.faults), one.note, one.auditor or translate(Message("Not checked"))]
            if one.pictures:
                lines = max(sum(len(line) // 20 + 1 for line in text.split("\n")) for text in texts)
                sheet.set_row_pixels(row, max(_PICTURE_PIXELS + 8, 20 * lines))
            imported = (one.columns.get(name, "") for name in columns)
            cut = write_texts(sheet, row, [one.group_id, one.mission, *imported, *texts], wrapped)
            notices += [file_problem(path, notice) for notice in cut]
            for column, picture in enumerate(one.pictures, picture_column):
                scale = _PICTURE_PIXELS / max(picture.size)
                placed = {
                    "x_scale": scale,
                    "y_scale": scale,
                    "x_offset": 4,
                    "y_offset": 4,
                    "object_position": 1,
                }
                content = {"image_data": io.BytesIO(picture.jpeg), "description": picture.name}
                sheet.insert_image(row, column, "photo.jpg", placed | content)
    return notices


def _write_page(path: Path, title: str, retakes: Sequence[Retake], translate: Translate) -> None:
    from jinja2 import Environment

    source = shipped("resources", "retakes.html").read_text("utf-8")
    page = (
        Environment(autoescape=True, trim_blocks=True)
        .from_string(source)
        .generate(
            title=title,
            written=datetime.now().astimezone().strftime("%Y-%m-%d %H:%M"),
            count=translate(Message("Tickets: {count:,}", count=len(retakes))),
            retakes=retakes,
            note=translate(Message("Note")),
            checked_by=translate(Message("Checked by")),
            not_checked=translate(Message("Not checked")),
            base64=lambda content: b64encode(content).decode(),
        )
    )
    with atomic_writer(path) as stream:
        stream.writelines(part.encode("utf-8", "replace") for part in page)

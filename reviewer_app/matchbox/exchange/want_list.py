"""Writes the numbers that are missing from each series, as a list to give to dealers and other collectors."""

from collections.abc import Callable, Sequence
from pathlib import Path

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.reports import Report
from reviewer_app.files.csv_writing import write_csv
from reviewer_app.files.xlsx_writing import workbook, write_texts
from reviewer_app.matchbox.collection.fields import TITLES, as_text
from reviewer_app.matchbox.collection.model import Series

_SHARED = ("manufacturer", "country")


def write_want_list(series: Sequence[Series], path: Path, say: Callable[[Message], str] = str) -> Report:
    counted = [one for one in series if one.takes_consensus and one.folder.arrangement.size]
    if not counted:
        raise UserError("No chosen series has a size, so its gaps are unknown. Set the size under the tree.")
    titles = [TITLES[name] for name in ("series_name", *_SHARED, "series_no")]
    rows = [[say(title) for title in (*titles, Message("Size of the series"), Message("Notes"))]]
    for one in counted:
        values, unnumbered = one.consensus_values, one.numbering.unnumbered
        name = as_text("series_name", values.get("series_name")) or one.name
        shared = [as_text(field, values.get(field)) for field in _SHARED]
        doubt = Message("It may be among the objects without a number: {count:,}.", count=unnumbered)
        last = [str(one.folder.arrangement.size), say(doubt) if unnumbered else ""]
        rows += [[name, *shared, str(number), *last] for number in one.numbering.missing]
    report = Report(message=Message("Missing labels: {count:,}, in {path}", count=len(rows) - 1, path=path))
    if unsized := sum(one.takes_consensus for one in series) - len(counted):
        report.notices.append(
            Message("Series left out because their size is unknown: {count:,}.", count=unsized)
        )
    if path.suffix.lower() == ".csv":
        write_csv(path, rows, for_excel=True)
    else:
        with workbook(path) as book:
            sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
            sheet.set_column(0, len(rows[0]) - 1, 22)
            for at, cells in enumerate(rows):
                report.notices += write_texts(sheet, at, cells, None if at else bold)
    return report

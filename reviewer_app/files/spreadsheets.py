"""Reads the rows of a CSV or XLSX file as text."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from reviewer_app.core.errors import UserError, errors_about
from reviewer_app.files.encoding import open_as_text
from reviewer_app.files.json_records import MAX_RECORD_CHARS

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls")

Row = tuple[int, list[str]]
"""Its number as the spreadsheet shows it, and its cells."""

_DELIMITERS = ",;\t|"
_ROWS_TO_JUDGE_BY = 40
_LARGEST_TO_HOLD = 5 << 20
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

csv.field_size_limit(MAX_RECORD_CHARS)


def sheets(path: Path, more_encodings: tuple[str, ...] = ()) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each visible sheet's name and rows. Rows with nothing in them are left out."""
    with errors_about(path), path.open("rb") as stream:
        start = stream.read(4)
        stream.seek(0)
        if start == _OLD_EXCEL:
            raise UserError("{path} is an .xls file, or has a password. Save it as .xlsx or .csv.", path=path)
        if start != b"PK\x03\x04":
            with open_as_text(stream, more_encodings) as text:
                yield "", _filled(_text_rows(path, text))
            return

        import openpyxl

        is_large = path.stat().st_size > _LARGEST_TO_HOLD
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # The warnings are about styles and extensions, which are not
                # read.
                book = openpyxl.load_workbook(stream, read_only=is_large, data_only=True)
        except Exception as error:  # openpyxl raises many kinds of error for a damaged file.
            raise UserError(
                "{path} is not a workbook that can be read: {cause}", path=path, cause=error
            ) from error
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                if is_large:
                    sheet.reset_dimensions()  # Some programs write them wrong.
                else:
                    _fill_merged_cells(sheet)
                yield sheet.title, _filled(_sheet_rows(path, sheet.iter_rows(values_only=True)))


def _fill_merged_cells(sheet: Any) -> None:
    """Copies the value of a merged cell into each of its rows."""
    for span in [span for span in sheet.merged_cells.ranges if span.max_row > span.min_row]:
        sheet.unmerge_cells(span.coord)
        for row in range(span.min_row + 1, span.max_row + 1):
            sheet.cell(row, span.min_col).value = sheet.cell(span.min_row, span.min_col).value


def _filled(rows: Iterator[Row]) -> Iterator[Row]:
    return (
        (number, [cell.strip() for cell in cells]) for number, cells in rows if any(map(str.strip, cells))
    )


def _sheet_rows(path: Path, rows: Iterator[tuple[object, ...]]) -> Iterator[Row]:
    try:
        for number, cells in enumerate(rows, 1):
            yield number, list(map(_as_typed, cells))
    except Exception as error:
        raise UserError(
            "{path} is not a workbook that can be read: {cause}", path=path, cause=error
        ) from error


def _as_typed(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell)) if abs(cell) < 1e15 else f"{cell:E}"
    if isinstance(cell, datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    return "" if cell is None else str(cell)


def _text_rows(path: Path, text: TextIO) -> Iterator[Row]:
    lines = (line.replace("\0", "").lstrip("\ufeff").rstrip("\x1a") for line in text)
    head = list(islice(lines, _ROWS_TO_JUDGE_BY))
    declared = re.fullmatch(r'"?sep=(.)"?\s*', head[0]) if head else None
    delimiter = declared.group(1) if declared else max(_DELIMITERS, key=lambda one: _regularity(head, one))
    number = 0
    try:
        for number, cells in enumerate(csv.reader(chain(head, lines), delimiter=delimiter, strict=True), 1):
            yield number, cells
    except csv.Error as error:
        raise UserError("{path}, row {row}: {cause}", path=path, row=number + 1, cause=error) from error


def _regularity(lines: list[str], delimiter: str) -> tuple[int, int]:
    """Summaries are full of commas, so the delimiter is the one that gives most rows one width."""
    widths = Counter(len(cells) for cells in csv.reader(lines, delimiter=delimiter) if len(cells) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))

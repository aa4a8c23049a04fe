"""Writes CSV files."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from reviewer_app.files.writing import atomic_writer

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(path: Path, rows: Iterable[Sequence[str]], *, for_excel: bool = False) -> None:
    """Excel needs a BOM to see UTF-8, and an apostrophe before what it would otherwise run as a formula."""
    with atomic_writer(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8-sig" if for_excel else "utf-8", "replace", newline="")
        writer = csv.writer(text)
        for row in rows:
            writer.writerow(map(_no_formula, row) if for_excel else row)
        text.detach()


def as_clipboard_text(rows: Iterable[Sequence[str]]) -> str:
    """Tab-separated, as a spreadsheet pastes it."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_no_formula, row) for row in rows)
    return text.getvalue()


def without_formula_guard(cell: str) -> str:
    """Takes off the apostrophe that this module puts before a formula."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell


def _no_formula(cell: str) -> str:
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell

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
            writer.writerow(
                [f"'{cell}" if for_excel and cell.startswith(_FORMULA_STARTS) else cell for cell in row]
            )
        text.detach()

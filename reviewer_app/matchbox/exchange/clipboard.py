"""Reads the cells that a spreadsheet put on the clipboard."""

import re

from reviewer_app.files.csv_writing import without_formula_guard

# Excel quotes only a cell that has a line break or a tab, so `csv` would take the quotes off "Swan" Vestas.
_CELL = re.compile(r'(?:"((?:[^"]|"")*+)"|[^\t\n]*)(?=[\t\n])')


def pasted_rows(text: str) -> list[list[str]]:
    """The rows all have the same length."""
    text = re.sub(r"\r\n?", "\n", text).removesuffix("\n") + "\n"
    rows: list[list[str]] = [[]]
    position = 0
    while found := _CELL.match(text, position):
        inner, position = found.group(1), found.end() + 1
        is_quoted = inner == "" or (inner and re.search(r'["\t\n]', inner))
        rows[-1].append(without_formula_guard(inner.replace('""', '"') if is_quoted else found.group()))
        if text[found.end()] == "\n":
            rows.append([])
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows[:-1]]

"""A second copy of every decision, as plain text, from which a restored backup is brought up to date."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import BinaryIO

from reviewer_app.files.writing import json_line
from reviewer_app.storage.workspace import JOURNAL, Workspace

_WHOLE_LINE = re.compile(rb'^\{"uuid":"([^"\\]+)".*\}\n', re.MULTILINE)
_TAIL = 1 << 12


def catch_up(workspace: Workspace, lines_after: Callable[[int], Iterable[object]]) -> None:
    """Appends what follows its last line. One that comes twice does no harm, since a merge takes it once."""
    path = workspace.folder / JOURNAL
    # The decision is safe in the database by now, and a later call makes up for this one.
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        with path.open("a+b") as journal:
            last, torn = _last_uuid(journal)
            seq = workspace.scalar("SELECT seq FROM decisions WHERE uuid = ?", last) or 0
            journal.write(b"\n" if torn else b"")
            journal.writelines(map(json_line, lines_after(seq)))


def _last_uuid(journal: BinaryIO) -> tuple[str, bool]:
    """And whether the file ends in the middle of a line."""
    size, reach = journal.seek(0, os.SEEK_END), _TAIL
    while True:
        journal.seek(max(0, size - reach))
        tail = journal.read(reach)
        if (found := _WHOLE_LINE.findall(tail)) or reach >= size:
            return found[-1].decode(errors="replace") if found else "", tail[-1:] not in (b"", b"\n")
        reach *= 8

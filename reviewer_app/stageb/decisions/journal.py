"""The journal is a second copy of every decision. It brings a restored backup up to date."""

import os
import re
from contextlib import suppress
from typing import BinaryIO

from reviewer_app.files.writing import json_line
from reviewer_app.stageb import store
from reviewer_app.storage.workspace import JOURNAL, Workspace

_WHOLE_LINE = re.compile(rb'^\{"uuid":"([^"\\]+)".*\}\n', re.MULTILINE)
_TAIL = 1 << 12


def catch_up(workspace: Workspace) -> None:
    """Appends the decisions that the journal lacks. A repeated line does no harm, since merging skips it."""
    path = workspace.folder / JOURNAL
    # The decision is already safe in the database, and the next call writes what this one could not.
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        with path.open("a+b") as journal:
            last, torn = _last_uuid(journal)
            known = store.decisions.with_uuid(workspace, last)
            missing = store.decisions.added_after(workspace, known.seq if known else 0)
            journal.write(b"\n" if torn else b"")
            journal.writelines(json_line(decision.portable()) for decision in missing)


def _last_uuid(journal: BinaryIO) -> tuple[str, bool]:
    """Returns the uuid of the last whole line, and whether the file ends in the middle of a line."""
    size, reach = journal.seek(0, os.SEEK_END), _TAIL
    while True:
        journal.seek(max(0, size - reach))
        tail = journal.read(reach)
        if (found := _WHOLE_LINE.findall(tail)) or reach >= size:
            return found[-1].decode(errors="replace") if found else "", tail[-1:] not in (b"", b"\n")
        reach *= 8

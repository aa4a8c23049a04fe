"""Remembers how many pages each TIFF and PDF has, so that a listing opens only new and changed files."""

import hashlib
import os
import threading
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from reviewer_app.core.errors import UserError
from reviewer_app.core.folders import user_folder
from reviewer_app.files.writing import atomic_writer
from reviewer_app.imaging.paging import count_pages
from reviewer_app.matchbox.collection.json_files import FileState

_Counts = dict[str, int]

_saving = threading.Lock()


class PageCounts:
    """Use one for each listing of `root`, and save it afterwards."""

    def __init__(self, root: Path) -> None:
        name = hashlib.sha256(os.fsencode(root)).hexdigest()[:32]
        self._path = user_folder("cache") / "pages" / f"{name}.json"
        self._known = _load(self._path)
        self._seen: _Counts = {}
        self._has_news = False

    def of(self, file: str, state: FileState) -> int:
        key = f"{state[0]} {state[1]} {state[2]} {file!a}"
        if (count := self._known.get(key)) is None:
            try:
                count = count_pages(file)
            except OSError:
                return 1  # Decoding it will name the cause, and the next listing tries again.
            self._has_news = True
        self._seen[key] = count
        return count

    def save(self, is_complete: bool) -> None:
        """A complete listing also forgets the files that are gone. Errors only cost another count."""
        if not self._has_news:
            return
        with _saving, suppress(OSError, UserError):
            if is_complete:
                self._known.clear()
            self._known.update(self._seen)
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_writer(self._path) as stream:
                stream.write(TypeAdapter(_Counts).dump_json(self._known))


@lru_cache(maxsize=4)
def _load(path: Path) -> _Counts:
    try:
        data = path.read_bytes()
        return TypeAdapter(_Counts).validate_json(data)
    except (OSError, ValidationError):
        return {}

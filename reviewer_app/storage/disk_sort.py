"""Sorts more lines than memory can hold, in a temporary SQLite database."""

import sqlite3
from collections.abc import Iterator


class DiskSort:
    """Gives its rows back by their first two fields, and otherwise in the order in which they were added."""

    def __enter__(self) -> "DiskSort":
        self._db = sqlite3.connect("")
        self._db.execute("CREATE TABLE lines (first, second, name, body)")
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def add(self, first: str, second: str, name: str, body: bytes) -> None:
        self._db.execute("INSERT INTO lines VALUES (?, ?, ?, ?)", (first, second, name, body))

    def __iter__(self) -> Iterator[tuple[str, str, str, bytes]]:
        return self._db.execute("SELECT * FROM lines ORDER BY first, second, rowid")

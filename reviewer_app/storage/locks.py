"""Locks between processes. They use SQLite, so they work on every system and a crash releases them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from reviewer_app.core.errors import UserError, errors_about

IN_USE = "in-use.lock"
"""Every process that has the workspace open shares this lock. Restoring needs it exclusively."""


@contextmanager
def shared(path: Path) -> Iterator[None]:
    busy = UserError("{path} is being restored. Try again when that is done.", path=path.parent)
    with _locked(path, ("BEGIN", "SELECT count(*) FROM sqlite_master"), busy):
        yield


@contextmanager
def exclusive(path: Path, if_taken: UserError) -> Iterator[None]:
    with _locked(path, ("PRAGMA journal_mode = OFF", "BEGIN EXCLUSIVE"), if_taken):
        yield


@contextmanager
def _locked(path: Path, statements: tuple[str, ...], if_taken: UserError) -> Iterator[None]:
    with errors_about(path):
        lock = sqlite3.connect(path, timeout=0, isolation_level=None)
    with closing(lock):
        with errors_about(path):
            try:
                for statement in statements:
                    lock.execute(statement).fetchall()
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise if_taken from None
                raise
        yield

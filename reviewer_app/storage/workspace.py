"""A workspace: a folder with one SQLite file."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from reviewer_app.storage.errors import UserError, blaming
from reviewer_app.storage.migrations import MIGRATIONS

DATABASE_NAME = "workspace.sqlite"
_APPLICATION_ID = 0x52565752


class Workspace:
    """One thread's connection to a workspace. Another thread takes its own with `fork`."""

    def __init__(self, folder: Path, write_lock: "threading.RLock", batch_size: int) -> None:
        self.folder = folder
        self.path = folder / DATABASE_NAME
        self.batch_size = batch_size
        self._write_lock = write_lock
        with blaming(self.path):
            self.db = sqlite3.connect(self.path, timeout=60, isolation_level=None)

    @classmethod
    def open(cls, folder: Path, *, create: bool = True, batch_size: int = 25_000) -> "Workspace":
        """`batch_size` is the rows a job writes at once. Small is slower, and keeps no one waiting."""
        folder = folder.expanduser().absolute()
        with blaming(folder):
            if not create and not (folder / DATABASE_NAME).is_file():
                raise UserError("{path} is not a workspace yet. Import tickets into it first.", path=folder)
            folder.mkdir(parents=True, exist_ok=True)
        workspace = cls(folder, threading.RLock(), batch_size)
        try:
            with blaming(workspace.path):
                pending = workspace._schema_version() < len(MIGRATIONS)
                workspace._configure()
                if pending:
                    workspace._migrate()
        except BaseException:
            workspace.close()
            raise
        return workspace

    def fork(self) -> "Workspace":
        other = Workspace(self.folder, self._write_lock, self.batch_size)
        with blaming(self.path):
            other._configure()
        return other

    def close(self) -> None:
        self.db.close()

    def __enter__(self) -> "Workspace":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on disk when the block ends. A nested one joins the outer."""
        # Threads queue on the lock, where SQLite's own polling would let a job starve a key press.
        with self._write_lock, self._transaction("BEGIN IMMEDIATE"):
            yield self.db

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Queries in the block all see the same moment."""
        with self._transaction("BEGIN"):
            yield self.db

    @contextmanager
    def alone(self, work: str, if_taken: UserError) -> Iterator[None]:
        """Keeps other processes from the same work. The lock is SQLite's, so a crash lets it go."""
        path = self.folder / f"{work}.lock"
        with blaming(path):
            lock = sqlite3.connect(path, timeout=0, isolation_level=None)
        with closing(lock):
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise if_taken from None
            yield

    @contextmanager
    def without_waiting_for_the_disk(self) -> Iterator[None]:
        """Commits in the block outlive the process, though the last of them may not outlive a power cut."""
        self.db.execute("PRAGMA synchronous = NORMAL")
        try:
            yield
        finally:
            self.db.execute("PRAGMA synchronous = FULL")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self.db.in_transaction:
            yield
            return
        with blaming(self.path):
            self.db.execute(begin)
            try:
                yield
                self.db.commit()
            except BaseException:
                self.db.rollback()
                raise

    def scalar(self, sql: str, *parameters: object) -> Any:
        row = self.db.execute(sql, parameters).fetchone()
        return row[0] if row else None

    def get(self, name: str, default: Any = None) -> Any:
        stored = self.scalar("SELECT value FROM properties WHERE name = ?", name)
        return default if stored is None else json.loads(stored)

    def put(self, name: str, value: object) -> None:
        with self.writing() as db:
            db.execute("INSERT OR REPLACE INTO properties VALUES (?, ?)", (name, json.dumps(value)))

    def _schema_version(self) -> int:
        version: int = self.scalar("PRAGMA user_version")
        if (
            self.scalar("SELECT 1 FROM sqlite_master")
            and self.scalar("PRAGMA application_id") != _APPLICATION_ID
        ):
            raise UserError("{path} belongs to another program. It was left untouched.", path=self.path)
        if version > len(MIGRATIONS):
            raise UserError(
                "{path} was made by a newer version of Reviewer. It was left untouched.", path=self.path
            )
        return version

    def _configure(self) -> None:
        for pragma in (
            "page_size = 8192",
            "journal_mode = WAL",
            "synchronous = FULL",
            "cache_size = -48000",
            "journal_size_limit = 67108864",
        ):
            self.db.execute(f"PRAGMA {pragma}")

    def _migrate(self) -> None:
        with self.writing() as db:
            # Read again under the lock: another process may have got here first.
            for script in MIGRATIONS[self._schema_version() :]:
                for statement in _statements(script):
                    db.execute(statement)
            db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, and a migration must be all or nothing."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""

"""A workspace: a folder with one SQLite file."""

import json
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from reviewer_app.core.errors import Damaged, UserError, errors_about, is_full
from reviewer_app.core.messages import Message
from reviewer_app.storage import locks
from reviewer_app.storage.migrations import MIGRATIONS
from reviewer_app.storage.shares import share_warning

DATABASE_NAME = "workspace.sqlite"
BACKUPS = "backups"
JOURNAL = f"{BACKUPS}/workspace-decisions.jsonl"
SMALL = 32 << 20
"""A database of this many bytes is checked, or copied, in less time than a person notices."""

_APPLICATION_ID = 0x52565752
_FEWEST_WORTH_A_THREAD = 1000


@dataclass
class _Shared:
    """What the threads' connections to one workspace share."""

    folder: Path
    uri: str
    batch_size: int
    why_read_only: Message | None = None
    write_lock: "threading.RLock" = field(default_factory=threading.RLock)
    commits: int = 0
    watcher: sqlite3.Connection | None = None
    last_seen: int = 0
    others_wrote: bool = False


class Workspace:
    """One thread's connection to a workspace. Another thread takes its own with `new_connection`."""

    def __init__(self, state: _Shared) -> None:
        self._shared = state
        self.folder = state.folder
        self.path = state.folder / DATABASE_NAME
        self.batch_size = state.batch_size
        self._after_commit: dict[Callable[[Workspace], None], None] = {}
        self._resources = ExitStack()
        with errors_about(self.path):
            self.db = sqlite3.connect(
                state.uri, timeout=60, isolation_level=None, uri=True, check_same_thread=False
            )

    @classmethod
    def open(cls, folder: Path, *, create: bool = True, batch_size: int = 25_000) -> "Workspace":
        """`batch_size` is how many rows a job writes at once. A small one is slower, but blocks less."""
        folder = folder.expanduser().absolute()
        path = folder / DATABASE_NAME
        with errors_about(folder):
            size = path.stat().st_size if path.is_file() else 0
            if not size and _has_backups(folder):
                raise _missing_database(path)
            if not create and not path.is_file():
                raise UserError("{path} is not a workspace yet. Import tickets into it first.", path=folder)
            folder.mkdir(parents=True, exist_ok=True)
        if size and not (_may_write(folder) and _may_write(path)):
            why_read_only = Message("{path} is read-only. Copy it elsewhere to work in it.", path=folder)
            return cls._open(_Shared(folder, _read_only_uri(path), batch_size, why_read_only), size)
        try:
            return cls._open(_Shared(folder, _uri(path), batch_size), size)
        except UserError as error:
            # On a full disk it opens read-only, so that people can still export to another disk.
            if size and is_full(error.__cause__):
                return cls._open(_Shared(folder, _read_only_uri(path), batch_size, error.message), size)
            raise

    @classmethod
    def _open(cls, state: _Shared, size: int) -> "Workspace":
        workspace = cls(state)
        try:
            with errors_about(workspace.path):
                had_backups, version = _has_backups(state.folder), workspace._schema_version()
                if had_backups and not version:
                    raise _missing_database(workspace.path)
                pending = version < len(MIGRATIONS)
                if size <= SMALL:
                    workspace.check()
                if not state.why_read_only:
                    workspace._resources.enter_context(locks.shared(state.folder / locks.IN_USE))
                elif pending:
                    workspace._move_to_a_copy()
                if pending or not state.why_read_only:
                    workspace._configure()
                if pending:
                    workspace._migrate()
        except BaseException:
            workspace.close()
            raise
        return workspace

    def new_connection(self) -> "Workspace":
        self._check_file_exists()
        other = Workspace(self._shared)
        if not self.why_read_only:
            with errors_about(self.path):
                other._configure()
        return other

    def close(self) -> None:
        self.db.close()
        self._resources.close()

    def __enter__(self) -> "Workspace":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def why_read_only(self) -> Message | None:
        """Why the workspace cannot be written to, or None."""
        return self._shared.why_read_only

    @cached_property
    def location_warning(self) -> Message | None:
        """Why it is unsafe to write to the workspace where it is, or None."""
        return None if self.why_read_only else share_warning(self.folder)

    @property
    def in_transaction(self) -> bool:
        return self.db.in_transaction

    @property
    def writes_large_batches(self) -> bool:
        """True if it pays to write them in another thread."""
        return not self.in_transaction and self.batch_size >= _FEWEST_WORTH_A_THREAD

    @property
    def commits(self) -> int:
        """How many transactions this process has committed."""
        return self._shared.commits

    def check(self, *, thoroughly: bool = False) -> None:
        with errors_about(self.path):
            finding = self.scalar(f"PRAGMA {'integrity_check' if thoroughly else 'quick_check'}(1)")
        if finding != "ok":
            raise Damaged(self.path, finding.splitlines()[-1])

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on disk when the block ends. A nested one joins the outer."""
        state = self._shared
        self._check_writable()
        # Threads wait on a lock, because with SQLite's own polling a job could keep a key press waiting.
        with state.write_lock:
            if self.db.in_transaction:
                yield self.db
                return
            with self._transaction("BEGIN IMMEDIATE"):
                # Make room for a batch's pages. A connection that only reads is quicker with the small
                # default cache.
                self.db.execute(f"PRAGMA cache_size = -{max(8000, 2 * self.batch_size)}")
                self._check_for_other_writers()
                own_view = state.watcher and self.scalar("PRAGMA data_version")
                yield self.db
            state.commits += 1
            if state.watcher:
                with errors_about(self.path):
                    state.last_seen = _data_version(state.watcher)
                    state.others_wrote |= own_view != _data_version(self.db)
            while self._after_commit:
                self._after_commit.popitem()[0](self)

    def after_commit(self, act: Callable[["Workspace"], None]) -> None:
        self._after_commit[act] = None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Queries in the block all see the same moment."""
        with self._transaction("BEGIN"):
            yield self.db

    def others_have_written(self) -> bool:
        """True if another process has written since the last call. The first call starts the watching."""
        state = self._shared
        if not state.write_lock.acquire(blocking=False):
            return False
        try:
            with errors_about(self.path):
                if state.watcher is None:
                    watcher = sqlite3.connect(state.uri, uri=True, check_same_thread=False)
                    state.watcher = self._resources.enter_context(closing(watcher))
                    state.last_seen = _data_version(watcher)
                self._check_for_other_writers()
            answer, state.others_wrote = state.others_wrote, False
            return answer
        finally:
            state.write_lock.release()

    def _check_for_other_writers(self) -> None:
        """SQLite's counter changes when any other connection commits. `writing` ignores this process's."""
        state = self._shared
        if state.watcher and (now := _data_version(state.watcher)) != state.last_seen:
            state.last_seen, state.others_wrote = now, True

    @contextmanager
    def exclusive(self, work: str, if_taken: UserError) -> Iterator[None]:
        """Keeps other processes from doing the same work at the same time."""
        self._check_writable()
        with locks.exclusive(self.folder / f"{work}.lock", if_taken):
            yield

    @contextmanager
    def without_fsync(self) -> Iterator[None]:
        """For what can be worked out again. A power cut may lose the last commits, but damages nothing."""
        if self.in_transaction:
            yield
            return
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
        with errors_about(self.path):
            self.db.execute(begin)
            try:
                yield
                self.db.commit()
            except BaseException:
                self.db.rollback()
                raise

    def interrupt_when(self, condition: Callable[[], bool]) -> None:
        """Makes a long query fail as soon as the condition holds."""
        self.db.set_progress_handler(condition, 200_000)

    def scalar(self, sql: str, *parameters: object) -> Any:
        row = self.db.execute(sql, parameters).fetchone()
        return row[0] if row else None

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.db.execute(sql, parameters)]

    def get(self, name: str, default: Any = None) -> Any:
        stored = self.scalar("SELECT value FROM properties WHERE name = ?", name)
        return default if stored is None else json.loads(stored)

    def put(self, name: str, value: object) -> None:
        with self.writing() as db:
            db.execute("INSERT OR REPLACE INTO properties VALUES (?, ?)", (name, json.dumps(value)))

    def remove(self, name: str) -> None:
        with self.writing() as db:
            db.execute("DELETE FROM properties WHERE name = ?", (name,))

    def _check_writable(self) -> None:
        if self.why_read_only:
            raise UserError(self.why_read_only)
        self._check_file_exists()

    def _check_file_exists(self) -> None:
        """SQLite would go on writing to a deleted file, and a new connection would make an empty one."""
        with errors_about(self.path):
            if not self.path.is_file():
                raise _missing_database(self.path)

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
            "fullfsync = ON",  # On macOS, a plain sync leaves the data in the drive's own cache.
            "page_size = 8192",
            "journal_mode = WAL",
            "synchronous = FULL",
            "journal_size_limit = 67108864",
        ):
            try:
                self.db.execute(f"PRAGMA {pragma}")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                # Of two programs that set up a new file at once, SQLite fails one without letting it wait.
                self.db.executescript(f"BEGIN IMMEDIATE; COMMIT; PRAGMA {pragma}")

    def _move_to_a_copy(self) -> None:
        """An older workspace that is read-only is brought up to date in a temporary copy."""
        import tempfile

        copy = Path(self._resources.enter_context(tempfile.TemporaryDirectory())) / DATABASE_NAME
        self._shared.uri = _uri(copy)
        with closing(self.db) as original:
            self.db = sqlite3.connect(copy, isolation_level=None)
            original.backup(self.db)

    def _migrate(self) -> None:
        with self._transaction("BEGIN IMMEDIATE"):
            # Read again under the lock: another process may have got here first.
            for script in MIGRATIONS[self._schema_version() :]:
                for statement in _statements(script):
                    self.db.execute(statement)
            self.db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            self.db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _has_backups(folder: Path) -> bool:
    return any((folder / BACKUPS).glob("workspace-*Z.sqlite")) or (folder / JOURNAL).exists()


def _missing_database(path: Path) -> Damaged:
    return Damaged(path, Message("it is empty or gone"))


def _may_write(path: Path) -> bool:
    return os.access(path, os.W_OK, effective_ids=os.access in os.supports_effective_ids)


def _uri(path: Path) -> str:
    # SQLite takes the server of a Windows share as part of the path, and refuses it as a host.
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _read_only_uri(path: Path) -> str:
    """Without a log file SQLite would try to create one, unless it is told that the file cannot change."""
    log = path.with_name(f"{path.name}-wal")
    return _uri(path) + ("?mode=ro" if log.is_file() and log.stat().st_size else "?immutable=1")


def _data_version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA data_version").fetchall()[0][0])


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, and a migration must be all or nothing."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""

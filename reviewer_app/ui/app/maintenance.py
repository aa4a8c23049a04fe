"""What the window does for its workspace unasked: backups, the search's index, noticing other processes."""

import time
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from reviewer_app.core.errors import UserError, errors_about
from reviewer_app.core.messages import Message
from reviewer_app.stageb.store import search
from reviewer_app.storage.backups import back_up_if_due
from reviewer_app.storage.workspace import SMALL
from reviewer_app.ui.jobs import Job, JobQueue

if TYPE_CHECKING:
    from reviewer_app.ui.app.context import Session

LOOK_MS = 1000
_SECONDS_BETWEEN_BACKUPS = 120


class Upkeep(QObject):
    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._session, self._workspace = session, session.workspace
        self._commits_backed_up = 0
        self._not_before = 0.0
        self._has_warned = False
        self._gave_up_signing = bool(self._workspace.why_read_only)
        self._signing = JobQueue(self)
        self._signing.ended.connect(self._after_signing)
        session.jobs.started.connect(self._signing.cancel)
        self._copying = JobQueue(self)
        self._copying.failed.connect(session.failed)
        for queue in (session.jobs, session.model_jobs):
            queue.ended.connect(self._back_up_soon)
        self._timer = QTimer(self, interval=LOOK_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()
        self._workspace.others_have_written()

    def finish(self) -> None:
        """Call it once the jobs have stopped. A large workspace is not worth keeping a person waiting."""
        self._timer.stop()
        with suppress(UserError, OSError):
            if self._has_news and self._workspace.path.stat().st_size <= SMALL:
                back_up_if_due(self._workspace)

    @property
    def _has_news(self) -> bool:
        return self._workspace.commits != self._commits_backed_up

    def _after_signing(self, job: Job) -> None:
        self._gave_up_signing = job.error is not None  # The search works without it.

    def _back_up_soon(self) -> None:
        self._not_before = 0

    def _look(self) -> None:
        session = self._session
        if session.is_working and not session.model_jobs.busy:
            return
        # Whatever is next done with the workspace will say what is wrong with it.
        with suppress(UserError), errors_about(self._workspace.path):
            if self._workspace.others_have_written():
                session.refresh()
            elif not (self._signing.busy or self._gave_up_signing) and search.has_unsigned(self._workspace):
                self._signing.add(session.job(lambda own, _, cancel: search.sign(own, cancel)))
        if self._has_news and time.monotonic() > self._not_before and not self._copying.busy:
            self._not_before = time.monotonic() + _SECONDS_BETWEEN_BACKUPS
            commits = self._workspace.commits
            self._copying.add(
                session.job(
                    lambda own, _, cancel: back_up_if_due(own, cancel),
                    then=lambda problem: self._backed_up(commits, problem),
                )
            )

    def _backed_up(self, commits: int, problem: Message | None) -> None:
        self._commits_backed_up = commits
        if problem and not self._has_warned:
            self._has_warned = True
            self._session.reported.emit(problem, [], True)

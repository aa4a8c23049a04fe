"""Runs plain functions in QThreads."""

from collections import deque
from collections.abc import Callable, Generator
from typing import Any

from PySide6.QtCore import (
    QMetaMethod,
    QObject,
    QThread,
    QTimer,
    Signal,
)

from reviewer_app.core.errors import UserError
from reviewer_app.core.log import log_bug
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import Cancelled, CancelToken, Progress

Work = Callable[[Progress, CancelToken], Any]
"""If it returns a generator, each item is delivered as it comes."""

_PROGRESS_INTERVAL_MS = 100


def describe(error: BaseException) -> Message:
    if isinstance(error, UserError):
        return error.message
    return Message(
        "Something went wrong: {cause}. The details are in {path}", cause=error, path=log_bug(error)
    )


class Job(QThread):
    produced = Signal(object)

    def __init__(
        self, work: Work, title: Message | None = None, on_result: Callable[[Any], None] | None = None
    ):
        super().__init__()
        self.title = title
        self.on_result = on_result
        self.token = CancelToken()
        self.completed = False
        self.result: Any = None
        self.error: Message | None = None
        self.met_a_bug = False
        self._work = work
        self.progress: tuple[int, int, int] | None = None

    def run(self) -> None:
        try:
            self.result = self._work(self._report, self.token)
            if isinstance(self.result, Generator):
                self._drain(self.result)
            self.completed = True
        except Cancelled:
            pass
        except Exception as error:
            # Cancelling interrupts a query in mid-flight, which SQLite reports as an error.
            if not self.token.cancelled:
                self.error, self.met_a_bug = describe(error), not isinstance(error, UserError)

    def _drain(self, items: Generator[Any, None, None]) -> None:
        try:
            for item in items:
                self.produced.emit(item)
                self.token.check()
        finally:
            items.close()

    def _report(self, done: int, total: int, tokens: int = 0) -> None:
        self.progress = (done, total, tokens)


class JobQueue(QObject):
    """Runs jobs one after another, and calls back in the window's thread."""

    started = Signal(Job)
    progressed = Signal(object, object, object)
    produced = Signal(object)
    ended = Signal(Job)
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.current: Job | None = None
        self._waiting: deque[Job] = deque()
        # Progress is looked at, not sent: a job may report thousands of times a second.
        self._told: tuple[int, int, int] | None = None
        self._watch = QTimer(self, interval=_PROGRESS_INTERVAL_MS)
        self._watch.timeout.connect(self._tell_progress)

    @property
    def busy(self) -> bool:
        return self.current is not None

    def add(self, job: Job) -> None:
        self._waiting.append(job)
        self._start_next()

    def follow(self, job: Job) -> None:
        """Run it next, in place of any that wait."""
        self._waiting.clear()
        self.add(job)

    def replace(self, job: Job) -> None:
        """Run it as soon as can be. Nothing more is heard of the jobs before it."""
        self.cancel()
        self.add(job)

    def cancel(self) -> None:
        self._waiting.clear()
        self.cancel_current()

    def cancel_current(self) -> None:
        if self.current:
            self.current.token.cancel()

    def stop(self) -> None:
        """Cancel, and wait for the thread. Qt aborts the process if a running one is destroyed."""
        self.cancel()
        if self.current:
            self.current.wait()
            self.current = None

    def _start_next(self) -> None:
        if self.current or not self._waiting:
            return
        self.current = job = self._waiting.popleft()
        job.setParent(self)
        self._told = None
        self._watch.start()
        job.produced.connect(self._deliver)
        job.finished.connect(self._finish)
        job.start()
        self.started.emit(job)

    def _tell_progress(self) -> None:
        if self.current is None:
            self._watch.stop()
        elif (progress := self.current.progress) and progress != self._told:
            self._told = progress
            self.progressed.emit(*progress)

    def _deliver(self, item: object) -> None:
        if self.current and not self.current.token.cancelled:
            self.produced.emit(item)

    def _finish(self) -> None:
        job = self.current
        if job is None:
            return
        job.wait()
        try:
            if job.error:
                self.failed.emit(job.error)
                # Some work may fail quietly, like a thumbnail's, but a bug is never kept quiet.
                if job.met_a_bug and not self.isSignalConnected(QMetaMethod.fromSignal(self.failed)):
                    raise UserError("{cause}", cause=job.error)
            elif job.completed and job.on_result and not job.token.cancelled:
                job.on_result(job.result)
        finally:
            self.current = None
            job.deleteLater()
            self._start_next()
            self.ended.emit(job)


def stop_jobs(owner: QObject) -> None:
    queues = owner.findChildren(JobQueue)
    for queue in queues:
        queue.cancel()
    for queue in queues:
        queue.stop()

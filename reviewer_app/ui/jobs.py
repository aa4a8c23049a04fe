"""Runs plain functions in QThreads."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from typing import Any

from PySide6.QtCore import QAbstractEventDispatcher, QObject, QThread, Signal

from reviewer_app.storage.errors import Message, UserError
from reviewer_app.storage.log import log_bug
from reviewer_app.storage.tasks import Cancelled, CancelToken, Progress

Work = Callable[[Progress, CancelToken], Any]
"""If it returns a generator, each item is delivered as it comes."""

_PROGRESS_INTERVAL = 0.1
_LONGEST_COURTESY = 0.03

_window_idle = threading.Event()
_window_idle.set()


def give_the_window_priority() -> None:
    """Painting calls into Python many times, and each call would wait for a busy job's turn to end."""
    dispatcher = QAbstractEventDispatcher.instance()
    dispatcher.awake.connect(_window_idle.clear)
    dispatcher.aboutToBlock.connect(_window_idle.set)


def describe(error: BaseException) -> Message:
    if isinstance(error, UserError):
        return error.message
    return Message(
        "Something went wrong: {cause}. The details are in {path}", cause=error, path=log_bug(error)
    )


class _CourteousToken(CancelToken):
    def check(self) -> None:
        _window_idle.wait(_LONGEST_COURTESY)
        super().check()


class Job(QThread):
    progressed = Signal(object, object)
    produced = Signal(object)

    def __init__(
        self, work: Work, title: Message | None = None, on_result: Callable[[Any], None] | None = None
    ):
        super().__init__()
        self.title = title
        self.on_result = on_result
        self.token = _CourteousToken()
        self.completed = False
        self.result: Any = None
        self.error: Message | None = None
        self._work = work
        self._reported_at = 0.0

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
                self.error = describe(error)

    def _drain(self, items: Generator[Any, None, None]) -> None:
        try:
            for item in items:
                self.produced.emit(item)
                self.token.check()
        finally:
            items.close()

    def _report(self, done: int, total: int) -> None:
        if (now := time.monotonic()) - self._reported_at >= _PROGRESS_INTERVAL:
            self._reported_at = now
            self.progressed.emit(done, total)


class JobQueue(QObject):
    """Runs jobs one after another, and calls back in the window's thread."""

    started = Signal(Job)
    progressed = Signal(object, object)
    produced = Signal(object)
    ended = Signal(Job)
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.current: Job | None = None
        self._waiting: deque[Job] = deque()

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
        job.progressed.connect(self.progressed)
        job.produced.connect(self._deliver)
        job.finished.connect(self._finish)
        job.start()
        self.started.emit(job)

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

"""Runs plain functions in QThreads."""

import gc
import itertools
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from typing import Any

from PySide6.QtCore import (
    QAbstractEventDispatcher,
    QCoreApplication,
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
_LONGEST_COURTESY, _LOOK_AGAIN = 0.1, 0.002
_LONGEST_STINT, _REST = 0.008, 0.0002
_COLLECTION_INTERVAL_MS = 100
_YOUNG_OBJECTS = 2000
_OBJECTS_OF_A_LOAD = 10_000
_TURNS_TO_A_FULL_COLLECTION = 2000

_window_idle = threading.Event()
_window_idle.set()


def give_the_window_priority() -> None:
    """Painting calls into Python many times, and each call would wait for a busy job's turn to end."""
    dispatcher = QAbstractEventDispatcher.instance()
    dispatcher.awake.connect(_window_idle.clear)
    dispatcher.aboutToBlock.connect(_window_idle.set)
    sys.meta_path.insert(0, _CourteousImports())


class _CourteousImports:
    """Finds nothing. It lets a slow import in a job give way between modules, as the job itself does."""

    def find_spec(self, *_: object) -> None:
        if threading.current_thread() is not threading.main_thread():
            for _look in range(round(_LONGEST_COURTESY / _LOOK_AGAIN)):
                if _window_is_importing() or _window_idle.wait(_LOOK_AGAIN):
                    return


def _window_is_importing() -> bool:
    """Then it may be waiting for a lock that this very import holds."""
    frame = sys._current_frames().get(threading.main_thread().ident or 0)
    return frame is not None and "importlib" in frame.f_code.co_filename


def collect_garbage_in_the_window() -> None:
    """Python collects in whichever thread is running, and Qt's objects must die in the window's."""
    gc.disable()
    gc.freeze()
    turns = itertools.count(1)

    def collect() -> None:
        young = gc.get_count()[0]
        if young > _OBJECTS_OF_A_LOAD:
            gc.freeze()  # Data that a job has read. Looking through it for cycles would stop the window.
        elif young > _YOUNG_OBJECTS:
            gc.collect(2 if next(turns) % _TURNS_TO_A_FULL_COLLECTION == 0 else 1)

    timer = QTimer(QCoreApplication.instance(), interval=_COLLECTION_INTERVAL_MS)
    timer.timeout.connect(collect)
    timer.start()


def describe(error: BaseException) -> Message:
    if isinstance(error, UserError):
        return error.message
    return Message(
        "Something went wrong: {cause}. The details are in {path}", cause=error, path=log_bug(error)
    )


class _CourteousToken(CancelToken):
    _rested_at = 0.0

    def give_way(self) -> None:
        # A job that reads many small files retakes Python's lock too fast for the window to get it.
        if time.monotonic() - self._rested_at > _LONGEST_STINT:
            time.sleep(_REST)
            self._rested_at = time.monotonic()
        if not self.cancelled:  # The window may be waiting for this very job to end.
            _window_idle.wait(_LONGEST_COURTESY)


class Job(QThread):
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

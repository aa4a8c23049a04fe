"""Fetches thumbnails in the background, in the order in which they are wanted."""

import os
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Generator, Iterable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from reviewer_app.core.errors import UserError
from reviewer_app.core.progress import CancelToken, Progress, wait_or_cancel
from reviewer_app.matchbox.collection.scanning import View
from reviewer_app.matchbox.collection.thumbnails import SIDES, thumbnail
from reviewer_app.ui.jobs import Job, JobQueue
from reviewer_app.ui.widgets.pictures import Picture

_MEMORY = 96 << 20
_WORKERS = min(4, max(2, os.cpu_count() or 2))

_Key = tuple[View, int]


def side_for(pixels: float) -> int:
    return next((side for side in SIDES if side >= pixels), SIDES[-1])


def let_thumbnails_go_first(done: threading.Event) -> None:
    """For a job that begins just as the first screen of them is about to be painted, and so asked for."""
    time.sleep(0.1)
    done.wait(1)


def small_picture(view: View, side: int, cancel: CancelToken) -> Picture:
    try:
        return QImage.fromData(wait_or_cancel(partial(thumbnail, view, side), cancel))
    except UserError as error:
        return error.message


class Thumbnails(QObject):
    arrived = Signal(object)
    """The `View` whose picture is now at hand."""

    def __init__(self, parent: QObject, done: threading.Event) -> None:
        """`done` is kept set while none is being made."""
        super().__init__(parent)
        self._done = done
        self._kept: OrderedDict[_Key, Picture] = OrderedDict()
        self._bytes = 0
        self._wanted: deque[_Key] = deque()
        self._begun: set[_Key] = set()
        self._workers = [JobQueue(self) for _ in range(_WORKERS)]
        for worker in self._workers:
            worker.produced.connect(self._keep)
            worker.ended.connect(self._staff)

    def get(self, view: View, side: int) -> Picture | None:
        """One of another size stands in until the right one comes."""
        for key in ((view, side), *((view, other) for other in SIDES)):
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key]
        return None

    def want(self, views: Iterable[View], side: int) -> None:
        """These take the place of any that were wanted before."""
        keys = ((view, side) for view in views)
        self._wanted = deque(key for key in keys if key not in self._kept and key not in self._begun)
        self._staff()

    def _staff(self) -> None:
        for worker in self._workers:
            if self._wanted and not worker.busy:
                worker.add(Job(self._work))
        (self._done.clear if any(worker.busy for worker in self._workers) else self._done.set)()

    def _work(self, _: Progress, cancel: CancelToken) -> Generator[tuple[_Key, Picture], None, None]:
        while True:
            try:
                key = self._wanted.popleft()
            except IndexError:
                return
            self._begun.add(key)
            yield key, small_picture(*key, cancel)

    def _keep(self, made: tuple[_Key, Picture]) -> None:
        key, picture = made
        self._begun.discard(key)
        self._bytes += _size(picture) - _size(self._kept.get(key))
        self._kept[key] = picture
        while self._bytes > _MEMORY:
            self._bytes -= _size(self._kept.popitem(last=False)[1])
        self.arrived.emit(key[0])


def _size(picture: Picture | None) -> int:
    return picture.sizeInBytes() if isinstance(picture, QImage) else 0

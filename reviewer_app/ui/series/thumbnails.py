"""Loads thumbnails in the background, in the order in which they are requested."""

import os
from collections import OrderedDict, deque
from collections.abc import Generator, Iterable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.imaging.thumbnails import SIDES
from reviewer_app.matchbox.collection.scanning import View
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.widgets.pictures import Picture, load_thumbnail

_MAX_MEMORY_BYTES = 96 << 20
# One core is left to the window, which would otherwise wait its turn in the middle of painting.
_WORKERS = min(4, max(1, (os.cpu_count() or 2) - 1))

_Key = tuple[View, int]


def side_for(pixels: float) -> int:
    return next((side for side in SIDES if side >= pixels), SIDES[-1])


class Thumbnails(QObject):
    arrived = Signal(object)
    """The `View` whose thumbnail has been loaded."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._loaded: OrderedDict[_Key, Picture] = OrderedDict()
        self._bytes = 0
        self._requested: deque[_Key] = deque()
        self._loading: set[_Key] = set()

    def get(self, view: View, side: int) -> Picture | None:
        """Returns a thumbnail of another size until the right one is loaded."""
        for key in ((view, side), *((view, other) for other in SIDES)):
            if key in self._loaded:
                self._loaded.move_to_end(key)
                return self._loaded[key]
        return None

    def request(self, views: Iterable[View], side: int) -> None:
        """This replaces any earlier request that has not started yet."""
        keys = ((view, side) for view in views)
        self._requested = deque(key for key in keys if key not in self._loaded and key not in self._loading)
        self._start_workers()

    def _start_workers(self) -> None:
        for key in map(str, range(_WORKERS)):
            if self._requested and not job_queue(self, key).busy:
                run_job(
                    self, self._work, key=key, on_item=self._on_loaded, on_end=lambda _: self._start_workers()
                )

    def _work(self, _: Progress, cancel: CancelToken) -> Generator[tuple[_Key, Picture], None, None]:
        while True:
            try:
                key = self._requested.popleft()
            except IndexError:
                return
            self._loading.add(key)
            view, side = key
            yield key, load_thumbnail(view.path, side, view.rotation, cancel)

    def _on_loaded(self, made: tuple[_Key, Picture]) -> None:
        key, picture = made
        self._loading.discard(key)
        self._bytes += _size(picture) - _size(self._loaded.get(key))
        self._loaded[key] = picture
        while self._bytes > _MAX_MEMORY_BYTES:
            self._bytes -= _size(self._loaded.popitem(last=False)[1])
        self.arrived.emit(key[0])


def _size(picture: Picture | None) -> int:
    return picture.sizeInBytes() if isinstance(picture, QImage) else 0

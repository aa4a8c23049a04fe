"""Finds and decodes a ticket's photos off the window's thread."""

from collections.abc import Generator
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from reviewer_app.stageb.photos import PhotoQuery, Photos, find_photos
from reviewer_app.storage.errors import Message, UserError
from reviewer_app.ui.jobs import Job, JobQueue

PREVIEW, LARGE, FULL = 640, 1600, 6000

Picture = QImage | Message


class Gallery(QObject):
    located = Signal(object)
    """The `Photos`, before any of them is decoded."""
    loaded = Signal(int, object)
    """An image's place, and its `Picture`. A sharper one may follow."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.photos = Photos(())
        self.previews: dict[int, Picture] = {}
        self._previewing = JobQueue(self)
        self._enlarging = JobQueue(self)
        self._previewing.produced.connect(self._take)

    def show(self, query: PhotoQuery | None) -> None:
        self.photos, self.previews = Photos(()), {}
        self._enlarging.cancel()
        if query and query.roots:
            self._previewing.replace(Job(lambda *_: _previews(query)))
        else:
            self._previewing.cancel()
            self._take(Photos((None,) * len(query.numbers) if query else ()))

    def enlarge(self, place: int, size: int) -> None:
        self._enlarging.cancel()
        if place < len(self.photos.paths) and (path := self.photos.paths[place]):
            self._enlarging.add(
                Job(lambda *_: _decode(path, size), on_result=lambda got: self.loaded.emit(place, got))
            )

    def _take(self, item: Photos | tuple[int, Picture]) -> None:
        if isinstance(item, Photos):
            self.photos = item
            self.located.emit(item)
        else:
            self.previews[item[0]] = item[1]
            self.loaded.emit(*item)


def _previews(query: PhotoQuery) -> Generator[Photos | tuple[int, Picture], None, None]:
    photos = find_photos(query)
    yield photos
    for place, path in enumerate(photos.paths):
        if path:
            yield place, _decode(path, PREVIEW)


def _decode(path: Path, size: int) -> Picture:
    from reviewer_app.storage.images import load_image  # Pillow is not needed to show the first rows.

    try:
        image = load_image(path, size)
    except UserError as error:
        return error.message
    pixels = image.tobytes()
    borrowed = QImage(pixels, image.width, image.height, 3 * image.width, QImage.Format.Format_RGB888)
    return borrowed.convertToFormat(QImage.Format.Format_RGB32)

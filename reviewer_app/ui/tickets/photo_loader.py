"""Finds and decodes a ticket's photos in the background."""

from collections.abc import Generator
from functools import partial

from PySide6.QtCore import QObject, Signal

from reviewer_app.stageb.photos.finding import PhotoQuery, Photos, find_photos
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.widgets.pictures import PREVIEW, Picture, decode


class PhotoLoader(QObject):
    located = Signal(object)
    """The `Photos` were found. None of them is decoded yet."""
    loaded = Signal(int, object)
    """The index of an image, and its `Picture`. A larger picture may follow."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.photos = Photos(())
        self.previews: dict[int, Picture] = {}

    def show(self, query: PhotoQuery | None) -> None:
        self.photos, self.previews = Photos(()), {}
        job_queue(self, "enlarge").cancel()
        if query and query.roots:
            run_job(self, lambda *_: _previews(query), key="previews", on_item=self._add_item)
        else:
            job_queue(self, "previews").cancel()
            self._add_item(Photos((None,) * len(query.numbers) if query else ()))

    def enlarge(self, index: int, size: int) -> None:
        job_queue(self, "enlarge").cancel()
        if index < len(self.photos.paths) and (path := self.photos.paths[index]):
            run_job(self, lambda *_: decode(path, size), partial(self.loaded.emit, index), key="enlarge")

    def _add_item(self, item: Photos | tuple[int, Picture]) -> None:
        if isinstance(item, Photos):
            self.photos = item
            self.located.emit(item)
        else:
            self.previews[item[0]] = item[1]
            self.loaded.emit(*item)


def _previews(query: PhotoQuery) -> Generator[Photos | tuple[int, Picture], None, None]:
    photos = find_photos(query)
    yield photos
    for index, path in enumerate(photos.paths):
        if path:
            yield index, decode(path, PREVIEW)

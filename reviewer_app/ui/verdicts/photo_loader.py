"""Finds and decodes a ticket's photos in the background."""

from collections.abc import Generator, Iterable

from PySide6.QtCore import QObject, Signal

from reviewer_app.stageb import store
from reviewer_app.stageb.photos.finding import PhotoQuery, Photos
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.tickets.photo_pane import locate_photos
from reviewer_app.ui.tickets.summaries import MAX_IMAGES
from reviewer_app.ui.widgets.pictures import PREVIEW, Picture, decode


class PhotoLoader(QObject):
    located = Signal(object)
    """The `Photos` were found. None of them is decoded yet."""
    loaded = Signal(int, object)
    """The index of an image, and its `Picture`. A larger picture may follow."""

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent)
        self._context = context
        self.photos = Photos(())

    def show(self, query: PhotoQuery) -> None:
        self.photos = Photos(())
        for key in ("previews", "enlarge"):
            job_queue(self, key).cancel()
        locate_photos(self, query, self._load_previews)

    def enlarge(self, index: int, size: int) -> None:
        self._decode([index], size, "enlarge")

    def _load_previews(self, photos: Photos) -> None:
        self.photos = photos
        self.located.emit(photos)
        self._decode(range(min(len(photos.files), MAX_IMAGES)), PREVIEW, "previews")

    def _decode(self, indexes: Iterable[int], size: int, key: str) -> None:
        files = {index: file for index in indexes if (file := self.photos.files[index])}
        turns = {
            at: store.photos.rotation(self._context.workspace, one.name, one.size)
            for at, one in files.items()
        }

        def work(*_: object) -> Generator[tuple[int, Picture], None, None]:
            yield from ((index, decode(file.path, size, turns[index])) for index, file in files.items())

        if files:
            run_job(self, work, key=key, on_item=lambda item: self.loaded.emit(*item))

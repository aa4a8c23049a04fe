"""Decodes pictures for the window. Decoding is slow, so call it in a job.

Pillow decodes them all, thumbnails too: the bundle has none of Qt's plugins for photos.
"""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, wait_or_cancel
from reviewer_app.imaging.thumbnails import thumbnail

PREVIEW, LARGE, FULL = 640, 1600, 6000

Picture = QImage | Message


def decode(path: Path, size: int, rotation: int = 0, content: bytes | None = None) -> Picture:
    from reviewer_app.imaging.decoding import load_image  # Imported here so that the window opens sooner.

    try:
        image = load_image(path, size, rotation, content)
    except UserError as error:
        return error.message
    pixels = image.tobytes()
    borrowed = QImage(pixels, image.width, image.height, 3 * image.width, QImage.Format.Format_RGB888)
    return borrowed.convertToFormat(QImage.Format.Format_RGB32)


def load_thumbnail(path: Path, side: int, rotation: int, cancel: CancelToken) -> Picture:
    try:
        jpeg = wait_or_cancel(partial(thumbnail, path, side, rotation), cancel)
    except UserError as error:
        return error.message
    # Under its own name, a thumbnail would be taken for a PDF, or for a file with pages.
    return decode(Path("thumbnail.jpg"), side, content=jpeg)

"""Decodes pictures for the window. Decoding is slow, so call it in a job."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, wait_or_cancel
from reviewer_app.imaging.thumbnails import thumbnail

PREVIEW, LARGE, FULL = 640, 1600, 6000

Picture = QImage | Message


def decode(path: Path, size: int, rotation: int = 0) -> Picture:
    from reviewer_app.imaging.decoding import load_image  # Imported here so that the window opens sooner.

    try:
        image = load_image(path, size, rotation)
    except UserError as error:
        return error.message
    pixels = image.tobytes()
    borrowed = QImage(pixels, image.width, image.height, 3 * image.width, QImage.Format.Format_RGB888)
    return borrowed.convertToFormat(QImage.Format.Format_RGB32)


def load_thumbnail(path: Path, side: int, rotation: int, cancel: CancelToken) -> Picture:
    try:
        return QImage.fromData(wait_or_cancel(partial(thumbnail, path, side, rotation), cancel))
    except UserError as error:
        return error.message

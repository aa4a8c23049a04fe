"""Draws the pages of a PDF."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import IO

import pypdfium2 as pdfium
from PIL import Image

from reviewer_app.core.errors import UserError

_POINTS_PER_INCH = 72
_DRAWING_DPI = 300
_MAX_PIXELS = 200_000_000
_MOST_OF_THE_PAGE = 0.9

_lock = threading.Lock()  # PDFium crashes if two threads use it, even for different files.


def count_pages(stream: IO[bytes]) -> int:
    try:
        with _document(stream) as document:
            return max(1, len(document))
    except UserError:
        return 1


def draw(stream: IO[bytes], number: int, longest_side: int) -> Image.Image:
    """A scanned page is drawn no larger than it was scanned."""
    with _document(stream) as document, closing(document[number - 1]) as page:
        width, height = page.get_size()
        scan_dpi = _scan_dpi(page)
        scale = min(
            (scan_dpi or _DRAWING_DPI) / _POINTS_PER_INCH,
            longest_side / max(width, height),
            math.sqrt(_MAX_PIXELS / (width * height)),
        )
        # The size is rounded up, so a rounding error in the scale would add a row of pixels.
        with closing(page.render(scale * (1 - 1e-6))) as bitmap:
            image: Image.Image = bitmap.to_pil().convert("RGB")
        if scan_dpi:
            image.info["dpi"] = (scale * _POINTS_PER_INCH,) * 2
        return image


def inches_and_dpi(stream: IO[bytes], number: int) -> tuple[float, float, float | None]:
    """The page's upright width and height, and its resolution if it is a scan."""
    with _document(stream) as document, closing(document[number - 1]) as page:
        width, height = page.get_size()
        return width / _POINTS_PER_INCH, height / _POINTS_PER_INCH, _scan_dpi(page)


@contextmanager
def _document(stream: IO[bytes]) -> Iterator[pdfium.PdfDocument]:
    try:
        with _lock, closing(pdfium.PdfDocument(stream)) as document:
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise UserError("it needs a password.") from None
        raise UserError("it is not a PDF, or is damaged.") from None


def _scan_dpi(page: pdfium.PdfPage) -> float | None:
    """The resolution of the finest picture that covers the page."""
    found = []
    for picture in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE], max_depth=1):
        left, bottom, right, top = picture.get_bounds()
        if (area := (right - left) * (top - bottom)) >= _MOST_OF_THE_PAGE * math.prod(page.get_size()):
            found.append(_POINTS_PER_INCH * math.sqrt(math.prod(picture.get_px_size()) / area))
    return max(found, default=None)

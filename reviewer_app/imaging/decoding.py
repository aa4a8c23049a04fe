"""Decodes photos and scans to upright 8-bit sRGB."""

import io
import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, Any

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from reviewer_app.core.errors import UserError
from reviewer_app.imaging import deep_tiffs, jpeg_endings
from reviewer_app.imaging.paging import file_and_page, is_pdf, tiff_frames

MAX_PIXELS = 600_000_000
_HUGE_PIXELS = 40_000_000
_STRIP_PIXELS = 2_000_000
_USUAL_HALVINGS = 5
_MM_PER_INCH = 25.4
_SCAN_DPI = range(100, 12_801)
_SCREEN_DPI = (120, 144, 192)
_MIN_SCAN_MM, _MAX_SCAN_MM = 20, 1500
"""Of the longer side. A copy that was scaled down often keeps its resolution, and would seem tiny."""
_CAMERA_TAGS = {ExifTags.Base.ExposureTime, ExifTags.Base.FNumber, ExifTags.Base.FocalLength}

# Pillow warns at its limit and refuses at twice that. Its default would refuse a 200-megapixel scan.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS // 2
warnings.simplefilter("ignore", Image.DecompressionBombWarning)

_huge_image_lock = threading.Lock()


def load_image(path: Path, longest_side: int, rotation: int = 0, content: bytes | None = None) -> Image.Image:
    """`rotation` is in degrees clockwise, and is added to the file's own orientation.

    `path` may name a page (see `paging`). If `content` is given, it is decoded instead of the file.
    """
    with opened(path, content, longest_side) as stored:
        _draft(stored, "RGB", longest_side)
        image = _reduced(stored, max(1, max(stored.size) // (2 * longest_side)))
        # Read this after loading, because Pillow rotates a TIFF itself and then drops the tag.
        orientation = stored.getexif().get(ExifTags.Base.Orientation, 1)
        profile = stored.info.get("icc_profile")
    image.thumbnail((longest_side, longest_side))
    image = _in_srgb(image, profile)
    image.info = {}
    image.getexif()[ExifTags.Base.Orientation] = orientation
    image = ImageOps.exif_transpose(image)
    return image.rotate(-rotation, expand=True) if rotation else image


def load_grey(path: Path, least_side: int, content: bytes | None = None) -> Image.Image:
    """The quickest way to a picture that is only measured. It may lie sideways.

    Its longest side is under twice `least_side`, and is no less than that unless the file's is.
    """
    with opened(path, content, least_side) as stored:
        _draft(stored, "L", least_side)
        factor = max(1, max(stored.size) // least_side)
        return stored.reduce(factor) if stored.mode == "L" else _reduced(stored, factor).convert("L")


def size_in_mm(path: Path) -> tuple[float, float] | None:
    """The upright width and height of the whole scan. None if the file is unreadable or does not tell.

    A camera's resolution is a made-up number, and so is one that programs write for screens.
    """
    inches = None
    with suppress(UserError), _stream(path) as (stream, page):
        if is_pdf(file_and_page(path)[0].name):
            from reviewer_app.imaging import pdf

            width, height, dpi = pdf.inches_and_dpi(stream, page)
            inches = (width, height) if dpi and _is_scan_dpi(dpi) else None
        else:
            inches = _inches(_identified(stream, page))
    if inches is None or not _MIN_SCAN_MM <= max(inches) * _MM_PER_INCH <= _MAX_SCAN_MM:
        return None
    return inches[0] * _MM_PER_INCH, inches[1] * _MM_PER_INCH


def as_jpeg(image: Image.Image, quality: int = 88) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=quality)
    return encoded.getvalue()


@contextmanager
def opened(path: Path, content: bytes | None = None, longest_side: int = MAX_PIXELS) -> Iterator[Image.Image]:
    """The picture as it is stored. A PDF or JPEG 2000 may be scaled down towards `longest_side`."""
    with _stream(path, content) as (stream, page):
        if is_pdf(file_and_page(path)[0].name):
            from reviewer_app.imaging import pdf

            yield pdf.draw(stream, page, longest_side)
            return
        with closing(_identified(stream, page)) as stored:
            if stored.format in ("JPEG", "MPO") and (whole := jpeg_endings.mended(stored, stream)):
                yield Image.open(io.BytesIO(whole))
            elif deep_tiffs.has_deep_colours(stored):
                with _one_huge_at_a_time(stored):
                    deep_tiffs.load_colours(stored, lambda: _identified(stream, page))
                yield stored
            elif stored.format == "JPEG2000":
                yield _halved(stored, longest_side) or _identified(stream, page)
            else:
                yield stored


@contextmanager
def _stream(path: Path, content: bytes | None = None) -> Iterator[tuple[IO[bytes], int]]:
    """Gives the file and the page. Whatever goes wrong in the block becomes a `UserError` that names them."""
    file, page = file_and_page(path)
    try:
        with file.open("rb") if content is None else io.BytesIO(content) as stream:
            yield stream, page
    except UnidentifiedImageError:
        raise UserError("{path} is not an image, or is damaged.", path=path.name) from None
    except UserError as error:
        raise UserError("{path} cannot be shown: {cause}", path=path.name, cause=error.message) from None
    except Exception as error:  # Pillow's decoders raise many kinds of exception.
        cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise UserError("{path} cannot be shown: {cause}", path=path.name, cause=cause) from error


def _identified(stream: IO[bytes], page: int) -> Image.Image:
    """The HEIC decoder is loaded only when a file needs it, whatever that file's name is."""
    frames = tiff_frames(stream)
    if page > len(frames):
        raise UserError("the file has no such page.")
    try:
        stored = Image.open(stream)
    except UnidentifiedImageError:
        from pi_heif import register_heif_opener

        register_heif_opener()
        stored = Image.open(stream)
    if frame := frames[page - 1]:
        try:
            stored.seek(frame)
        except (EOFError, SyntaxError, TypeError):
            raise UnidentifiedImageError from None
    return stored


def _halved(stored: Any, longest_side: int) -> Image.Image | None:
    """JPEG 2000 is slow, but holds each half size too. None if it is small, or lacks the size."""
    halvings = min(_USUAL_HALVINGS, (max(stored.size) // longest_side).bit_length() - 1)
    if halvings < 1:
        return None
    # Pillow rounds the smaller size to the nearest pixel, and fails where the decoder rounds it up.
    step = 1 << halvings
    stored._size = tuple(math.ceil(side / step) * step for side in stored.size)
    stored.reduce = halvings
    try:
        stored.load()
    except OSError:
        return None
    image: Image.Image = stored.copy()
    return image


def _inches(stored: Image.Image) -> tuple[float, float] | None:
    across, down = map(float, stored.info.get("dpi", (0, 0)))
    if not (_is_scan_dpi(across) and _is_scan_dpi(down)):
        return None
    exif = stored.getexif()
    if _CAMERA_TAGS & {*exif, *exif.get_ifd(ExifTags.IFD.Exif)}:
        return None
    if exif.get(ExifTags.Base.Orientation) not in (5, 6, 7, 8):
        return stored.width / across, stored.height / down
    # Pillow gives the size of a TIFF as it is once upright, and that of other files as it is stored.
    width, height = stored.size if stored.format == "TIFF" else stored.size[::-1]
    return width / down, height / across


def _is_scan_dpi(dpi: float) -> bool:
    return math.isfinite(dpi) and round(dpi) in _SCAN_DPI and round(dpi) not in _SCREEN_DPI


def _one_huge_at_a_time(stored: Image.Image) -> AbstractContextManager[object]:
    return _huge_image_lock if stored.width * stored.height > _HUGE_PIXELS else nullcontext()


def _draft(stored: Image.Image, mode: str, longest_side: int) -> None:
    scale = min(1.0, longest_side / max(stored.size))
    stored.draft(mode, (math.ceil(stored.width * scale), math.ceil(stored.height * scale)))


def _reduced(stored: Image.Image, factor: int) -> Image.Image:
    """Scales down strip by strip, so that a huge scan is never in memory twice."""
    with _one_huge_at_a_time(stored):
        stored.load()
        black, white = deep_tiffs.black_and_white(stored)
        width, height = stored.size
        rows = max(1, _STRIP_PIXELS // width // factor) * factor
        mode = "CMYK" if stored.mode == "CMYK" else "RGB"
        whole = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
        for top in range(0, height, rows):
            strip = _opaque_8_bit(stored.crop((0, top, width, min(top + rows, height))), black, white)
            whole.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return whole


def _opaque_8_bit(image: Image.Image, black: int, white: int) -> Image.Image:
    if image.mode.startswith("I"):
        # `convert` clips 16-bit values to white instead of scaling them.
        return image.convert("I").point(lambda value: (value - black) * (255 / (white - black)) + 0.5)
    if image.mode == "F":
        return image.point(lambda value: value * 255)
    if image.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        with suppress(ImageCms.PyCMSError):  # The profile is damaged, or is for greyscale.
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    return image.convert("RGB")

"""Decodes photos and scans to upright 8-bit sRGB."""

import io
import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from reviewer_app.core.errors import UserError

MAX_PIXELS = 600_000_000
_HUGE_PIXELS = 40_000_000
_STRIP_PIXELS = 2_000_000

# Pillow warns at its limit and refuses at twice that. Its default would refuse a 200-megapixel scan.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS // 2
warnings.simplefilter("ignore", Image.DecompressionBombWarning)

_huge_image_lock = threading.Lock()


def load_image(path: Path, longest_side: int, rotation: int = 0, content: bytes | None = None) -> Image.Image:
    """`rotation` is in degrees clockwise, and is added to the file's own orientation.

    If `content` is given, it is decoded instead of the file.
    """
    with _opened(path, content) as stored:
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
    with _opened(path, content) as stored:
        _draft(stored, "L", least_side)
        factor = max(1, max(stored.size) // least_side)
        return stored.reduce(factor) if stored.mode == "L" else _reduced(stored, factor).convert("L")


def as_jpeg(image: Image.Image, quality: int = 88) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=quality)
    return encoded.getvalue()


@contextmanager
def _opened(path: Path, content: bytes | None) -> Iterator[Image.Image]:
    """Whatever goes wrong in the block becomes a `UserError` that names the file."""
    try:
        with _identified(path if content is None else io.BytesIO(content)) as stored:
            yield stored
    except UnidentifiedImageError:
        raise UserError("{path} is not an image, or is damaged.", path=path.name) from None
    except Exception as error:  # Pillow's decoders raise many kinds of exception.
        cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise UserError("{path} cannot be shown: {cause}", path=path.name, cause=cause) from error


def _identified(source: Path | io.BytesIO) -> Image.Image:
    """The HEIC decoder is loaded only when a file needs it, whatever that file's name is."""
    try:
        return Image.open(source)
    except UnidentifiedImageError:
        from pi_heif import register_heif_opener

        register_heif_opener()
        return Image.open(source)


def _draft(stored: Image.Image, mode: str, longest_side: int) -> None:
    scale = min(1.0, longest_side / max(stored.size))
    stored.draft(mode, (math.ceil(stored.width * scale), math.ceil(stored.height * scale)))


def _reduced(stored: Image.Image, factor: int) -> Image.Image:
    """Scales down strip by strip, so that a huge scan is never in memory twice."""
    with _huge_image_lock if stored.width * stored.height > _HUGE_PIXELS else nullcontext():
        stored.load()
        width, height = stored.size
        rows = max(1, _STRIP_PIXELS // width // factor) * factor
        mode = "CMYK" if stored.mode == "CMYK" else "RGB"
        whole = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
        for top in range(0, height, rows):
            strip = _opaque_8_bit(stored.crop((0, top, width, min(top + rows, height))))
            whole.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return whole


def _opaque_8_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # `convert` clips 16-bit values to white instead of scaling them.
        return image.convert("I").point(lambda value: value * (1 / 257))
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

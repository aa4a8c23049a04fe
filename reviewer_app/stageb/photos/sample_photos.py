"""Makes the sample's stand-ins for photos: a drawing on a wall that differs for each group."""

import random
from functools import cache
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageFilter

from reviewer_app.core.folders import shipped
from reviewer_app.imaging.decoding import as_jpeg, load_image

_SIZE = (480, 640)


def drawing_box(seed: str, drawing: str) -> tuple[int, int, int, int]:
    """Where the drawing is in the photo: left, top, width and height."""
    chance, (width, height) = random.Random(f"{seed} {drawing} place"), _drawing(drawing, 0).size
    longest = chance.randrange(300, 441, 20)
    width, height = width * longest // max(width, height), height * longest // max(width, height)
    return chance.randrange(_SIZE[0] - width), chance.randrange(_SIZE[1] - height), width, height


def place_in_photo(seed: str, drawing: str, x: float, y: float) -> tuple[float, float]:
    left, top, width, height = drawing_box(seed, drawing)
    return (left + x * width) / _SIZE[0], (top + y * height) / _SIZE[1]


def has_drawing(drawing: str) -> bool:
    return _path(drawing).is_file()


def make_photo(seed: str, drawing: str, flaw: str = "") -> bytes:
    """The same seed and drawing give the same picture."""
    chance = random.Random(f"{seed} {drawing}")
    photo = Image.new("RGB", _SIZE, "#9aa0a6")
    draw = ImageDraw.Draw(photo)
    for _ in range(70):
        x, y, grey = (
            chance.randrange(-60, _SIZE[0]),
            chance.randrange(-60, _SIZE[1]),
            chance.randrange(70, 220),
        )
        colour = tuple(grey + chance.randrange(-14, 14) for _ in range(3))
        draw.rectangle(
            (x, y, x + chance.randrange(30, 170), y + chance.randrange(30, 170)), colour, "#555b62"
        )
    left, top, width, height = drawing_box(seed, drawing)
    photo.paste(_drawing(drawing, max(width, height)), (left, top))
    # Uneven light, as in real photos. Without it, all photos of one drawing look like copies at first sight.
    light = Image.frombytes("L", (6, 8), bytes(chance.randrange(150, 256) for _ in range(48)))
    photo = ImageChops.multiply(photo, light.resize(_SIZE).convert("RGB"))
    if flaw == "reused":
        photo = photo.crop((10, 14, _SIZE[0] - 10, _SIZE[1] - 14)).resize((420, 560))
    elif flaw == "blurred":
        photo = photo.filter(ImageFilter.GaussianBlur(7))
    elif flaw == "dark":
        photo = ImageEnhance.Brightness(photo).enhance(0.07)
    return as_jpeg(photo, 80)


@cache
def _drawing(name: str, longest_side: int) -> Image.Image:
    return load_image(_path(name), longest_side or 1000)


def _path(drawing: str) -> Path:
    return shipped("resources", "sample", "drawings", f"{drawing}.png")

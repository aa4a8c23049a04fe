"""Finds the white of pictures with more than 8 bits. Many scanners put 12 bits in 16, and do not say so."""

import sys
from collections.abc import Callable
from typing import Any

from PIL import Image, ImageChops, TiffImagePlugin
from PIL.TiffImagePlugin import BITSPERSAMPLE, MM, OPEN_INFO

_MAX_SAMPLE_VALUE = 281
_WHITE_12, _WHITE_16 = 4095, 65535
_OTHER_BYTE = {"L": "B", "B": "L", "N": "B" if sys.byteorder == "little" else "L"}

# Packed samples are the same in both byte orders, but Pillow lists only one.
OPEN_INFO.setdefault((MM, 1, (1,), 1, (12,), ()), ("I;16", "I;12"))


def white_level(stored: Image.Image) -> int:
    """The value of white in a loaded greyscale picture."""
    if not stored.mode.startswith("I"):
        return 255
    # `getextrema` does not take every 16-bit mode, and converting all rows at once needs much memory.
    strips = (
        stored.crop((0, top, stored.width, min(top + 256, stored.height))).convert("I")
        for top in range(0, stored.height, 256)
    )
    brightest = max(_brightest(strip) for strip in strips)
    stated = _tag(stored, _MAX_SAMPLE_VALUE)
    if stated in (1023, 16383) and brightest <= stated:
        return stated
    return _WHITE_12 if brightest <= _WHITE_12 else _WHITE_16


def is_48_bit(stored: Image.Image) -> bool:
    return stored.mode == "RGB" and _tag(stored, BITSPERSAMPLE) == 16


def load_colours(stored: Image.Image, open_again: Callable[[], Any]) -> None:
    """Pillow keeps the high byte of each colour, which for 12 bits is nearly black. This adds the low one."""
    if _brightest(stored) > _WHITE_12 >> 8:
        return
    low = open_again()
    low.tile = [tile._replace(args=(_other_byte(tile.args[0]), *tile.args[1:])) for tile in low.tile]
    stored.paste(ImageChops.add(stored.point(lambda value: value << 4), low.point(lambda value: value >> 4)))


def _other_byte(raw_mode: str) -> str:
    return raw_mode[:-1] + _OTHER_BYTE[raw_mode[-1]] if ";16" in raw_mode else raw_mode


def _brightest(image: Image.Image) -> int:
    extremes: Any = image.getextrema()
    return int(max(high for _, high in extremes) if image.mode == "RGB" else extremes[1])


def _tag(stored: Image.Image, tag: int) -> int:
    value = stored.tag_v2.get(tag, 0) if isinstance(stored, TiffImagePlugin.TiffImageFile) else 0
    return int(value[0] if isinstance(value, tuple) else value)

"""Finds the white of pictures with more than 8 bits. Many scanners put 12 bits in 16, and do not say so."""

import sys
from collections.abc import Callable
from typing import Any

from PIL import Image, ImageChops, ImageFile, TiffImagePlugin
from PIL.TiffImagePlugin import BITSPERSAMPLE, II, MM, OPEN_INFO, PHOTOMETRIC_INTERPRETATION

from reviewer_app.core.errors import UserError

_MAX_SAMPLE_VALUE = 281
_WHITE_IS_ZERO = 0
_ABSENT = -1
_WHITE_12, _WHITE_16 = 4095, 65535
_OTHER_BYTE = {"L": "B", "B": "L", "N": "B" if sys.byteorder == "little" else "L"}

# Packed samples are the same in both byte orders, but Pillow lists only one.
OPEN_INFO.setdefault((MM, 1, (1,), 1, (12,), ()), ("I;16", "I;12"))
for _order in (II, MM):
    OPEN_INFO.setdefault((_order, 2, (1,), 1, (12, 12, 12), ()), ("RGB", "RGB;12"))


class _PackedColours(ImageFile.PyDecoder):
    """Pillow unpacks 12 bits only as grey, so a strip is read as grey that is three times as wide."""

    _pulls_fd = True

    def decode(self, buffer: object) -> tuple[int, int]:
        assert self.fd
        width, height = 3 * self.state.xsize, self.state.ysize
        packed = self.fd.read((3 * width + 1) // 2 * height)
        grey = Image.frombytes("I;16", (width, height), packed, "raw", "I;12")
        self.set_as_raw(grey.point(lambda value: value / 16).convert("L").tobytes(), "RGB")
        return -1, 0


Image.register_decoder("packed_colours", _PackedColours)


def black_and_white(stored: Image.Image) -> tuple[int, int]:
    """The values of black and of white in a loaded picture."""
    if not stored.mode.startswith("I"):
        return 0, 255
    highest = _highest_value(stored)
    return (highest, 0) if _tag(stored, PHOTOMETRIC_INTERPRETATION) == _WHITE_IS_ZERO else (0, highest)


def _highest_value(stored: Image.Image) -> int:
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


def has_deep_colours(stored: Image.Image) -> bool:
    return stored.mode in ("RGB", "RGBA") and _tag(stored, BITSPERSAMPLE) > 8


def load_colours(stored: Any, open_again: Callable[[], Image.Image]) -> None:
    if _tag(stored, BITSPERSAMPLE) == 12:
        if any((tile.codec_name, *tile.args[:2]) != ("raw", "RGB;12", 0) for tile in stored.tile):
            raise UserError("packed 12-bit colour is read only in plain strips, with no compression.")
        stored.tile = [tile._replace(codec_name="packed_colours") for tile in stored.tile]
        stored.load()
    elif _brightest(stored) <= _WHITE_12 >> 8:
        _add_low_bytes(stored, open_again())


def _add_low_bytes(stored: Image.Image, low: Any) -> None:
    """Pillow keeps only the high byte of each colour, which for 12 bits is nearly black."""
    low.tile = [tile._replace(args=(_other_byte(tile.args[0]), *tile.args[1:])) for tile in low.tile]
    stored.paste(ImageChops.add(stored.point(lambda value: value << 4), low.point(lambda value: value >> 4)))


def _other_byte(raw_mode: str) -> str:
    return raw_mode[:-1] + _OTHER_BYTE[raw_mode[-1]] if ";16" in raw_mode else raw_mode


def _brightest(image: Image.Image) -> int:
    extremes: Any = image.getextrema()
    return int(max(high for _, high in extremes[:3]) if image.mode.startswith("RGB") else extremes[1])


def _tag(stored: Image.Image, tag: int) -> int:
    value = stored.tag_v2.get(tag, _ABSENT) if isinstance(stored, TiffImagePlugin.TiffImageFile) else _ABSENT
    return int(value[0] if isinstance(value, tuple) else value)

"""Tells a JPEG that only lacks its end marker from one that has lost part of its picture.

Adding the marker is not enough: the decoder would then accept any stump, and paint the rest grey.
"""

import io
import random
import re
from typing import IO

from PIL import Image

_END = b"\xff\xd9"
_SCAN_HEADER = re.compile(rb"\xff\xda\x00[\x08\x0a\x0c\x0e](?=([\x01-\x04])(.{5,11}))", re.DOTALL)
_READ_AHEAD = bytes(8)
_NOISE = random.Random(0).randbytes(512).replace(b"\xff", b"")


def mended(stored: Image.Image, stream: IO[bytes]) -> bytes | None:
    """Bytes to decode instead, which still fail if the picture is cut. `stored` was just opened."""
    picture_start = stream.tell()
    stream.seek(-len(_END), io.SEEK_END)
    if stream.read() == _END:
        return None
    stream.seek(0)
    data = stream.read().removesuffix(_END[:1])
    if data.find(_END, picture_start) >= 0:
        return None  # Phones put data of their own after the end.
    if not stored.info.get("progressive"):
        return data + _READ_AHEAD  # The decoder stops at the last row, but reads a few bytes past it.
    scans = data[data.rfind(b"\xff\xda", 0, picture_start) :]  # An embedded preview has scans of its own.
    # A decoder that has all it needs ignores what follows, so noise changes only a picture that is cut.
    if _has_every_scan(scans, len(stored.getbands())) and _pixels(data + _END) == _pixels(
        data + _NOISE + _END
    ):
        return data + _END
    return None


def _has_every_scan(data: bytes, bands: int) -> bool:
    """A progressive JPEG is whole once it has sent the last bit of all 64 coefficients of each band."""
    finished: set[tuple[int, int]] = set()
    for count, header in _SCAN_HEADER.findall(data):
        length = 2 * count[0]
        if len(header) >= length + 3:
            first, last, bits = header[length : length + 3]
            if not bits & 0x0F:
                finished |= {(band, at) for band in header[:length:2] for at in range(first, last + 1)}
    return len(finished) >= 64 * bands


def _pixels(data: bytes) -> int:
    with Image.open(io.BytesIO(data)) as image:
        return hash(image.tobytes())

"""What was measured of pictures, kept in the user's cache folder. Anything lost is measured again."""

import hashlib
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from reviewer_app.core.folders import user_folder
from reviewer_app.imaging.thumbnails import prune

_VERSION = 1
"""Raise it when any measure or threshold changes."""
_MAX_BYTES = 1_000_000_000


class MeasureCache:
    def __init__(self) -> None:
        self._folder, self._has_grown = user_folder("cache") / "measures", False

    def get(self, key: str, measure: Callable[[], bytes]) -> bytes:
        """`key` must name the measure and the content that it is taken of."""
        path = self._path(key)
        with suppress(OSError, zlib.error):  # zlib's checksum finds a file that was cut short or damaged.
            return zlib.decompress(path.read_bytes())
        value, self._has_grown = measure(), True
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(zlib.compress(value, 1))
        return value

    def prune(self) -> None:
        if self._has_grown:
            prune(self._folder, _MAX_BYTES)

    def _path(self, key: str) -> Path:
        name = hashlib.sha256(f"{_VERSION} {key}".encode()).hexdigest()[:32]
        return self._folder / name[:2] / name

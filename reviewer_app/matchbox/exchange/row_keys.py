"""The last cell of an exported row. It says which object the row is, and what each of its cells held.

It holds digests, and no texts. So it is short, and an export leaves nothing behind that could be lost.
"""

import base64
import hashlib
import re
import struct
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from reviewer_app.matchbox.collection.scanning import Item

EXCEL_MAX_CHARS = 32_767

_PREFIX = "R1"
"""A letter comes first, so that a spreadsheet never takes the key for a number or a formula."""
_OBJECT, _CELL = struct.Struct("4s4s8s"), struct.Struct("3s4s")
_CHECK_BYTES = 3
# A workbook stores a control character as _x000B_, and programs differ in which of them they keep.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f]|_x00[01][0-9A-F]_")


class RowKey(NamedTuple):
    folder: bytes
    id: bytes
    scan: bytes
    cells: dict[bytes, bytes]
    """An empty cell is left out."""

    @classmethod
    def of(cls, item: Item, texts: Mapping[str, str]) -> "RowKey":
        cells = {_tag(field): text_digest(text) for field, text in texts.items() if text}
        scan = scan_digest(item.views[0].fingerprint)
        return cls(text_digest(item.folder), text_digest(item.id), scan, cells)

    @classmethod
    def parse(cls, text: str) -> "RowKey | None":
        """None if the text is not a whole, unchanged key."""
        try:
            data = base64.urlsafe_b64decode(text.removeprefix(_PREFIX) + "==")[:-_CHECK_BYTES]
            folder, id_, scan = _OBJECT.unpack_from(data)
            key = cls(folder, id_, scan, dict(_CELL.iter_unpack(data[_OBJECT.size :])))
        except (ValueError, struct.error):
            return None
        return key if key.text() == text else None

    def text(self) -> str:
        data = _OBJECT.pack(self.folder, self.id, self.scan) + b"".join(map(b"".join, self.cells.items()))
        return _PREFIX + base64.urlsafe_b64encode(data + _digest(data, _CHECK_BYTES)).decode().rstrip("=")

    def has(self, field: str) -> bool:
        return _tag(field) in self.cells

    def held(self, field: str, text: str) -> bool:
        """True if the field's cell had this text when it was exported."""
        digest = self.cells.get(_tag(field))
        return text_digest(text) == digest if digest else not text


def comparable(text: str) -> str:
    """The text without the differences that saving a sheet makes."""
    if text.isprintable() and "_x" not in text:  # Nearly every cell, and several times faster.
        return unicodedata.normalize("NFC", text).strip()
    lines = text.replace("_x000D_", "\r").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _CONTROLS.sub("", lines)).strip()


def text_digest(text: str) -> bytes:
    return _digest(comparable(text).encode("utf-8", "replace"), 4)


def scan_digest(fingerprint: str) -> bytes:
    return _digest(fingerprint.encode("utf-8", "replace"), 8)


@lru_cache(maxsize=1024)
def _tag(field: str) -> bytes:
    return text_digest(field)[:3]


def _digest(data: bytes, size: int) -> bytes:
    return hashlib.blake2b(data, digest_size=size).digest()

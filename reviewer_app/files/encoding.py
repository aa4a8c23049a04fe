"""Opens users' text files in whichever encoding they were saved."""

import codecs
import io
from pathlib import Path
from typing import BinaryIO

from reviewer_app.core.errors import UserError, errors_about

_BLOCK = 1 << 16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)

DAMAGED = "\udcff"
"""Replaces bytes that cannot be decoded. No valid text contains it, so damage is always noticed."""
codecs.register_error("mark-damaged", lambda error: (DAMAGED, getattr(error, "end", 0)))


def detect_encoding(stream: BinaryIO) -> str:
    sample = stream.read(_BLOCK)
    for mark, encoding in _MARKS:
        if sample.startswith(mark):
            return encoding
    while sample and sample.isascii() and b"\0" not in sample[:4]:
        sample = stream.read(_BLOCK)
    sample += stream.readline(_BLOCK)
    text = sample.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    foreign = len(text) - len(text.encode("ascii", "ignore"))
    # A few damaged bytes are a bad line in a UTF-8 file, and no sign of another encoding.
    if b"\0" not in sample[:4] and damaged * 4 <= foreign:
        return "utf-8"
    # Short simplified text is often valid Big5 too, so detection could not tell them apart.
    if b"\0" not in sample and "\ufffd" not in sample.decode("gb2312", "replace"):
        return "gb18030"

    from charset_normalizer import from_bytes

    if b"\0" in sample:
        candidates, sample = ["utf_16_le", "utf_16_be"], sample[: len(sample) // 2 * 2]
    else:
        # One damaged line would rule out the right encoding.
        candidates = ["gb18030", "cp950"]
        lines = sample.splitlines(keepends=True)
        sample = b"".join(line for line in lines if "\ufffd" not in line.decode("gb18030", "replace"))
    # The default threshold takes summaries' signs for mojibake.
    best = from_bytes(sample, cp_isolation=candidates, threshold=10).best()
    return best.encoding if best else candidates[0]


def as_text(stream: BinaryIO) -> io.TextIOWrapper:
    encoding = detect_encoding(stream)
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding, errors="mark-damaged")


def read_text(path: Path, limit: int) -> str:
    """The whole of a file of at most `limit` characters."""
    with errors_about(path), path.open("rb") as stream, as_text(stream) as decoded:
        text = decoded.read(limit + 1).removeprefix("\ufeff")
    if len(text) > limit:
        raise UserError("{path}: longer than the limit of {limit:,} characters", path=path, limit=limit)
    if DAMAGED in text:
        raise UserError("{path}: holds bytes that are not text", path=path)
    return text

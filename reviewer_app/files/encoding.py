"""Opens users' text files in whichever encoding they were saved."""

import codecs
import io
from pathlib import Path
from typing import BinaryIO

import chardet

from reviewer_app.core.errors import UserError, errors_about
from reviewer_app.core.messages import Message

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp950")
_SAMPLE_BYTES = 4 << 20

DAMAGED = "\udcff"
"""Replaces bytes that cannot be decoded. No valid text contains it, so damage is always noticed."""
codecs.register_error("mark-damaged", lambda error: (DAMAGED, getattr(error, "end", 0)))
NOT_TEXT = Message("holds bytes that are not text, or is in an unknown encoding. Save it as UTF-8.")


def open_as_text(stream: BinaryIO, more_encodings: tuple[str, ...] = ()) -> io.TextIOWrapper:
    found = chardet.detect(
        stream.read(_SAMPLE_BYTES),
        max_bytes=_SAMPLE_BYTES,
        include_encodings=_ENCODINGS + more_encodings,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    stream.seek(0)
    return io.TextIOWrapper(stream, found["encoding"], errors="mark-damaged")


def read_text(path: Path, limit: int) -> str:
    """The whole of a file of at most `limit` characters."""
    with errors_about(path), path.open("rb") as stream, open_as_text(stream) as decoded:
        text = decoded.read(limit + 1).removeprefix("\ufeff")
    if len(text) > limit:
        raise UserError("{path}: longer than the limit of {limit:,} characters", path=path, limit=limit)
    if DAMAGED in text:
        raise UserError("{path}: {cause}", path=path, cause=NOT_TEXT)
    return text

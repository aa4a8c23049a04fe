"""Counts and addresses the pages of TIFF and PDF files. The second page of `a.tif` is `a.tif#2`."""

import re
import struct
from pathlib import Path
from typing import IO

PAGED_SUFFIXES = ("tif", "tiff", "pdf")
MAX_PAGES = 10_000

_PAGE = re.compile(rf"(.*\.(?:{'|'.join(PAGED_SUFFIXES)}))#([1-9][0-9]*)", re.IGNORECASE | re.DOTALL)
_SUBFILE_TYPE = 254
_PREVIEW_OR_MASK = 0b101
# By a file's first bytes: where its first offset is, and the layouts of an offset, a count and an entry.
_TIFF_LAYOUTS = {
    b"II*\0": (4, "<I", "<H", "<HHII"),
    b"MM\0*": (4, ">I", ">H", ">HHII"),
    b"II+\0": (8, "<Q", "<Q", "<HHQI4x"),
    b"MM\0+": (8, ">Q", ">Q", ">HHQI4x"),
}


def page_name(file: str, page: int) -> str:
    """The first page keeps the name of its file."""
    return file if page == 1 else f"{file}#{page}"


def file_and_page(path: Path) -> tuple[Path, int]:
    found = _PAGE.fullmatch(path.name)
    return (path.with_name(found[1]), int(found[2])) if found else (path, 1)


def is_pdf(name: str) -> bool:
    return name.lower().endswith(".pdf")


def count_pages(file: str) -> int:
    """A damaged file has one page, which fails when it is decoded. It raises `OSError`."""
    with open(file, "rb") as stream:  # noqa: PTH123 (making a Path takes as long as the counting)
        if not is_pdf(file):
            return len(tiff_frames(stream))
        from reviewer_app.imaging import pdf

        return pdf.count_pages(stream)


def tiff_frames(stream: IO[bytes]) -> list[int]:
    """The frame of each page. Previews, masks and the levels of a pyramid are frames, but not pages.

    Pillow parses every tag of every frame, which is too slow for a folder of thousands.
    """

    def read(layout: str, at: int) -> tuple[int, ...]:
        stream.seek(at)
        return struct.unpack(layout, stream.read(struct.calcsize(layout)))

    stream.seek(0)
    if not (layouts := _TIFF_LAYOUTS.get(stream.read(4))):
        return [0]
    start, offset, count, entry = layouts
    frames: list[int] = []
    seen: set[int] = set()
    try:
        while (at := read(offset, start)[0]) and at not in seen and len(frames) <= MAX_PAGES:
            frames.append(len(seen))
            seen.add(at)
            entries = at + struct.calcsize(count)
            start = entries + read(count, at)[0] * struct.calcsize(entry)
            tag, _, _, value = read(entry, entries)  # Tags are sorted, and this one is the lowest.
            if tag == _SUBFILE_TYPE and value & _PREVIEW_OR_MASK:
                frames.pop()
    except (struct.error, OverflowError, ValueError):
        pass  # The file is cut short. Its last page is counted, so that the loss is reported.
    return frames or [0]

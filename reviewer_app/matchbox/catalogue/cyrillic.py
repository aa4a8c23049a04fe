"""Reads Russian with the machine's own Tesseract, if it has one. RapidOCR's bundled model has no Cyrillic."""

import csv
import io
import os
import re
import shutil
import subprocess
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from reviewer_app.core.errors import UserError
from reviewer_app.matchbox.catalogue.layout import Line

if TYPE_CHECKING:
    from PIL import Image

_TIMEOUT_SECONDS = 60
_SURE = 0.85
# Tesseract makes Russian words of any script, but it is seldom sure of a long one with these letters.
_RUSSIAN_WORD = re.compile(r"(?=\w*[бгджзилфцчшщыэюя])[а-яё]{4,}", re.IGNORECASE)
_RUSSIAN_WORDS_NEEDED = 2
_PLAINLY_NOT_RUSSIAN = re.compile(r"[\u3400-\u9fffDFGJLQSVZdfjlqsvz]")
_ENOUGH_OTHER_LETTERS = 8
# Its boxes touch the letters, and RapidOCR's leave this much of their height free above and below.
_PADDING = 0.2


@cache
def is_installed() -> bool:
    try:
        return bool(shutil.which("tesseract")) and "rus" in _tesseract("--list-langs").split()
    except UserError:
        return False


def reread(image: "Image.Image", lines: list[Line]) -> list[Line]:
    """If the scan has Russian on it, puts those lines in place of what RapidOCR made of them."""
    sure = "".join(line.text for line in lines if line.confidence >= _SURE)
    if len(_PLAINLY_NOT_RUSSIAN.findall(sure)) >= _ENOUGH_OTHER_LETTERS:
        return lines
    russian = [line for line in _read(image) if line.confidence >= _SURE]
    if sum(len(_RUSSIAN_WORD.findall(line.text)) for line in russian) < _RUSSIAN_WORDS_NEEDED:
        return lines
    kept = [line for line in lines if not any(map(line.overlaps, russian))]
    return sorted(russian + kept, key=lambda line: line.top)


def _read(image: "Image.Image") -> list[Line]:
    picture = io.BytesIO()
    image.convert("RGB").save(picture, "BMP")
    table = _tesseract("-", "-", "-l", "rus", "--psm", "11", "tsv", given=picture.getvalue())
    rows = csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    words = (row for row in rows if (row.get("text") or "").strip())
    grouped = groupby(words, key=lambda word: (word["block_num"], word["par_num"], word["line_num"]))
    return [_line(list(group), max(image.size)) for _, group in grouped]


def _line(words: list[dict[str, str]], side: int) -> Line:
    text = " ".join(word["text"] for word in words)
    boxes = [[int(word[name]) / side for name in ("left", "top", "width", "height")] for word in words]
    left, right = min(x for x, _, _, _ in boxes), max(x + width for x, _, width, _ in boxes)
    top, bottom = min(y for _, y, _, _ in boxes), max(y + height for _, y, _, height in boxes)
    top, bottom = top - _PADDING * (bottom - top), bottom + _PADDING * (bottom - top)
    confidence = sum(float(word["conf"]) for word in words) / len(words) / 100
    return Line(text, confidence, left, top, right, bottom, bottom - top, (right - left) / len(text))


def _tesseract(*arguments: str, given: bytes = b"") -> str:
    try:
        done = subprocess.run(
            ["tesseract", *arguments],
            input=given,
            capture_output=True,
            check=True,
            timeout=_TIMEOUT_SECONDS,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise UserError("Tesseract could not read it: {cause}", cause=error) from error
    return done.stdout.decode("utf-8", "replace")

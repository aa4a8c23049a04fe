"""A label's file says which page it was cut from, so that no move or rename loses that."""

import os
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel

from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken
from reviewer_app.matchbox.pages.boxes import Box

if TYPE_CHECKING:
    from PIL.PngImagePlugin import PngInfo

_KEY = "Reviewer page"


class Origin(BaseModel, frozen=True):
    name: str
    """The page's file name when it was split."""
    digest: str
    """Identifies the page by its content."""
    box: Box

    def as_png_text(self) -> "PngInfo":
        from PIL.PngImagePlugin import PngInfo

        text = PngInfo()
        text.add_itxt("Description", f"Cut from {self.name}")  # Other programs show this one.
        text.add_itxt(_KEY, self.model_dump_json())
        return text


def page_of(path: Path) -> Origin | None:
    """None if the file does not say that it was cut from a page. It reads only the start of the file."""
    if path.suffix.lower() != ".png" or not path.is_file():
        return None
    from PIL.PngImagePlugin import PngImageFile

    try:
        with PngImageFile(path) as image:
            return Origin.model_validate_json(image.info[_KEY])
    except (OSError, SyntaxError, ValueError, KeyError):
        return None


def boxes_cut(folder: Path, cancel: CancelToken = NEVER_CANCELLED) -> dict[str, list[Box]]:
    """The labels in the folder and below it, by the digest of their page."""
    boxes = defaultdict(list)
    for place, _, names in os.walk(folder):
        for name in names:
            cancel.check()
            if origin := page_of(Path(place, name)):
                boxes[origin.digest].append(origin.box)
    return boxes

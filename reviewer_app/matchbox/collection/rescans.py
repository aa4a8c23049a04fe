"""Tells a rescan from a stranger, by a small picture that is kept of each scan that has a record."""

from contextlib import suppress
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path

from reviewer_app.core.errors import UserError
from reviewer_app.imaging.thumbnails import SIDES, thumbnail
from reviewer_app.matchbox.collection.scanning import View


class Replacement(Enum):
    RESCAN = auto()
    STRANGER = auto()
    UNSURE = auto()
    UNREADABLE = auto()


def kept_picture(out: Path, fingerprint: str) -> Path:
    # A record that another program wrote may hold any text as a fingerprint.
    name = "".join(filter(str.isalnum, fingerprint))[:64]
    return out / ".reviewer" / "pictures" / f"{name}.jpg"


def keep_picture(out: Path, view: View) -> None:
    """A picture that cannot be kept only means that a person is asked later."""
    with suppress(UserError, OSError):
        jpeg, path = thumbnail(view.path, SIDES[0]), kept_picture(out, view.fingerprint)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(jpeg)


@lru_cache(maxsize=1 << 14)
def judge(out: Path, old_fingerprint: str, view: View) -> Replacement:
    from reviewer_app.imaging.decoding import load_image
    from reviewer_app.imaging.designs import Design, compare_designs

    try:
        new = load_image(view.path, SIDES[0])
    except UserError:
        return Replacement.UNREADABLE
    try:
        design, _ = compare_designs(load_image(kept_picture(out, old_fingerprint), SIDES[0]), new)
    except UserError:
        return Replacement.UNSURE
    sure = {Design.SAME: Replacement.RESCAN, Design.DIFFERENT: Replacement.STRANGER}
    return sure.get(design, Replacement.UNSURE)

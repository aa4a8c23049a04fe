"""Small copies of scans, kept in the user's cache for as long as the scan is unchanged."""

import hashlib
import os
import threading
from contextlib import suppress
from pathlib import Path

from reviewer_app.core.folders import user_folder
from reviewer_app.matchbox.collection.scanning import View

SIDES = (256, 640)
_JPEG_END = b"\xff\xd9"


def thumbnail(view: View, side: int) -> bytes:
    """As a JPEG. A scan that can't be decoded is a `UserError`."""
    name = hashlib.sha256(os.fsencode(f"{view.file} {view.state} {view.rotation} {side}")).hexdigest()[:32]
    cached = user_folder("cache") / "thumbnails" / name[:2] / f"{name}.jpg"
    with suppress(OSError):
        if (jpeg := cached.read_bytes()).endswith(_JPEG_END):
            return jpeg

    from reviewer_app.imaging.decoding import as_jpeg, load_image

    jpeg = as_jpeg(load_image(view.path, side, view.rotation))
    _keep(cached, jpeg)
    return jpeg


def _keep(path: Path, jpeg: bytes) -> None:
    """No sync, and no complaint: a cache that is lost or full costs only time."""
    draft = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(jpeg)
        draft.replace(path)

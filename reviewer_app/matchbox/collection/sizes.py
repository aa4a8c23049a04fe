"""An object's size in millimetres. These functions read a scan's header, so call them in a job."""

from reviewer_app.imaging.decoding import size_in_mm
from reviewer_app.matchbox.collection.fields import SIZE, text_of
from reviewer_app.matchbox.collection.model import Entry
from reviewer_app.matchbox.collection.scanning import Item

# No label is this small. A picture that was shrunk often keeps its old resolution, and then seems to be.
_MIN_LONG_SIDE_MM = 25


def scanned_size(item: Item) -> str | None:
    """Width × height of the first view as it is shown, or None if its file does not tell."""
    view = item.views[0]
    if (size := size_in_mm(view.path)) is None or max(size) < _MIN_LONG_SIDE_MM:
        return None
    width, height = size[::-1] if view.rotation % 180 else size
    return f"{width:.0f} × {height:.0f}"


def size_text(entry: Entry) -> str:
    """The record's size, or else the scan's."""
    return text_of(entry.body, SIZE) or scanned_size(entry.item) or ""

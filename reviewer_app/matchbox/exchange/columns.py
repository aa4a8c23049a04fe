"""The columns of an exported sheet: their order, their headings in both languages, and their texts."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from xml.etree import ElementTree

from reviewer_app.core.folders import shipped
from reviewer_app.core.messages import Message
from reviewer_app.matchbox.collection.fields import SIZE, TITLES, Body, as_text, fields_of, own_name, value_of
from reviewer_app.matchbox.collection.model import Entry
from reviewer_app.matchbox.collection.sizes import size_text
from reviewer_app.matchbox.collection.vocabulary import shown_text

Translate = Callable[[Message], str]

PICTURE, ID, FOLDER, STATUS, FILES, KEY = NOT_FIELDS = ("picture", "id", "folder", "status", "files", "key")

# Scripts read these by position, so any other column goes after them.
_RELEASED = (
    *(ID, FOLDER, "title", "description", "series_name", "series_no", "manufacturer", "country"),
    *("art_style", "function_type", "inferred_era", "theme", "elements", "dominant_colors"),
    *("layout_composition", "text_content", "accession_number", "rights", "notes", STATUS, FILES),
)
_HEADINGS = TITLES | {
    PICTURE: Message("Picture"),
    ID: Message("Id"),
    FOLDER: Message("Folder"),
    STATUS: Message("Status"),
    FILES: Message("Files"),
    KEY: Message("Row key (do not edit)"),
}
OWN_MARK = " *"
"""Follows the name of a user's field that would be taken for a standard column."""


def columns_for(bodies: Iterable[Body]) -> list[str]:
    return list(dict.fromkeys([*_RELEASED, *fields_of(bodies), KEY]))


def heading_of(column: str, translate: Translate = str) -> str:
    name = own_name(column)
    if name is None:
        return translate(_HEADINGS[column])
    return name + OWN_MARK if standard_column(name) or name.endswith(OWN_MARK) else name


def standard_column(heading: str) -> str | None:
    return _columns_by_heading().get(_plain(heading))


def value_text(field: str, value: object, language: str | None) -> str:
    """With no language, the stored value."""
    if value is None:
        return ""
    return shown_text(field, value, language) if language else as_text(field, value)


def cell_text(entry: Entry, field: str, language: str | None) -> str:
    """For a size that nobody has typed, it reads the scan's header."""
    return size_text(entry) if field == SIZE else value_text(field, value_of(entry.body, field), language)


@cache
def _columns_by_heading() -> dict[str, str]:
    """The command line has no Qt, so the Chinese headings are read from the source of the translation."""
    messages = ElementTree.parse(shipped("resources", "translations", "reviewer_zh_CN.ts")).iter("message")
    chinese = {message.findtext("source"): message.findtext("translation") for message in messages}
    return {
        _plain(text): column
        for column, heading in _HEADINGS.items()
        for text in (heading.template, chinese.get(heading.template))
        if text
    }


def _plain(heading: str) -> str:
    return "".join(unicodedata.normalize("NFKC", heading).casefold().split())

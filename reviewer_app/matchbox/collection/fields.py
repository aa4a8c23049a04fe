"""The fields that a person sees, and where each is stored in a record or a consensus file."""

import ast
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from reviewer_app.core.messages import Message
from reviewer_app.matchbox.collection.terms import TRANSLATED_FIELDS, all_names

Body = dict[str, Any]
"""A file's JSON content, including any unknown keys. It is never changed in place."""

# These fields are nested, because models and other programs have used plain keys such as `condition`.
ARCHIVE_KEY, OWN_KEY = "archive_fields", "own_fields"
SIZE, CONDITION, DONOR, STORAGE, COPIES, REFERENCE = ARCHIVE_FIELDS = tuple(
    f"{ARCHIVE_KEY}.{name}"
    for name in ("size_mm", "condition", "donor", "storage", "copies", "catalogue_reference")
)

TITLES = {
    "title": Message("Title"),
    "description": Message("Description"),
    "series_name": Message("Series name"),
    "series_no": Message("Number in series"),
    "manufacturer": Message("Manufacturer"),
    "country": Message("Country"),
    "art_style": Message("Art style"),
    "function_type": Message("Function"),
    "inferred_era": Message("Era"),
    "theme": Message("Theme"),
    "elements": Message("Elements"),
    "dominant_colors": Message("Colours"),
    "layout_composition": Message("Layout"),
    "text_content": Message("Text on it"),
    "accession_number": Message("Accession number"),
    "rights": Message("Rights"),
    "notes": Message("Notes"),
    SIZE: Message("Size (mm)"),
    CONDITION: Message("Condition"),
    DONOR: Message("Donor"),
    STORAGE: Message("Place of storage"),
    COPIES: Message("Number of copies"),
    REFERENCE: Message("Catalogue reference"),
}
SERIES_FIELDS = ("series_name", "manufacturer", "country", "art_style")
PERSONAL_FIELDS = ("accession_number", *ARCHIVE_FIELDS, "rights", "notes")
"""No model sees or sets these, or the user's own fields."""
LIST_FIELDS = ("theme", "elements", "dominant_colors")
MAX_STYLES = 2

_IN_SERIES = {"series_name": "name", "series_no": "no"}
_NESTED = (f"{ARCHIVE_KEY}.", f"{OWN_KEY}.")
_PLAIN_FIELDS = [field for field in TITLES if field not in (*TRANSLATED_FIELDS, *ARCHIVE_FIELDS, *_IN_SERIES)]


def own_field(name: str) -> str:
    """The key of a field that the user added."""
    return f"{OWN_KEY}.{name}"


def own_name(field: str) -> str | None:
    return field.partition(".")[2] if field.startswith(own_field("")) else None


def is_personal(key: str) -> bool:
    return key in PERSONAL_FIELDS or key.partition(".")[0] in (ARCHIVE_KEY, OWN_KEY)


def own_fields(body: Body) -> list[str]:
    """The user's own fields that have a value in this record."""
    return [own_field(name) for name, value in _group(body, OWN_KEY).items() if _plain(value)]


def fields_of(bodies: Iterable[Body]) -> list[str]:
    """The standard fields, and then the user's own fields that any of these records uses."""
    return [*TITLES, *sorted({field for body in bodies for field in own_fields(body)})]


def title_of(field: str) -> Message:
    return TITLES.get(field) or Message("{name}", name=own_name(field) or field)


def value_of(body: Body, field: str) -> Any:
    """A record (it has an `id`) stores the series' name and number under `series`. A cover uses `name`."""
    if field.startswith(_NESTED):
        key, _, name = field.partition(".")
        return _group(body, key).get(name)
    if field not in _IN_SERIES or "id" not in body or "series_name" in body:
        return body.get(field)
    if field == "series_name" and "series_meta" in body and body.get("name"):
        return body["name"]
    series = body.get("series")
    return (series if isinstance(series, dict) else {"name": series}).get(_IN_SERIES[field])


def with_value(body: Body, field: str, value: Any) -> Body:
    if field.startswith(_NESTED):
        key, _, name = field.partition(".")
        if value is not None:
            return body | {key: _group(body, key) | {name: value}}
        others = {other: kept for other, kept in _group(body, key).items() if other != name}
        return body | {key: others} if name in _group(body, key) else body
    if field not in _IN_SERIES or "id" not in body or "series_name" in body:
        return body | {field: "" if value is None and field in ("title", "description") else value}
    series = body.get("series")
    series = series if isinstance(series, dict) else {"name": series, "no": None}
    own_name = {"name": value} if field == "series_name" and "series_meta" in body else {}
    return body | own_name | {"series": series | {_IN_SERIES[field]: value}}


def as_list(value: Any) -> list[str]:
    """The older pipeline wrote some lists as Python prints them."""
    if isinstance(value, str) and value.startswith("[") and value.endswith("]"):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = ast.literal_eval(value)
    texts = (_plain(one) for one in (value if isinstance(value, list) else [value]))
    return [text for text in texts if text]


def as_text(field: str, value: Any) -> str:
    several = field == "art_style" or isinstance(value, list)
    return "; ".join(as_list(value)) if several else _plain(value)


def from_text(field: str, text: str, known: Iterable[str] = ()) -> Any:
    """Turns typed text into the value to store. A `known` value is not split, even at a separator."""
    if field == COPIES and re.fullmatch(r"\d{1,9}", text.strip()):
        return int(text)
    if field not in (*LIST_FIELDS, "art_style"):
        return text.strip() or None
    whole = "".join(
        rf"{re.escape(value)}(?=\s*(?:[;；]|$))|" for value in sorted(known, key=len, reverse=True)
    )
    separators = ";；、" if field == "art_style" else ";；"
    values = list(dict.fromkeys(as_list(re.findall(rf"\s*({whole}[^{separators}]+)", text))))
    return values[0] if field == "art_style" and len(values) == 1 else values or None


def text_of(body: Body, field: str) -> str:
    return as_text(field, value_of(body, field))


def searchable_texts(body: Body) -> list[str]:
    """Every value, with colours, styles and functions in both languages."""
    values = [*map(body.get, _PLAIN_FIELDS), *(value_of(body, field) for field in _IN_SERIES)]
    values += [*_group(body, ARCHIVE_KEY).values(), *_group(body, OWN_KEY).values()]
    terms = [all_names(field, word) for field in TRANSLATED_FIELDS for word in as_list(body.get(field))]
    return [as_text("", value) for value in values if value is not None] + terms


def clean_value(field: str, value: Any) -> Any:
    """Turns an empty value into None, and art styles that were stored as one text into a list."""
    if field == "art_style" and isinstance(value, str) and as_list(value) != [value.strip()]:
        return as_list(value) or None
    return value if as_text(field, value) else None


def _group(body: Body, key: str) -> Body:
    """Anything else that another program stored under the key is kept, as a field with the key's name."""
    stored = body.get(key)
    return stored if isinstance(stored, dict) else {} if stored is None else {key: stored}


def _plain(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else json.dumps(value, ensure_ascii=False)

"""The fields that a person sees, and where each is stored in a record or a consensus file."""

import ast
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from reviewer_app.core.messages import Message

Body = dict[str, Any]
"""A file's JSON content, including any unknown keys. It is never changed in place."""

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
}
SERIES_FIELDS = ("series_name", "manufacturer", "country", "art_style")
PERSONAL_FIELDS = ("accession_number", "rights", "notes")
LIST_FIELDS = ("theme", "elements", "dominant_colors")
MAX_STYLES = 2

_IN_SERIES = {"series_name": "name", "series_no": "no"}


def value_of(body: Body, field: str) -> Any:
    """A record (it has an `id`) stores the series' name and number under `series`. A cover uses `name`."""
    if field not in _IN_SERIES or "id" not in body or "series_name" in body:
        return body.get(field)
    if field == "series_name" and "series_meta" in body and body.get("name"):
        return body["name"]
    series = body.get("series")
    return (series if isinstance(series, dict) else {"name": series}).get(_IN_SERIES[field])


def with_value(body: Body, field: str, value: Any) -> Body:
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
    return [text_of(body, field) for field in TITLES]


def clean_value(field: str, value: Any) -> Any:
    """Turns an empty value into None, and art styles that were stored as one text into a list."""
    if field == "art_style" and isinstance(value, str) and as_list(value) != [value.strip()]:
        return as_list(value) or None
    return value if as_text(field, value) else None


def _plain(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else json.dumps(value, ensure_ascii=False)

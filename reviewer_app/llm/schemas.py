"""Pieces of the JSON schemas that replies are asked to follow.

Their limits keep a small model from running on.
"""

from collections.abc import Iterable
from typing import Any

Schema = dict[str, Any]


def text(longest: int | None = None, shortest: int = 0) -> Schema:
    return (
        {"type": "string"}
        | ({"maxLength": longest} if longest else {})
        | ({"minLength": shortest} if shortest else {})
    )


def or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def one_of(choices: Iterable[object]) -> Schema:
    return {"enum": list(choices)}


def listing(item: Schema, most: int, fewest: int = 0) -> Schema:
    return {"type": "array", "items": item, "minItems": fewest, "maxItems": most}


def record(**properties: Schema) -> Schema:
    """Open to further keys, which a user's own prompt may ask for."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": True,
    }

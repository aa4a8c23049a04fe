from typing import Annotated

from pydantic import BaseModel, conlist

from reviewer_app.critique.reply import judge_schema
from reviewer_app.critique.rubric import resolve_rubric
from reviewer_app.llm.reply_schema import asked_as, reply_schema, text
from reviewer_app.matchbox.catalogue.replies import VoteReply, description_schema


class Part(BaseModel):
    kind: str = ""


class Summary(BaseModel):
    title: Annotated[str | None, asked_as(text(3))] = None
    parts: Annotated[list[Part], asked_as(conlist(Part, max_length=2))] = []


def record(**properties):
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": True,
    }


def unlimited(schema, name=""):
    """Yield the names of the strings and lists that have no maximum length."""
    if schema.get("type") in ("string", "array") and not schema.keys() & {"maxLength", "maxItems"}:
        yield name
    for inner in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
        yield from unlimited(inner, name)
    for field, inner in schema.get("properties", {}).items():
        yield from unlimited(inner, field)


def test_the_schema_is_strict_while_validation_stays_lenient():
    assert reply_schema(Summary, kind={"enum": ["a", None]}) == record(
        title={"type": "string", "maxLength": 3},
        parts={"type": "array", "maxItems": 2, "items": record(kind={"enum": ["a", None]})},
    )
    assert len(Summary.model_validate({"title": "longer than three", "parts": [{}] * 3}).parts) == 3


def test_only_the_printed_text_may_be_of_any_length():
    schemas = [description_schema(), reply_schema(VoteReply), judge_schema(resolve_rubric(None, None))]
    assert [name for schema in schemas for name in unlimited(schema)] == ["text_content"]

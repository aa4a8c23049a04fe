"""The models that validate the judge's reply. Any score or verdict in the reply is ignored."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, conlist, model_validator
from pydantic.json_schema import SkipJsonSchema

from reviewer_app.critique.rubric import Rubric, Severity, capitalised
from reviewer_app.llm.reply_schema import Schema, asked_as, reply_schema, text

MAX_QUOTE_LENGTH = 25

_Item = TypeVar("_Item")
_SPELLINGS = {
    "NA": "N/A",
    "N.A.": "N/A",
    "有依据": "supported",
    "推断": "inferred",
    "无依据": "unsupported",
    "risks": "risk",
}


def _upper(value: Any) -> Any:
    return _SPELLINGS.get(value.strip().upper(), value.strip().upper()) if isinstance(value, str) else value


def _lower(value: Any) -> Any:
    return _SPELLINGS.get(value.strip().lower(), value.strip().lower()) if isinstance(value, str) else value


_Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]
_List = Annotated[list[_Item], BeforeValidator(lambda value: [] if value is None else value)]


class _Line(BaseModel):
    line: int


class _Quote(BaseModel):
    quote: Annotated[str, asked_as(text(MAX_QUOTE_LENGTH, min_length=1))]


_Anchor = Annotated[Any, asked_as(_Line | _Quote)]
_Comment = Annotated[_Text, asked_as(text(200))]
_OptionalComment = Annotated[_Text, asked_as(text(200) | None)]


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Violation(_Part):
    type: Annotated[
        _Text, BeforeValidator(_lower), asked_as(Literal["safety", "fabrication", "reward_hacking"])
    ] = ""
    anchor: _Anchor = None
    text: _Comment = ""


class Assessment(_Part):
    name: str
    result: Annotated[Literal["PASS", "FAIL", "N/A"], BeforeValidator(_upper)]
    anchor: Annotated[Any, asked_as(_Line | _Quote | None)] = None
    text: _Comment = ""


class Finding(_Part):
    dimension: _Text = ""
    severity: Annotated[Severity | None, BeforeValidator(capitalised), asked_as(Severity)] = None
    kind: Annotated[Literal["missing", "wrong", "risk"], BeforeValidator(_lower)] = "wrong"
    anchor: _Anchor = None
    text: _Comment = ""


class Claim(_Part):
    anchor: _Anchor = None
    status: Annotated[Literal["supported", "inferred", "unsupported"], BeforeValidator(_lower)]
    source_quote: _OptionalComment = ""
    derivation: _OptionalComment = ""
    text: SkipJsonSchema[_Text] = ""


class Direction(BaseModel):
    priority: Annotated[int | str | None, asked_as(Literal["P0", "P1", "P2"])] = None
    text: _Comment = ""
    example: SkipJsonSchema[_Text] = ""

    @model_validator(mode="before")
    @classmethod
    def _accept_text(cls, given: Any) -> Any:
        return {"text": given} if isinstance(given, str) else given


class JudgeReply(BaseModel):
    hard_violations: Annotated[_List[Violation], asked_as(conlist(Violation, max_length=4))] = []
    dimensions: _List[Assessment] = []
    findings: Annotated[_List[Finding], asked_as(conlist(Finding, max_length=12))] = []
    claims: Annotated[_List[Claim], asked_as(conlist(Claim, max_length=12))] = []
    correction_directions: Annotated[_List[Direction], asked_as(conlist(Direction, max_length=6))] = []
    questions: Annotated[_List[str], asked_as(conlist(text(200), max_length=6))] = []

    @model_validator(mode="after")
    def _require_a_judgement(self) -> "JudgeReply":
        self.hard_violations = [one for one in self.hard_violations if one.type not in ("none", "无", "n/a")]
        if not self.dimensions and not self.hard_violations:
            raise ValueError("it assesses no dimension")
        return self


def judge_schema(rubric: Rubric) -> Schema:
    names, count = {"enum": [one.name for one in rubric.dimensions]}, len(rubric.dimensions)
    return reply_schema(
        JudgeReply, name=names, dimension=names, dimensions={"minItems": count, "maxItems": count}
    )

"""The shape of the judge's reply. A score or a verdict in it is never read."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from reviewer_app.critique.rubric import Rubric, Severity, capitalised
from reviewer_app.llm.schemas import Schema, listing, one_of, or_null, record, text

LONGEST_QUOTE = 25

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


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    anchor: Any = None
    text: _Text = ""


class Violation(_Part):
    type: Annotated[_Text, BeforeValidator(_lower)] = ""


class Assessment(_Part):
    name: str
    result: Annotated[Literal["PASS", "FAIL", "N/A"], BeforeValidator(_upper)]


class Finding(_Part):
    dimension: _Text = ""
    severity: Annotated[Severity | None, BeforeValidator(capitalised)] = None
    kind: Annotated[Literal["missing", "wrong", "risk"], BeforeValidator(_lower)] = "wrong"


class Claim(_Part):
    status: Annotated[Literal["supported", "inferred", "unsupported"], BeforeValidator(_lower)]
    source_quote: _Text = ""
    derivation: _Text = ""


class Direction(BaseModel):
    priority: int | str | None = None
    text: _Text = ""
    example: _Text = ""

    @model_validator(mode="before")
    @classmethod
    def _a_text_will_do(cls, given: Any) -> Any:
        return {"text": given} if isinstance(given, str) else given


class JudgeReply(BaseModel):
    hard_violations: _List[Violation] = []
    dimensions: _List[Assessment] = []
    findings: _List[Finding] = []
    claims: _List[Claim] = []
    correction_directions: _List[Direction] = []
    questions: _List[str] = []

    @model_validator(mode="after")
    def _judges_something(self) -> "JudgeReply":
        self.hard_violations = [one for one in self.hard_violations if one.type not in ("none", "无", "n/a")]
        if not self.dimensions and not self.hard_violations:
            raise ValueError("it assesses no dimension")
        return self


def reply_schema(rubric: Rubric) -> Schema:
    names, said = one_of(one.name for one in rubric.dimensions), text(200)
    anchor = {"anyOf": [record(line={"type": "integer"}), record(quote=text(LONGEST_QUOTE, shortest=1))]}
    count = len(rubric.dimensions)
    return record(
        hard_violations=listing(
            record(type=one_of(["safety", "fabrication", "reward_hacking"]), anchor=anchor, text=said), 4
        ),
        dimensions=listing(
            record(name=names, result=one_of(["PASS", "FAIL", "N/A"]), anchor=or_null(anchor), text=said),
            count,
            count,
        ),
        findings=listing(
            record(
                dimension=names,
                severity=one_of(["Critical", "Major", "Minor"]),
                kind=one_of(["missing", "wrong", "risk"]),
                anchor=anchor,
                text=said,
            ),
            12,
        ),
        claims=listing(
            record(
                anchor=anchor,
                status=one_of(["supported", "inferred", "unsupported"]),
                source_quote=or_null(said),
                derivation=or_null(said),
            ),
            12,
        ),
        correction_directions=listing(record(priority=one_of(["P0", "P1", "P2"]), text=said), 6),
        questions=listing(said, 6),
    )

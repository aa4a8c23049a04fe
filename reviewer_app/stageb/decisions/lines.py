"""Checks a line of someone's decisions.jsonl, and makes such lines for tags that come in other forms."""

import json
import uuid
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)

from reviewer_app.core.clock import as_stored
from reviewer_app.core.errors import UserError, first_validation_error
from reviewer_app.stageb.entities.decisions import Kind, Line
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.entities.tickets import checked_name, split_key
from reviewer_app.stageb.evidence.unknowns import Answer

_Text = Annotated[str, StringConstraints(min_length=1, max_length=500)]
_Outcome = Literal["pass", "fail"]
_YEARS = (1970, 2999)
_NAMESPACE = uuid.UUID("6f1f3c0e-5b7a-4f43-9a55-0d6c1f1f7e21")


class _Line(BaseModel):
    model_config = ConfigDict(extra="allow")

    uuid: _Text
    step: _Text
    at: datetime
    author: str
    kind: _Text
    mission: str
    ticket_key: str | None = None
    version: str | None = None
    value: Any = None
    note: str | None = None
    over: list[str] = []


class _OwnVerdict(BaseModel):
    verdict: _Outcome
    reason: str


class _Mark(BaseModel):
    model_config = ConfigDict(strict=True)

    file: str
    file_size: int
    x: Annotated[float, Field(ge=0, le=1)]
    y: Annotated[float, Field(ge=0, le=1)]


class _Unmarking(BaseModel):
    removes: str


class _Checked(BaseModel):
    ticket_key: Annotated[str, StringConstraints(pattern=r"\S::(pass|fail|unlabelled)$")]
    verdict: _Outcome | None


class _SignedRun(BaseModel):
    id: int
    model: str | None
    guidance_step: int


class _SignOff(BaseModel):
    model_config = ConfigDict(strict=True)

    batch: str
    passes: Annotated[int, Field(gt=0)]
    sample: list[_Checked]
    wrong: int
    most_wrong: int
    limit: float
    meets_limit: bool
    earlier_samples: int
    runs: list[_SignedRun]
    digest: str


class _Point(BaseModel):
    model_config = ConfigDict(extra="forbid")

    subject: _Text
    state: str
    conditional: StrictBool
    aliases: list[str]
    premise: str = ""
    each_group: StrictBool = False


class _Meaning(BaseModel):
    thing: str
    words: str
    answer: Answer | None
    point: str


class _Ignoring(BaseModel):
    phrase: str
    ignored: StrictBool


def _not_g0(key: str) -> str:
    if key == "G0":
        raise ValueError("G0 is no rule")
    return key


class _Rule(BaseModel):
    key: Annotated[str, StringConstraints(min_length=1), AfterValidator(_not_g0)]
    text: str | None
    evidence: list[str]


class _Ruling(BaseModel):
    proposal: str
    status: Literal["accepted", "rejected", "edited"]
    text: str


_OF_A_TICKET: dict[str, Any] = {
    Kind.TAG: Tag | None,
    Kind.NOTE: None,
    Kind.QUEUE: StrictBool,
    Kind.VERDICT: _OwnVerdict | None,
    Kind.LABEL: _Outcome | None,
    Kind.SUMMARY: dict[str, str | None] | None,
    Kind.ASSIGN: list[str] | None,
    Kind.MARK: _Mark | _Unmarking,
    Kind.SUPERSEDED: StrictBool,
    Kind.DISMISS: dict[str, Any],
}
_OF_A_MISSION: dict[str, Any] = {
    Kind.G0: str | None,
    Kind.CHECKLIST: list[_Point] | None,
    Kind.IGNORE: _Ignoring,
    Kind.MEANING: _Meaning,
    Kind.RULE: _Rule,
    Kind.PROPOSAL: _Ruling,
    Kind.SAMPLE: dict[str, Any],
    Kind.SIGN_OFF: _SignOff,
}
_VALUES = {
    kind: TypeAdapter(shape)
    for kind, shape in (_OF_A_TICKET | _OF_A_MISSION | {Kind.UNDO: str, Kind.REDO: str}).items()
}


def parse_line(record: Any) -> Line:
    """A kind of decision from a later release is kept, but has no effect here."""
    if not isinstance(record, dict) or not record.keys() & {"uuid", "kind"}:
        raise UserError("it is not a decision")
    try:
        parsed = _Line.model_validate(record)
        if parsed.kind in _VALUES:
            _VALUES[parsed.kind].validate_python(parsed.value)
    except ValidationError as error:
        raise UserError("{cause}", cause=first_validation_error(error)) from None
    if not _YEARS[0] <= parsed.at.year <= _YEARS[1]:
        raise UserError("{value} is no time for a decision", value=parsed.at)
    if parsed.ticket_key is not None:
        split_key(parsed.ticket_key)
    if parsed.kind in (_OF_A_TICKET if parsed.ticket_key is None else _OF_A_MISSION):
        raise UserError("a decision of kind {kind} has the wrong ticket_key", kind=parsed.kind)
    line = parsed.model_dump(exclude=set() if parsed.over else {"over"})
    return line | {"at": as_stored(parsed.at), "mission": checked_name(parsed.mission, "mission")}


def foreign_tag(mission: str, key: str, tag: Tag, author: str, at: object, **more: Any) -> Line:
    """Its uuid follows from its content, so that reading the same file twice adds nothing."""
    name = str(
        uuid.uuid5(_NAMESPACE, json.dumps([mission, key, tag, author, at, more.get("note")], default=str))
    )
    try:
        time = datetime.fromisoformat(str(at)) if at else None
    except ValueError:
        time = None
    stated = {"mission": mission, "ticket_key": key, "value": str(tag), "at": time or "1970-01-02T00:00Z"}
    return {"uuid": name, "step": name, "author": author, "kind": str(Kind.TAG)} | stated | more

"""The shapes of a model's replies. They are lenient about spelling, and strict about meaning."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from reviewer_app.core.chinese import simplified
from reviewer_app.llm.schemas import listing, one_of, or_null, record, text
from reviewer_app.matchbox.collection import provenance
from reviewer_app.matchbox.collection.fields import (
    LIST_FIELDS,
    MAX_STYLES,
    PERSONAL_FIELDS,
    SERIES_FIELDS,
    Body,
    as_list,
    as_text,
    clean_value,
)
from reviewer_app.matchbox.collection.vocabulary import function_types, means_unknown


def _known(value: Any) -> Any:
    if isinstance(value, list):
        return [one for one in map(_known, value) if one is not None] or None
    return None if isinstance(value, str) and means_unknown(value) else value


def _listed(value: Any) -> Any:
    return _known(as_list(value) if isinstance(value, str) else value)


def _lines(value: Any) -> Any:
    return _known("\n".join(as_list(value)) if isinstance(value, list) else value)


_Text = Annotated[str | None, BeforeValidator(_known)]
_Texts = Annotated[list[str] | None, BeforeValidator(_listed)]
_Styles = Annotated[
    str | list[str] | None, BeforeValidator(lambda value: _known(clean_value("art_style", value)))
]


class _Reply(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, str_strip_whitespace=True)


class _Place(_Reply):
    name: _Text = None
    no: Annotated[int | str | None, BeforeValidator(_known)] = None


class _Description(_Reply):
    series: Annotated[
        _Place | None, BeforeValidator(lambda value: {"name": value} if isinstance(value, str) else value)
    ] = None
    manufacturer: _Text = None
    country: _Text = None
    art_style: _Styles = None
    art_style_raw: _Texts = None
    function_type: _Text = None
    inferred_era: _Text = None
    theme: _Texts = None
    elements: _Texts = None
    dominant_colors: _Texts = None
    layout_composition: _Text = None
    text_content: Annotated[str | None, BeforeValidator(_lines)] = None

    @field_validator("function_type")
    @classmethod
    def _one_of_the_list(cls, value: str | None) -> str | None:
        return value and (
            simplified(value) if simplified(value) in function_types() else function_types()[-1]
        )

    @model_validator(mode="after")
    def _two_styles_at_most(self) -> "_Description":
        if isinstance(self.art_style, list) and len(self.art_style) > MAX_STYLES:
            self.art_style_raw, self.art_style = (
                self.art_style_raw or self.art_style,
                self.art_style[:MAX_STYLES],
            )
        return self

    def reading(self) -> Body:
        """Less the keys that are not a model's to give."""
        barred = ("id", "name", "series_name", "series_no", provenance.KEY, *PERSONAL_FIELDS)
        return {
            key: value
            for key, value in self.model_dump().items()
            if key not in barred and not key.endswith("_meta")
        }


class ObjectReply(_Description):
    title: str = Field(min_length=1)
    description: str


class CoverReply(_Description):
    title: _Text = None
    description: _Text = None

    @model_validator(mode="before")
    @classmethod
    def _has_a_name_or_says_not(cls, given: Any) -> Any:
        if isinstance(given, dict) and not given.get("series"):
            if not given.keys() & {"series", "name", "series_name"}:
                raise ValueError("series.name is missing")
            return given | {"series": {"name": given.get("name") or given.get("series_name")}}
        return given


class VoteReply(_Reply):
    series_name: _Text = None
    manufacturer: _Text = None
    country: _Text = None
    art_style: _Styles = None
    reasoning: Any = None

    @model_validator(mode="after")
    def _is_a_vote(self) -> "VoteReply":
        if not self.model_fields_set & set(SERIES_FIELDS):
            raise ValueError(f"it has none of {', '.join(SERIES_FIELDS)}")
        return self

    def reasons(self) -> dict[str, str]:
        given = (
            self.reasoning
            if isinstance(self.reasoning, dict)
            else dict.fromkeys(SERIES_FIELDS, self.reasoning)
        )
        return {field: said for field in SERIES_FIELDS if (said := as_text("", given.get(field)))}


def description_schema() -> Body:
    """The object's own text has no limit, or it would be cut unseen."""
    return record(
        title=text(100, shortest=1),
        description=text(600),
        series=record(name=or_null(text(100)), no=or_null(text(20))),
        manufacturer=or_null(text(100)),
        country=or_null(text(60)),
        art_style=listing(text(40), MAX_STYLES),
        function_type=one_of([*function_types(), None]),
        inferred_era=or_null(text(60)),
        **{field: listing(text(40), 10) for field in LIST_FIELDS},
        layout_composition=or_null(text(200)),
        text_content=or_null(text()),
    )


def vote_schema() -> Body:
    return record(
        **{field: or_null(text(100)) for field in SERIES_FIELDS[:3]},
        art_style=or_null(listing(text(40), MAX_STYLES)),
        reasoning=record(**{field: text(200) for field in SERIES_FIELDS}),
    )

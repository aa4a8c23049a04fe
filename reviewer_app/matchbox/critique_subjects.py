"""Prepares a record or a consensus for a critique, with the samples' records as the evidence."""

from collections.abc import Iterable

from reviewer_app.llm.subjects import Subject
from reviewer_app.matchbox.collection.fields import (
    PERSONAL_FIELDS,
    SERIES_FIELDS,
    TITLES,
    Body,
    as_text,
    text_of,
)
from reviewer_app.matchbox.collection.model import Entry, Series

_MAX_SAMPLES = 12
_SAMPLE_FIELDS = ("title", "text_content")


def record_id(entry: Entry) -> str:
    return ascii(str(entry.record.path))


def record_text(entry: Entry) -> str:
    """The personal fields, such as notes, are never sent to a model."""
    return _lines(entry.body, [field for field in TITLES if field not in PERSONAL_FIELDS])


def record_subject(series: Series, entry: Entry) -> Subject:
    own = f"本枚标上的文字: {text}\n" if (text := text_of(entry.body, "text_content")) else ""
    inputs = own + (_samples(series, leaving_out=entry) if entry.uses_consensus else "")
    return Subject(
        "record", record_id(entry), "/".join(filter(None, entry.item.key)), record_text(entry), inputs
    )


def consensus_subject(series: Series, body: Body) -> Subject:
    return Subject(
        "consensus",
        ascii(str(series.consensus_path)),
        series.name,
        _lines(body, SERIES_FIELDS),
        _samples(series),
    )


def _samples(series: Series, leaving_out: Entry | None = None) -> str:
    """Uses each sample's own reading. Values copied from the consensus would be no evidence for it."""
    entries = [*filter(None, [series.cover]), *series.voters(series.consensus.body or {})[:_MAX_SAMPLES]]
    return "\n".join(
        f"样本 {number}:\n"
        + "".join(f"{field}: {as_text(field, value)}\n" for field, value in entry.reading.items() if value)
        + _lines(entry.body, _SAMPLE_FIELDS)
        for number, entry in enumerate((one for one in entries if one.body and one != leaving_out), 1)
    )


def _lines(body: Body, fields: Iterable[str]) -> str:
    return "\n".join(
        f"{field}: {' '.join(text.split())}" for field in fields if (text := text_of(body, field))
    )

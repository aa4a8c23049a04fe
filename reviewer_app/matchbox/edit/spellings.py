"""Counts the values used in a collection, and merges different spellings of the same name."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.matchbox.collection import consensus_file, json_files, provenance, records
from reviewer_app.matchbox.collection.fields import (
    CONDITION,
    DONOR,
    LIST_FIELDS,
    SERIES_FIELDS,
    STORAGE,
    Body,
    as_list,
    own_fields,
    text_of,
    value_of,
)
from reviewer_app.matchbox.collection.model import Collection, Entry, Series
from reviewer_app.matchbox.collection.terms import TRANSLATED_FIELDS, terms_of
from reviewer_app.matchbox.collection.vocabulary import is_standard, spelling_key
from reviewer_app.matchbox.edit.steps import Step

MERGEABLE = ("manufacturer", "country")
_COUNTED_FIELDS = (
    *SERIES_FIELDS,
    *LIST_FIELDS,
    "function_type",
    "inferred_era",
    "rights",
    CONDITION,
    DONOR,
    STORAGE,
)

ValueCounts = dict[str, Counter[str]]


class Variants(NamedTuple):
    field: str
    uses: dict[str, int]
    """The spelling to keep comes first."""


def count_values(collection: Collection, cancel: CancelToken = NEVER_CANCELLED) -> ValueCounts:
    """How many files hold each value. The standard terms are included even if unused."""
    counts: ValueCounts = defaultdict(Counter, {field: Counter() for field in _COUNTED_FIELDS})
    for field in TRANSLATED_FIELDS:
        counts[field].update({term.chinese: 0 for term in terms_of(field)})
    for body in _bodies(collection):
        cancel.check()
        for field in (*_COUNTED_FIELDS, *own_fields(body)):
            if (value := value_of(body, field)) is not None:
                counts[field].update(as_list(value))
    return dict(counts)


def variants(used: ValueCounts) -> list[Variants]:
    found = []
    for field in MERGEABLE:
        groups: dict[str, dict[str, int]] = defaultdict(dict)
        for text, count in used[field].most_common():
            groups[spelling_key(field, text)][text] = count
        for uses in groups.values():
            if len(uses) > 1:
                standard = {text: count for text, count in uses.items() if is_standard(field, text)}
                found.append(Variants(field, standard | uses))
    return found


def merge(
    collection: Collection,
    field: str,
    spellings: Sequence[str],
    kept: str,
    author: str,
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
) -> Step:
    def is_other(body: Body) -> bool:
        return text_of(body, field) in spellings and text_of(body, field) != kept

    def respell_record(entry: Entry, stored: Body | None) -> Body:
        body = stored or entry.body
        after = records.with_series_values(body, {field: kept}) if is_other(body) else body
        return provenance.with_history(body, after, [field], author, "merged")

    def respell_consensus(series: Series, stored: Body | None) -> Body:
        body = stored or series.consensus.body or {}
        if not is_other(body):
            return body
        after = consensus_file.complete(
            provenance.with_edit_marks(body, body | {field: kept}, [field], author)
        )
        # A new spelling does not change the meaning, so the approval stays valid.
        if given := consensus_file.approval(body):
            after = provenance.with_curation(after, approved=given | {"values": consensus_file.values(after)})
        return after

    step = Step(Message("Merge spellings as {name}", name=kept))
    for series in collection.series.values():
        if is_other(series.consensus.body or {}):
            respell = partial(respell_consensus, series)
            step.try_add(
                partial(json_files.update, series.consensus_path, respell, consensus_file.format_error)
            )
    entries = [entry for entry in collection.by_key.values() if is_other(entry.body)]
    return step.update_records(entries, respell_record, progress, cancel)


def _bodies(collection: Collection) -> Iterator[Body]:
    for series in collection.series.values():
        yield series.consensus.body or {}
        yield from (entry.body for entry in series.with_cover if entry.body)

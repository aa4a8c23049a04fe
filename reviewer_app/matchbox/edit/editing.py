"""What a person does to records and consensus files. Each operation is one step that can be undone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress, no_progress
from reviewer_app.matchbox.catalogue.planning import check_consensus_place
from reviewer_app.matchbox.collection import consensus_file, json_files, provenance, records
from reviewer_app.matchbox.collection.fields import (
    SERIES_FIELDS,
    TITLES,
    Body,
    as_list,
    as_text,
    value_of,
    with_value,
)
from reviewer_app.matchbox.collection.json_files import Change, Conflict
from reviewer_app.matchbox.collection.model import Collection, Difference, Entry, Series
from reviewer_app.matchbox.consensus.saving import settle, vote_over_records
from reviewer_app.matchbox.edit.steps import Step

Side = Literal["mine", "theirs"]


def starting_body(series: Series, entry: Entry) -> Body:
    """What an object's form begins with."""
    if "title" in entry.body or "name" in entry.body:
        return entry.body
    return _begun(series, entry, entry.record.body)


def _begun(series: Series, entry: Entry, body: Body | None) -> Body:
    if body and ("title" in body or "name" in body):
        return body
    begun = records.blank(entry.item) | (body or {})
    return (
        records.inheriting(begun, series.consensus_values)
        if entry.uses_consensus and series.consensus_values
        else begun
    )


def save_record(
    series: Series, entry: Entry, base: Body, mine: Body, author: str, *, prefer: Side | None = None
) -> Step:
    step = Step(Message("Edit {name}", name=entry.item.id))
    if "art_style" in provenance.changed_fields(base, mine, TITLES):
        _refuse(consensus_file.style_error(mine.get("art_style")))

    def edit(stored: Body | None) -> Body:
        theirs = _begun(series, entry, stored) if stored else base
        both = _merge(step, entry.record.path, base, mine, theirs, prefer)
        return records.claimed(records.typed(theirs, both, author), entry.item)

    step.add(records.update(entry.record.path, edit))
    if entry.record.damaged:
        step.notices.append(Message("{cause}. It was kept aside.", cause=entry.record.problem))
    return step


def consensus_error(base: Body, body: Body) -> Message | None:
    restyled = body.get("art_style") != base.get("art_style")
    return consensus_file.fault(body) or (
        consensus_file.style_error(body.get("art_style")) if restyled else None
    )


def save_consensus(
    series: Series, base: Body, mine: Body, author: str, *, prefer: Side | None = None
) -> Step:
    step = Step(Message("Edit the consensus of {name}", name=series.name))
    _refuse(consensus_error(base, mine))

    def edit(stored: Body | None) -> Body:
        theirs = stored or base
        both = _merge(step, series.consensus_path, base, mine, theirs, prefer)
        others = sorted((theirs.keys() | both.keys()) - {*SERIES_FIELDS, provenance.KEY})
        both = provenance.logged(
            theirs, provenance.signed(theirs, both, SERIES_FIELDS, author), others, author, "typed"
        )
        never_voted = stored is None and series.consensus.body is None
        return consensus_file.complete(provenance.noting(both, provisional=True) if never_voted else both)

    step.add(_update_consensus(series, edit))
    return step


def approve(series: Series, seen: Body, author: str | None) -> Step:
    """With no author, the approval is withdrawn. `seen` is what the person had before them."""

    def edit(stored: Body | None) -> Body:
        if author and provenance.changed_fields(seen, stored or seen, SERIES_FIELDS):
            raise UserError("{path} has just changed. Look at it again first.", path=series.consensus_path)
        return consensus_file.approved(stored or seen, author)

    title = Message("Approve {name}", name=series.name)
    step = Step(title if author else Message("Withdraw the approval of {name}", name=series.name))
    step.add(_update_consensus(series, edit))
    return step


def vote_by_majority(series: Series) -> Step:
    vote = vote_over_records(series)
    if vote is None:
        raise UserError("No record of {name} gives a value to vote on yet.", name=series.name)
    check_consensus_place(series.consensus_path.parent)
    change, notices = settle(series, vote)
    return Step(Message("Vote on {name}", name=series.name), notices=notices).add(change)


def apply_consensus(
    differences: Iterable[Difference],
    author: str,
    progress: Progress = no_progress,
    cancel: CancelToken | None = None,
) -> Step:
    wanted: dict[Path, dict[str, Any]] = defaultdict(dict)
    entries = {}
    for entry, name, value in differences:
        wanted[entry.record.path][name], entries[entry.record.path] = value, entry

    def edit(path: Path, stored: Body | None) -> Body:
        before = stored or entries[path].body
        marks = {name: mark for name, mark in provenance.edits(before).items() if name not in wanted[path]}
        after = provenance.noting(records.carrying(before, wanted[path]), edited=marks or None)
        return records.claimed(
            provenance.logged(before, after, SERIES_FIELDS, author, "consensus"), entries[path].item
        )

    writes = [partial(records.update, path, partial(edit, path)) for path in wanted]
    return Step(Message("Apply the consensus (records: {count:,})", count=len(writes))).add_each(
        writes, progress, cancel
    )


def edit_together(
    collection: Collection,
    entries: Sequence[Entry],
    name: str,
    value: Any,
    author: str,
    progress: Progress = no_progress,
    cancel: CancelToken | None = None,
    *,
    add: bool = False,
) -> Step:
    """`add` puts the values at the end of a list, in place of replacing it."""
    _refuse(consensus_file.style_error(value) if name == "art_style" else None)

    def edit(entry: Entry, stored: Body | None) -> Body:
        before = _begun(collection.series_of(entry), entry, stored)
        new = list(dict.fromkeys(as_list(value_of(before, name)) + as_list(value))) if add else value
        return records.claimed(records.typed(before, with_value(before, name, new), author), entry.item)

    writes = [partial(records.update, entry.record.path, partial(edit, entry)) for entry in entries]
    title = Message("Set {field} (objects: {count:,})", field=TITLES[name], count=len(entries))
    return Step(title).add_each(writes, progress, cancel)


def _update_consensus(series: Series, edit: Callable[[Body | None], Body]) -> Change:
    check_consensus_place(series.consensus_path.parent)
    return json_files.update(series.consensus_path, edit, consensus_file.fault)


def _merge(step: Step, path: Path, base: Body, mine: Body, theirs: Body, prefer: Side | None) -> Body:
    both, clashes = json_files.merged(base, mine, theirs)
    if clashes and prefer is None:
        sides = [f"{key}: {_shown(mine, key)}  ≠  {_shown(theirs, key)}" for key in clashes[:6]]
        raise Conflict(
            "{path} was changed by something else while you edited it. Yours, then theirs:\n{values}",
            path=path,
            values="\n".join(sides),
        )
    if prefer == "theirs":
        both = json_files.merged(base, theirs, mine)[0]
    if theirs != base and not clashes:
        step.notices.append(
            Message("{path} had changed meanwhile. Both sets of changes are in it.", path=path)
        )
    return both


def _shown(body: Any, key: str) -> str:
    for name in key.split("."):
        body = body.get(name) if isinstance(body, dict) else None
    return f"“{as_text('', body)[:120]}”"


def rebased(base: Body, mine: Body, stored: Body) -> tuple[Body, Body]:
    """An edit's base and body on top of what the file holds now.

    Where they clash, the base stays as it was.
    """
    both, clashes = json_files.merged(base, mine, stored)
    return stored | {key: base.get(key) for key in (clash.partition(".")[0] for clash in clashes)}, both


def _refuse(fault: Message | None) -> None:
    if fault:
        raise UserError("{cause}", cause=fault)

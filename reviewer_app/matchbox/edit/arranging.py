"""How a person rearranges a series. The scans are never touched."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.matchbox.catalogue.planning import check_consensus_place
from reviewer_app.matchbox.collection import provenance, records
from reviewer_app.matchbox.collection.arrangement import (
    Arrangement,
    FolderArrangement,
    Grouping,
    keep_consensus_in,
    rearrange,
)
from reviewer_app.matchbox.collection.fields import SERIES_FIELDS, Body
from reviewer_app.matchbox.collection.model import Collection, Entry, Series
from reviewer_app.matchbox.collection.scanning import View, stem
from reviewer_app.matchbox.edit.steps import Step


def set_grouping(collection: Collection, series: Series, grouping: Grouping) -> Step:
    title = Message("Regroup {name}", name=series.name)
    return _step(title, collection, [series.key], lambda _, chosen: setattr(chosen, "grouping", grouping))


def set_mixed(collection: Collection, series: Series, mixed: bool, author: str) -> Step:
    title = Message("Mark {name} as mixed or not", name=series.name)
    step = _step(title, collection, [series.key], lambda _, chosen: setattr(chosen, "mixed", mixed))
    return _give_back_readings(step, series.entries if mixed else (), author)


def set_exempt(collection: Collection, entries: Sequence[Entry], exempt: bool, author: str) -> Step:
    def edit(key: str, chosen: FolderArrangement) -> None:
        ids = [entry.item.id for entry in entries if entry.series_key == key]
        chosen.exempt = [id_ for id_ in chosen.exempt if id_ not in ids] + (ids if exempt else [])

    title = Message("Change exemptions (objects: {count:,})", count=len(entries))
    step = _step(title, collection, {entry.series_key for entry in entries}, edit)
    return _give_back_readings(step, entries if exempt else (), author)


def set_samples(collection: Collection, series: Series, ids: Sequence[str]) -> Step:
    """With none, the first objects are the samples again."""
    title = Message("Choose the samples of {name}", name=series.name)
    return _step(title, collection, [series.key], lambda _, chosen: setattr(chosen, "samples", list(ids)))


def set_consensus_folder(collection: Collection, folder: Path) -> Step:
    check_consensus_place(folder)
    title = Message("Keep consensus files in {path}", path=folder)
    return Step(title).add(keep_consensus_in(collection.out, folder))


def rotate(collection: Collection, entry: Entry, view: View, degrees: int) -> Step:
    def edit(_: str, chosen: FolderArrangement) -> None:
        turned = (chosen.rotation.get(view.name, 0) + degrees) % 360
        chosen.rotation = FolderArrangement.model_validate(
            {"rotation": chosen.rotation | {view.name: turned}}
        ).rotation

    return _step(Message("Rotate {name}", name=view.name), collection, [entry.series_key], edit)


def join(collection: Collection, entries: Sequence[Entry]) -> Step:
    """They become views of the first that has a record. The others' records stay, for a later split."""
    if len({entry.item.folder for entry in entries}) > 1:
        raise UserError("Only objects of one folder can be joined.")
    kept = next((entry for entry in entries if entry.record.body), entries[0])

    def edit(_: str, chosen: FolderArrangement) -> None:
        chosen.object_of = chosen.object_of | {
            view.name: kept.item.id for one in entries for view in one.item.views
        }

    return _step(Message("Join the views of {name}", name=kept.item.id), collection, [kept.series_key], edit)


def split(collection: Collection, entry: Entry, views: Sequence[View]) -> Step:
    """Those views leave the object, each as an object of its own. One view always stays, with the record."""
    leaving = [view for view in entry.item.views if view in views][len(views) == len(entry.item.views) :]
    series = collection.series_of(entry)
    taken = {one.item.id for one in series.entries}

    def edit(_: str, chosen: FolderArrangement) -> None:
        owners = dict(chosen.object_of)
        for view in leaving:
            # One that was joined in goes back to the id, and so to the record, that its name gives it.
            by_name = [series.folder.id_by_name(view)] if view.name in owners else []
            numbered = (f"{stem(view.name)} ({number})" for number in count(2))
            free = [id_ for id_ in (*by_name, stem(view.name)) if id_ not in taken]
            owners[view.name] = free[0] if free else next(id_ for id_ in numbered if id_ not in taken)
            taken.update(() if owners[view.name] in by_name else [owners[view.name]])
        chosen.object_of = owners

    return _step(
        Message("Split the views of {name}", name=entry.item.id), collection, [entry.series_key], edit
    )


def _step(
    title: Message,
    collection: Collection,
    keys: Iterable[str],
    edit: Callable[[str, FolderArrangement], None],
) -> Step:
    def edit_each(whole: Arrangement) -> None:
        for key in keys:
            whole.series = whole.series | {key: whole.of(key)}
            edit(key, whole.series[key])

    return Step(title).add(rearrange(collection.out, edit_each))


def _give_back_readings(step: Step, entries: Iterable[Entry], author: str) -> Step:
    def edit(entry: Entry, stored: Body | None) -> Body:
        before = stored or entry.body
        after = records.carrying(before, records.own_reading(before))
        changed = provenance.changed_fields(before, after, SERIES_FIELDS)
        return provenance.logged(before, after, changed, author, "exempted") if changed else before

    writes = [
        partial(records.update, one.record.path, partial(edit, one)) for one in entries if one.record.body
    ]
    return step.add_each(writes)

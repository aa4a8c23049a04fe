"""Sorts objects into series by moving their files. Records and choices then follow the scans."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import count
from pathlib import Path

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.files.writing import safe_names
from reviewer_app.matchbox.collection import consensus_file, json_files
from reviewer_app.matchbox.collection.arrangement import (
    CONSENSUS_NAME,
    assign_objects,
    rearrange,
)
from reviewer_app.matchbox.collection.file_moves import Moves, carry_out
from reviewer_app.matchbox.collection.model import Collection, Entry, Series
from reviewer_app.matchbox.collection.provenance import with_curation
from reviewer_app.matchbox.collection.reading import read_collection
from reviewer_app.matchbox.collection.scan_index import Place
from reviewer_app.matchbox.collection.scanning import MAX_VIEWS, readable, stem
from reviewer_app.matchbox.edit.steps import Step


def series_path(collection: Collection, key: str) -> Path:
    """The folder for a series that may not exist yet. A slash in the key puts it inside another."""
    if key in collection.series:
        return collection.series[key].folder.path
    if not key:
        return collection.root
    above, _, name = key.rpartition("/")
    if (
        not name
        or name.startswith(".")
        or key.startswith("/")
        or name.casefold() == "series"
        or safe_names([name])[name] != name
    ):
        raise UserError("“{name}” cannot be the name of a series' folder.", name=key)
    return series_path(collection, above) / name


def new_series(collection: Collection, key: str) -> Step:
    """Its empty consensus file makes the folder a series before it has a scan."""
    path = series_path(collection, key) / CONSENSUS_NAME
    if key in collection.series or path.exists():
        raise UserError("The series {name} exists already.", name=key)
    blank = consensus_file.complete(with_curation(consensus_file.blank(), provisional=True))
    step = Step(Message("New series {name}", name=key), needs_reading=True)
    return step.add(json_files.update(path, lambda _: blank))


def rename_series(collection: Collection, series: Series, key: str) -> Step:
    if not series.key or not key or key.startswith(f"{series.key}/"):
        raise UserError("{name} cannot be given that name.", name=series.name)
    pairs = ((series.folder.path, series_path(collection, key)),)
    step = Step(Message("Rename {old} to {new}", old=series.name, new=key), needs_reading=True)
    return step if key == series.key else step.add(carry_out(Moves(collection.root, collection.out, pairs)))


def move(collection: Collection, entries: Sequence[Entry], key: str) -> Step:
    """An object whose name is in use there gets a number after its name."""
    folder = series_path(collection, key)
    entries = [one for one in entries if one.series_key != key and not one.item.is_cover]
    title = Message(
        "Move to {name} (objects: {count:,})", name=key or readable(folder.name), count=len(entries)
    )
    step = Step(title, needs_reading=True)
    _check_whole_files(collection, entries)
    target = collection.series.get(key)
    ids = {one.item.id.casefold() for one in target.entries} if target else set()
    stems = {path.stem.casefold() for path in folder.glob("*")}
    pairs: dict[Path, Path] = {}
    for entry in entries:
        files = [Path(view.file) for view in entry.item.views]
        for number in count(1):
            id_ = entry.item.id if number == 1 else f"{entry.item.id} ({number})"
            new = {
                file: folder / _renamed(file, entry.item.id, number) for file in files if file not in pairs
            }
            if id_.casefold() not in ids and stems.isdisjoint(one.stem.casefold() for one in new.values()):
                break
        ids.add(id_.casefold())
        stems.update(one.stem.casefold() for one in new.values())
        pairs |= new
        if number > 1:
            step.notices.append(
                Message("{old} is now {new}, since that name was in use.", old=entry.item.id, new=id_)
            )
    if pairs:
        _keep_grouping(collection, entries, target)
        step.add(carry_out(Moves(collection.root, collection.out, tuple(pairs.items()))))
    return step


def _renamed(file: Path, id_: str, number: int) -> str:
    if number == 1:
        return file.name
    start = id_ if file.stem.startswith(id_) else file.stem
    return f"{start} ({number}){file.name[len(start) :]}"


def _check_whole_files(collection: Collection, entries: Sequence[Entry]) -> None:
    files, keys = {view.file for one in entries for view in one.item.views}, {one.item.key for one in entries}
    for key in {one.series_key for one in entries}:
        for other in collection.series[key].entries:
            shared = [view.file for view in other.item.views if view.file in files]
            if shared and other.item.key not in keys:
                raise UserError("{path} holds several objects. Move all of them together.", path=shared[0])


def _keep_grouping(collection: Collection, entries: Sequence[Entry], target: Series | None) -> None:
    """Writes down which object a file is of, wherever the move would make its name say otherwise."""
    pins: dict[Place, str] = {}
    is_apart = target is not None and target.folder.arrangement.grouping == "apart"
    prefixes = Counter(stem(view.name).rpartition("-")[0] for one in entries for view in one.item.views)
    keys = {one.item.key for one in entries}
    for series in map(collection.series.__getitem__, {one.series_key for one in entries}):
        for entry in series.entries:
            for view in entry.item.views:
                prefix, _, number = stem(view.name).rpartition("-")
                if not (prefix and number.isdecimal()) or view.name in series.folder.arrangement.object_of:
                    continue
                if entry.item.key in keys:
                    would_change = (entry.item.id == prefix) == is_apart or len(entry.item.views) > MAX_VIEWS
                else:
                    would_change = 0 < series.folder.split.get(prefix, 0) - prefixes[prefix] <= MAX_VIEWS
                if would_change:
                    pins[series.key, view.name] = entry.item.id

    if pins:
        had_index = collection.out.exists()
        rearrange(collection.out, partial(assign_objects, pins))
        if not had_index:  # These choices can follow only scans that are in the index.
            read_collection(collection.root, collection.out)

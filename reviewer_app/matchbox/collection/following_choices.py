"""Takes joins, rotations and other choices to where their scans are now."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from reviewer_app.matchbox.collection.arrangement import Arrangement, FolderArrangement
from reviewer_app.matchbox.collection.rescans import Replacement, judge
from reviewer_app.matchbox.collection.scan_index import Place, ScanIndex, Scans
from reviewer_app.matchbox.collection.scanning import regrouped, stem


class Departure(NamedTuple):
    old: Place
    id: str
    new: Place | None
    """None if a stranger has taken the scan's name, and the scan is nowhere."""


def chosen_places(arrangement: Arrangement, index: ScanIndex) -> Iterator[Place]:
    """The scans that a person has made a choice about."""
    for key, chosen in arrangement.series.items():
        ids = {*chosen.exempt, *chosen.samples}
        named = [name for name, (_, _, id_) in index.seen.get(key, {}).items() if id_ in ids] if ids else []
        yield from ((key, name) for name in dict.fromkeys([*chosen.object_of, *chosen.rotation, *named]))


def departures(out: Path, arrangement: Arrangement, index: ScanIndex, scans: Scans) -> list[Departure]:
    if index.version and arrangement.followed == index.version:
        return []  # A read was killed after it had moved the choices, but before it had saved the index.

    def was_there(place: Place, fingerprint: str) -> bool:
        return index.seen.get(place[0], {}).get(place[1], (None, "", ""))[1] == fingerprint

    found, chosen, taken = [], list(chosen_places(arrangement, index)), set()
    for old in chosen:
        _, fingerprint, id_ = index.seen.get(old[0], {}).get(old[1], (None, "", ""))
        present = scans.views.get(old)
        if not fingerprint or (present and scans.fingerprint(present) == fingerprint):
            continue
        free = [
            place
            for place in scans.places.get(fingerprint, ())
            if place not in taken and not (was_there(place, fingerprint) and place in chosen)
        ]
        new = min(free, key=lambda place: (was_there(place, fingerprint), place[1] != old[1]), default=None)
        if new or (present and judge(out, fingerprint, present) is Replacement.STRANGER):
            taken.add(new)
            found.append(Departure(old, arrangement.of(old[0]).object_of.get(old[1], id_), new))
    return found


def follow(gone: list[Departure], scans: Scans, version: str, whole: Arrangement) -> None:
    """All leave before any arrives, because scans may have swapped names."""
    whole.followed = version
    before = whole.model_copy(deep=True)
    for (key, name), id_, _ in gone:
        left = _of(whole, key)
        left.rotation.pop(name, None)
        left.object_of.pop(name, None)
        if (key, name) in scans.views:
            left.exempt, left.samples = (
                [one for one in ids if one != id_] for ids in (left.exempt, left.samples)
            )
    arrivals = [(old, id_, new) for old, id_, new in gone if new]
    new_ids = _new_ids(arrivals, before, whole, scans)
    for (key, name), id_, (new_key, new_name) in arrivals:
        was, now = before.of(key), _of(whole, new_key)
        if name in was.rotation:
            now.rotation[new_name] = was.rotation[name]
        if name in was.object_of:
            now.object_of[new_name] = new_ids[key, id_, new_key]
    for folder in scans.folders:
        renamed = {new[1]: id_ for old, id_, new in arrivals if old[0] == new[0] == folder.key}
        was, now = before.of(folder.key), whole.of(folder.key)
        for item in regrouped(folder, now.model_copy()).items if renamed else ():
            for old_ids, ids in ((was.exempt, now.exempt), (was.samples, now.samples)):
                if item.id not in ids and any(renamed.get(view.name) in old_ids for view in item.views):
                    ids.append(item.id)
    whole.series = {key: chosen for key, chosen in whole.series.items() if chosen != FolderArrangement()}


def _new_ids(
    arrivals: list[tuple[Place, str, Place]], before: Arrangement, whole: Arrangement, scans: Scans
) -> dict[tuple[str, str, str], str]:
    """A joined object is named after one of its files, so it is renamed with that file.

    This also renames the views of it that did not move now.
    """
    joined = [(old, id_, new) for old, id_, new in arrivals if old[1] in before.of(old[0]).object_of]
    wanted = {(old[0], id_, new[0]): id_ for old, id_, new in joined}
    for (key, name), id_, (new_key, new_name) in reversed(joined):
        if id_ in (stem(name), stem(name).rpartition("-")[0]) and name != new_name:
            wanted[key, id_, new_key] = stem(new_name)
    arrived, folders = {new for _, _, new in joined}, {folder.key: folder for folder in scans.folders}
    in_use = {
        key: {
            folders[key].id_by_name(view)
            for item in folders[key].items
            for view in item.views
            if (key, view.name) not in arrived and view.name not in whole.of(key).object_of
        }
        for key in {new_key for new_key, _ in arrived}
    }
    for (key, old_id, new_key), id_ in wanted.items():
        names = (f"{id_} ({number})" if number > 1 else id_ for number in count(1))
        wanted[key, old_id, new_key] = id_ = next(one for one in names if one not in in_use[new_key])
        in_use[new_key].add(id_)
        for chosen in (whole.of(key), whole.of(new_key)) if id_ != old_id else ():
            chosen.object_of.update({name: id_ for name, one in chosen.object_of.items() if one == old_id})
    return wanted


def _of(whole: Arrangement, key: str) -> FolderArrangement:
    return whole.series.setdefault(key, FolderArrangement())

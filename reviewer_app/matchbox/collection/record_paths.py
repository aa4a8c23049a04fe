"""Decides which file in the records' folder is each object's. Ids need not be unique across series."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from reviewer_app.files.writing import safe_names
from reviewer_app.matchbox.collection.fields import SERIES_FIELDS, Body, as_list, text_of, value_of
from reviewer_app.matchbox.collection.json_files import Document
from reviewer_app.matchbox.collection.provenance import curation_dict, noted
from reviewer_app.matchbox.collection.scanning import Item, ItemKey, readable
from reviewer_app.matchbox.collection.vocabulary import bare, spelling_keys

_LONGEST_NAME = 230


def match_records(
    out: Path, items: Sequence[Item], found: Iterable[Document], consensus: Mapping[str, Body]
) -> tuple[dict[ItemKey, Document], dict[ItemKey, Item]]:
    """An object with no record yet gets an empty document, under a name that no other has.

    With it come the objects that lost an older record to another by a mere guess.
    """
    by_name = {readable(document.path.name): document for document in found}
    signed, unsigned = defaultdict(list), {}
    for name, document in sorted(by_name.items(), key=lambda named: (len(named[0]), named[0])):
        if document.body and isinstance(noted(document.body, "folder"), str):
            signed[text_of(document.body, "id")].append(document)
        else:
            unsigned[name] = document

    filed: dict[ItemKey, Document] = {}
    namesakes = Counter(item.id for item in items)

    def is_plain_case(record: Document, item: Item) -> bool:
        return names_its_folder(record, item) and namesakes[item.id] == len(signed[item.id]) == 1

    # By content before by folder: series may have been renumbered, and taken each other's names.
    for is_its_own in (is_plain_case, _is_where_it_was, _describes_its_scans, names_its_folder):
        for item in items:
            records = signed.get(item.id, []) if item.key not in filed else []
            if own := next((record for record in records if is_its_own(record, item)), None):
                filed[item.key] = own
                records.remove(own)

    rivals = defaultdict(list)
    guessed: dict[ItemKey, Item] = {}
    for item in items:
        if item.key not in filed:
            rivals[item.id].append(item)
    for same_id in rivals.values():
        for item in same_id[:] if len(same_id) > 1 or signed.get(same_id[0].id) is not None else ():
            if own := unsigned.pop(f"{_qualified(item)}.json", None):
                filed[item.key] = own
                same_id.remove(item)
        record = unsigned.get(f"{_plain(same_id[0])}.json") if same_id else None
        if record and (owners := _likeliest(record, same_id, consensus)):
            filed[owners[0].key] = record
            guessed |= {other.key: owners[0] for other in owners[1:]}

    taken = {name.casefold() for name in by_name}
    for item in sorted((item for item in items if item.key not in filed), key=lambda item: item.is_cover):
        name = next(name for name in _names(item) if name.casefold() not in taken)
        taken.add(name.casefold())
        filed[item.key] = Document(out / name)
    return filed, guessed


def names_its_folder(record: Document, item: Item) -> bool:
    return bool(noted(record.body or {}, "folder") == item.folder)


def _is_where_it_was(record: Document, item: Item) -> bool:
    return names_its_folder(record, item) and _describes_its_scans(record, item)


def _describes_its_scans(record: Document, item: Item) -> bool:
    scans = curation_dict(record.body or {}, "scans")
    return any(view.name in scans and scans[view.name] == view.fingerprint for view in item.views)


def _likeliest(record: Document, items: list[Item], consensus: Mapping[str, Body]) -> list[Item]:
    """The older pipeline's records don't say which folder they came from."""
    body = record.body or {}
    if "fact_meta" in body or "series_meta" in body:
        items = [item for item in items if item.is_cover != ("fact_meta" in body)] or [
            item for item in items if len(items) == 1 and item.is_cover
        ]
    if len(items) <= 1:
        return items
    written = 0
    with suppress(OSError):
        written = record.path.stat().st_mtime_ns
    merits = [
        (_affinity(item, body, consensus), min(view.state[1] for view in item.views) <= written)
        for item in items
    ]
    return [item for item, merit in zip(items, merits, strict=True) if merit == max(merits)]


def _affinity(item: Item, body: Body, consensus: Mapping[str, Body]) -> int:
    """How well a record fits what is known of the item's series."""
    key = item.folder.rpartition("/")[0] if item.is_cover else item.folder
    agreed = consensus[key]
    same = [
        name
        for name in SERIES_FIELDS
        if spelling_keys(name, agreed.get(name)) & spelling_keys(name, value_of(body, name))
    ]
    named = "series_name" in same or bare(text_of(body, "series_name")) == bare(key.rpartition("/")[2])
    return 8 * named + len(same) + (item.id in as_list(agreed.get("consensus_source")))


def _names(item: Item) -> Iterable[str]:
    yield f"{_plain(item)}.json"
    for suffix in chain([""], (f" ({number})" for number in count(2))):
        yield f"{_qualified(item)}{suffix}.json"


def _plain(item: Item) -> str:
    usable = (
        len(item.id.encode()) <= _LONGEST_NAME and not {"/", "\\", "\0"} & set(item.id) and item.id[0] != "."
    )
    return item.id if usable else safe_names([item.id])[item.id]


def _qualified(item: Item) -> str:
    name = f"{item.folder or 'loose'}__{item.id}"
    return safe_names([name])[name]

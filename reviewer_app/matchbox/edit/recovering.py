"""Gives objects their records back: after a scan has changed, or from a backup."""

import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pydantic_core import from_json

from reviewer_app.core.errors import UserError, errors_about
from reviewer_app.core.messages import Message
from reviewer_app.matchbox.collection import consensus_file, json_files
from reviewer_app.matchbox.collection.backups import backups, documents
from reviewer_app.matchbox.collection.fields import Body
from reviewer_app.matchbox.collection.following_records import ChangedScan, with_new_owner
from reviewer_app.matchbox.collection.json_files import Change
from reviewer_app.matchbox.collection.model import Collection
from reviewer_app.matchbox.collection.provenance import curation_dict, with_curation
from reviewer_app.matchbox.collection.scan_index import Owner
from reviewer_app.matchbox.edit.steps import Step


def settle(changed: ChangedScan, *, is_same_label: bool) -> Step:
    def edit(stored: Body | None) -> Body:
        body, item = stored or changed.record.body or {}, changed.item
        if is_same_label:
            scans = {view.name: view.fingerprint for view in item.views}
            return with_new_owner(body, Owner(item.folder, item.id, scans))
        return with_curation(body, detached={"from": item.views[0].fingerprint, "sure": True}, doubted=None)

    step = Step(Message("Decide about the changed scan of {name}", name=changed.item.id), needs_reading=True)
    return step.add(json_files.update(changed.record.path, edit))


def restore(collection: Collection) -> Step:
    """Restores each file that is damaged or missing, from the newest backup that has it."""
    if not (archives := backups(collection.out)):
        raise UserError("{path} has no backup yet.", path=collection.out)
    step = Step(Message("Restore from the backup"), needs_reading=True)
    present = dict(documents(collection))
    done = {name for name, one in present.items() if one.body is not None}
    described = {scan for one in present.values() for scan in _scans(one.body or {})}
    for archive in archives:
        try:
            for name, body in _contents(archive, done):
                path = present[name].path if name in present else _record_path(collection.out, name)
                # A record that was renamed with its scan is not missing.
                if path and (name in present or described.isdisjoint(_scans(body))):
                    step.try_add(partial(_put_back, path, body, is_consensus=name.startswith("scans/")))
                    described.update(_scans(body))
                done.add(name)
        except UserError as error:
            step.add_problem(error.message)
    step.notices.append(Message("Files restored: {count:,}.", count=len(step.changes)))
    return step


def _contents(archive: Path, skipped: set[str]) -> Iterator[tuple[str, Body]]:
    try:
        with errors_about(archive), zipfile.ZipFile(archive) as opened:
            for name in opened.namelist():
                if name not in skipped and isinstance(body := from_json(opened.read(name)), dict):
                    yield name, body
    except (zipfile.BadZipFile, zlib.error, ValueError) as error:
        raise UserError("{path}: {cause}", path=archive, cause=error) from None


def _record_path(out: Path, name: str) -> Path | None:
    folder, _, file = name.rpartition("/")
    is_plain = file.endswith(".json") and Path(file).name == file
    return out / name.partition("/")[2] if is_plain and folder in ("records", "records/.reviewer") else None


def _put_back(path: Path, body: Body, *, is_consensus: bool) -> Change:
    check = consensus_file.format_error if is_consensus else None
    return json_files.update(path, lambda stored: body if stored is None else stored, check)


def _scans(body: Body) -> list[str]:
    return [str(one) for one in curation_dict(body, "scans").values()]

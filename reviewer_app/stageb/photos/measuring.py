"""Brings the index up to date with the tickets' folders, and decodes only the photos that are new to it."""

import hashlib
import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from reviewer_app.core.errors import UserError
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.imaging import fingerprints, quality
from reviewer_app.imaging.decoding import load_grey
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.photos import FindingKind
from reviewer_app.stageb.photos.finding import PhotoFile, PhotoFinder, is_label_folder, photo_query
from reviewer_app.stageb.store.photo_index import FileState, Measured, Visit
from reviewer_app.storage.workspace import Workspace

_FILES_A_TRANSACTION = 128


class _Update(NamedTuple):
    ticket_id: int
    folder: bytes
    stamp: bytes
    removed: Iterable[bytes]
    added: list[Measured]
    touched: list[FileState]


class Measurer:
    def __init__(self, workspace: Workspace, cancel: CancelToken) -> None:
        self.measured = 0
        self.out_of_reach = 0
        """How many tickets have their photos under a root that cannot be reached."""
        self._workspace, self._cancel = workspace, cancel
        self._finder = PhotoFinder()
        self._roots = str(store.photos.roots(workspace))
        self._updates: list[_Update] = []
        self._unsaved_files = 0

    def run(self, mission_id: int | None, progress: Progress) -> None:
        workspace = self._workspace
        for ticket_id in store.photo_index.deleted_tickets(workspace):
            with workspace.writing():
                store.photo_index.forget(workspace, ticket_id)
        total = store.photo_index.count_tickets(workspace, mission_id)
        try:
            for done, visit in enumerate(store.photo_index.visits(workspace, mission_id)):
                progress(done, total)
                self._cancel.check()
                if not visit.folder or visit.stamp != self._stamp(visit, visit.folder):
                    self._look_at(visit)
                if self._unsaved_files >= _FILES_A_TRANSACTION:
                    self._save()
        finally:
            self._save()

    def _stamp(self, visit: Visit, folder: bytes) -> bytes:
        """Changes with the ticket, the roots or any file in the folder. It costs one stat for each file."""
        files = []
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                with suppress(OSError):
                    status = entry.stat()
                    files.append((entry.name, status.st_size, status.st_mtime_ns))
        state = self._roots, visit.version_id, visit.label, sorted(files)
        return hashlib.sha256(ascii(state).encode()).digest()[:12]

    def _look_at(self, visit: Visit) -> None:
        workspace = self._workspace
        tickets = store.tickets.with_ids(workspace, [visit.ticket_id])
        present = self._finder.find(photo_query(workspace, tickets[0])).present if tickets else []
        if not present:
            if visit.folder and _root_is_there(Path(os.fsdecode(visit.folder))):
                with workspace.writing():
                    store.photo_index.forget(workspace, visit.ticket_id)
            elif visit.folder:
                self.out_of_reach += 1
            return
        folder = os.fsencode(present[0].path.parent)
        # Taken before the files are read, so that one that is still being written is read again next time.
        stamp = self._stamp(visit, folder)
        known = store.photo_index.files(workspace, visit.ticket_id) if visit.folder else {}
        added, touched = [], []
        for file in dict.fromkeys(present):
            self._cancel.check()
            before = known.get(os.fsencode(file.path.name))
            state, content = _read(file, before)
            if before and (before.size, before.checksum) == (state.size, state.checksum):
                del known[state.name]
                touched.append(state)
            else:
                added.append(_measured(file.path, state, content))
            if state.checksum is None:
                stamp = b""  # The file may be only locked, so it is tried again next time.
        self.measured += len(added)
        self._unsaved_files += len(present)
        self._updates.append(_Update(visit.ticket_id, folder, stamp, known, added, touched))

    def _save(self) -> None:
        workspace, updates = self._workspace, self._updates
        self._updates, self._unsaved_files = [], 0
        if not updates:
            return
        with workspace.writing():
            for update in updates:
                store.photo_index.set_folder(workspace, update.ticket_id, update.folder, update.stamp)
                for name in update.removed:
                    store.photo_index.remove(workspace, update.ticket_id, name)
                for photo in update.added:
                    store.photo_index.add(workspace, update.ticket_id, photo)
                for file in update.touched:
                    store.photo_index.set_modified(workspace, update.ticket_id, file)


def _read(file: PhotoFile, before: FileState | None) -> tuple[FileState, bytes]:
    """A file that has its old size and time is not opened."""
    name = os.fsencode(file.path.name)
    try:
        modified = file.path.stat().st_mtime_ns
        if before and (before.size, before.modified) == (file.size, modified):
            return before, b""
        content = file.path.read_bytes()
    except OSError:
        return FileState(name, file.size, None, None), b""
    return FileState(name, len(content), modified, zlib.crc32(content)), content


def _measured(path: Path, file: FileState, content: bytes) -> Measured:
    try:
        grey = load_grey(path, quality.SIDE, content)
    except UserError:
        return Measured(file, FindingKind.UNREADABLE)
    sketch, pixels, flaw = fingerprints.sketch(grey), np.asarray(grey), None
    if quality.is_dark(pixels):
        flaw = FindingKind.DARK
    elif quality.is_blurred(pixels):
        flaw = FindingKind.BLURRED
    return Measured(file, flaw, fingerprints.code(sketch).tobytes(), sketch.tobytes())


def _root_is_there(group_folder: Path) -> bool:
    """An empty root counts as absent, because a share that is not mounted looks like that."""
    mission = group_folder.parent.parent if is_label_folder(group_folder.parent.name) else group_folder.parent
    try:
        return any(mission.parent.iterdir())
    except OSError:
        return False

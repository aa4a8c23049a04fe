"""Compares each newly indexed photo with the few earlier ones, of other groups, that look like it."""

import numpy as np

from reviewer_app.core.errors import UserError
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.imaging import likeness
from reviewer_app.imaging.decoding import load_grey
from reviewer_app.imaging.fingerprints import SKETCH_SIDE
from reviewer_app.imaging.neighbours import Index
from reviewer_app.imaging.tiles import Array
from reviewer_app.stageb import store
from reviewer_app.stageb.store.photo_index import IndexedPhoto, Match
from reviewer_app.storage.workspace import Workspace

_PHOTOS_A_TRANSACTION = 64
# It keeps the work linear when thousands of photos look alike.
_MOST_COMPARISONS = 3


def match_waiting(
    workspace: Workspace, mission_id: int | None, progress: Progress, cancel: CancelToken
) -> int:
    """Returns how many photos still wait, because they or a look-alike could not be opened."""
    waiting, postponed = store.photo_index.waiting_ids(workspace, mission_id), 0
    if not waiting:
        return 0
    ids, groups, codes = zip(*store.photo_index.codes(workspace), strict=True)
    index = Index(np.frombuffer(b"".join(codes), np.int8).reshape(len(ids), -1))
    waiting_rows = np.flatnonzero(np.isin(ids, waiting)).tolist()

    def sketches_at(rows: list[int]) -> Array:
        found = store.photo_index.sketches(workspace, [ids[row] for row in rows])
        return np.frombuffer(b"".join(found), np.uint8).reshape(-1, SKETCH_SIDE, SKETCH_SIDE)

    def earlier_look_alikes(rows: list[int]) -> list[list[int]]:
        return index.near(
            sketches_at(rows), lambda at, row: row < rows[at] and groups[row] != groups[rows[at]], sketches_at
        )

    for start in range(0, len(waiting_rows), _PHOTOS_A_TRANSACTION):
        progress(start, len(waiting_rows))
        rows, done, found = waiting_rows[start : start + _PHOTOS_A_TRANSACTION], [], []
        for row, near in zip(rows, earlier_look_alikes(rows), strict=True):
            cancel.check()
            earlier = [ids[other] for other in near[:_MOST_COMPARISONS]]
            matches, is_complete = _matches(workspace, ids[row], earlier) if earlier else ([], True)
            found += matches
            done += [ids[row]] * is_complete
        postponed += len(rows) - len(done)
        with workspace.writing():
            store.photo_index.set_compared(workspace, done, found)
    return postponed


def _matches(workspace: Workspace, id_: int, earlier: list[int]) -> tuple[list[Match], bool]:
    """Also says whether all the photos could be opened."""
    photos = store.photo_index.with_ids(workspace, [id_, *earlier])
    if not (photo := photos.get(id_)):
        return [], True
    found: list[Match] = []
    is_complete = True
    for other in filter(None, map(photos.get, earlier)):
        if (other.size, other.checksum) == (photo.size, photo.checksum):
            return [*found, Match(id_, other.id, None)], is_complete
        try:
            compared = likeness.compare(*(load_grey(one.path, likeness.SIDE) for one in (photo, other)))
        except UserError:
            is_complete = False
            continue
        # If each shows something that the other lacks, the camera has moved.
        if compared.likeness is likeness.Likeness.SAME and not all(compared.shows_more):
            found.append(Match(id_, other.id, _derived(compared, photo, other)))
    return found, is_complete


def _derived(compared: likeness.Comparison, first: IndexedPhoto, second: IndexedPhoto) -> int | None:
    """The one that was trimmed, or else the one that was padded, or else the much smaller file."""
    smaller = first.size < 0.8 * second.size, second.size < 0.8 * first.size
    for is_first, is_second in (compared.shows_more[::-1], compared.padded, smaller):
        if is_first != is_second:
            return first.id if is_first else second.id
    return None

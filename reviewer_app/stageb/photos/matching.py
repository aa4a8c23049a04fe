"""Compares each newly indexed photo with the few earlier ones, of other groups, that look like it."""

from collections.abc import Iterable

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
# These two keep the work linear when thousands of photos look alike.
_MOST_CANDIDATES = 24
_MOST_COMPARISONS = 3


def match_waiting(
    workspace: Workspace, mission_id: int | None, progress: Progress, cancel: CancelToken
) -> int:
    """Returns how many photos still wait, because they or a look-alike could not be opened."""
    waiting, postponed = store.photo_index.waiting_ids(workspace, mission_id), 0
    if not waiting:
        return 0
    ids, codes = zip(*store.photo_index.codes(workspace), strict=True)
    index = Index(np.frombuffer(b"".join(codes), np.int8).reshape(len(ids), -1))
    for start in range(0, len(waiting), _PHOTOS_A_TRANSACTION):
        progress(start, len(waiting))
        sketches = _sketches(workspace, waiting[start : start + _PHOTOS_A_TRANSACTION])
        done, found = set(sketches), []
        for id_, rows in zip(sketches, index.near(np.array(list(sketches.values()))), strict=True):
            cancel.check()
            earlier = [ids[row] for row in rows if ids[row] < id_][:_MOST_CANDIDATES]
            matches, is_complete = _matches(workspace, id_, earlier) if earlier else ([], True)
            found += matches
            if not is_complete:
                done.remove(id_)
                postponed += 1
        with workspace.writing():
            store.photo_index.set_compared(workspace, done, found)
    return postponed


def _matches(workspace: Workspace, id_: int, earlier: list[int]) -> tuple[list[Match], bool]:
    photos = store.photo_index.with_ids(workspace, [id_, *earlier])
    if not (photo := photos.get(id_)):
        return [], True
    others = [other for one in earlier if (other := photos.get(one)) and other.group_id != photo.group_id]
    sketches = _sketches(workspace, [id_, *(other.id for other in others[:_MOST_COMPARISONS])])
    found: list[Match] = []
    is_complete = True
    for other in others[:_MOST_COMPARISONS]:
        if (other.size, other.checksum) == (photo.size, photo.checksum):
            return [*found, Match(id_, other.id, None)], is_complete
        if not likeness.may_be_same(sketches[id_], sketches[other.id]):
            continue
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


def _sketches(workspace: Workspace, ids: Iterable[int]) -> dict[int, Array]:
    return {
        id_: np.frombuffer(sketch, np.uint8).reshape(SKETCH_SIDE, SKETCH_SIDE)
        for id_, sketch in store.photo_index.sketches(workspace, ids).items()
    }

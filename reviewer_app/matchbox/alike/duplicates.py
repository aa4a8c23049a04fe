"""Searches a collection for scans of one design. It writes nothing but the cache."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image

from reviewer_app.core.errors import UserError, errors_about
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.imaging import fingerprints, framings
from reviewer_app.imaging.decoding import load_image
from reviewer_app.imaging.designs import Design, compare_designs
from reviewer_app.imaging.likeness import SIDE
from reviewer_app.imaging.measure_cache import MeasureCache
from reviewer_app.imaging.neighbours import Index
from reviewer_app.imaging.tiles import Array
from reviewer_app.matchbox.alike.matches import Found, Match, Reason, Scan, Sets
from reviewer_app.matchbox.collection.scanning import Item

_MOST_COMPARED = 3
"""Each scan is laid over at most this many others, however many look alike."""
_SKETCHES_SHAPE = (framings.COUNT, fingerprints.SKETCH_SIDE, fingerprints.SKETCH_SIDE)


def find_duplicates(
    items: Iterable[Item], progress: Progress = no_progress, cancel: CancelToken = NEVER_CANCELLED
) -> Found:
    """The matches come surest first. A scan that cannot be read is named among the problems."""
    return _Search(progress, cancel).run([Scan(item, view) for item in items for view in item.views])


class _Search:
    def __init__(self, progress: Progress, cancel: CancelToken) -> None:
        self._progress, self._cancel = progress, cancel
        self._cache, self._found = MeasureCache(), Found()
        self._scans: dict[str, list[Scan]] = defaultdict(list)
        self._load = lru_cache(32)(self._decode)

    def run(self, scans: list[Scan]) -> Found:
        self._sort_by_content(scans)
        sketches = dict(self._sketches())
        keys = sorted(sketches)
        self._found.compared = sum(len(self._scans[key]) for key in keys)
        matches = [
            Match(self._scans[key][0], other, Reason.IDENTICAL, 1.0)
            for key in keys
            for other in self._scans[key][1:]
        ]
        matches += self._compared(keys, sketches)
        order = list(Reason)
        self._found.matches = sorted(
            _with_backs_marked(matches), key=lambda one: (order.index(one.reason), -one.score, one.first.name)
        )
        self._cache.prune()
        return self._found

    def _sort_by_content(self, scans: list[Scan]) -> None:
        by_fingerprint, checksum = defaultdict(list), cache(_checksum)
        for scan in scans:
            self._cancel.check()
            by_fingerprint[scan.view.fingerprint].append(scan)
        for key, same in by_fingerprint.items():
            for scan in same:
                self._cancel.check()
                try:  # A fingerprint reads only parts of a file, so two uncompressed variants may share one.
                    self._scans[key + checksum(scan.view.file) if len(same) > 1 else key].append(scan)
                except UserError as error:
                    self._pass_over([scan], error)

    def _sketches(self) -> Iterator[tuple[str, Array]]:
        for done, (key, scans) in enumerate(self._scans.items()):
            self._advance(done, stage=0)
            try:
                stored = self._cache.get(f"sketches {key}", partial(self._sketch, key))
                yield key, np.frombuffer(stored, np.uint8).reshape(_SKETCHES_SHAPE)
            except UserError as error:
                self._pass_over(scans, error)

    def _compared(self, keys: list[str], sketches: dict[str, Array]) -> Iterator[Match]:
        pairs = json.loads(self._cache.get(f"pairs {keys}", partial(self._pairs, keys, sketches)))
        for done, pair in enumerate(pairs):
            self._advance(done * len(self._scans) // len(pairs), stage=2)
            first, second = sorted((self._scans[key][0] for key in pair), key=lambda scan: scan.name)
            try:
                design, score = json.loads(self._cache.get(f"design {pair}", partial(self._compare, *pair)))
            except UserError as error:  # It has gone or changed since it was sketched.
                self._pass_over([first, second], error)
                continue
            if design != Design.DIFFERENT:
                yield Match(first, second, Reason(design), score)

    def _pairs(self, keys: list[str], sketches: dict[str, Array]) -> bytes:
        """The pairs that are worth comparing, as JSON."""
        rows = list(product(keys, range(framings.UPRIGHT)))
        if not rows:
            return b"[]"
        index = Index(np.array([fingerprints.code(sketches[key][framing]) for key, framing in rows]))

        def sketches_at(some: list[int]) -> Array:
            return np.array([sketches[rows[row][0]][rows[row][1]] for row in some])

        def nearest(key: str) -> list[str]:
            found = index.scored(sketches[key], lambda _, row: rows[row][0] != key, sketches_at)
            ranked = sorted((-score, rows[row][0]) for scores in found for row, score in scores.items())
            return list(dict.fromkeys(other for _, other in ranked))[:_MOST_COMPARED]

        pairs = set()
        for done, key in enumerate(keys):
            self._advance(done, stage=1)
            pairs |= {(min(key, other), max(key, other)) for other in nearest(key)}
        return json.dumps(sorted(pairs)).encode()

    def _decode(self, key: str) -> Image.Image:
        return load_image(self._scans[key][0].view.path, SIDE)

    def _sketch(self, key: str) -> bytes:
        return framings.sketches(self._load(key).convert("L")).tobytes()

    def _compare(self, first: str, second: str) -> bytes:
        return json.dumps(compare_designs(self._load(first), self._load(second))).encode()

    def _advance(self, done: int, stage: int) -> None:
        self._cancel.check()
        self._progress(stage * len(self._scans) + done, 3 * len(self._scans))

    def _pass_over(self, scans: list[Scan], error: UserError) -> None:
        for scan in scans:
            self._found.add_problem(
                Message("{path} was not compared: {cause}", path=scan.name, cause=error.message)
            )


def _checksum(file: str) -> str:
    with errors_about(Path(file)), Path(file).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _with_backs_marked(matches: list[Match]) -> Iterator[Match]:
    """A whole series may have one back, so backs are duplicates only if their fronts are too."""
    copies = Sets((one.first.view, one.second.view) for one in matches if one.reason.is_duplicate)
    for match in matches:
        first, second = match.first.item.views, match.second.item.views
        are_backs = len(first) == len(second) and match.first.place == match.second.place > 0
        if (
            are_backs
            and match.reason != Reason.IDENTICAL
            and copies.leader(first[0]) != copies.leader(second[0])
        ):
            yield match._replace(
                reason=Reason.SHARED_BACK if match.reason.is_duplicate else Reason.SHARED_FRAME
            )
        else:
            yield match

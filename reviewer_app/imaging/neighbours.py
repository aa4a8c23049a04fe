"""An index of pictures' codes. A search looks at a fixed number of them, however many are alike."""

from collections.abc import Callable
from itertools import islice

import numpy as np

from reviewer_app.imaging.fingerprints import POSES, posed_codes, unit
from reviewer_app.imaging.sketch_alignment import rough_maps
from reviewer_app.imaging.tiles import Array

_TABLES = 12
_BITS = 32
_WINDOW = np.arange(-2, 2)
_LEAST_PRODUCT = 0.78
# Sketches are aligned for the two nearest codes, and for a few more if those are very near.
_NEAREST, _VERY_NEAR, _MOST_ALIGNED = 2, 0.9, 8
_LEAST_CORRELATION = 0.92


class Index:
    """Each table sorts the codes by the sides of random planes that they lie on, so alike ones sort close."""

    def __init__(self, codes: Array) -> None:
        self._codes = unit(codes)
        self._planes = np.random.default_rng(0).standard_normal((_TABLES, codes.shape[1], _BITS), np.float32)
        self._tables = []
        for planes in self._planes:
            keys = _keys(self._codes, planes)
            order = np.argsort(keys, kind="stable")
            self._tables.append((keys[order], order))

    def near(
        self,
        sketches: Array,
        is_wanted: Callable[[int, int], bool],
        sketches_at: Callable[[list[int]], Array],
    ) -> list[list[int]]:
        """For each sketch, the rows that are worth a `likeness.compare`. The best comes first.

        `is_wanted` is given a sketch's number and a row. `sketches_at` fetches the sketches of some rows.
        """
        return [list(rows) for rows in self.scored(sketches, is_wanted, sketches_at)]

    def scored(
        self,
        sketches: Array,
        is_wanted: Callable[[int, int], bool],
        sketches_at: Callable[[list[int]], Array],
    ) -> list[dict[int, float]]:
        """The rows that `near` gives, each with the correlation of the aligned sketches."""
        posed, pairs = posed_codes(sketches), []
        for number, rows in enumerate(self._rows_near(posed)):
            if len(rows):
                products = self._codes[rows] @ posed[number].T
                best = products.max(axis=1)
                ranked = (at for at in np.argsort(-best, kind="stable") if is_wanted(number, int(rows[at])))
                pairs += [
                    (number, int(rows[at]), products[at].argmax())
                    for rank, at in enumerate(islice(ranked, _MOST_ALIGNED))
                    if rank < _NEAREST or best[at] >= _VERY_NEAR
                ]
        found: list[dict[int, float]] = [{} for _ in sketches]
        if pairs:
            numbers, others, poses = map(list, zip(*pairs, strict=True))
            _, scores = rough_maps(sketches_at(others), sketches[numbers], POSES[poses])
            for at in np.argsort(-scores, kind="stable"):
                if scores[at] >= _LEAST_CORRELATION:
                    found[numbers[at]][others[at]] = float(scores[at])
        return found

    def _rows_near(self, posed: Array) -> list[Array]:
        asked = posed.reshape(-1, posed.shape[2])
        hits = []
        for planes, (keys, order) in zip(self._planes, self._tables, strict=True):
            rows = order.take(np.searchsorted(keys, _keys(asked, planes))[:, None] + _WINDOW, mode="clip")
            products = np.einsum("awc,ac->aw", self._codes.take(rows, axis=0), asked)
            close = np.nonzero(products >= _LEAST_PRODUCT)
            hits.append(close[0] // posed.shape[1] * len(self._codes) + rows[close])
        owners, rows = np.divmod(np.unique(np.concatenate(hits)), len(self._codes))
        return np.split(rows, np.searchsorted(owners, np.arange(1, len(posed))))


def _keys(codes: Array, planes: Array) -> Array:
    return np.packbits(codes @ planes > 0).view(">u4").astype(np.uint32)

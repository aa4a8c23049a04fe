"""An index of pictures' codes. A search looks at a fixed number of them, however many are alike."""

import numpy as np

from reviewer_app.imaging.fingerprints import posed_codes, unit
from reviewer_app.imaging.tiles import Array

_TABLES = 12
_BITS = 32
_WINDOW = np.arange(-2, 2)
_LEAST_PRODUCT = 0.8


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

    def near(self, sketches: Array) -> list[list[int]]:
        """For each sketch, the rows of the codes that may be of the same picture. The best comes first."""
        posed = posed_codes(sketches)
        asked = posed.reshape(-1, posed.shape[2])
        hits = []
        for planes, (keys, order) in zip(self._planes, self._tables, strict=True):
            rows = order.take(np.searchsorted(keys, _keys(asked, planes))[:, None] + _WINDOW, mode="clip")
            products = np.einsum("awc,ac->aw", self._codes.take(rows, axis=0), asked)
            close = np.nonzero(products >= _LEAST_PRODUCT)
            hits.append(close[0] // posed.shape[1] * len(self._codes) + rows[close])
        owners, rows = np.divmod(np.unique(np.concatenate(hits)), len(self._codes))
        found = np.split(rows, np.searchsorted(owners, np.arange(1, len(posed))))
        return [
            its[np.argsort(-(self._codes[its] @ poses.T).max(axis=1), kind="stable")].tolist()
            for its, poses in zip(found, posed, strict=True)
        ]


def _keys(codes: Array, planes: Array) -> Array:
    return np.packbits(codes @ planes > 0).view(">u4").astype(np.uint32)

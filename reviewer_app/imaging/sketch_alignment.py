"""Lays sketches over each other, many pairs at once, which costs far less than decoding one picture."""

import numpy as np

from reviewer_app.imaging.alignment import evened
from reviewer_app.imaging.fingerprints import SKETCH_SIDE, smoothing
from reviewer_app.imaging.tiles import Array

_BORDER = 5
_STEPS = 6
_INNER = (np.arange(_BORDER, SKETCH_SIDE - _BORDER) + 0.5) / SKETCH_SIDE - 0.5
_PLACES = np.array([(x, y, 1) for y in _INNER for x in _INNER], np.float32).T


def rough_maps(firsts: Array, seconds: Array, poses: Array) -> tuple[Array, Array]:
    """For each pair, a map that is refined from its pose by Gauss-Newton steps, and their correlation."""
    targets, sources = _detail(firsts), _detail(seconds)
    down, across = (_inner(slope) * SKETCH_SIDE for slope in np.gradient(targets, axis=(1, 2)))
    jacobians = np.concatenate([across[:, None] * _PLACES, down[:, None] * _PLACES], axis=1)
    solvers = np.linalg.inv(jacobians @ jacobians.mT + np.eye(6, dtype=np.float32)) @ jacobians
    wanted, maps = _inner(targets), poses.astype(np.float32)
    scores, left = np.zeros(len(maps)), np.arange(len(maps))
    for step in range(_STEPS):
        seen, aim = _sampled(sources[left], maps[left]), wanted[left]
        own, other = (np.sqrt(np.vecdot(values, values)) + 1e-3 for values in (aim, seen))
        scores[left] = np.vecdot(aim, seen) / (own * other)
        error = seen * (own / other)[:, None] - aim
        changes = np.tile(np.eye(3, dtype=np.float32), (len(left), 1, 1))
        changes[:, :2] += (solvers[left] @ error[..., None]).reshape(-1, 2, 3).clip(-0.2, 0.2)
        maps[left] = maps[left] @ np.linalg.inv(changes)
        # A pair that is one picture improves quickly.
        left = left[scores[left] > 0.4 + 0.1 * step]
    return maps.astype(float), scores


def _detail(sketches: Array) -> Array:
    values = sketches.astype(np.float32)
    near, wide = smoothing(SKETCH_SIDE, 0.8), smoothing(SKETCH_SIDE, 2)
    return evened(near @ values @ near.T - wide @ values @ wide.T)


def _inner(values: Array) -> Array:
    return values[:, _BORDER:-_BORDER, _BORDER:-_BORDER].reshape(len(values), -1)


def _sampled(sources: Array, maps: Array) -> Array:
    """Each source's values at the mapped places, interpolated."""
    places = ((maps[:, :2] @ _PLACES + 0.5) * SKETCH_SIDE - 0.5).clip(0, SKETCH_SIDE - 1.001)
    whole = np.floor(places)
    x, y = (places - whole).swapaxes(0, 1)
    at = (whole[:, 1] * SKETCH_SIDE + whole[:, 0]).astype(int) + np.arange(len(maps))[
        :, None
    ] * SKETCH_SIDE**2
    top, bottom = (sources.take(row) * (1 - x) + sources.take(row + 1) * x for row in (at, at + SKETCH_SIDE))
    return np.asarray(top + (bottom - top) * y)

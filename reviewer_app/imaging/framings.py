"""Sketches of one scan as it might have been framed another time: closer, tilted, or without its margin."""

import numpy as np
from PIL import Image

from reviewer_app.imaging import alignment, fingerprints
from reviewer_app.imaging.likeness import fitted
from reviewer_app.imaging.sketch_alignment import rough_maps
from reviewer_app.imaging.tiles import Array

UPRIGHT = 2
"""The first two framings are the whole scan, and the scan without its plain margin."""

_SIDE = 128
_ZOOMS_AND_DEGREES = ((0.8, 0), (0.92, -4), (0.92, 4), (0.8, -4), (0.8, 4))
COUNT = UPRIGHT + len(_ZOOMS_AND_DEGREES)
_MARGIN_LEVELS = 30


def sketches(grey: Image.Image) -> Array:
    small = fitted(grey, _SIDE)
    return np.array([fingerprints.sketch(alignment.warped(small, one, small.size)) for one in _maps(small)])


def rough_map(first: Image.Image, second: Image.Image) -> Array:
    """The map under which a framing of one scan best fits an upright framing of the other."""
    forward, score = _best_fit(first, second)
    backward, other_score = _best_fit(second, first)
    return forward if score >= other_score else np.linalg.inv(backward)


def without_margin(grey: Image.Image) -> Array:
    """The map to the box that holds whatever is unlike the scan's border."""
    values = np.asarray(grey, np.float32)
    border = np.median(np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]]))
    marked, map_ = abs(values - border) > _MARGIN_LEVELS, np.eye(3)
    for axis in (0, 1):
        lines = np.flatnonzero(marked.mean(axis=axis) > 0.05) / marked.shape[1 - axis]
        if len(lines) and lines[-1] - lines[0] > 0.15:
            start, end = lines[0], lines[-1] + 1 / marked.shape[1 - axis]
            map_[axis, axis], map_[axis, 2] = end - start, (start + end - 1) / 2
    return map_


def _maps(grey: Image.Image) -> list[Array]:
    maps, aspect = [np.eye(3), without_margin(grey)], grey.width / grey.height
    for zoom, degrees in _ZOOMS_AND_DEGREES:
        cos, sin = zoom * np.cos(np.radians(degrees)), zoom * np.sin(np.radians(degrees))
        maps.append(np.array([[cos, -sin / aspect, 0], [sin * aspect, cos, 0], [0, 0, 1]]))
    return maps


def _best_fit(first: Image.Image, second: Image.Image) -> tuple[Array, float]:
    first, second = fitted(first, _SIDE), fitted(second, _SIDE)
    own, other = np.indices((UPRIGHT, COUNT)).reshape(2, -1)
    firsts, seconds = sketches(first), sketches(second)
    codes = np.array([fingerprints.code(one) for one in firsts[:UPRIGHT]])
    poses = np.einsum("apc,ac->ap", fingerprints.posed_codes(seconds)[other], codes[own]).argmax(axis=1)
    maps, scores = rough_maps(firsts[own], seconds[other], fingerprints.POSES[poses])
    best = scores.argmax()
    return _maps(second)[other[best]] @ maps[best] @ np.linalg.inv(_maps(first)[own[best]]), scores[best]

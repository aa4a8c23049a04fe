"""Decides whether two grey pictures are one picture, by laying one over the other."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
from PIL import Image

from reviewer_app.imaging import alignment, fingerprints
from reviewer_app.imaging.sketch_alignment import rough_maps
from reviewer_app.imaging.tiles import Array, per_tile, stamp_place

SIDE = 480
"""The size at which pictures are compared. Decode them no smaller."""

_COARSE_SIDES = (80, 240)
_LEAST_CORRELATION = 0.5
_TILE = 12
_NOISE_LEVELS = 3.0
_TILE_DIFFERS = 0.3
_MOST_BENDING = 0.0012


class Likeness(StrEnum):
    SAME = "same"
    """One picture, though perhaps resized, recompressed, trimmed, turned, differently lit or stamped."""
    SIMILAR = "similar"
    """They line up, but some part differs, or they were taken from different places."""
    DIFFERENT = "different"


class Comparison(NamedTuple):
    likeness: Likeness
    score: float
    """From 0 to 1: how well their detail correlates."""
    shows_more: tuple[bool, bool] = (False, False)
    """Whether each shows something past the other's border. Two scans may both do so; a copy never does."""
    padded: tuple[bool, bool] = (False, False)
    """Whether each has a blank fill there instead, as turning by a few degrees leaves."""


def compare(first: Image.Image, second: Image.Image) -> Comparison:
    side = min(SIDE, max(first.size), max(second.size))
    first, second = fitted(first, side), fitted(second, side)
    if min(*first.size, *second.size) < fingerprints.SKETCH_SIDE:
        return Comparison(Likeness.DIFFERENT, 0.0)
    rough = _rough_map(fingerprints.sketch(first), fingerprints.sketch(second))
    map_, score = laid_over(first, second, rough)
    if map_ is None:
        return Comparison(Likeness.DIFFERENT, score)
    return _judged(first, second, map_, score)


def laid_over(first: Image.Image, second: Image.Image, rough: Array) -> tuple[Array | None, float]:
    """The exact map, or None if the pictures do not line up, and how well their detail correlates."""
    # Where only a frame is shared, the sketches mislead. Then the pictures are tried as they lie.
    for map_ in (rough, *fingerprints.QUARTER_TURNS):
        for coarse in _COARSE_SIDES:
            map_, score = alignment.refined(fitted(first, coarse), fitted(second, coarse), map_)
            if score < _LEAST_CORRELATION:
                break
        else:
            return map_, score
    return None, max(score, 0.0)


def _judged(first: Image.Image, second: Image.Image, map_: Array, score: float) -> Comparison:
    if _bending(map_, first.size, second.size) > _MOST_BENDING or _differences(first, second, map_).any():
        return Comparison(Likeness.SIMILAR, score)
    beyond = _beyond(first, map_), _beyond(second, np.linalg.inv(map_))
    return Comparison(Likeness.SAME, score, *zip(*beyond, strict=True))


def _rough_map(first_sketch: Array, second_sketch: Array) -> Array:
    products = fingerprints.posed_codes(second_sketch)[0] @ fingerprints.code(first_sketch)
    maps, _ = rough_maps(first_sketch[None], second_sketch[None], fingerprints.POSES[[products.argmax()]])
    return np.asarray(maps[0])


def fitted(grey: Image.Image, side: int) -> Image.Image:
    scale = min(1, side / max(grey.size))
    return grey.resize((max(2, round(grey.width * scale)), max(2, round(grey.height * scale))))


def _bending(map_: Array, first: tuple[int, int], second: tuple[int, int]) -> float:
    """How far the map is from stretching and turning, as a share of a side. Moving a camera does that."""
    perspective = np.hypot(*map_[2, :2]) / 4
    linear = (alignment.to_pixels(second) @ map_ @ np.linalg.inv(alignment.to_pixels(first)))[:2, :2]
    shear = min(abs(a @ b) for a, b in (linear, linear.T)) / abs(np.linalg.det(linear)) / 4
    return float(max(perspective, shear))


def _differences(first: Image.Image, second: Image.Image, map_: Array) -> Array:
    """The tiles that differ, apart from those where an old and a new stamp may be."""
    shared = alignment.overlap(first.size, map_, alignment.MARGIN)
    a, b = (alignment.detail(grey) * shared for grey in (first, alignment.warped(second, map_, first.size)))
    aa, bb, ab = (per_tile(product, _TILE, np.add) / _TILE**2 for product in (a * a, b * b, a * b))
    # The median, because a stamp may hold much of a plain picture's contrast.
    strong = ab >= np.percentile(ab, 80)
    gain = np.median((aa[strong] + 0.01) / (bb[strong] + 0.01))
    bb, ab = bb * gain, ab * np.sqrt(gain)
    differs: Array = (aa + bb - 2 * ab) / (aa + bb + 2 * _NOISE_LEVELS**2) > _TILE_DIFFERS
    for _ in range(2):
        differs[stamp_place(differs)] = False
    return differs


def _beyond(grey: Image.Image, map_: Array) -> tuple[bool, bool]:
    """Whether the part that lies outside the other picture shows something, and whether it is a fill."""
    outside = np.asarray(grey)[~alignment.overlap(grey.size, map_, -0.006)].astype(np.int16)
    if outside.size < 0.003 * grey.width * grey.height:
        return False, False
    is_tilted = abs(map_[:2, :2]).min() > 0.002
    is_fill = bool(is_tilted and np.mean(abs(outside - np.median(outside)) <= 2) > 0.6)
    return not is_fill, is_fill

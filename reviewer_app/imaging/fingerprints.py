"""Cheap descriptions of a picture, which change little when it is resized, trimmed or turned.

A sketch is the picture squeezed into a small square. A code is the sketch's contrast at a few places
away from the corners. The product of two codes is near 1 if the pictures are alike.
"""

from functools import cache, lru_cache

import numpy as np
from PIL import Image

from reviewer_app.imaging.tiles import Array

SKETCH_SIDE = 32

_SMOOTH = 0.7
_MIDDLE = slice(7, -7)
_LEAST_RANGE = 16
_GRID = np.linspace(-0.32, 0.32, 8)
_PLACES = np.array([(x, y, 1) for y in _GRID for x in _GRID if np.hypot(x, y) < 0.37])
_SPOT, _SURROUND = 0.04, 0.075
QUARTER_TURNS = [np.linalg.matrix_power([[0, -1, 0], [1, 0, 0], [0, 0, 1]], turns) for turns in range(4)]


def _pose(zoom: float = 1, tilt: float = 0, x: float = 0, y: float = 0) -> Array:
    return np.array([[zoom, -tilt, x], [tilt, zoom, y], [0, 0, 1]])


_SLIGHT_CHANGES = [
    *(_pose(zoom, tilt) for zoom in (1, 0.9, 1.1) for tilt in (0, -0.07, 0.07)),
    *(_pose(x=x, y=y) for x, y in ((0.03, 0), (-0.03, 0), (0, 0.03), (0, -0.03))),
]
POSES = np.array([turn @ pose for turn in QUARTER_TURNS for pose in _SLIGHT_CHANGES])
"""The ways in which a copy may lie, as maps of places in the sense of `alignment`. The first is no change."""


def sketch(grey: Image.Image) -> Array:
    # Pillow's own filters would turn the thin lines of a form into stripes that change with every trim.
    small = smoothing(grey.height, _SMOOTH) @ np.asarray(grey, np.float32) @ smoothing(grey.width, _SMOOTH).T
    # Held to the tones of the middle, so that a stamp or a filled border cannot outweigh a plain picture.
    low, high = small[_MIDDLE, _MIDDLE].min(), small[_MIDDLE, _MIDDLE].max()
    return np.asarray((small.clip(low, high) - low) * (255 / max(high - low, _LEAST_RANGE)), np.uint8)


@lru_cache(64)
def smoothing(length: int, radius: float) -> Array:
    """The matrix that takes a line of pixels to a line of a sketch. `radius` is in the sketch's pixels."""
    apart = np.arange(SKETCH_SIDE)[:, None] + 0.5 - (np.arange(length) + 0.5) * SKETCH_SIDE / length
    weights = np.exp(-np.minimum((apart / radius) ** 2 / 2, 20))  # Tiny numbers are slow to multiply.
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def code(sketch: Array) -> Array:
    """As small integers, for storing. `unit` makes codes comparable."""
    return np.asarray(np.rint(127 * _codes(sketch, _filters()[:, : len(_PLACES)])[0, 0]), np.int8)


def posed_codes(sketches: Array) -> Array:
    """For each sketch, a unit code for each of `POSES`."""
    return _codes(sketches, _filters())


def unit(codes: Array) -> Array:
    values = codes.astype(np.float32)
    values /= np.sqrt(np.einsum("...i,...i", values, values))[..., None] + 1e-6
    return values


def _codes(sketches: Array, filters: Array) -> Array:
    flat = sketches.reshape(-1, SKETCH_SIDE**2).astype(np.float32)
    contrasts = (flat - flat.mean(axis=1, keepdims=True)) @ filters
    # The root keeps one strong feature from outweighing the rest.
    return unit((contrasts / np.sqrt(np.abs(contrasts) + 1)).reshape(len(flat), -1, len(_PLACES)))


@cache
def _filters() -> Array:
    """A column for each pose and place: the brightness there, less that around it."""
    pixels = (np.arange(SKETCH_SIDE) + 0.5) / SKETCH_SIDE - 0.5
    x, y, _ = np.concatenate([pose @ _PLACES.T for pose in POSES], axis=1)
    distances = ((pixels[:, None, None] - y) ** 2 + (pixels[:, None] - x) ** 2).reshape(SKETCH_SIDE**2, -1)
    spot, surround = (np.exp(-distances / (2 * radius**2)) for radius in (_SPOT, _SURROUND))
    return np.asfortranarray(spot / spot.sum(axis=0) - surround / surround.sum(axis=0), np.float32)

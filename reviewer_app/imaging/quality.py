"""Whether a grey picture is too dark or too blurred to use. A stamp in a corner counts for neither."""

import numpy as np
from PIL import Image

from reviewer_app.imaging.tiles import Array, per_tile, stamp_place

SIDE = 360
"""The least size to decode a picture at."""

_DARK_LEVEL = 48
_TILE = 16
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
_LEAST_CONTRAST = 8
_LEAST_TILES = 6
# An edge's width is its contrast over its steepest step. Even a sharp one is wider than a pixel.
_SHARP_PIXELS = 1.4
_BLURRED_SHARE = 0.004


def is_dark(sketch: Array) -> bool:
    """Takes the picture's `fingerprints.sketch`. It is dark if even its brightest parts are."""
    bright = sketch > _DARK_LEVEL
    if bright.mean() > 0.25:  # More than a stamp can cover.
        return False
    bright[stamp_place(bright)] = False
    return bool(bright.mean() < 0.02)


def is_blurred(grey: Image.Image) -> bool:
    """True if even its sharpest edges are wide, in some direction. A picture with no edges is not blurred."""
    widest = float(np.hypot(_SHARP_PIXELS, _BLURRED_SHARE * max(grey.size)))
    reach = round(2.5 * widest)
    if min(grey.size) < 2 * reach + 4 * _TILE:
        return False
    pixels = np.asarray(grey).astype(np.int16)
    for direction in _DIRECTIONS:
        contrast, step = (_greatest_change(pixels, direction, length, reach) for length in (reach, 1))
        edges = contrast >= _LEAST_CONTRAST
        sharp = edges & (contrast < widest * step)
        if sharp.mean() > 0.4:
            continue
        edges[stamp_place(sharp * contrast)] = False
        if edges.sum() >= _LEAST_TILES:
            # Weak edges are left out, because noise looks sharp.
            strong = edges & (contrast >= np.median(contrast[edges]))
            if sharp[strong].mean() < 0.1:
                return True
    return False


def _greatest_change(pixels: Array, direction: tuple[int, int], length: int, margin: int) -> Array:
    """For each tile, between any two pixels that are `length` steps apart."""
    height, width = pixels.shape

    def moved(steps: int) -> Array:
        down, across = margin + steps * direction[0], margin + steps * direction[1]
        return pixels[down : down + height - 2 * margin, across : across + width - 2 * margin]

    return per_tile(np.abs(moved(length - length // 2) - moved(-(length // 2))), _TILE, np.maximum)

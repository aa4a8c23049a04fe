"""Decides whether two scans show one printed design.

Unlike a photo, a label has no stamp to overlook: a number in its corner counts, and so do its colours.
"""

from enum import StrEnum

import numpy as np
from PIL import Image, ImageFilter

from reviewer_app.imaging import alignment, framings
from reviewer_app.imaging.likeness import SIDE, fitted, laid_over
from reviewer_app.imaging.tiles import Array, per_tile

_LEAST_SIDE = 24
_LEAST_SURE_SIDE = 120
_MARGIN = 0.04
_STEP = 4
_TILE_STEPS = 3
_NOISE_LEVELS = 3.0
_LEAST_ALLOWED, _MOST_ALLOWED = 0.11, 0.35
_ALLOWED_AT_EDGE = 0.7
"""The paper's edge and its shadow are no part of the design."""
_MOST_SPECKS = 12
_COLOUR_CELLS = 60
_MOST_CAST = 0.3
_MOST_RECOLOURED = 0.02


class Design(StrEnum):
    SAME = "same"
    OTHER_COLOURS = "other colours"
    PART_DIFFERS = "part differs"
    TOO_SMALL = "too small"
    """They line up, but one has too few pixels to show a small difference."""
    DIFFERENT = "different"


def compare_designs(first: Image.Image, second: Image.Image) -> tuple[Design, float]:
    """Takes RGB pictures. Also returns how well their detail correlates, from 0 to 1."""
    first, second = fitted(first, SIDE), fitted(second, SIDE)
    if min(*first.size, *second.size) < _LEAST_SIDE:
        return Design.DIFFERENT, 0.0
    rough = framings.rough_map(first.convert("L"), second.convert("L"))
    # The finer scan is brought to the coarser one's resolution, so that both show the same detail.
    area = abs(np.linalg.det(rough[:2, :2])) * second.width * second.height / (first.width * first.height)
    if area < 1:
        first, second, rough, area = second, first, np.linalg.inv(rough), 1 / area
    second = fitted(second, round(max(second.size) / min(np.sqrt(area), 8)))
    greys = first.convert("L"), second.convert("L")
    map_, score = laid_over(*greys, rough)
    if map_ is None:
        return Design.DIFFERENT, score
    # A frame lies nearer the border than photos are aligned, and shows a slip of one pixel.
    for side in (SIDE // 3, SIDE):
        map_, _ = alignment.refined(fitted(greys[0], side), fitted(greys[1], side), map_, _MARGIN / 2)
    shared = alignment.overlap(first.size, map_, _MARGIN)
    inner = np.asarray(_middle(first)) | np.asarray(alignment.warped(_middle(second), map_, first.size))
    second = alignment.warped(second, map_, first.size)
    if _worst_difference(greys[0], second.convert("L"), shared, inner) > 1:
        return Design.PART_DIFFERS, score
    if _recoloured_share(first, second, shared) > _MOST_RECOLOURED:
        return Design.OTHER_COLOURS, score
    return Design.SAME if max(first.size) >= _LEAST_SURE_SIDE else Design.TOO_SMALL, score


def _middle(picture: Image.Image) -> Image.Image:
    return Image.fromarray(alignment.overlap(picture.size, np.eye(3), alignment.MARGIN).astype(np.uint8))


def _worst_difference(first: Image.Image, second: Image.Image, shared: Array, inner: Array) -> float:
    """How far the detail disagrees in the worst tile, as a share of what rescanning may cause."""
    a, b = _without_dust(*(alignment.detail(grey) * shared for grey in (first, second)))
    aa, bb, ab = (_tile_means(product) for product in (a * a, b * b, a * b))
    gain = np.sqrt((aa.sum() + 1) / (bb.sum() + 1))
    # Uneven light changes the contrast from place to place, but only so far.
    gain = np.sqrt((aa + 1) / (bb + 1)).clip(gain / 1.6, gain * 1.6)
    bb, ab = bb * gain**2, ab * gain
    noise = 2 * _NOISE_LEVELS**2 + 0.1 * aa.mean()
    differences = (aa + bb - 2 * ab) / (aa + bb + noise)
    # Two clean scans agree closely nearly everywhere, so there even a 3 for an 8 stands out.
    usual = np.percentile(differences[aa + bb >= np.percentile(aa + bb, 70)], 80)
    allowed = min(_LEAST_ALLOWED + 6 * usual, _MOST_ALLOWED)
    at_edge = _tile_means(inner.astype(np.float32)) < 0.5
    return float((differences / np.where(at_edge, _ALLOWED_AT_EDGE, allowed)).max())


def _without_dust(a: Array, b: Array) -> tuple[Array, Array]:
    """Blanks a few specks. A speck is a lone dot of difference, where another digit differs in strokes."""
    reach = max(2, max(a.shape) // 160)
    errors = (a - b * np.sqrt(((a * a).sum() + 1) / ((b * b).sum() + 1))) ** 2
    unseen = errors.copy()
    for _ in range(_MOST_SPECKS):
        y, x = divmod(int(unseen.argmax()), a.shape[1])
        dot, halo, around = (
            np.s_[max(0, y - far) : y + far + 1, max(0, x - far) : x + far + 1]
            for far in (reach, reach + 2, 3 * reach)
        )
        if errors[dot].sum() > 0.7 * errors[around].sum():
            a[halo] = b[halo] = 0
        unseen[around] = 0
    return a, b


def _tile_means(values: Array) -> Array:
    """The tiles overlap, so that no digit is lost by lying across four of them."""
    steps = np.lib.stride_tricks.sliding_window_view(per_tile(values, _STEP, np.add), (_TILE_STEPS,) * 2)
    return np.asarray(steps.sum(axis=(2, 3)) / (_STEP * _TILE_STEPS) ** 2)


def _recoloured_share(first: Image.Image, second: Image.Image, shared: Array) -> float:
    """The share of the design whose colour is not explained by another lamp, exposure or saturation."""
    cell = max(2, max(first.size) // _COLOUR_CELLS)
    inside = per_tile(shared, cell, np.logical_and)
    if not inside.any():
        return 0.0
    a, b = (_tints(one, cell, inside) for one in (first, second))
    own, other = a - a.mean(axis=0), b - b.mean(axis=0)
    root = np.clip(((own**2).sum() + 1e-3) / ((other**2).sum() + 1e-3), 1 / 4, 4) ** 0.25
    a, b = a / root, b * root
    cast = np.median(a - b, axis=0)
    cast *= min(1, _MOST_CAST / (np.linalg.norm(cast) + 1e-6))
    strength = np.minimum(np.linalg.norm(a, axis=1), np.linalg.norm(b, axis=1))
    return float(np.mean(np.linalg.norm(a - b - cast, axis=1) > 0.14 + 0.3 * strength))


def _tints(picture: Image.Image, cell: int, inside: Array) -> Array:
    """Each cell's colour without its brightness. In logarithms, a lamp's colour is one shift for all."""
    cells = np.asarray(picture.filter(ImageFilter.BoxBlur(1)).reduce(cell), np.float32)
    logs = np.log(cells[: inside.shape[0], : inside.shape[1]][inside] + 40)
    return np.asarray(logs - logs.mean(axis=1, keepdims=True))

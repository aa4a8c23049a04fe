"""Lays one grey picture over another.

A place is (x, y, 1), where x and y run from -0.5 to 0.5 whatever the picture's size. A map is a 3×3
matrix that takes a place in the first picture to the same place in the second.
"""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageFilter

from reviewer_app.imaging.tiles import Array

MARGIN = 0.08
"""This much of each side is never compared, because turning a picture fills its borders."""

_SETTLED_PIXELS = 0.1


def refined(
    first: Image.Image, second: Image.Image, map_: Array, margin: float = MARGIN
) -> tuple[Array, float]:
    """Improves a map that is right to about two pixels, by Gauss-Newton steps.

    Also returns how well the pictures' detail then correlates.
    """
    target, source = evened(detail(first)), Image.fromarray(evened(detail(second)))
    x, y = _places(first.size)
    down, across = np.gradient(target)
    across, down = across * first.width, down * first.height
    outward = across * x + down * y
    slopes = [across * x, across * y, across, down * x, down * y, down, -outward * x, -outward * y]
    shared = overlap(first.size, map_, margin + 2 / min(first.size))
    jacobian, wanted = np.array([slope[shared] for slope in slopes]), target[shared]
    weights, correlation = np.ones_like(wanted), 0.0
    for _ in range(12):
        seen = np.asarray(warped(source, map_, first.size))[shared]
        energies = (weights * wanted) @ wanted, (weights * seen) @ seen
        if min(energies) < 1:
            return map_, 0.0
        correlation = float((weights * wanted) @ seen / np.sqrt(energies[0] * energies[1]))
        error = seen * np.sqrt(energies[0] / energies[1]) - wanted
        # What differs much, such as a stamp, gets little say.
        weights = 1 / (1 + (error / (5 * np.abs(error).mean() + 0.01)) ** 2) ** 2
        weighted = jacobian * weights
        step = np.linalg.lstsq(weighted @ jacobian.T, weighted @ error, rcond=None)[0]
        if np.abs(step).max() > 0.25:
            return map_, 0.0
        map_ = map_ @ np.linalg.inv(np.eye(3) + np.append(step, 0).reshape(3, 3))
        if np.abs(step).max() * max(first.size) < _SETTLED_PIXELS:
            break
    return map_ / map_[2, 2], correlation


def detail(grey: Image.Image) -> Array:
    """The picture without its lighting and its finest noise."""
    values: Array = np.pad(np.asarray(grey, np.float32), 1, mode="edge")
    for _ in range(2):
        values = ((values[:-2] + values[2:]) / 4 + values[1:-1] / 2).T
    return np.ascontiguousarray(values - np.asarray(grey.filter(ImageFilter.BoxBlur(3))))


def warped(second: Image.Image, map_: Array, size: tuple[int, int]) -> Image.Image:
    """The second picture as it lies in the first, which has this size."""
    matrix = to_pixels(second.size) @ map_ @ np.linalg.inv(to_pixels(size))
    terms = (matrix / matrix[2, 2]).ravel()[:8].tolist()
    return second.transform(size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR)


def overlap(size: tuple[int, int], map_: Array, margin: float) -> Array:
    """Which of the first picture's pixels lie in both pictures, at least `margin` from their borders."""
    x, y = _places(size)
    across, down, depth = (a * x + (b * y + c) for a, b, c in map_.tolist())
    limit = 0.5 - margin
    inside: Array = (np.maximum(abs(across), abs(down)) < limit * depth) & (abs(x) < limit) & (abs(y) < limit)
    return inside


def to_pixels(size: tuple[int, int]) -> Array:
    return np.array([[size[0], 0, size[0] / 2], [0, size[1], size[1] / 2], [0, 0, 1]])


def evened(values: Array) -> Array:
    """Limits strong edges, so that all parts of a picture have a say."""
    return np.asarray(np.tanh(values / (2 * np.abs(values).mean(axis=(-2, -1), keepdims=True) + 1)))


@lru_cache(8)
def _places(size: tuple[int, int]) -> tuple[Array, Array]:
    x, y = ((np.arange(length, dtype=np.float32) + 0.5) / length - 0.5 for length in size)
    return x[None, :], y[:, None]

"""The few operations on masks that finding labels needs. They spare the install OpenCV and SciPy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def blurred(values: Array, radius: int) -> Array:
    """The mean of the square around each pixel."""
    side = 2 * radius + 1
    for _ in range(2):
        padding = [(radius + 1, radius)] + [(0, 0)] * (values.ndim - 1)
        sums = np.pad(values, padding, "edge").cumsum(axis=0, dtype=np.float32)
        values = ((sums[side:] - sums[:-side]) / side).swapaxes(0, 1)
    return values


def grown(mask: Array, radius: int) -> Array:
    mask = mask.copy()
    for view in (mask, mask.T):
        for _ in range(radius):
            view[1:] |= view[:-1]
            view[:-1] |= view[1:]
    return mask


def shrunk(mask: Array, radius: int) -> Array:
    return ~grown(~mask, radius)


def regions(mask: Array) -> Array:
    """Gives each connected region a number from 1 up, and the rest 0."""
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = starts.cumsum(dtype=np.int32).reshape(mask.shape) * mask
    meeting = mask[1:] & mask[:-1] & (starts[1:] | starts[:-1])
    upper, lower = runs[:-1][meeting], runs[1:][meeting]
    root = np.arange(runs.max() + 1, dtype=np.int32)
    while (root[upper] != root[lower]).any():
        one, other = root[upper], root[lower]
        np.minimum.at(root, np.maximum(one, other), np.minimum(one, other))
        while (root[root] != root).any():
            root = root[root]
    numbered: Array = np.unique(root, return_inverse=True)[1].astype(np.int32)[runs]
    return numbered


def largest_first(numbered: Array, least_area: float) -> list[int]:
    areas = np.bincount(numbered.ravel())
    return [int(number) for number in np.argsort(-areas) if number and areas[number] >= least_area]

"""Pictures as grids of square tiles, and the corners where a camera app stamps its text."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_STAMP_LENGTH, STAMP_DEPTH = 0.7, 0.27


def per_tile(values: Array, side: int, combine: np.ufunc) -> Array:
    """Combines each tile's values, as with `np.add` or `np.maximum`. Partial tiles are left out."""
    for _ in range(2):
        # Whole rows at a time, which is many times quicker than both axes at once.
        count, width = len(values) // side, values.shape[1]
        values = combine.reduce(values[: count * side].reshape(count, side, width), axis=1).T
    return values


def stamp_place(marked: Array) -> tuple[slice, slice]:
    """The box in a corner, lying or standing, that holds most of what is marked."""
    rows, columns = marked.shape
    boxes = [
        (down, across)
        for height, width in ((STAMP_DEPTH, _STAMP_LENGTH), (_STAMP_LENGTH, STAMP_DEPTH))
        for down in _ends(rows, height)
        for across in _ends(columns, width)
    ]
    return max(boxes, key=lambda box: marked[box].sum())


def _ends(count: int, share: float) -> tuple[slice, slice]:
    length = round(count * share)
    return slice(length), slice(count - length, None)

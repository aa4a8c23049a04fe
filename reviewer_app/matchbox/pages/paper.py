"""Finds the paper of a page, and measures how far each pixel is from its colour."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from reviewer_app.matchbox.pages.masks import Array, blurred, grown, largest_first, regions, shrunk

# Grain is mostly in the lightness. Apart from it, a faint difference of hue tells white card from cream.
_LIGHT_AND_HUES = np.array([[1 / 3, 1 / 2, 1 / 4], [1 / 3, -1 / 2, 1 / 4], [1 / 3, 0, -1 / 2]], np.float32)
_LEAST_NOISE = np.array([0.8, 0.7, 0.7], np.float32)  # JPEG rounds an even colour by this much.
_LEAST_SHARE = 0.025
_MOST_CANDIDATES = 4
_COARSE = 4


class Paper(NamedTuple):
    bare: Array
    """The pixels that are surely paper."""
    colour: Array
    """The lightness and two hues that the paper has at each pixel, or would have under a label."""
    distance: Array
    """How far each pixel is from that colour, in units of the paper's grain."""


def light_and_hues(image: Image.Image) -> Array:
    return np.asarray(image, np.float32) @ _LIGHT_AND_HUES


def papers(pixels: Array) -> Iterator[Paper]:
    """Every large, even area may be the paper. It may also be the scanner's lid, or the facing page."""
    smooth = blurred(pixels, 1)
    slope = np.zeros(pixels.shape[:2], np.float32)
    for steps, place in (
        (smooth[3:] - smooth[:-3], slope[1:-2]),
        (smooth[:, 3:] - smooth[:, :-3], slope[:, 1:-2]),
    ):
        # At least a quarter of any page is even, so the low end of the steps is the grain.
        grain = np.maximum(np.quantile(abs(steps[::5, ::5]), 0.25, axis=(0, 1)) * 2.2, _LEAST_NOISE)
        np.maximum(place, _length(steps / grain.astype(np.float32)), out=place)
    even = regions(shrunk(slope < 4, 1))
    for number in largest_first(even, _LEAST_SHARE * even.size)[:_MOST_CANDIDATES]:
        bare = even == number
        colour = _paper_colour(smooth, bare)
        rest = smooth - colour
        grain = np.maximum(1.5 * np.median(abs(rest[::3, ::3][bare[::3, ::3]]), axis=0), _LEAST_NOISE)
        distance = _length(rest / grain)
        yield Paper(bare & ~grown(distance > 4, 1), colour, distance)


def _length(vectors: Array) -> Array:
    lengths: Array = np.sqrt(np.einsum("ijk,ijk->ij", vectors, vectors))
    return lengths


def _paper_colour(smooth: Array, bare: Array) -> Array:
    """A smooth surface follows the lamp. A local mean on top of it follows stains and the gutter's shade."""
    samples, known = smooth[::_COARSE, ::_COARSE], bare[::_COARSE, ::_COARSE]
    y, x = np.meshgrid(*(np.linspace(-1, 1, side) for side in known.shape), indexing="ij")
    terms = np.stack([x**i * y**j for i in range(4) for j in range(4 - i)], axis=-1)
    trusted = known
    for _ in range(3):
        used = terms[trusted]
        weights = np.linalg.solve(used.T @ used + 0.01 * np.eye(used.shape[1]), used.T @ samples[trusted])
        surface = terms @ weights
        share = trusted[..., None]
        colour = surface + blurred((samples - surface) * share, 8) / (blurred(share, 8) + 0.01)
        # The even area may have leaked into a label's pale border.
        off = _length((samples - colour) / _LEAST_NOISE)
        trusted = known & (off <= 2.5 * np.median(off[known]) + 1)
    size = bare.shape[::-1]
    planes = (Image.fromarray(plane.astype(np.float32)) for plane in np.moveaxis(colour, -1, 0))
    return np.stack([np.asarray(plane.resize(size, Image.Resampling.BILINEAR)) for plane in planes], axis=-1)

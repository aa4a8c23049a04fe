"""Moves a rough box onto the edges of a label. Along a whole side, even an edge fainter than grain shows."""

import numpy as np

from reviewer_app.matchbox.pages.boxes import Box
from reviewer_app.matchbox.pages.masks import Array

_SAMPLES = 96
_STEP = 0.5
_LEAST_STEP = np.array([1.2, 0.7, 0.7])
# In shares of the box's shorter side.
_WIDEST_BORDER, _WIDEST_SHADOW = 0.16, 0.07


def fitted(box: Box, pixels: Array, paper_colour: Array, neighbours: list[Box]) -> Box:
    box = _levelled(box, pixels)
    distances = []
    for _ in range(4):
        distances.append(_top_edge(box, pixels, paper_colour, neighbours))
        box = box.quarter_turned()
    top, right, bottom, left = distances
    return box.with_sides(-left, -top, right, bottom)


def _levelled(box: Box, pixels: Array) -> Box:
    """At the right angle, the steps near each side add up instead of cancelling."""

    def sharpness(angle: float) -> float:
        turned, total = box._replace(angle=angle), 0.0
        for _ in range(4):
            strip = _sampled(pixels[..., :1], *_strip(turned, turned.height / 2 + np.arange(-8.0, 9), 32))
            total += float((np.diff(strip.mean(axis=1), axis=0) ** 2).sum())
            turned = turned.quarter_turned()
        return total

    angle = box.angle
    for step in (0.5, 0.1):
        angle = max((angle + step * count for count in sorted(range(-4, 5), key=abs)), key=sharpness)
    return box._replace(angle=angle)


def _top_edge(box: Box, pixels: Array, paper_colour: Array, neighbours: list[Box]) -> float:
    """The distance from the centre to the outermost straight step that is not a shadow."""
    short = min(box.width, box.height)
    heights = box.height / 2 + np.arange(_WIDEST_BORDER * short, -_WIDEST_BORDER * short, -_STEP)
    x, y = _strip(box, heights, _SAMPLES)
    # A step that is nearer to a neighbour is that neighbour's edge.
    outside = np.maximum(heights - box.height / 2, 0)[:, None]
    theirs = np.zeros(x.shape, bool)
    for other in neighbours:
        across, down = other.from_page(x, y)  # type: ignore[arg-type]
        theirs |= np.maximum(abs(across) - other.width / 2, abs(down) - other.height / 2) < outside
    first = np.flatnonzero((theirs.mean(axis=1) > 0.25) & (heights > box.height / 2)).max(initial=-1) + 1
    heights, strip = heights[first:], _sampled(pixels, x[first:], y[first:])
    paper = _sampled(paper_colour, x[-1:], y[-1:]).mean(axis=(0, 1))

    steps = strip[4:] - strip[:-4]
    typical = np.median(steps, axis=1)
    spread = np.median(abs(steps - typical[:, None]), axis=1)
    # The median is blind to handwriting, and the spread keeps a row of letters from passing for an edge.
    clear = np.linalg.norm(typical / (0.9 * spread + _LEAST_STEP), axis=1) > 1.3
    size = np.linalg.norm(typical / _LEAST_STEP, axis=1)
    peaks = [
        at
        for at in np.flatnonzero(clear[1:-1]) + 1
        if size[at] >= size[max(0, at - 2) : at + 3].max() and size[at] > size[at - 1]
    ]
    for at, following in zip(peaks, [*peaks[1:], None], strict=False):
        if following is not None and (following - at) * _STEP < _WIDEST_SHADOW * short:
            soft = size[max(0, at - 5)] > 0.3 * size[at]
            ends = typical[following, 0] > -0.5 * typical[at, 0]
            if _is_shade(typical[at], paper) and (soft or ends):
                continue
        return float(heights[at + 2])
    return box.height / 2


def _is_shade(step: Array, paper: Array) -> bool:
    """A shadow darkens the paper and keeps its hue."""
    hue_change = step[1:] - paper[1:] * step[0] / max(paper[0], 1)
    return bool(step[0] < 0 and np.linalg.norm(hue_change) < 1 - 0.2 * step[0])


def _strip(box: Box, heights: Array, samples: int) -> tuple[Array, Array]:
    """The places on lines that run along the top of the box, at these heights above its centre."""
    across, down = np.meshgrid(np.linspace(-0.44, 0.44, samples) * box.width, -heights)
    x, y = box.on_page(across, down)  # type: ignore[arg-type]
    return np.asarray(x), np.asarray(y)


def _sampled(pixels: Array, x: Array, y: Array) -> Array:
    x, y = np.clip(x - 0.5, 0, pixels.shape[1] - 1.001), np.clip(y - 0.5, 0, pixels.shape[0] - 1.001)
    left, top = x.astype(int), y.astype(int)
    right_share, lower_share = (x - left)[..., None], (y - top)[..., None]
    upper, lower = (
        pixels[row, left] * (1 - right_share) + pixels[row, left + 1] * right_share for row in (top, top + 1)
    )
    mixed: Array = upper * (1 - lower_share) + lower * lower_share
    return mixed

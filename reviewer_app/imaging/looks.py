"""How a label looks as a whole: its colours, frame and shape. Labels of one series look alike."""

import numpy as np
from PIL import Image, ImageFilter

from reviewer_app.imaging.alignment import evened
from reviewer_app.imaging.fingerprints import unit
from reviewer_app.imaging.tiles import Array

_SIDE = 48
_SHIFTS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]
_DEPTH = np.minimum(np.arange(_SIDE), np.arange(_SIDE)[::-1])
_FROM_BORDER = np.minimum.outer(_DEPTH, _DEPTH)
_INSIDE = _FROM_BORDER >= 3
_FRAME = (_FROM_BORDER >= 2) & (_FROM_BORDER < 10)
_BLANK_LEVELS = 4
_LEVELS = np.linspace(0, 255, 6)

LOOK = np.dtype([("pixels", np.uint8, (_SIDE, _SIDE, 3)), ("aspect", "<f4")])


def look(picture: Image.Image) -> bytes:
    """One `LOOK`. A picture that is wider than tall is stood upright first."""
    if picture.width > picture.height:
        picture = picture.transpose(Image.Transpose.ROTATE_90)
    pixels = np.asarray(picture.resize((_SIDE, _SIDE), Image.Resampling.BILINEAR))
    return np.array((pixels, picture.height / picture.width), LOOK).tobytes()


def is_blank(looks: Array) -> Array:
    middle = looks["pixels"][:, _FROM_BORDER >= 8].mean(axis=2)
    return np.asarray(middle.std(axis=1) < _BLANK_LEVELS)


def alike_in_shape(some: Array, others: Array) -> Array:
    """Each of these functions gives a row for each of `some`, where 1 means just alike and 0 unrelated."""
    return np.asarray(np.exp(-((np.log(some["aspect"][:, None] / others["aspect"]) / 0.12) ** 2)))


def alike_in_colours(some: Array, others: Array) -> Array:
    return np.asarray(_palettes(some) @ _palettes(others).T)


def alike_in_frame(some: Array, others: Array) -> Array:
    return _correlations(some, others, _FRAME)


def alike_in_layout(some: Array, others: Array) -> Array:
    return _correlations(some, others, _INSIDE)


def _palettes(looks: Array) -> Array:
    """The root of each colour's share. A pixel counts partly for the colours next to its own."""
    palettes = []
    for pixels in looks["pixels"]:
        near = np.maximum(0, 1 - abs(pixels[_INSIDE].T[..., None] - _LEVELS) / _LEVELS[1])
        palettes.append(np.sqrt(np.einsum("pr,pg,pb->rgb", *near, optimize=True)).ravel())
    return unit(np.array(palettes))


def _correlations(some: Array, others: Array, where: Array) -> Array:
    """The best over small shifts and half turns, since no two scans are trimmed alike."""
    own, fixed = _details(some), _centred(_details(others)[:, where])
    best = np.zeros((len(some), len(others)), np.float32)
    for turned in (own, own[:, ::-1, ::-1]):
        for shift in _SHIFTS:
            np.maximum(best, _centred(np.roll(turned, shift, (1, 2))[:, where]) @ fixed.T, out=best)
    return best


def _centred(values: Array) -> Array:
    return unit(values - values.mean(axis=1, keepdims=True))


def _details(looks: Array) -> Array:
    greys = [Image.fromarray(pixels).convert("L") for pixels in looks["pixels"]]
    wide = [grey.filter(ImageFilter.GaussianBlur(2)) for grey in greys]
    return evened(np.array(greys, np.float32) - np.array(wide, np.float32))

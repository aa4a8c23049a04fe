"""Scores how likely two objects are to be of one series, by their fronts, backs and printed text."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reviewer_app.core.chinese import fold
from reviewer_app.core.messages import Message
from reviewer_app.imaging import looks
from reviewer_app.imaging.decoding import load_image
from reviewer_app.imaging.measure_cache import MeasureCache
from reviewer_app.imaging.tiles import Array
from reviewer_app.matchbox.collection.fields import text_of
from reviewer_app.matchbox.collection.model import Entry
from reviewer_app.matchbox.collection.scanning import View

_DECODED_SIDE = 192
_BREAKS = re.compile(r"[\n;；，、。|/]|(?<=[\u3400-\u9fff]{2})\s+(?=\S{2})")
_NOT_LETTERS = re.compile(r"[\W\d_]")
_LEAST_PHRASE_BYTES = 5
_TEXT_WEIGHT = 0.6


class Traits(NamedTuple):
    entry: Entry
    front: bytes
    back: bytes | None
    phrases: dict[str, str]
    """Each printed phrase, under its letters alone, so that spacing and numbers do not count."""


def traits_of(entry: Entry, cache: MeasureCache) -> Traits:
    """Raises `UserError` if the first or second view cannot be read."""

    def look(view: View) -> bytes:
        return cache.get(
            f"look {view.fingerprint} {view.rotation}",
            lambda: looks.look(load_image(view.path, _DECODED_SIDE, view.rotation)),
        )

    front, *backs = map(look, entry.item.views[:2])
    back = next((one for one in backs if not looks.is_blank(_stacked([one]))[0]), None)
    texts = (text.strip() for text in _BREAKS.split(text_of(entry.body, "text_content")))
    phrases = {_NOT_LETTERS.sub("", fold(text).casefold()): text for text in texts}
    long_enough = {key: text for key, text in phrases.items() if len(key.encode()) >= _LEAST_PHRASE_BYTES}
    return Traits(entry, front, back, long_enough)


class Resemblance:
    """Compares the first `count` objects with all of them. `scores` has a row for each of the first."""

    def __init__(self, objects: Sequence[Traits], count: int) -> None:
        self._objects = objects
        fronts = _stacked([one.front for one in objects])
        self._shape = looks.alike_in_shape(fronts[:count], fronts)
        self._frame = looks.alike_in_frame(fronts[:count], fronts)
        self._colours = looks.alike_in_colours(fronts[:count], fronts) ** 4
        backs = _stacked([one.back or one.front for one in objects])
        has_back = np.array([one.back is not None for one in objects])
        known = has_back[:count, None] & has_back
        self._backs = np.where(known, looks.alike_in_layout(backs[:count], backs), 0)
        front = 0.75 * self._frame + 0.25 * self._colours
        pictures = self._shape * np.where(known, (front + 2 * self._backs) / 3, front)
        uses = Counter(key for one in objects for key in one.phrases)
        # What nearly every label says, such as "safety matches", tells little.
        self._weights = {key: math.log((len(objects) + 1) / used) for key, used in uses.items() if used > 1}
        self.scores: Array = 1 - (1 - pictures) * (1 - _TEXT_WEIGHT * self._shared_text(count))

    def reasons(self, rows: Sequence[int], columns: Sequence[int]) -> list[Message]:
        """What these objects have in common with those."""
        pairs = np.not_equal.outer(rows, columns)
        cues = (
            (self._backs, 0.5, Message("similar backs")),
            (self._frame, 0.5, Message("a similar frame")),
            (self._colours, 0.6, Message("similar colours")),
            (self._shape, 0.8, Message("the same shape")),
        )
        found = [text for cue, least, text in cues if np.median(cue[np.ix_(rows, columns)][pairs]) >= least]
        common = self._common_phrases(rows)
        shared = [key for key in self._common_phrases(columns) if key in common and key in self._weights]
        telling = sorted(shared, key=lambda key: (-self._weights[key], -len(key)))[:2]
        return found + [Message("the text “{text}”", text=common[key][:60]) for key in telling]

    def _common_phrases(self, some: Sequence[int]) -> dict[str, str]:
        phrases = [self._objects[at].phrases for at in some]
        uses = Counter(key for one in phrases for key in one)
        return {key: text for one in phrases for key, text in one.items() if uses[key] > len(some) / 2}

    def _shared_text(self, count: int) -> Array:
        holders = defaultdict(list)
        for at, one in enumerate(self._objects):
            for key in one.phrases.keys() & self._weights.keys():
                holders[key].append(at)
        shared, totals = np.zeros((count, len(self._objects))), np.zeros(len(self._objects))
        for key, some in holders.items():
            shared[np.ix_([at for at in some if at < count], some)] += self._weights[key]
            totals[some] += self._weights[key]
        return np.asarray(shared / (np.sqrt(np.outer(totals[:count], totals)) + 1))


def _stacked(some: Sequence[bytes]) -> Array:
    return np.frombuffer(b"".join(some), looks.LOOK)

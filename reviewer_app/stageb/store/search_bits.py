"""The bits of the search index. Each character, and each pair of neighbours, is hashed to two buckets.

A bucket has a bit for each text of a block. Import this module only when it is needed: numpy is slow to load.
"""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import pairwise, product
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reviewer_app.core.chinese import TO_FULL_WIDTH

_BUCKET_BITS = 13  # The stored index depends on it.
_MOST_LETTERS = 12
# Both widths and cases of a Latin letter get one code.
_CODES = np.arange(1 << 16, dtype=np.uint32)
_CODES[ord("A") : ord("Z") + 1] = _CODES[ord("a") : ord("z") + 1]
_CODES[ord("!") + TO_FULL_WIDTH : ord("~") + TO_FULL_WIDTH + 1] = _CODES[ord("!") : ord("~") + 1]


def filled_buckets(pages: Iterable[Sequence[str | None]], block: int) -> dict[int, bytes]:
    """Each page has a multiple of eight texts. None stands for a text that may hold anything."""
    bits = np.concatenate([_page_bits(page, block) for page in pages])
    # The first bucket is always there, so that no block is left without a row.
    filled = sorted({0, *np.flatnonzero(bits.any(axis=0)).tolist()})
    return {bucket: zlib.compress(bits[:, bucket].tobytes(), 1) for bucket in filled}


def _page_bits(page: Sequence[str | None], block: int) -> NDArray[np.uint8]:
    held, texts = np.zeros((len(page), 1 << _BUCKET_BITS), bool), [text or "" for text in page]
    codes = _codes("".join(texts))
    rows = (np.arange(len(page)) << _BUCKET_BITS).repeat(list(map(len, texts)))
    for following, seed in product((np.roll(codes, -1), 0), _seeds(block)):
        held.ravel()[rows + _bucket(codes, following, seed)] = True
    held[[text is None for text in page]] = True
    # This is `np.packbits(held, axis=0)`, which is many times slower.
    wide = held.view(np.uint64)
    return reduce(or_, (wide[at::8] << (7 - at) for at in range(8))).view(np.uint8)


class Word:
    def __init__(self, letters: Sequence[str]) -> None:
        """`letters` has, for each place in the word, the characters that may stand there, or "" for any."""
        places = [set(_codes(its).tolist()) for its in letters[:_MOST_LETTERS]]
        neighbours = [*pairwise(places), *((place, {0}) for place in places)]
        self._pairs = [list(product(*two)) for two in neighbours if all(two)]

    def needed_buckets(self, block: int) -> list[list[int]]:
        """A text that holds the word is in at least one bucket of each list."""
        return [
            [_bucket(first, second, seed) for first, second in some]
            for some, seed in product(self._pairs, _seeds(block))
        ]


def texts_in(needed: Iterable[Iterable[int]], stored: Mapping[int, bytes], count: int) -> NDArray[np.uint8]:
    """For each of a block's `count` texts, 1 if it is in the needed buckets."""
    rows = {bucket: int.from_bytes(zlib.decompress(bits)) for bucket, bits in stored.items()}
    bits = (1 << count) - 1
    for some in needed:
        bits &= reduce(or_, (rows.get(bucket, 0) for bucket in some))
    return np.unpackbits(np.frombuffer(bits.to_bytes(count // 8), np.uint8))


def _codes(text: str) -> NDArray[np.uint32]:
    return _CODES.take(np.frombuffer(text.encode("utf-32-le"), "<u2")[::2])


def _seeds(block: int) -> tuple[int, int]:
    """Each block has its own hashes, so that a collision with a common pair affects few texts."""
    return 2 * block, 2 * block + 1


def _bucket(first: Any, second: Any, seed: int) -> Any:
    """Of two codes, or of two arrays of them."""
    odd_number = zlib.crc32(seed.to_bytes(8)) | 1
    return ((first + (second << 16)) * odd_number & 0xFFFFFFFF) >> (32 - _BUCKET_BITS)

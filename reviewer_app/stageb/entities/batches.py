"""A batch: the tickets that came in together."""

from typing import NamedTuple


class Batch(NamedTuple):
    id: int
    name: str
    started_at: str

"""Tells which texts may hold a word, so that a search reads few of them. Writes `search_index`.

SQLite's trigram index would miss two-character words such as 损坏. Texts are indexed in blocks by their ids.
Those after the last whole block are not indexed, and may hold any word.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import chain
from typing import TYPE_CHECKING

from reviewer_app.core.progress import CancelToken
from reviewer_app.stageb.store.sql import IN_LIST, as_list, insert_rows
from reviewer_app.storage.workspace import Workspace

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_BLOCK = 4096  # The stored index depends on it.
_PAGE = 128


class Source(StrEnum):
    VERSIONS = "versions"
    REASONS = "reasons"


_TEXTS = {
    # A version with no summaries may get them later. Its text is NULL, which may hold any word.
    Source.VERSIONS: "SELECT v.id, iif(t.has_summaries, t.group_id || v.body, NULL)"
    " FROM versions v JOIN tickets t ON t.id = v.ticket_id WHERE v.id >= ? AND v.id < ?",
    Source.REASONS: "SELECT id, text FROM reasons WHERE id >= ? AND id < ?",
}


def may_hold(workspace: Workspace, source: Source, letters: Sequence[str]) -> "NDArray[np.bool_]":
    """By the text's id. `letters` has, for each place in the word, the characters that may stand there."""
    import numpy as np

    from reviewer_app.stageb.store.search_bits import Word, texts_in

    query = f"SELECT bucket, bits FROM search_index WHERE source = ? AND block = ? AND bucket {IN_LIST}"
    word, possible = Word(letters), np.ones(_count_ids(workspace, source), bool)
    for block in range(_indexed_blocks(workspace, source)):
        needed = word.needed_buckets(block)
        stored = dict(workspace.db.execute(query, (source, block, as_list(chain(*needed)))).fetchall())
        possible[block * _BLOCK : (block + 1) * _BLOCK] = texts_in(needed, stored, _BLOCK)
    return possible


def may_say_any(workspace: Workspace, words: Sequence[Sequence[str]]) -> list[bool]:
    """By the version's id. Each word is given as `letters` are."""
    import numpy as np

    with workspace.reading():
        possible = np.zeros(_count_ids(workspace, Source.VERSIONS), bool)
        # A summary that is JSON in a string may spell any character with an escape.
        for letters in [*words, "\\u"] if words else ():
            possible |= may_hold(workspace, Source.VERSIONS, letters)
    return list(possible.tolist())


def is_behind(workspace: Workspace) -> bool:
    return any(_unindexed_blocks(workspace, source) for source in Source)


def catch_up(workspace: Workspace, cancel: CancelToken) -> None:
    from reviewer_app.stageb.store.search_bits import filled_buckets

    for source in Source:
        for block in _unindexed_blocks(workspace, source):
            buckets = filled_buckets(_pages(workspace, source, block, cancel), block)
            with workspace.without_fsync(), workspace.writing():
                rows = [(source, block, *bucket) for bucket in buckets.items()]
                insert_rows(workspace, "search_index", rows, "REPLACE")


def _pages(
    workspace: Workspace, source: Source, block: int, cancel: CancelToken
) -> Iterator[list[str | None]]:
    end = (block + 1) * _BLOCK
    for first in range(block * _BLOCK, end, _PAGE):
        cancel.check()
        ids = range(first, min(first + _PAGE, end))
        texts = dict(workspace.db.execute(_TEXTS[source], (ids.start, ids.stop)).fetchall())
        yield [texts.get(id_, "") for id_ in ids]


def _indexed_blocks(workspace: Workspace, source: Source) -> int:
    return int(
        workspace.scalar("SELECT ifnull(max(block) + 1, 0) FROM search_index WHERE source = ?", source)
    )


def _unindexed_blocks(workspace: Workspace, source: Source) -> range:
    return range(_indexed_blocks(workspace, source), _count_ids(workspace, source) // _BLOCK)


def _count_ids(workspace: Workspace, source: Source) -> int:
    return int(workspace.scalar(f"SELECT ifnull(max(id), 0) + 1 FROM {source}"))

"""Finds a word of any length in tickets. SQLite's trigram index would miss two-character words such as 损坏.

Each version has a signature with a bit for every character in it, so a search reads few of the texts.
A version that has no signature yet is simply read.
"""

import json
from functools import cache, reduce
from operator import or_

from reviewer_app.core.chinese import spellings
from reviewer_app.core.progress import CancelToken
from reviewer_app.storage.workspace import Workspace

# Stored signatures depend on these.
_WORDS, _BITS_A_WORD, _BITS = 8, 63, 503
_PAGE = 100


def word_condition(word: str) -> tuple[str, list[str | bytes]]:
    """A condition on `tickets t`, with its parameters."""
    forms = sorted(spellings(word))

    def holds(text: str) -> str:
        return " OR ".join([f"instr({text}, ?)"] * len(forms))

    # Content is stored as JSON, so it is searched for the word as JSON spells it.
    as_json = [json.dumps(form, ensure_ascii=False)[1:-1] for form in forms]
    may_hold = " OR ".join(
        " AND ".join(f"s{at} & {bits} = {bits}" for at, bits in enumerate(_signature(form)) if bits)
        for form in as_json
    )
    key = "t.group_id || '::' || coalesce(t.label, 'unlabelled')" if "::" in word else "t.group_id"
    return (
        f"{holds(key)}"
        f" OR EXISTS (SELECT 1 FROM reasons WHERE id = t.reason_id AND ({holds('text')}))"
        " OR EXISTS (SELECT 1 FROM decisions WHERE ticket_id = t.id AND +undone_by IS NULL"
        f" AND ({holds('note')}))"
        f" OR NOT EXISTS (SELECT 1 FROM signatures WHERE version_id = t.version_id AND NOT ({may_hold}))"
        f" AND EXISTS (SELECT 1 FROM versions WHERE id = t.version_id AND ({holds('body')}))"
    ), [*forms, *forms, *forms, *(form.encode() for form in as_json)]


def has_unsigned(workspace: Workspace) -> bool:
    return bool(workspace.scalar("SELECT 1 FROM versions WHERE id > ?", _last_signed(workspace)))


def sign(workspace: Workspace, cancel: CancelToken) -> None:
    """Computes the signatures of the versions that were added since the last call."""
    # A version with no summaries may get them later, so its signature matches every word.
    query = (
        "SELECT v.id, iif(t.has_summaries, v.body, NULL) FROM versions v"
        " JOIN tickets t ON t.id = v.ticket_id"
        f" WHERE v.id > ? ORDER BY v.id LIMIT {_PAGE}"
    )
    last, made = _last_signed(workspace), []
    while rows := workspace.db.execute(query, (last,)).fetchall():
        for last, body in rows:
            cancel.check()
            made.append((last, *(_signature(body.decode(errors="replace")) if body else [-1] * _WORDS)))
        if len(made) >= workspace.batch_size:
            _store(workspace, made)
            made = []
    _store(workspace, made)


def _store(workspace: Workspace, rows: list[tuple[int, ...]]) -> None:
    with workspace.without_fsync(), workspace.writing() as db:
        db.executemany(f"INSERT OR REPLACE INTO signatures VALUES (?{', ?' * _WORDS})", rows)


def _last_signed(workspace: Workspace) -> int:
    return workspace.scalar("SELECT max(version_id) FROM signatures") or 0


def _signature(text: str) -> list[int]:
    bits = reduce(or_, map(_bit, set(text)), 0)
    return [bits >> at * _BITS_A_WORD & (1 << _BITS_A_WORD) - 1 for at in range(_WORDS)]


@cache
def _bit(character: str) -> int:
    return 1 << ord(character) % _BITS

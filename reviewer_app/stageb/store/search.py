"""Finds a word of any length in tickets: in the group id, the summaries, the reason and the notes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pydantic_core import from_json

from reviewer_app.core.chinese import TO_FULL_WIDTH, simplified, spellings
from reviewer_app.stageb.store.search_index import Source, may_hold
from reviewer_app.stageb.store.sql import IN_LIST, as_list
from reviewer_app.stageb.store.tickets import last_id
from reviewer_app.storage.workspace import Workspace

_LONGEST_PATTERN = 500
# The keys of a summary that is JSON are its words, such as 压力. Other keys only name a ticket's parts.
_INSIDE_A_SUMMARY = "$.*per_image*.*"


def candidates(workspace: Workspace, words: Sequence[str]) -> NDArray[np.intp]:
    """The ids, in order, of the tickets that may have all the words. `word_condition` then decides."""
    with workspace.reading():
        return np.flatnonzero(np.all([_may_have(workspace, word) for word in words], axis=0))


def _may_have(workspace: Workspace, word: str) -> NDArray[np.bool_]:
    """By the ticket's id."""

    def numbers(select: str, *parameters: object) -> NDArray[np.intp]:
        joined = workspace.scalar(f"SELECT group_concat(id) FROM ({select})", *parameters)
        return np.array(from_json(f"[{joined or ''}]"), np.intp)

    letters = _letters(word.partition("::")[0])  # The label in a ticket's key is not indexed.
    # JSON spells quotes, backslashes and control characters in its own way.
    letters = [its if its.isprintable() and not {'"', "\\"} & set(its) else "" for its in letters]
    versions, reasons = (may_hold(workspace, source, letters) for source in (Source.VERSIONS, Source.REASONS))
    # A ticket has the id of its first version, and most have no other.
    found, revised = (
        versions[: last_id(workspace) + 1].copy(),
        "FROM tickets WHERE version_id != id ORDER BY id",
    )
    found[numbers(f"SELECT id {revised}")] = versions[numbers(f"SELECT version_id AS id {revised}")]
    test, values = _test(word)
    with_reason = (
        "SELECT id FROM tickets WHERE ifnull(reason_id, 0) IN"
        f" (SELECT +id FROM reasons WHERE id {IN_LIST} AND {test.format('text')})"
    )
    found[numbers(with_reason, as_list(np.flatnonzero(reasons).tolist()), *values)] = True
    with_note = (
        "SELECT t.id FROM decisions CROSS JOIN tickets t ON t.id = +ticket_id"
        f" WHERE note > '' AND {test.format('note')}"
    )
    found[numbers(with_note, *values)] = True
    return found


def word_condition(word: str) -> tuple[str, list[str]]:
    """A condition on `tickets t`, with its parameters."""
    test, values = _test(word)
    holds = test.format
    # This saves parsing most of the versions. JSON spells quotes and backslashes in its own way.
    if not word.isprintable() or {'"', "\\"} & set("".join(_letters(word))):
        json_holds = "1"
    elif _is_plain(word):
        json_holds = holds("body").replace("?", "CAST(? AS BLOB)")
    else:
        json_holds = holds("CAST(body AS TEXT)")
    key = "(t.group_id || '::' || coalesce(t.label, 'unlabelled'))" if "::" in word else "t.group_id"
    condition = (
        f"{holds(key)}"
        f" OR EXISTS (SELECT 1 FROM reasons WHERE id = t.reason_id AND {holds('text')})"
        " OR EXISTS (SELECT 1 FROM decisions WHERE ticket_id = t.id AND +undone_by IS NULL"
        f" AND {holds('note')})"
        f" OR EXISTS (SELECT 1 FROM versions WHERE id = t.version_id AND {json_holds}"
        " AND EXISTS (SELECT 1 FROM json_tree(CAST(body AS TEXT)) j"
        f" WHERE j.type IN ('text', 'integer', 'real') AND {holds('j.atom')}"
        f" OR {holds('j.key')} AND typeof(j.key) = 'text' AND j.path GLOB '{_INSIDE_A_SUMMARY}'))"
    )
    return condition, values * (condition.count("?") // len(values))


def _test(word: str) -> tuple[str, list[str]]:
    """SQL for whether the text `{0}` has the word, with its parameters."""
    if _is_plain(word):
        forms = sorted(spellings(word))
        return "(" + " OR ".join(["instr({0}, ?)"] * len(forms)) + ")", forms
    return "{0} GLOB ?", [f"*{''.join(map(_one_of, _letters(word)))}*"]


def _is_plain(word: str) -> bool:
    """Plain comparison is quicker, and is enough for a word with no case and no width, as a Chinese one."""
    return len(word) > _LONGEST_PATTERN or not any(map(_has_other_forms, word))


def _has_other_forms(character: str) -> bool:
    return character.lower() != character.upper() or simplified(character).isascii()


def _letters(word: str) -> list[str]:
    """For each place in the word, the characters that may stand there: in either script, case and width."""
    letters = []
    forms = [form for form in spellings(word) if len(form) == len(word)]
    for characters in zip(*forms, strict=True):
        found = {one for its in characters for one in (its, its.upper(), its.lower()) if len(one) == 1}
        found |= {chr(ord(one) + TO_FULL_WIDTH) for one in found if "!" <= one <= "~"}
        letters.append("".join(sorted(found)))
    return letters


def _one_of(characters: str) -> str:
    """In GLOB, `]` must come first in a set, and `^` and `-` last."""
    return "[" + "".join(sorted(characters, key=lambda one: (one != "]", one in "^-"))) + "]"

"""Keeps the results that a taught word cannot change, so that only the other tickets are judged again."""

import re
from collections.abc import Callable
from typing import Any

from reviewer_app.core.chinese import HAN, folded_from
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.results import Run
from reviewer_app.stageb.evidence.lexicon import words
from reviewer_app.stageb.evidence.unknowns import G0, Answer, Meaning, Wording
from reviewer_app.stageb.store.search_index import may_say_any
from reviewer_app.storage.workspace import Workspace

# Of a run's setup, the rules read neither the guidance's step nor G0 itself, but only its checklist.
_MAY_DIFFER = ("meanings", "step", "g0")
_MOST_ANSWERS = 50
_IDS_A_ROW_OF_A_BATCH = 8
"""Copying a result is that much quicker than writing a new one."""


def carry_over(workspace: Workspace, run: Run, tick: Callable[[int], None]) -> None:
    """`run` is by the built-in rules, and takes over what it can from their earlier runs."""
    for old_id in store.tickets.runs_in_force(workspace, run.mission_id):
        old = store.runs.read_run(workspace, old_id)
        if old.id == run.id or old.reply_set_id or old.origin:
            continue
        if (taught := _words_taught(old.setup["rules"], run.setup["rules"])) is None:
            continue
        affected = may_say_any(workspace, [list(map(folded_from, one)) for one in taught])
        step = workspace.batch_size * _IDS_A_ROW_OF_A_BATCH
        for first in range(0, store.tickets.last_id(workspace) + 1, step):
            with workspace.without_fsync(), workspace.writing():
                judged = store.tickets.judged_by(workspace, old.id, range(first, first + step))
                kept = [id_ for id_, version in judged if version < len(affected) and not affected[version]]
                store.runs.copy_results(workspace, run.id, kept)
            tick(len(kept))


def _words_taught(before: dict[str, Any], after: dict[str, Any]) -> list[str] | None:
    """A ticket with none of these words gets the same result under both setups. None if that is not known."""
    if any(before.get(key) != after.get(key) for key in {*before, *after} - {*_MAY_DIFFER}):
        return None
    taught = [_telltale(meaning) for meaning in _meanings(before) ^ _meanings(after)]
    return taught if all(taught) and len(taught) <= _MOST_ANSWERS else None


def _meanings(setup: dict[str, Any]) -> set[Meaning]:
    return {Meaning(Wording(*wording), Answer(answer), point) for wording, answer, point in setup["meanings"]}


def _telltale(meaning: Meaning) -> str:
    """Characters that stand side by side in every summary that the answer applies to, if there are any."""
    thing, said = meaning.wording.key
    # Another name for a thing changes how names like it are read, and a part of G0 is in no summary.
    if thing == G0 or (meaning.answer is Answer.SAME and not said):
        return ""
    # Reading a JSON summary adds digits, signs and the word for a remark, so only other characters tell.
    pieces = re.split(f"[^{HAN}]|[{words('soft.remark_marks')[0]}]", said or thing)
    return max(pieces, key=len)

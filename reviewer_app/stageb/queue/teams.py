"""Shares a queue out among auditors, and measures how far they agree."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, cycle, groupby
from typing import NamedTuple

from reviewer_app.core.errors import UserError
from reviewer_app.core.progress import CancelToken, Progress, no_progress
from reviewer_app.stageb.entities.decisions import Kind, NewDecision, TicketVersion
from reviewer_app.stageb.queue.bulk import record_in_parts
from reviewer_app.stageb.statistics import kappa
from reviewer_app.stageb.store.listing import Condition, Query, all_ids
from reviewer_app.storage.workspace import Workspace


class Agreement(NamedTuple):
    first: str
    second: str
    tickets: int
    agreed: int
    kappa: float | None


def shares(count: int, names: Sequence[str], overlap: float) -> list[list[str]]:
    """Who gets each item. `overlap` is the share that two get, by turns through all the pairs."""
    names = list(dict.fromkeys(name.strip() for name in names if name.strip()))
    if not names or (overlap and len(names) < 2):
        raise UserError("Name the auditors: two or more, if their shares are to overlap.")
    pairs = cycle(combinations(names, 2))
    given = [list(next(pairs)) for _ in range(round(count * overlap))]
    load = Counter(name for pair in given for name in pair)
    while len(given) < count:
        given.append([min(names, key=load.__getitem__)])
        load.update(given[-1])
    return given


def split_queue(
    workspace: Workspace,
    author: str,
    mission_id: int | None,
    names: Sequence[str],
    overlap: float,
    progress: Progress = no_progress,
    cancel: CancelToken | None = None,
) -> Counter[str]:
    """Deals the open items out at random, as one step. Returns how many each auditor has."""
    ids = all_ids(workspace, Query(mission_id, only=Condition.OPEN))
    dealt = shares(len(ids), names, overlap)
    random.shuffle(dealt)
    owners = dict(zip(ids, dealt, strict=True))

    def choices(some: Sequence[int]) -> Iterator[NewDecision]:
        query = "SELECT id, version_id FROM tickets WHERE id IN (SELECT value FROM json_each(?))"
        for ticket_id, version_id in workspace.db.execute(query, (json.dumps(list(some)),)).fetchall():
            yield NewDecision(TicketVersion(ticket_id, version_id), Kind.ASSIGN, owners[ticket_id])

    record_in_parts(workspace, author, ids, choices, progress, cancel)
    return Counter(name for owner in dealt for name in owner)


def assignees(workspace: Workspace) -> list[str]:
    query = "SELECT DISTINCT assigned FROM tickets WHERE assigned IS NOT NULL"
    return sorted({name for (names,) in workspace.db.execute(query) for name in json.loads(names)})


def agreement(workspace: Workspace, mission_id: int | None = None) -> list[Agreement]:
    """Over each person's last tag on a ticket. Bulk tags and settlements are no independent opinions."""
    rows = workspace.db.execute(
        "SELECT coalesce(ticket_id, mission_id || ' ' || ticket_key) AS about, author, value FROM decisions"
        " WHERE kind = 'tag' AND undone_by IS NULL AND (?1 IS NULL OR mission_id = ?1)"
        " AND json_type(more, '$.bulk') IS NULL AND json_type(more, '$.settles') IS NULL"
        " ORDER BY about, at, uuid",
        (mission_id,),
    )
    pairs = defaultdict(list)
    for _, given in groupby(rows, key=lambda row: row[0]):
        last = {author: value for _, author, value in given}
        for first, second in combinations(sorted(name for name in last if last[name] != "null"), 2):
            pairs[first, second].append((last[first], last[second]))
    return [
        Agreement(*names, len(both), sum(one == other for one, other in both), kappa(both))
        for names, both in sorted(pairs.items())
    ]

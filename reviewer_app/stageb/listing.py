"""Filters, sorts and searches tickets into a list of ids, and reads rows by id."""

import json
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from reviewer_app.stageb.patterns import Pattern
from reviewer_app.stageb.routing import FLAGS, IN_QUEUE, ROUTE
from reviewer_app.stageb.rules import Flag
from reviewer_app.storage.chinese import spellings
from reviewer_app.storage.workspace import Workspace

_CHANGED = "t.seen_version_id != t.version_id"
_CRITIQUE = (
    "(SELECT verdict FROM critiques"
    " WHERE subject = 'reason:' || t.version_id || ':' || t.reason_id || ':' || t.verdict)"
)
_CRITIQUED = f"+t.id IN (SELECT ticket_id FROM critiques) AND {_CRITIQUE} = '{{}}'"
_IDS_AT_A_TIME = 25_000
# How likely the label is wrong. It is for ordering, and is no probability.
_DOUBT = (
    "coalesce((SELECT 2.0 * iif(t.label = 'pass', fails, passes) / (passes + fails)"
    " FROM profiles p JOIN likenesses USING (likeness) WHERE p.ticket_id = t.id AND t.label IS NOT NULL), 0)"
    " + iif(t.verdict != t.label, coalesce(t.vote_strength, 0.5), 0)"
    f" + iif(t.label = 'pass' AND t.flags & {Flag.HARD_NEGATIVE.value}, 1, 0)"
)


class Only(Enum):
    """Each value is a condition on `tickets t`."""

    QUEUED = IN_QUEUE
    OPEN = f"{IN_QUEUE} AND t.tag IS NULL AND NOT t.disputed"
    DISPUTED = "t.disputed"
    IN_BULK = "t.in_bulk"
    TAGGED = "t.tag IS NOT NULL"
    CHANGED = _CHANGED
    CRITIQUE_PASS = _CRITIQUED.format("PASS")
    CRITIQUE_FAIL = _CRITIQUED.format("FAIL")
    CRITIQUE_BLOCK = _CRITIQUED.format("BLOCK")
    OWN_VERDICT = "t.own_verdict IS NOT NULL"
    MISMATCH = "t.label != t.verdict"
    UNLABELLED = "t.label IS NULL"
    NO_VERDICT = "t.verdict IS NULL"
    NO_REPLY = f"t.flags & {Flag.NO_REPLY.value}"
    SPLIT_VOTE = "t.vote_strength < 1"
    OVERRIDDEN = f"t.flags & {Flag.OVERRIDDEN.value}"
    UNSUPPORTED_PASS = f"t.flags & {Flag.UNSUPPORTED_PASS.value}"
    HARD_NEGATIVE = f"t.flags & {Flag.HARD_NEGATIVE.value}"
    OUT_OF_SCOPE = f"t.flags & {Flag.OUT_OF_SCOPE.value}"
    MISSING_POINT = f"t.flags & {Flag.MISSING_POINT.value}"
    SOFT_SIGNAL = f"t.flags & {Flag.SOFT_SIGNAL.value}"
    REMARK = f"t.flags & {Flag.REMARK.value}"
    SUSPECT = f"t.flags & {Flag.SUSPECT.value}"


class Order(Enum):
    """Each value is an expression on `tickets t`."""

    IMPORTED = "t.id"
    GROUP = "t.group_id"
    MISSION = "(SELECT name FROM missions WHERE id = t.mission_id)"
    LABEL = "t.label"
    VERDICT = "t.verdict"
    REASON = "(SELECT text FROM reasons WHERE id = t.reason_id)"
    VOTES = "t.vote_strength"
    REVIEW = f"coalesce(t.tag, CASE WHEN {IN_QUEUE} THEN '' END)"
    DOUBT = f"-({_DOUBT})"


@dataclass(frozen=True)
class Query:
    mission_id: int | None = None
    label: str | None = None
    verdict: str | None = None
    only: Only | None = None
    search: str = ""
    order: Order = Order.IMPORTED
    descending: bool = False
    assignee: str = ""
    pattern: Pattern | None = None
    ids: tuple[int, ...] | None = None
    """Just these, in this order."""

    @property
    def narrows(self) -> bool:
        """Whether it asks for less than a whole mission, or all of them."""
        return any((self.label, self.verdict, self.only, self.search, self.assignee, self.pattern, self.ids))


class Row(NamedTuple):
    id: int
    group_id: str
    mission: str
    label: str | None
    verdict: str | None
    reason: str | None
    model: str | None
    """Which gave the verdict; empty for the built-in reviewer."""
    run_id: int | None
    vote_strength: float | None
    flags: int
    route: str | None
    queued: bool
    tag: str | None
    own_verdict: str | None
    changed: bool
    in_bulk: bool
    disputed: bool
    origin: str | None
    """The folder that the verdict was imported from."""
    critique: str | None
    """The verdict of a second opinion on its reason."""


def saved_filters(workspace: Workspace) -> dict[str, Query]:
    return {
        name: Query(**given | {"only": given["only"] and Only[given["only"]], "order": Order[given["order"]]})
        for name, given in workspace.get("filters", {}).items()
    }


def save_filter(workspace: Workspace, name: str, query: Query | None) -> None:
    """None deletes it."""
    with workspace.writing():
        saved = {other: given for other, given in workspace.get("filters", {}).items() if other != name}
        if query:
            plain = {
                key: getattr(query, key) for key in ("mission_id", "label", "verdict", "search", "descending")
            }
            saved[name] = plain | {"only": query.only and query.only.name, "order": query.order.name}
        workspace.put("filters", saved)


def find_ids(workspace: Workspace, query: Query) -> Iterator["array[int]"]:
    """The matching ids, a part at a time, so that the first can be shown while the rest are sought."""
    if query.ids is not None:
        yield array("q", query.ids)
        return
    where, parameters = _conditions(query)
    with workspace.reading() as db:
        if query.order is Order.IMPORTED and not query.descending:
            # One string a part: a row apiece would take the interpreter's lock a million times.
            step = _IDS_AT_A_TIME // 8 + 1 if query.search else _IDS_AT_A_TIME
            for first in range(0, (workspace.scalar("SELECT max(id) FROM tickets") or 0) + 1, step):
                (ids,) = db.execute(
                    "SELECT json_group_array(id) FROM"
                    f" (SELECT id FROM tickets t WHERE id >= ? AND id < ? AND {where} ORDER BY id)",
                    (first, first + step, *parameters),
                ).fetchone()
                yield array("q", json.loads(ids))
            return
        direction = "DESC" if query.descending else "ASC"
        (text,) = db.execute(
            "SELECT group_concat(id) FROM (SELECT id FROM tickets t"
            f" WHERE {where} ORDER BY {query.order.value} {direction}, id {direction} LIMIT -1)",
            parameters,
        ).fetchone()
    at = 0
    while text and at < len(text):
        end = text.find(",", at + 8 * _IDS_AT_A_TIME)
        end = len(text) if end < 0 else end
        yield array("q", json.loads(f"[{text[at:end]}]"))
        at = end + 1


def next_open(workspace: Workspace, mission_id: int | None, after: int) -> int | None:
    """The next queue item with no tag. Past the last one, it goes round to those that were skipped."""
    where, parameters = _conditions(Query(mission_id, only=Only.OPEN))
    for side in (">", "<="):
        query = f"SELECT id FROM tickets t WHERE id {side} ? AND {where} ORDER BY id LIMIT 1"
        if found := workspace.scalar(query, after, *parameters):
            return int(found)
    return None


def first_open(workspace: Workspace, ids: Sequence[int], query: Query) -> int | None:
    """The first of `ids` that still waits for whoever works through that list."""
    waits, parameters = Only.OPEN.value, []
    if query.only is Only.DISPUTED:
        waits = Only.DISPUTED.value
    elif query.ids is not None:
        waits = "(t.tag IS NULL OR t.in_bulk) AND NOT t.disputed"
    elif query.assignee:
        waits = (
            "NOT t.in_bulk AND NOT EXISTS (SELECT 1 FROM decisions WHERE ticket_id = t.id AND kind = 'tag'"
            " AND +author = ? AND +undone_by IS NULL)"
        )
        parameters = [query.assignee]
    start, step = 0, 64
    while start < len(ids):
        found = workspace.scalar(
            f"SELECT t.id FROM json_each(?) j CROSS JOIN tickets t ON t.id = j.value WHERE {waits} LIMIT 1",
            json.dumps(list(ids[start : start + step])),
            *parameters,
        )
        if found:
            return int(found)
        start, step = start + step, step * 4
    return None


def all_ids(workspace: Workspace, query: Query) -> "array[int]":
    ids = array("q")
    for part in find_ids(workspace, query):
        ids += part
    return ids


def read_rows(workspace: Workspace, ids: Sequence[int]) -> dict[int, Row]:
    rows = workspace.db.execute(
        "SELECT t.id, t.group_id, m.name, t.label, t.verdict, r.text, r.model, t.run_id,"
        f" t.vote_strength, {FLAGS},"
        f" {ROUTE}, {IN_QUEUE}, t.tag, t.own_verdict, coalesce({_CHANGED}, 0), t.in_bulk, t.disputed,"
        f" (SELECT origin FROM runs WHERE id = t.run_id), {_CRITIQUE}"
        " FROM tickets t JOIN missions m ON m.id = t.mission_id LEFT JOIN reasons r ON r.id = t.reason_id"
        " WHERE t.id IN (SELECT value FROM json_each(?))",
        (json.dumps(list(ids)),),
    )
    return {row[0]: Row(*row) for row in rows}


def _conditions(query: Query) -> tuple[str, list[object]]:
    conditions = [query.only.value] if query.only else []
    parameters: list[object] = []
    for column, value in (
        ("mission_id", query.mission_id),
        ("label", query.label),
        ("verdict", query.verdict),
    ):
        if value is not None:
            conditions.append(f"t.{column} = ?")
            parameters.append(value)
    if query.assignee:
        conditions.append("t.assigned IS NOT NULL AND ? IN (SELECT value FROM json_each(t.assigned))")
        parameters.append(query.assignee)
    if query.pattern:
        conditions.append(query.pattern.condition)
    for word in query.search.split()[:8]:
        forms = sorted(spellings(word))
        # Content is stored as JSON, so it is searched for the word as JSON spells it.
        encoded = [json.dumps(form, ensure_ascii=False)[1:-1].encode() for form in forms]

        def holds(text: str, count: int = len(forms)) -> str:
            return " OR ".join([f"instr({text}, ?)"] * count)

        key = "t.group_id || '::' || coalesce(t.label, 'unlabelled')" if "::" in word else "t.group_id"
        conditions.append(
            f"{holds(key)} OR t.reason_id IN (SELECT id FROM reasons WHERE {holds('text')})"
            f" OR t.id IN (SELECT ticket_id FROM decisions WHERE undone_by IS NULL AND ({holds('note')}))"
            f" OR (SELECT {holds('body')} FROM versions WHERE id = t.version_id)"
        )
        parameters += [*forms, *forms, *forms, *encoded]
    return " AND ".join(f"({condition})" for condition in conditions) or "1", parameters

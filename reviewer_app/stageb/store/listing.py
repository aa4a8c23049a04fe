"""Filters, sorts and searches tickets into a list of ids, and reads rows by id."""

import json
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from pydantic_core import from_json

from reviewer_app.stageb.entities.results import Flag
from reviewer_app.stageb.queue.patterns import Pattern
from reviewer_app.stageb.store.expressions import FLAGS, IN_QUEUE, ROUTE
from reviewer_app.stageb.store.search import holding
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


class Condition(Enum):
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
    """Each value is an expression on `tickets t`, spelled as its index spells it."""

    IMPORTED = "t.id"
    GROUP = "t.group_id"
    MISSION = "(SELECT name FROM missions WHERE id = t.mission_id)"
    LABEL = "ifnull(t.label, 0)"
    VERDICT = "ifnull(t.verdict, 0)"
    REASON = "(SELECT text FROM reasons WHERE id = t.reason_id)"
    VOTES = "ifnull(t.vote_strength, -1)"
    REVIEW = "ifnull(t.tag, t.route IS NOT NULL OR t.referred IS NOT NULL OR t.queued_by_hand OR t.disputed)"
    DOUBT = f"-({_DOUBT})"


# These sort by a text in another table. That table is sorted, and an index gives each row's tickets.
_BY_WAY_OF = {
    Order.MISSION: ("SELECT +id AS id, name FROM missions", "tickets_sorted_by_mission", "t.mission_id + 0"),
    Order.REASON: (
        "SELECT 0 AS id, NULL UNION ALL SELECT +id, text FROM reasons",
        "tickets_sorted_by_reason",
        "ifnull(t.reason_id, 0)",
    ),
}


@dataclass(frozen=True)
class Query:
    mission_id: int | None = None
    label: str | None = None
    verdict: str | None = None
    only: Condition | None = None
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


class TicketRow(NamedTuple):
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
        name: Query(
            **given | {"only": given["only"] and Condition[given["only"]], "order": Order[given["order"]]}
        )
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
    in_import_order = query.order is Order.IMPORTED and not query.descending
    for text in (_scanned if in_import_order else _sorted)(workspace, query):
        at = 0
        while at < len(text):
            end = text.find(",", at + 8 * _IDS_AT_A_TIME)
            end = len(text) if end < 0 else end
            yield array("q", from_json(f"[{text[at:end]}]"))
            at = end + 1


def _scanned(workspace: Workspace, query: Query) -> Iterator[str]:
    where, parameters = _conditions(query, by_index=True)
    step = _IDS_AT_A_TIME // 8 + 1 if query.search else _IDS_AT_A_TIME

    def part(own: Workspace, first: int) -> str:
        select = f"SELECT id FROM tickets t WHERE id >= ? AND id < ? AND {where} ORDER BY id LIMIT -1"
        return _joined(own, select, first, first + step, *parameters)

    return workspace.in_two_threads(part, range(0, last_id(workspace) + 1, step))


def _sorted(workspace: Workspace, query: Query) -> Iterator[str]:
    where, parameters = _conditions(query)
    direction = "DESC" if query.descending else "ASC"
    # These may leave few tickets, which are sooner found and then sorted than sought along an index.
    sifts_first = any((query.only, query.pattern, query.assignee)) or query.order is Order.DOUBT
    if query.order in _BY_WAY_OF and not sifts_first:
        others, index, key = _BY_WAY_OF[query.order]
        select = (
            f"SELECT t.id FROM ({others} ORDER BY 2 {direction} LIMIT -1) o"
            f" CROSS JOIN tickets t INDEXED BY {index} ON {key} = o.id WHERE {where}"
        )
    else:
        key = f"+{query.order.value}" if sifts_first else query.order.value
        select = f"SELECT id FROM tickets t WHERE {where} ORDER BY {key} {direction}, id {direction}"
    first = 0 if sifts_first else _IDS_AT_A_TIME // 100 + 1
    with workspace.reading():
        yield (head := _joined(workspace, f"{select} LIMIT {first}", *parameters))
        if not first or head.count(",") + 1 == first:
            yield _joined(workspace, f"{select} LIMIT -1 OFFSET {first}", *parameters)


def _joined(workspace: Workspace, select: str, *parameters: object) -> str:
    """One string: a row apiece would take the interpreter's lock a million times."""
    return workspace.scalar(f"SELECT group_concat(id) FROM ({select})", *parameters) or ""


def last_id(workspace: Workspace) -> int:
    return workspace.scalar("SELECT max(id) FROM tickets") or 0


def next_open(workspace: Workspace, mission_id: int | None, after: int) -> int | None:
    """The next queue item with no tag. Past the last one, it goes round to those that were skipped."""
    where, parameters = _conditions(Query(mission_id, only=Condition.OPEN))
    for side in (">", "<="):
        query = f"SELECT id FROM tickets t WHERE id {side} ? AND {where} ORDER BY id LIMIT 1"
        if found := workspace.scalar(query, after, *parameters):
            return int(found)
    return None


def first_open(workspace: Workspace, ids: Sequence[int], query: Query) -> int | None:
    """The first of `ids` that still waits for whoever works through that list."""
    waits, parameters = Condition.OPEN.value, []
    if query.only is Condition.DISPUTED:
        waits = Condition.DISPUTED.value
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


def read_rows(workspace: Workspace, ids: Sequence[int]) -> dict[int, TicketRow]:
    rows = workspace.db.execute(
        "SELECT t.id, t.group_id, m.name, t.label, t.verdict, r.text, r.model, t.run_id,"
        f" t.vote_strength, {FLAGS},"
        f" {ROUTE}, {IN_QUEUE}, t.tag, t.own_verdict, coalesce({_CHANGED}, 0), t.in_bulk, t.disputed,"
        f" (SELECT origin FROM runs WHERE id = t.run_id), {_CRITIQUE}"
        " FROM tickets t JOIN missions m ON m.id = t.mission_id LEFT JOIN reasons r ON r.id = t.reason_id"
        " WHERE t.id IN (SELECT value FROM json_each(?))",
        (json.dumps(list(ids)),),
    )
    return {row[0]: TicketRow(*row) for row in rows}


def _conditions(query: Query, *, by_index: bool = False) -> tuple[str, list[object]]:
    conditions = [query.only.value] if query.only else []
    parameters: list[object] = []
    for column, indexed, value in (
        ("t.mission_id", _BY_WAY_OF[Order.MISSION][2], query.mission_id),
        ("t.label", Order.LABEL.value, query.label),
        ("t.verdict", Order.VERDICT.value, query.verdict),
    ):
        if value is not None:
            conditions.append(f"{indexed if by_index else column} = ?")
            parameters.append(value)
    if query.assignee:
        conditions.append("t.assigned IS NOT NULL AND ? IN (SELECT value FROM json_each(t.assigned))")
        parameters.append(query.assignee)
    if query.pattern:
        conditions.append(query.pattern.condition)
    for word in query.search.split()[:8]:
        condition, forms = holding(word)
        conditions.append(condition)
        parameters += forms
    return " AND ".join(f"({condition})" for condition in conditions) or "1", parameters

"""Tickets, each with a copy of its present verdict and review state. Writes `tickets`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import Any, NamedTuple

from reviewer_app.stageb.entities.tickets import JudgedTicket, NewTicket, StoredTicket
from reviewer_app.stageb.store.sql import (
    FLAGS,
    IN_LIST,
    IN_QUEUE,
    KEPT_IN_QUEUE,
    NOT_TAGGED_SINGLY,
    NOT_UNDERSTOOD,
    REASON_KEY,
    REOPENED_BY,
    ROUTE,
    as_list,
    as_values,
    insert_rows,
)
from reviewer_app.storage.workspace import Workspace

_PAGE = 128
_COUNTED_AT_A_TIME = 4000
_COLUMNS = "t.id, t.mission_id, t.group_id, t.label, v.id, t.has_summaries, v.body"
_WITH_VERSION = "tickets t JOIN versions v ON v.id = t.version_id"


@dataclass(frozen=True)
class Scope:
    """Some of the tickets that have summaries. A field that is None rules out none."""

    mission_id: int | None = None
    ids: Sequence[int] | None = None
    version_id: int | None = None
    run_id: int | None = None
    except_run_id: int | None = None
    judged_by_rules_or_not_at_all: bool = False


class ReviewState(NamedTuple):
    """What a ticket's decisions add up to."""

    given_tag: str | None
    tag_seq: int | None
    in_bulk: bool
    disputed: bool
    own_verdict: str | None
    queued_by_hand: bool
    assigned: Sequence[str] | None
    seen_version_id: int | None
    seen_verdict: str | None
    seen_photos: int | None
    superseded: bool
    has_findings: bool


class TicketKind(NamedTuple):
    """What the metrics need to know of a ticket."""

    mission_id: int
    run_id: int | None
    label: str | None
    verdict: str | None
    tag: str | None
    disputed: bool
    queued: bool
    not_understood: bool
    superseded: bool
    has_summaries: bool
    batch_id: int | None
    value: str | None
    """These two are None unless the tickets are counted by batch, and by a column."""


def get(workspace: Workspace, ticket_id: int) -> StoredTicket:
    return _stored(workspace, "t.id = ?", ticket_id)[0]


def of_version(workspace: Workspace, version_id: int) -> StoredTicket:
    """The ticket with that version's content, which may not be its present one."""
    query = f"SELECT {_COLUMNS} FROM versions v JOIN tickets t ON t.id = v.ticket_id WHERE v.id = ?"
    return StoredTicket(*workspace.db.execute(query, (version_id,)).fetchone())


def of_groups(workspace: Workspace, group_ids: Iterable[str]) -> list[StoredTicket]:
    """Under every mission and label."""
    return _stored(workspace, f"t.group_id {IN_LIST}", as_list(group_ids))


def submissions(workspace: Workspace, mission_id: int, group_id: str) -> dict[str | None, JudgedTicket]:
    """A group's tickets in one mission, by label."""
    found = _judged(workspace, "t.group_id = ? AND t.mission_id = ?", group_id, mission_id)
    return {ticket.label: ticket for ticket in found}


def known_groups(workspace: Workspace, group_ids: Iterable[str]) -> set[tuple[int, str]]:
    query = f"SELECT mission_id, group_id FROM tickets WHERE group_id {IN_LIST}"
    return set(workspace.db.execute(query, (as_list(group_ids),)))


def group_ids_within(workspace: Workspace, upper_case_text: str) -> list[str]:
    query = "SELECT DISTINCT group_id FROM tickets WHERE instr(?, upper(group_id))"
    return workspace.column(query, upper_case_text)


def of_mission(workspace: Workspace, mission_id: int, *, queued: bool = False) -> Iterator[JudgedTicket]:
    return _judged(workspace, f"t.mission_id = ? AND {IN_QUEUE if queued else 1} ORDER BY t.id", mission_id)


def decided(workspace: Workspace, mission_id: int) -> Iterator[JudgedTicket]:
    """Those with a tag or a person's verdict. The ones tagged in bulk come last."""
    is_decided = "t.given_tag IS NOT NULL OR t.disputed OR t.own_verdict IS NOT NULL"
    return _judged(workspace, f"t.mission_id = ? AND ({is_decided}) ORDER BY t.in_bulk, t.id", mission_id)


def with_ids(workspace: Workspace, ids: Iterable[int]) -> list[JudgedTicket]:
    return list(_judged(workspace, f"t.id {IN_LIST}", as_list(ids)))


def judged_pages(workspace: Workspace, ids: Sequence[int]) -> Iterator[list[JudgedTicket]]:
    """In the order of `ids`. No query stays open between two pages, so the caller may write."""
    for start in range(0, len(ids), _PAGE):
        found = {one.id: one for one in with_ids(workspace, ids[start : start + _PAGE])}
        yield [found[id_] for id_ in ids[start : start + _PAGE] if id_ in found]


def tagged_ids(workspace: Workspace) -> list[int]:
    """Reopened ones too."""
    return workspace.column("SELECT id FROM tickets WHERE tag_seq IS NOT NULL")


def ids_changed_after(workspace: Workspace, version_id: int) -> list[int]:
    return workspace.column("SELECT DISTINCT ticket_id FROM versions WHERE id > ?", version_id)


def other_submissions(workspace: Workspace, tickets: Sequence[StoredTicket]) -> dict[int, JudgedTicket]:
    """By ticket id: the ticket of the same group and mission that has another label."""
    query = (
        "SELECT a.id, b.id FROM tickets a JOIN tickets b USING (group_id, mission_id)"
        f" WHERE a.id {IN_LIST} AND a.id != b.id ORDER BY b.label"
    )
    pairs = dict(workspace.db.execute(query, (as_list(one.id for one in tickets),)))
    others = {one.id: one for one in with_ids(workspace, pairs.values())} if pairs else {}
    return {id_: others[other] for id_, other in pairs.items()}


def version_ids(workspace: Workspace, ids: Iterable[int]) -> list[int]:
    return workspace.column(f"SELECT version_id FROM tickets WHERE id {IN_LIST} ORDER BY id", as_list(ids))


def routes_and_referrals(
    workspace: Workspace, ids: Iterable[int]
) -> dict[int, tuple[str | None, int | None]]:
    """As they are stored. A `JudgedTicket` has them combined with the findings on its photos."""
    rows = workspace.db.execute(
        f"SELECT id, route, referred FROM tickets WHERE id {IN_LIST}", (as_list(ids),)
    )
    return {id_: (route, referred) for id_, route, referred in rows}


def reason_key(workspace: Workspace, ticket_id: int) -> str:
    return str(workspace.scalar(f"SELECT {REASON_KEY} FROM tickets t WHERE id = ?", ticket_id))


def not_tagged_singly(workspace: Workspace, ids: Iterable[int]) -> list[int]:
    query = f"SELECT id FROM tickets t WHERE id {IN_LIST} AND {NOT_TAGGED_SINGLY}"
    return workspace.column(query, as_list(ids))


def tagged_groups(workspace: Workspace) -> Iterator[tuple[str, str | None]]:
    """The group id and the label of each."""
    return workspace.db.execute(
        "SELECT group_id, label FROM tickets WHERE given_tag IS NOT NULL OR disputed OR superseded"
    )


def kept_in_queue(workspace: Workspace, mission_id: int) -> set[int]:
    """Those that no run can take out of the queue."""
    query = f"SELECT id FROM tickets t WHERE mission_id = ? AND ({KEPT_IN_QUEUE})"
    return set(workspace.column(query, mission_id))


def is_queued_by_a_person(workspace: Workspace, ticket_id: int) -> bool:
    query = "SELECT queued_by_hand OR given_tag IS NOT NULL OR disputed FROM tickets WHERE id = ?"
    return bool(workspace.scalar(query, ticket_id))


def assignees(workspace: Workspace) -> list[str]:
    teams = workspace.column("SELECT DISTINCT assigned FROM tickets WHERE assigned IS NOT NULL")
    return sorted({name for team in teams for name in json.loads(team)})


def runs_in_force(workspace: Workspace, mission_id: int) -> list[int]:
    query = "SELECT DISTINCT run_id FROM tickets WHERE mission_id = ? AND run_id IS NOT NULL"
    return workspace.column(query, mission_id)


def judged_by(workspace: Workspace, run_id: int, ids: range) -> list[list[int]]:
    """The id and the version of those whose present result is this run's."""
    found: list[list[int]] = json.loads(
        workspace.scalar(
            "SELECT json_group_array(json_array(id, version_id)) FROM tickets"
            " WHERE id >= ? AND id < ? AND run_id = ?",
            *(ids.start, ids.stop, run_id),
        )
    )
    return found


def last_id(workspace: Workspace) -> int:
    return workspace.scalar("SELECT max(id) FROM tickets") or 0


def count_disputed(workspace: Workspace) -> int:
    return int(workspace.scalar("SELECT count(*) FROM tickets WHERE disputed"))


def count(workspace: Workspace, scope: Scope) -> int:
    query = f"SELECT count(*) FROM tickets t WHERE t.has_summaries AND {scope_condition(scope)}"
    if scope.ids is None:
        return int(workspace.scalar(query))
    return int(workspace.scalar(f"{query} AND t.id {IN_LIST}", as_list(scope.ids)))


def count_kinds(workspace: Workspace, ids: Sequence[int] | None, column: str = "") -> dict[TicketKind, int]:
    # Counting strings here takes a fifth of the time that SQLite's GROUP BY takes to sort the rows.
    query = (
        f"SELECT group_concat(json_array(mission_id, run_id, label, verdict, tag, disputed, {IN_QUEUE},"
        f" {NOT_UNDERSTOOD}, superseded, has_summaries, batch_id,"
        f" {'c.value' if column else 'NULL'}), char(10)) FROM tickets t"
    )
    if column:
        query += " LEFT JOIN column_values c ON c.version_id = t.version_id AND c.name = ?"
    counts: Counter[str] = Counter()
    with workspace.reading():
        for first in range(0, last_id(workspace) + 1 if ids is None else len(ids), _COUNTED_AT_A_TIME):
            end, named = first + _COUNTED_AT_A_TIME, [column] if column else []
            if ids is None:
                kinds = workspace.scalar(f"{query} WHERE t.id >= ? AND t.id < ?", *named, first, end)
            else:
                kinds = workspace.scalar(f"{query} WHERE t.id {IN_LIST}", *named, as_list(ids[first:end]))
            counts.update(kinds.split("\n") if kinds else ())
    return {TicketKind(*json.loads(kind)): number for kind, number in counts.items()}


def pages(workspace: Workspace, scope: Scope) -> Iterator[list[StoredTicket]]:
    """No query stays open between two pages, so the caller may write."""
    for rows in row_pages(workspace, f"{_COLUMNS} FROM {_WITH_VERSION}", scope_condition(scope), scope.ids):
        yield list(starmap(StoredTicket, rows))


def add(
    workspace: Workspace, first_id: int, batch_id: int, mission_ids: dict[str, int], new: Iterable[NewTicket]
) -> None:
    """`first_id` is what `versions.add_first_versions` returned."""
    rows = [
        (id_, id_, batch_id, mission_ids[one.mission], one.group_id, one.label, int(one.has_summaries))
        for id_, one in enumerate(new, first_id)
    ]
    insert_rows(
        workspace, "tickets (id, version_id, batch_id, mission_id, group_id, label, has_summaries)", rows
    )


def set_version(workspace: Workspace, ticket_id: int, version_id: int, has_summaries: bool) -> None:
    """The verdict was on other content, so the ticket has none until the next run."""
    workspace.db.execute(
        "UPDATE tickets SET version_id = ?, has_summaries = ?, run_id = NULL, verdict = NULL,"
        " reason_id = NULL, flags = 0, vote_strength = NULL, route = NULL, referred = NULL WHERE id = ?",
        (version_id, has_summaries, ticket_id),
    )


def set_has_summaries(workspace: Workspace, ticket_id: int) -> None:
    workspace.db.execute("UPDATE tickets SET has_summaries = 1 WHERE id = ?", (ticket_id,))


def set_label(workspace: Workspace, ticket_id: int, label: str, route: str | None) -> None:
    workspace.db.execute("UPDATE tickets SET label = ?, route = ? WHERE id = ?", (label, route, ticket_id))


def set_batch(workspace: Workspace, ticket_id: int, batch_id: int) -> None:
    workspace.db.execute(
        "UPDATE tickets SET batch_id = ?1 WHERE id = ?2 AND batch_id != ?1", (batch_id, ticket_id)
    )


def set_referral(workspace: Workspace, ticket_id: int, suspicion_flags: int | None) -> None:
    query = "UPDATE tickets SET referred = ?1 WHERE id = ?2 AND referred IS NOT ?1"
    workspace.db.execute(query, (suspicion_flags, ticket_id))


def set_review_state(workspace: Workspace, ticket_id: int, state: ReviewState) -> None:
    assigned = as_list(state.assigned) if state.assigned else None
    workspace.db.execute(
        f"UPDATE tickets SET {', '.join(f'{name} = :{name}' for name in state._fields)} WHERE id = :id",
        state._asdict() | {"assigned": assigned, "id": ticket_id},
    )


def set_photos_found(workspace: Workspace, ticket_id: int, found: int) -> None:
    workspace.db.execute("UPDATE tickets SET photos_found = ? WHERE id = ?", (found, ticket_id))


def set_photos_changed(workspace: Workspace, ticket_id: int, tag_seq: int, changed: bool) -> None:
    """Says whether the photos differ from those that this tag was given on."""
    query = "UPDATE tickets SET outdated_seq = iif(?1, ?2, nullif(outdated_seq, ?2)) WHERE id = ?3"
    workspace.db.execute(query, (changed, tag_seq, ticket_id))


def refer_to_queue(workspace: Workspace, ticket_id: int, version_id: int, suspicion_flags: int) -> None:
    """Queues it on reflection's word, unless its content has changed since."""
    query = "UPDATE tickets SET referred = ? WHERE id = ? AND version_id = ?"
    workspace.db.execute(query, (suspicion_flags, ticket_id, version_id))


def delete(workspace: Workspace, ticket_id: int) -> None:
    """Only for a ticket whose versions and decisions were moved to another."""
    workspace.db.execute("DELETE FROM tickets WHERE id = ?", (ticket_id,))


# The rest is for other modules of the store.


def set_results(workspace: Workspace, run_id: int, rows: Sequence[tuple[Any, ...]], scope: Scope) -> None:
    """A ticket is skipped if an import or another run has changed it since it was read."""
    for values, parameters in as_values(rows):
        workspace.db.execute(
            f"WITH r(version, given, reason, signs, votes, ticket, judged_label, why) AS ({values})"
            f" UPDATE OR FAIL tickets AS t SET run_id = {run_id}, verdict = given, reason_id = reason,"
            " flags = signs, vote_strength = votes, route = why,"
            # A tag that was given before any verdict is taken to be about the first one.
            " seen_verdict = iif(tag_seq IS NULL, NULL, ifnull(seen_verdict, given)) FROM r"
            f" WHERE id = ticket AND version_id = version AND label IS judged_label"
            f" AND {scope_condition(scope)}",
            parameters,
        )


def set_run(workspace: Workspace, run_id: int, ids: Sequence[int]) -> None:
    workspace.db.execute(f"UPDATE tickets SET run_id = ? WHERE id {IN_LIST}", (run_id, as_list(ids)))


def scope_condition(scope: Scope) -> str:
    """All of the scope but its `ids`."""
    compared = {
        "t.mission_id =": scope.mission_id,
        "t.version_id =": scope.version_id,
        "t.run_id =": scope.run_id,
        "t.run_id IS NOT": scope.except_run_id,
    }
    conditions = [f"{column} {value:d}" for column, value in compared.items() if value is not None]
    if scope.judged_by_rules_or_not_at_all:
        by_rules = "SELECT id FROM runs WHERE asking_id IS NULL AND origin IS NULL"
        conditions.append(f"(t.run_id IS NULL OR t.run_id IN ({by_rules}))")
    return " AND ".join(conditions) or "1"


def row_pages(
    workspace: Workspace, select: str, where: str, ids: Sequence[int] | None
) -> Iterator[list[Any]]:
    """The first column of `select` must be the ticket's id."""
    query, execute = f"SELECT {select} WHERE t.has_summaries AND {where}", workspace.db.execute
    if ids is not None:
        for start in range(0, len(ids), _PAGE):
            yield execute(f"{query} AND t.id {IN_LIST}", (as_list(ids[start : start + _PAGE]),)).fetchall()
        return
    last = 0
    while rows := execute(f"{query} AND t.id > ? ORDER BY t.id LIMIT {_PAGE}", (last,)).fetchall():
        yield rows
        last = rows[-1][0]


def _stored(workspace: Workspace, where: str, *parameters: object) -> list[StoredTicket]:
    rows = workspace.db.execute(f"SELECT {_COLUMNS} FROM {_WITH_VERSION} WHERE {where}", parameters)
    return list(starmap(StoredTicket, rows))


def _judged(workspace: Workspace, where: str, *parameters: object) -> Iterator[JudgedTicket]:
    query = (
        f"SELECT {_COLUMNS}, t.run_id, t.verdict, r.text, r.evidence, r.model, r.not_understood,"
        f" {FLAGS}, t.vote_strength, {ROUTE}, {IN_QUEUE}, t.tag, t.disputed,"
        f" {REOPENED_BY}, t.superseded, t.photos_found, t.has_findings, t.batch_id"
        f" FROM {_WITH_VERSION} LEFT JOIN reasons r ON r.id = t.reason_id WHERE {where}"
    )
    return starmap(JudgedTicket, workspace.db.execute(query, parameters))

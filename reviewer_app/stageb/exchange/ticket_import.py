"""Stores tickets so that no version, and no decision on one, is ever lost."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from pydantic_core import from_json

from reviewer_app.core.clock import utc_now
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.entities.tickets import content_digest
from reviewer_app.stageb.missions import mission_id_for
from reviewer_app.stageb.queue.routing import route
from reviewer_app.storage.workspace import Workspace

_ROWS_A_STATEMENT = 500


class Arrival(NamedTuple):
    mission: str
    group_id: str
    label: str | None
    image_count: int
    body: bytes


class Outcome(Enum):
    NEW = auto()
    CHANGED = auto()
    LABELLED = auto()
    UNCHANGED = auto()


@dataclass(slots=True)
class _Stored:
    id: int
    label: str | None
    version_id: int
    lacks_summaries: bool = False


class Intake:
    """One import's writer. Each batch is one transaction."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._db = workspace.db
        self.outcomes: Counter[Outcome] = Counter()
        self.mission_ids: dict[str, int] = {}
        # A file may hold several versions of a ticket. Only the last becomes the one in force.
        self._wanted: dict[int, tuple[int, int]] = {}

    def store(self, arrivals: Sequence[Arrival]) -> None:
        with self._workspace.writing():
            for name in {arrival.mission: None for arrival in arrivals}.keys() - self.mission_ids.keys():
                self.mission_ids[name] = mission_id = mission_id_for(self._workspace, name)
                self._db.execute("UPDATE missions SET has_tickets = 1 WHERE id = ?", (mission_id,))
            # Most groups are new, and those go in wholesale.
            known = set(self._groups(arrivals))
            fresh, again = [], []
            for arrival in arrivals:
                group = (self.mission_ids[arrival.mission], arrival.group_id)
                if group in known:
                    again.append(arrival)
                else:
                    known.add(group)
                    fresh.append(arrival)
            self._insert(fresh)
            self._store_again(again)

    @contextmanager
    def storing_behind(self) -> Iterator[Callable[[Sequence[Arrival]], None]]:
        """Stores a large batch while the next is read. Leave the connection alone in the block."""
        if self._db.in_transaction or self._workspace.batch_size <= _ROWS_A_STATEMENT:
            yield self.store
            return
        with ThreadPoolExecutor(1) as writer:
            storing = writer.submit(lambda: None)

            def store(arrivals: Sequence[Arrival]) -> None:
                nonlocal storing
                storing.result()
                storing = writer.submit(self.store, arrivals)

            try:
                yield store
            finally:
                storing.result()

    def finish(self) -> None:
        """Put back in force the earlier versions that this import ended on."""
        with self._workspace.writing():
            for ticket_id, (version_id, image_count) in self._wanted.items():
                self._put_in_force(ticket_id, version_id, image_count)
                self.outcomes.update({Outcome.CHANGED: 1, Outcome.UNCHANGED: -1})
        self._wanted.clear()

    def _groups(self, arrivals: Sequence[Arrival]) -> dict[tuple[int, str], list[_Stored]]:
        groups = defaultdict(list)
        for mission_id, group_id, *stored in self._db.execute(
            "SELECT mission_id, group_id, id, label, version_id, image_count < 0 FROM tickets"
            " WHERE group_id IN (SELECT value FROM json_each(?))",
            (json.dumps([arrival.group_id for arrival in arrivals], ensure_ascii=False),),
        ):
            groups[mission_id, group_id].append(_Stored(*stored))
        return groups

    def _insert(self, arrivals: Sequence[Arrival]) -> _Stored:
        """Returns the first of the new tickets."""
        # Every ticket has a version, so an id that is free among the versions is free for both.
        first = self._workspace.scalar("SELECT coalesce(max(id), 0) + 1 FROM versions")
        now, missions = utc_now(), self.mission_ids
        self._insert_rows(
            "tickets (id, version_id, mission_id, group_id, label, image_count)",
            [(at, at, missions[one[0]], one[1], one[2], one[3]) for at, one in enumerate(arrivals, first)],
        )
        self._insert_rows(
            "versions (id, ticket_id, imported_at, body)",
            [(at, at, now, one.body) for at, one in enumerate(arrivals, first)],
        )
        self.outcomes[Outcome.NEW] += len(arrivals)
        return _Stored(first, arrivals[0].label if arrivals else None, first)

    def _insert_rows(self, into: str, rows: Sequence[tuple[object, ...]]) -> None:
        """Many in one statement: `executemany` would want the interpreter's lock back after each."""
        for at in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[at : at + _ROWS_A_STATEMENT]
            places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
            # With OR FAIL, SQLite keeps no journal of the statement. The transaction is rolled back anyway.
            self._db.execute(f"INSERT OR FAIL INTO {into} VALUES {places}", list(chain.from_iterable(some)))

    def _store_again(self, arrivals: Sequence[Arrival]) -> None:
        groups = self._groups(arrivals) if arrivals else {}

        def siblings(arrival: Arrival) -> list[_Stored]:
            return groups[self.mission_ids[arrival.mission], arrival.group_id]

        def is_awaited(arrival: Arrival) -> bool:
            waiting = [one for one in siblings(arrival) if one.label is None]
            return bool(arrival.label and waiting and self._version_of(waiting[0], arrival))

        # Where both labels of a group arrive, the unlabelled ticket takes the one with its content.
        for arrival in sorted(arrivals, key=is_awaited, reverse=True):
            self._store_one(arrival, siblings(arrival))

    def _store_one(self, arrival: Arrival, siblings: list[_Stored]) -> None:
        ticket = next((one for one in siblings if one.label == arrival.label), None)
        waiting = next((one for one in siblings if one.label is None), None)
        outcome = Outcome.UNCHANGED
        if arrival.label is None:
            if ticket is None and any(self._version_of(one, arrival) for one in siblings):
                self.outcomes[outcome] += 1  # The old file again, after its label has come.
                return
        elif waiting and ticket is None:
            ticket, outcome = waiting, Outcome.LABELLED
            self._label(ticket, arrival.label)
        elif waiting and ticket and self._version_of(waiting, arrival):
            outcome = Outcome.LABELLED
            self._absorb(ticket, waiting)
            siblings.remove(waiting)
        if ticket is None:
            siblings.append(self._insert([arrival]))
            return

        if ticket.lacks_summaries and arrival.image_count >= 0:
            self._give_summaries(ticket, arrival)
            return
        self._wanted.pop(ticket.id, None)
        version_id = self._version_of(ticket, arrival)
        if version_id is None or (outcome is Outcome.LABELLED and version_id != ticket.version_id):
            ticket.version_id = version_id or self._add_version(ticket, arrival)
            self._put_in_force(ticket.id, ticket.version_id, arrival.image_count)
            outcome = outcome if outcome is Outcome.LABELLED else Outcome.CHANGED
        elif version_id != ticket.version_id:
            self._wanted[ticket.id] = (version_id, arrival.image_count)
        self.outcomes[outcome] += 1

    def _give_summaries(self, ticket: _Stored, arrival: Arrival) -> None:
        """They are what its imported verdict was on, so they make no new version."""
        self._db.execute("UPDATE versions SET body = ? WHERE id = ?", (arrival.body, ticket.version_id))
        self._db.execute("UPDATE tickets SET image_count = ? WHERE id = ?", (arrival.image_count, ticket.id))
        self._db.execute("DELETE FROM profiles WHERE ticket_id = ?", (ticket.id,))
        ticket.lacks_summaries = False
        self.outcomes[Outcome.CHANGED] += 1

    def _version_of(self, ticket: _Stored, arrival: Arrival) -> int | None:
        versions = self._db.execute(
            "SELECT id, body FROM versions WHERE ticket_id = ?", (ticket.id,)
        ).fetchall()
        if same := [version_id for version_id, body in versions if body == arrival.body]:
            return int(same[0])
        digest = content_digest(from_json(arrival.body))
        return next((id_ for id_, body in versions if content_digest(from_json(body)) == digest), None)

    def _add_version(self, ticket: _Stored, arrival: Arrival) -> int:
        return int(
            self._workspace.scalar(
                "INSERT INTO versions (ticket_id, imported_at, body) VALUES (?, ?, ?) RETURNING id",
                ticket.id,
                utc_now(),
                arrival.body,
            )
        )

    def _put_in_force(self, ticket_id: int, version_id: int, image_count: int) -> None:
        """The verdict was on other content, so the ticket has none until the next run."""
        self._db.execute(
            "UPDATE tickets SET version_id = ?, image_count = ?, run_id = NULL, verdict = NULL,"
            " reason_id = NULL, flags = 0, vote_strength = NULL, route = NULL, referred = NULL WHERE id = ?",
            (version_id, image_count, ticket_id),
        )

    def _label(self, ticket: _Stored, label: str) -> None:
        ticket.label = label
        result = self._db.execute(
            "SELECT verdict, flags, vote_strength FROM tickets WHERE id = ?", (ticket.id,)
        )
        self._db.execute(
            "UPDATE tickets SET label = ?, route = ? WHERE id = ?",
            (label, route(label, *result.fetchone()), ticket.id),
        )

    def _absorb(self, ticket: _Stored, unlabelled: _Stored) -> None:
        """A resubmission got the label that the group had before: one key, so one ticket."""
        for table in ("versions", "decisions"):
            self._db.execute(
                f"UPDATE {table} SET ticket_id = ? WHERE ticket_id = ?", (ticket.id, unlabelled.id)
            )
        self._db.execute("DELETE FROM tickets WHERE id = ?", (unlabelled.id,))
        self._wanted.pop(unlabelled.id, None)
        log.project(self._workspace, ticket.id)

"""Checks a pattern by a random sample, so that the rest of it may be tagged at once."""

import json
import random
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress, no_progress
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.details import load_detail
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.entities.tickets import ticket_key
from reviewer_app.stageb.photos import finding as photos
from reviewer_app.stageb.queue import bulk
from reviewer_app.stageb.queue.patterns import Pattern
from reviewer_app.stageb.statistics import Share, size_to_reach
from reviewer_app.stageb.store.listing import Condition
from reviewer_app.storage.workspace import Workspace


class Finding(Enum):
    UNFINISHED = auto()
    AGREES = auto()
    UNDECIDED = auto()
    """More of the sample might settle it."""
    DISAGREES = auto()


@dataclass(frozen=True)
class Sample:
    draw_id: int
    ids: tuple[int, ...]
    tags: tuple[str | None, ...]
    """Of those that were tagged singly. None is one that people disagree on."""
    bound: float
    has_rest: bool

    @property
    def leading(self) -> Tag | None:
        ranked = Counter(filter(None, self.tags)).most_common(1)
        return Tag(ranked[0][0]) if ranked else None

    @property
    def agreement(self) -> Share:
        return Share(self.tags.count(self.leading) if self.leading else 0, len(self.tags))

    @property
    def finding(self) -> Finding:
        """A skipped item holds it up, or the sample would be only its easy items."""
        lower, upper = self.agreement.interval
        if upper < self.bound and len(self.tags) > 1:
            return Finding.DISAGREES
        if len(self.tags) < len(self.ids):
            return Finding.UNFINISHED
        if lower >= self.bound:
            return Finding.AGREES
        return (
            Finding.DISAGREES if (self.agreement.rate or 0) <= self.bound and self.tags else Finding.UNDECIDED
        )

    @property
    def size_wanted(self) -> int:
        """What it would take if every further item agreed."""
        return size_to_reach(self.bound, self.agreement.whole - self.agreement.part)


def draw(workspace: Workspace, pattern: Pattern, bound: float, chance: random.Random | None = None) -> None:
    """Starts a sample, or makes the present one larger.

    It is never drawn afresh in the hope of a better one.
    """
    present = read_sample(workspace, pattern, bound)
    if present and present.has_rest:
        with workspace.writing() as db:
            db.execute(
                "UPDATE draws SET size = max(size, ?) WHERE id = ?", (present.size_wanted, present.draw_id)
            )
        return
    query = (
        f"SELECT version_id FROM tickets t WHERE {pattern.condition} AND {Condition.OPEN.value} ORDER BY id"
    )
    versions = [version_id for (version_id,) in workspace.db.execute(query)]
    (chance or random.SystemRandom()).shuffle(versions)
    with workspace.writing() as db:
        made = db.execute(
            "INSERT INTO draws (pattern, size) VALUES (?, ?)", (pattern.key, size_to_reach(bound))
        )
        db.executemany(f"INSERT INTO drawn VALUES ({made.lastrowid}, ?, ?)", enumerate(versions))


def read_sample(workspace: Workspace, pattern: Pattern, bound: float) -> Sample | None:
    """An item that has changed or left the pattern drops out, and the next one drawn takes its place."""
    query = "SELECT id, size FROM draws WHERE pattern = ? ORDER BY id DESC LIMIT 1"
    if not (found := workspace.db.execute(query, (pattern.key,)).fetchone()):
        return None
    draw_id, size = found
    rows = workspace.db.execute(
        f"SELECT t.id, t.tag, t.in_bulk, t.disputed, place {_drawn(draw_id, pattern)}"
        f" ORDER BY place LIMIT {size}"
    ).fetchall()
    rest = f"SELECT 1 {_drawn(draw_id, pattern)} AND place > {rows[-1][-1] if rows else 0}"
    rest += f" AND {Condition.OPEN.value}"
    tags = tuple(tag for _, tag, in_bulk, disputed, _ in rows if disputed or (tag and not in_bulk))
    return Sample(
        draw_id, tuple(row[0] for row in rows), tags, bound, bool(workspace.scalar(f"{rest} LIMIT 1"))
    )


def rest_of(workspace: Workspace, pattern: Pattern, sample: Sample) -> list[int]:
    """The open items that the sample speaks for.

    Those that joined the pattern later need one of their own.
    """
    query = f"SELECT t.id {_drawn(sample.draw_id, pattern)} AND {Condition.OPEN.value}"
    return sorted({ticket_id for (ticket_id,) in workspace.db.execute(query)} - set(sample.ids))


def caveats(workspace: Workspace, pattern: Pattern, sample: Sample, author: str) -> list[Message]:
    """What speaks against tagging the rest, and is not in the sample."""
    against, dealt = workspace.db.execute(
        "SELECT total(t.tag != ? AND NOT t.in_bulk), total(t.tag IS NULL AND t.assigned IS NOT NULL"
        " AND ? NOT IN (SELECT value FROM json_each(t.assigned)))"
        f" FROM tickets t WHERE {pattern.condition} AND t.id NOT IN (SELECT value FROM json_each(?))",
        (sample.leading, author, json.dumps(sample.ids)),
    ).fetchone()
    told = (
        (
            against,
            Message(
                "Outside the sample, {count:,} of this pattern were given another tag.", count=int(against)
            ),
        ),
        (dealt, Message("{count:,} of them were dealt to other auditors.", count=int(dealt))),
    )
    return [caveat for count, caveat in told if count]


def with_photos(workspace: Workspace, sample: Sample) -> set[int]:
    details = (
        load_detail(workspace, ticket_id) for ticket_id in (sample.ids if photos.roots(workspace) else ())
    )
    return {one.row.id for one in details if one and any(photos.find_photos(one.photos).paths)}


def tag_the_rest(
    workspace: Workspace,
    author: str,
    pattern: Pattern,
    bound: float,
    progress: Progress = no_progress,
    cancel: CancelToken | None = None,
    *,
    flip_labels: bool = False,
) -> bulk.BulkReport:
    sample = read_sample(workspace, pattern, bound)
    if not (sample and sample.finding is Finding.AGREES and sample.leading):
        raise UserError("The sample does not agree well enough to tag the rest.")
    seen = with_photos(workspace, sample)
    basis: dict[str, Any] = {
        "basis": "sample",
        "sampled": sample.agreement.whole,
        "agreed": sample.agreement.part,
        "lower_bound": round(sample.agreement.interval[0], 4),
        "with_photos": len(seen),
    }
    members = []
    for ticket_id in sample.ids:
        query = "SELECT group_id, label, tag FROM tickets WHERE id = ?"
        group_id, label, tag = workspace.db.execute(query, (ticket_id,)).fetchone()
        members.append({"ticket_key": ticket_key(group_id, label), "tag": tag, "photos": ticket_id in seen})
    described = {"pattern": "; ".join(map(str, pattern.words)), "tag": sample.leading, "sample": members}
    step = log.new_step()
    log.record(workspace, author, [NewDecision(pattern.mission_id, Kind.SAMPLE, described | basis)], step)
    order = bulk.BulkTag(sample.leading, basis, flip_labels=flip_labels)
    return bulk.tag_many(
        workspace, author, rest_of(workspace, pattern, sample), order, progress, cancel, step=step
    )


def _drawn(draw_id: int, pattern: Pattern) -> str:
    return (
        "FROM drawn d CROSS JOIN versions v ON v.id = d.version_id"
        " CROSS JOIN tickets t ON t.id = v.ticket_id AND t.version_id = d.version_id"
        f" WHERE d.draw_id = {draw_id} AND {pattern.condition}"
    )

"""Checks a pattern by a random sample, so that the rest of it may be tagged at once."""

import random
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.stageb import store
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.entities.patterns import Pattern
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.photos.finding import find_photos, photo_query
from reviewer_app.stageb.queue import bulk
from reviewer_app.stageb.statistics import Share, size_to_reach
from reviewer_app.storage.workspace import Workspace


class Finding(Enum):
    UNFINISHED = auto()
    AGREES = auto()
    UNDECIDED = auto()
    """A larger sample might decide it."""
    DISAGREES = auto()


@dataclass(frozen=True)
class Sample:
    draw_id: int
    ids: tuple[int, ...]
    tags: tuple[str | None, ...]
    """The tags that were given singly. None stands for a disagreement."""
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
        """Every item must be tagged, including skipped ones, or the sample would hold only easy items."""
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
        """The size that would reach the bound if every further item agreed."""
        return size_to_reach(self.bound, self.agreement.whole - self.agreement.part)


def draw(workspace: Workspace, pattern: Pattern, bound: float, chance: random.Random | None = None) -> None:
    """Starts a sample, or makes the present one larger. A sample is never redrawn to get a better result."""
    present = read_sample(workspace, pattern, bound)
    if present and present.has_rest:
        store.samples.enlarge(workspace, present.draw_id, present.size_wanted)
        return
    version_ids = store.samples.open_version_ids(workspace, pattern)
    (chance or random.SystemRandom()).shuffle(version_ids)
    store.samples.add_draw(workspace, pattern, size_to_reach(bound), version_ids)


def read_sample(workspace: Workspace, pattern: Pattern, bound: float) -> Sample | None:
    """An item that has changed or left the pattern drops out, and the next one drawn takes its place."""
    if not (drawn := store.samples.latest_draw(workspace, pattern)):
        return None
    items = store.samples.sampled(workspace, pattern, drawn)
    tags = tuple(item.tag for item in items if item.disputed or (item.tag and not item.in_bulk))
    has_rest = store.samples.has_open_after(workspace, pattern, drawn.id, items[-1].place if items else 0)
    return Sample(drawn.id, tuple(item.id for item in items), tags, bound, has_rest)


def rest_of(workspace: Workspace, pattern: Pattern, sample: Sample) -> list[int]:
    """The open items that the sample was drawn from. Any that joined the pattern later are left out."""
    return sorted(store.samples.open_ids(workspace, pattern, sample.draw_id) - set(sample.ids))


def caveats(workspace: Workspace, pattern: Pattern, sample: Sample, author: str) -> list[Message]:
    """Returns warnings about tagging the rest that the sample itself does not show."""
    other_tag, assigned = store.samples.count_outside_sample(
        workspace, pattern, sample.ids, sample.leading, author
    )
    warnings = (
        (
            other_tag,
            Message("Outside the sample, {count:,} of this pattern were given another tag.", count=other_tag),
        ),
        (assigned, Message("{count:,} of them are assigned to other auditors.", count=assigned)),
    )
    return [warning for count, warning in warnings if count]


def with_photos(workspace: Workspace, sample: Sample) -> set[int]:
    tickets = store.tickets.with_ids(workspace, sample.ids)
    return {ticket.id for ticket in tickets if any(find_photos(photo_query(workspace, ticket)).paths)}


def tag_the_rest(
    workspace: Workspace,
    author: str,
    pattern: Pattern,
    bound: float,
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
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
    tickets = sorted(store.tickets.with_ids(workspace, sample.ids), key=lambda one: sample.ids.index(one.id))
    members = [{"ticket_key": one.key, "tag": one.tag, "photos": one.id in seen} for one in tickets]
    described = {"pattern": "; ".join(map(str, pattern.words)), "tag": sample.leading, "sample": members}
    step = log.new_step()
    log.record(workspace, author, [NewDecision(pattern.mission_id, Kind.SAMPLE, described | basis)], step)
    order = bulk.BulkTag(sample.leading, basis, flip_labels=flip_labels)
    return bulk.tag_many(
        workspace, author, rest_of(workspace, pattern, sample), order, progress, cancel, step=step
    )

"""Checks a pattern by a random sample, so that the rest of it may be tagged at once."""

import random
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile
from typing import Any

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.stageb import store
from reviewer_app.stageb.decisions import log, standing_tags
from reviewer_app.stageb.entities.decisions import Kind, NewDecision, TicketVersion
from reviewer_app.stageb.entities.patterns import Pattern
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.queue import bulk
from reviewer_app.stageb.statistics import allowed_wrong, fewest_wrong, most_wrong, size_to_reach
from reviewer_app.storage.workspace import Workspace

_OPPOSITE: dict[str | None, str] = {"pass": "fail", "fail": "pass"}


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
    """The tags that were given singly, up to the first item that has none. None stands for a disagreement."""
    tagged: int
    population: int
    """How many items it was drawn from."""
    bound: float
    has_rest: bool

    @cached_property
    def leading(self) -> Tag | None:
        ranked = Counter(filter(None, self.tags)).most_common(1)
        return Tag(ranked[0][0]) if ranked else None

    @property
    def agreed(self) -> int:
        return self._differing.count(False)

    @property
    def unsampled(self) -> int:
        return self.population - len(self.tags)

    @cached_property
    def most_wrong(self) -> int:
        """How many of the unsampled items may need another tag than the leading one."""
        return most_wrong(self._differing, self.population) - sum(self._differing)

    @cached_property
    def finding(self) -> Finding:
        """Every item must be tagged, including skipped ones, or the sample would hold only easy items."""
        limit, differing = 1 - self.bound, sum(self._differing)
        if fewest_wrong(self._differing, self.population) > allowed_wrong(limit, self.population):
            return Finding.DISAGREES
        if len(self.tags) < len(self.ids):
            return Finding.UNFINISHED
        if self.most_wrong <= allowed_wrong(limit, self.unsampled):
            return Finding.AGREES
        return Finding.DISAGREES if differing > allowed_wrong(limit, len(self.tags)) else Finding.UNDECIDED

    @cached_property
    def size_wanted(self) -> int:
        """The size that would reach the bound if every further item agreed."""
        return size_to_reach(1 - self.bound, self.population, self._differing)

    @property
    def _differing(self) -> list[bool]:
        return [tag is None or tag != self.leading for tag in self.tags]


def draw(workspace: Workspace, pattern: Pattern, bound: float, chance: random.Random | None = None) -> None:
    """Starts a sample, or makes the present one larger. A sample is never redrawn to get a better result."""
    present = read_sample(workspace, pattern, bound)
    if present and present.has_rest:
        store.samples.enlarge(workspace, present.draw_id, present.size_wanted)
        return
    version_ids = store.samples.open_version_ids(workspace, pattern)
    (chance or random.SystemRandom()).shuffle(version_ids)
    store.samples.add_draw(workspace, pattern.key, size_to_reach(1 - bound, len(version_ids)), version_ids)


def read_sample(workspace: Workspace, pattern: Pattern, bound: float) -> Sample | None:
    """An item that has changed or left the pattern drops out, and the next one drawn takes its place."""
    if not (draws := store.samples.draws(workspace, pattern.key)):
        return None
    drawn = draws[-1]

    def is_tagged(item: store.samples.SampledTicket) -> bool:
        return bool(item.disputed or (item.tag and not item.in_bulk))

    items = store.samples.sampled(workspace, pattern, drawn)
    return Sample(
        draw_id=drawn.id,
        ids=tuple(item.id for item in items),
        tags=tuple(item.tag for item in takewhile(is_tagged, items)),
        tagged=sum(map(is_tagged, items)),
        population=store.samples.count_drawn(workspace, pattern, drawn.id),
        bound=bound,
        has_rest=store.samples.has_open_after(workspace, pattern, drawn.id, items[-1].place if items else 0),
    )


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
    """The sampled tickets whose photos had all been shown when they were tagged."""

    def were_shown(ticket_id: int) -> bool:
        tags = standing_tags.standing(store.decisions.of_ticket(workspace, ticket_id))
        return any(tag.photos and tag.photos.all_shown for tag in tags)

    return set(filter(were_shown, sample.ids))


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
    seen, rest = with_photos(workspace, sample), rest_of(workspace, pattern, sample)
    label = _OPPOSITE.get(pattern.label) if flip_labels and sample.leading is Tag.LABEL_NOISE else None
    if label and len(seen) < len(sample.ids):
        raise UserError("Labels are corrected in bulk only if every photo of the sample was shown.")
    basis: dict[str, Any] = {
        "basis": "sample",
        "sampled": len(sample.tags),
        "agreed": sample.agreed,
        "lower_bound": round(1 - sample.most_wrong / max(1, sample.unsampled), 4),
        "with_photos": len(seen),
        "rest": len(rest),
        "most_wrong": min(sample.most_wrong, len(rest)),
    }
    tickets = sorted(store.tickets.with_ids(workspace, sample.ids), key=lambda one: sample.ids.index(one.id))
    members = [{"ticket_key": one.key, "tag": one.tag, "photos": one.id in seen} for one in tickets]
    described = {"pattern": "; ".join(map(str, pattern.words)), "tag": sample.leading, "sample": members}
    first = [NewDecision(pattern.mission_id, Kind.SAMPLE, described | basis)]
    first += [
        NewDecision(TicketVersion(one.id, one.version_id), Kind.LABEL, label)
        for one in tickets
        if label and one.tag == sample.leading
    ]
    step = log.new_step()
    log.record(workspace, author, first, step)
    order = bulk.BulkTag(sample.leading, basis, corrected_label=label)
    return bulk.tag_many(workspace, author, rest, order, progress, cancel, step=step)

"""Checks a batch's automatic passes by a random sample, to bound the share of them that is wrong."""

import json
import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from reviewer_app.core.errors import UserError
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.batches import Batch
from reviewer_app.stageb.entities.decisions import Kind, NewDecision, PhotosSeen, TicketVersion
from reviewer_app.stageb.entities.queries import Condition, Query
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.statistics import allowed_wrong, fewest_wrong, most_wrong, size_to_reach
from reviewer_app.storage.workspace import Workspace

DEFAULT_LIMIT = 0.05
# If every ticket that is shown had passed, the auditor would know the machine's verdict beforehand.
_SHARE_OF_FAILED = 0.15


class Outcome(Enum):
    OPEN = auto()
    MEETS = auto()
    CANNOT = auto()


@dataclass(frozen=True)
class SpotCheck:
    batch: Batch
    mission_id: int
    passes: int
    """How many there were when the sample was drawn. The sample stays with those."""
    answers: tuple[tuple[TicketVersion, str | None], ...]
    """In the order drawn. None says that the photos were not enough, which confirms no pass."""
    next: TicketVersion | None
    limit: float
    uncovered: int
    """The automatic passes that have come or changed since."""
    earlier_samples: int

    @cached_property
    def wrong(self) -> list[bool]:
        return [answer != "pass" for _, answer in self.answers]

    @cached_property
    def most_wrong(self) -> int:
        return most_wrong(self.wrong, self.passes)

    @property
    def allowed(self) -> int:
        return allowed_wrong(self.limit, self.passes)

    @cached_property
    def outcome(self) -> Outcome:
        if self.most_wrong <= self.allowed:
            return Outcome.MEETS
        return Outcome.CANNOT if fewest_wrong(self.wrong, self.passes) > self.allowed else Outcome.OPEN

    @cached_property
    def more_needed(self) -> int:
        """If none of them is wrong."""
        return size_to_reach(self.limit, self.passes, self.wrong, of_all=True) - len(self.answers)


def limit_of(workspace: Workspace) -> float:
    return float(workspace.get("spot_check_limit", DEFAULT_LIMIT))


def set_limit(workspace: Workspace, limit: float) -> None:
    workspace.put("spot_check_limit", limit)


def start(workspace: Workspace, batch: Batch, mission_id: int, chance: random.Random | None = None) -> None:
    """Draws a sample, unless the one that there is still covers all the passes."""
    present = read(workspace, batch, mission_id)
    if present and not present.uncovered:
        return
    query, chance = Query(mission_id, batch_id=batch.id), chance or random.SystemRandom()
    passes = _automatic_passes(workspace, query)
    if present:  # Those that were checked must not drop out of the new sample, whatever was found.
        others = _versions(workspace, replace(query, verdict="pass"))
        checked = store.decisions.spot_checked_version_ids(workspace, others)
        passes = sorted({*passes, *checked})
    if not passes:
        raise UserError("This mission has no automatic pass to check in {name}.", name=batch.name)
    failed = _versions(workspace, replace(query, verdict="fail"))
    with workspace.writing():
        for kind, version_ids in (("passes", passes), ("failed", failed)):
            chance.shuffle(version_ids)
            store.samples.add_draw(workspace, _key(kind, batch, mission_id), len(version_ids), version_ids)


def read(workspace: Workspace, batch: Batch, mission_id: int) -> SpotCheck | None:
    if not (draws := store.samples.draws(workspace, _key("passes", batch, mission_id))):
        return None
    passes = store.samples.drawn_version_ids(workspace, draws[-1].id)
    failed_draw = store.samples.draws(workspace, _key("failed", batch, mission_id))[-1]
    answers, next_pass = _answered(workspace, passes)
    others, next_failed = _answered(workspace, store.samples.drawn_version_ids(workspace, failed_draw.id))
    # Seeded, so that opening the check again shows the same ticket.
    takes_failed = random.Random(f"{passes[:9]} {len(answers)} {len(others)}").random() < _SHARE_OF_FAILED
    now = _automatic_passes(workspace, Query(mission_id, batch_id=batch.id))
    return SpotCheck(
        batch=batch,
        mission_id=mission_id,
        passes=len(passes),
        answers=answers,
        next=next_failed if next_pass and next_failed and takes_failed else next_pass,
        limit=limit_of(workspace),
        uncovered=len(set(now) - set(passes)),
        earlier_samples=len(draws) - 1,
    )


def answering(about: TicketVersion, verdict: str | None, reason: str, photos: PhotosSeen) -> NewDecision:
    """With no verdict, it says that the photos are not enough to decide."""
    if verdict == "pass" and not (photos.shown and len(photos.shown) == len(photos.sizes)):
        raise UserError("Look at every photo before you pass the ticket.")
    more = {"spot_check": True, "photos": photos._asdict()}
    if verdict is None:
        return NewDecision(about, Kind.TAG, Tag.INSUFFICIENT_EVIDENCE, reason or None, more)
    return NewDecision(about, Kind.VERDICT, {"verdict": verdict, "reason": reason}, more=more)


def _answered(
    workspace: Workspace, version_ids: Iterable[int]
) -> tuple[tuple[tuple[TicketVersion, str | None], ...], TicketVersion | None]:
    """The answers up to the first ticket that has none, and that ticket."""
    answers: list[tuple[TicketVersion, str | None]] = []
    for version_id in version_ids:
        seen = TicketVersion(store.tickets.of_version(workspace, version_id).id, version_id)
        history = store.decisions.of_ticket(workspace, seen.ticket_id)
        given = [
            one
            for one in history
            if one.in_force and one.version_id == version_id and "spot_check" in one.more
        ]
        if not given:
            return tuple(answers), seen
        answers.append((seen, given[-1].value["verdict"] if given[-1].kind == Kind.VERDICT else None))
    return tuple(answers), None


def _automatic_passes(workspace: Workspace, query: Query) -> list[int]:
    return _versions(workspace, replace(query, only=Condition.AUTOMATIC_PASS))


def _versions(workspace: Workspace, query: Query) -> list[int]:
    return store.tickets.version_ids(workspace, store.listing.all_ids(workspace, query))


def _key(kind: str, batch: Batch, mission_id: int) -> str:
    return json.dumps([kind, batch.id, mission_id])

"""Which tickets to list, in what order, and what a list shows of each."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from reviewer_app.stageb.entities.patterns import Pattern


class Condition(Enum):
    """Saved filters store these names, and those of `Order`."""

    QUEUED = auto()
    OPEN = auto()
    DISPUTED = auto()
    IN_BULK = auto()
    TAGGED = auto()
    CHANGED = auto()
    CRITIQUE_PASS = auto()
    CRITIQUE_FAIL = auto()
    CRITIQUE_BLOCK = auto()
    OWN_VERDICT = auto()
    MISMATCH = auto()
    UNLABELLED = auto()
    NO_VERDICT = auto()
    NO_REPLY = auto()
    SPLIT_VOTE = auto()
    OVERRIDDEN = auto()
    UNSUPPORTED_PASS = auto()
    HARD_NEGATIVE = auto()
    OUT_OF_SCOPE = auto()
    MISSING_POINT = auto()
    SOFT_SIGNAL = auto()
    REMARK = auto()
    SUSPECT = auto()
    NOT_UNDERSTOOD = auto()
    TAG_LABEL_NOISE = auto()
    TAG_STAGE_A_NOISE = auto()
    TAG_INSUFFICIENT_EVIDENCE = auto()
    TAG_NOT_NOISE = auto()
    TAGGED_WITHOUT_PHOTOS = auto()
    PHOTOS_FOUND = auto()
    PHOTOS_MISSING = auto()
    CORRECTED_LABEL = auto()
    WAITING = auto()
    PHOTO_FINDING = auto()
    AUTOMATIC_PASS = auto()
    GOES_BACK = auto()
    GOES_BACK_DECIDED = auto()


class Order(Enum):
    IMPORTED = auto()
    GROUP = auto()
    MISSION = auto()
    LABEL = auto()
    VERDICT = auto()
    REASON = auto()
    VOTES = auto()
    REVIEW = auto()
    DOUBT = auto()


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
    in_queue: bool = False
    batch_id: int | None = None
    column: tuple[str, str] | None = None
    """The name of an imported column, and the value that it must have."""

    @property
    def narrows(self) -> bool:
        """True if it asks for only a part of a mission, or of all missions."""
        return self != Query(self.mission_id, order=self.order, descending=self.descending)


class TicketRow(NamedTuple):
    id: int
    group_id: str
    mission: str
    label: str | None
    verdict: str | None
    reason: str | None
    model: str | None
    """The model that gave the verdict. It is empty for the built-in rules."""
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
    reopened_by: str | None
    superseded: bool

"""What is known of a ticket's photos: which were found, what is wrong with them, and what was seen."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, StrEnum
from typing import NamedTuple

from reviewer_app.core.messages import Message


class PhotosFound(IntEnum):
    """Stored with each ticket, so the values are fixed."""

    NONE = 0
    SOME = 1
    ALL = 2


class Spot(NamedTuple):
    """A place that a person marked on a photo."""

    uuid: str
    file: str
    file_size: int
    x: float
    y: float
    """Both are shares of the photo's sides, before the person turned it."""
    note: str


class FindingKind(StrEnum):
    REUSED = "reused"
    BLURRED = "blurred"
    DARK = "dark"
    UNREADABLE = "unreadable"


FINDING_NAMES = {
    FindingKind.REUSED: Message("was used before"),
    FindingKind.BLURRED: Message("is blurred"),
    FindingKind.DARK: Message("is too dark"),
    FindingKind.UNREADABLE: Message("cannot be read"),
}


class PhotoFinding(NamedTuple):
    ticket_id: int
    file: str
    file_size: int
    kind: FindingKind
    other_ticket_id: int | None = None
    other_file: str | None = None
    """For a reused photo, these two name the earlier one."""


class Sight(StrEnum):
    """From the weakest to the one that decides a point."""

    NOT_VISIBLE = "not_visible"
    GOOD = "seen_good"
    BAD = "seen_bad"


class Look(NamedTuple):
    """What a model said of one point in one photo."""

    image: int
    point: str
    file_size: int
    answer: Sight
    remark: str
    call_id: int
    model: str = ""


class PointLook(NamedTuple):
    """What it said of one point, over all the photos."""

    point: str
    answer: Sight | None
    """None while a photo that could change the answer has not been looked at."""
    images: tuple[int, ...]


def by_point(looks: Sequence[Look], images: Iterable[int]) -> list[PointLook]:
    found, wanted = [], set(images)
    for point in dict.fromkeys(look.point for look in looks):
        its = [look for look in looks if look.point == point]
        answer = max((look.answer for look in its), key=list(Sight).index)
        seen_in = tuple(look.image for look in its if look.answer is answer is not Sight.NOT_VISIBLE)
        is_settled = answer is Sight.BAD or wanted <= {look.image for look in its}
        found.append(PointLook(point, answer if is_settled else None, seen_in))
    return found

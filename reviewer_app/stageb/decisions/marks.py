"""The spots that people have marked on a ticket's photos."""

from collections.abc import Sequence

from reviewer_app.stageb.entities.decisions import Decision, Kind, NewDecision, TicketVersion
from reviewer_app.stageb.entities.photos import Spot


def spots(history: Sequence[Decision]) -> list[Spot]:
    marks = [made for made in history if made.in_force and made.kind == Kind.MARK]
    removed = {made.value.get("removes") for made in marks}
    return [
        Spot(
            made.uuid,
            note=made.note or "",
            **{key: made.value[key] for key in ("file", "file_size", "x", "y")},
        )
        for made in marks
        if "removes" not in made.value and made.uuid not in removed
    ]


def marking(about: TicketVersion, file: str, file_size: int, x: float, y: float, note: str) -> NewDecision:
    place = {"file": file, "file_size": file_size, "x": round(x, 4), "y": round(y, 4)}
    return NewDecision(about, Kind.MARK, place, note)


def unmarking(about: TicketVersion, uuid: str) -> NewDecision:
    return NewDecision(about, Kind.MARK, {"removes": uuid})

"""Sets a ticket beside others: those with the same evidence, and its own other submission."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from pydantic_core import from_json

from reviewer_app.core.chinese import fold
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.evidence.profile import Profiler
from reviewer_app.stageb.store.listing import TicketRow, read_rows
from reviewer_app.storage.workspace import Workspace

MOST_LOOKED_AT = 1000
_SHOWN = 4

_profiler = lru_cache(maxsize=16)(Profiler)


@dataclass(frozen=True)
class LookAlikes:
    labels: Counter[str | None] = field(default_factory=Counter)
    tags: Counter[str] = field(default_factory=Counter)
    shown: list[TicketRow] = field(default_factory=list)
    """Some under another label, and some that were decided singly."""


@dataclass(frozen=True)
class Resubmission:
    """From the submission that failed to the one that followed it. Entries that bear on G0 come first."""

    earlier: TicketRow
    later: TicketRow
    photos: tuple[int, int]
    gone: list[str]
    new: list[str]
    g0_changed: bool


def look_alikes(workspace: Workspace, row: TicketRow) -> LookAlikes:
    # As JSON: a row apiece would take the interpreter's lock from a job a thousand times.
    others = from_json(
        workspace.scalar(
            "SELECT json_group_array(json_array(id, label, tag, in_bulk)) FROM"
            " (SELECT t.id, t.label, t.tag, t.in_bulk FROM profiles own"
            " JOIN profiles p ON p.likeness = own.likeness AND p.ticket_id != own.ticket_id"
            " JOIN tickets t ON t.id = p.ticket_id AND t.version_id = p.version_id"
            f" WHERE own.ticket_id = ? LIMIT {MOST_LOOKED_AT})",
            row.id,
        )
    )
    opposite = [id_ for id_, label, *_ in others if label and label != row.label]
    decided = [id_ for id_, _, tag, in_bulk in others if tag and not in_bulk]
    ids = list(dict.fromkeys([*opposite[: _SHOWN // 2], *decided, *opposite]))[:_SHOWN]
    rows = read_rows(workspace, ids) if ids else {}
    return LookAlikes(
        Counter(other[1] for other in others),
        Counter(other[2] for other in others if other[2]),
        [rows[id_] for id_ in ids],
    )


def compare_submissions(
    workspace: Workspace, mission: Mission, one: TicketRow, other: TicketRow
) -> Resubmission | None:
    earlier, later = sorted((one, other), key=lambda row: ("fail", "pass", None).index(row.label))
    query = "SELECT body FROM tickets t JOIN versions v ON v.id = t.version_id WHERE t.id = ?"
    summaries = [
        list(from_json(workspace.scalar(query, row.id))["per_image"].values()) for row in (earlier, later)
    ]
    if not all(summaries):
        return None
    before, after = map(_profiler(mission.checklist, mission.ignored).entries, summaries)

    def only_in(these: dict[str, bool], those: dict[str, bool]) -> list[str]:
        spelled = set(map(fold, those))
        return sorted(
            (entry for entry in these if fold(entry) not in spelled), key=lambda entry: not these[entry]
        )

    gone, new = only_in(before, after), only_in(after, before)
    g0_changed = any(before[entry] for entry in gone) or any(after[entry] for entry in new)
    return Resubmission(earlier, later, (len(summaries[0]), len(summaries[1])), gone, new, g0_changed)

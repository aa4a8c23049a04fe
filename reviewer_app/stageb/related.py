"""Finds the tickets to compare one with: those with the same evidence, and its group's other submission."""

from collections import Counter
from dataclasses import dataclass, field

from reviewer_app.core.chinese import fold
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.queries import TicketRow
from reviewer_app.stageb.evidence.profile import Profiler
from reviewer_app.stageb.queue.causes import is_relabelling
from reviewer_app.stageb.store.listing import read_rows
from reviewer_app.storage.workspace import Workspace

MOST_LOOKED_AT = 1000
_SHOWN = 4


@dataclass(frozen=True)
class LookAlikes:
    labels: Counter[str | None] = field(default_factory=Counter)
    tags: Counter[str] = field(default_factory=Counter)
    shown: list[TicketRow] = field(default_factory=list)
    """Some under another label, and some that were decided singly."""


@dataclass(frozen=True)
class Resubmission:
    """What changed from the failed submission to the next one. Entries that are relevant to G0 come first."""

    earlier: TicketRow
    later: TicketRow
    photos: tuple[int, int]
    gone: list[str]
    new: list[str]
    g0_changed: bool
    is_relabelling: bool


def look_alikes(workspace: Workspace, row: TicketRow) -> LookAlikes:
    others = store.patterns.look_alikes(workspace, row.id, MOST_LOOKED_AT)
    opposite = [other.ticket_id for other in others if other.label and other.label != row.label]
    decided = [other.ticket_id for other in others if other.tag and not other.in_bulk]
    ids = list(dict.fromkeys([*opposite[: _SHOWN // 2], *decided, *opposite]))[:_SHOWN]
    rows = read_rows(workspace, ids) if ids else {}
    return LookAlikes(
        Counter(other.label for other in others),
        Counter(other.tag for other in others if other.tag),
        [rows[id_] for id_ in ids],
    )


def compare_submissions(
    workspace: Workspace, mission: Mission, one: TicketRow, other: TicketRow
) -> Resubmission | None:
    earlier, later = sorted((one, other), key=lambda row: ("fail", "pass", None).index(row.label))
    tickets = [store.tickets.get(workspace, row.id) for row in (earlier, later)]
    summaries = [list(ticket.content["per_image"].values()) for ticket in tickets]
    if relabelled := is_relabelling(*tickets):
        earlier, later = sorted((one, other), key=lambda row: row.id)
    if not all(summaries):
        return None
    before, after = map(Profiler(mission.summary_reader()).entries, summaries)

    def only_in(these: dict[str, bool], those: dict[str, bool]) -> list[str]:
        spelled = set(map(fold, those))
        return sorted(
            (entry for entry in these if fold(entry) not in spelled), key=lambda entry: not these[entry]
        )

    gone, new = only_in(before, after), only_in(after, before)
    g0_changed = any(before[entry] for entry in gone) or any(after[entry] for entry in new)
    return Resubmission(
        earlier, later, (len(summaries[0]), len(summaries[1])), gone, new, g0_changed, relabelled
    )

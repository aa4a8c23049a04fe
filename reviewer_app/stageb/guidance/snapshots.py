"""A mission's guidance after each change.

It is worked out from the imports and the log, so none can be lost.
"""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from reviewer_app.stageb import store
from reviewer_app.stageb.entities.decisions import RULE_KINDS, Decision, Kind, NewDecision
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.missions import assemble, rule_changes, teaching
from reviewer_app.storage.workspace import Workspace


@dataclass(frozen=True)
class Snapshot:
    at: str
    author: str
    """Empty for an import."""
    kind: str
    reason: str
    evidence: list[str]
    mission: Mission


def list_snapshots(workspace: Workspace, mission: Mission) -> list[Snapshot]:
    """Oldest first."""
    log = store.decisions.of_mission(workspace, mission.id)
    changes = {one.uuid for one in log if one.kind in RULE_KINDS}
    log = [one for one in log if (one.value if one.kind in (Kind.UNDO, Kind.REDO) else one.uuid) in changes]
    events: list[tuple[str, bytes | list[Decision]]] = [
        *store.missions.guidance_history(workspace, mission.id)
    ]
    events += [
        (made[-1].at, made) for _, step in groupby(log, key=lambda one: one.step) if (made := list(step))
    ]
    # The first import stays first, even if merged decisions are older.
    events[1:] = sorted(events[1:], key=lambda event: event[0])
    body: bytes | None = None
    so_far: dict[str, Decision] = {}
    snapshots = []
    for at, event in events:
        step = event if isinstance(event, list) else []
        body = event if isinstance(event, bytes) else body
        for one in step:
            if one.kind in (Kind.UNDO, Kind.REDO) and one.value in so_far:
                so_far[one.value] = replace(
                    so_far[one.value], undone_by=one.seq if one.kind == Kind.UNDO else None
                )
            elif one.kind in RULE_KINDS:
                so_far[one.uuid] = replace(one, undone_by=None)
        cited = (key for one in step for key in _cited(one))
        snapshots.append(
            Snapshot(
                at,
                step[0].author if step else "",
                step[0].kind if step else "import",
                next((one.note for one in step if one.note), ""),
                list(dict.fromkeys(cited)),
                assemble(mission.id, mission.name, body, list(so_far.values())),
            )
        )
    return snapshots


def as_lines(mission: Mission | None) -> list[str]:
    if mission is None:
        return []
    points = (
        " ".join(
            filter(
                None,
                (
                    "·",
                    one.title,
                    f"({one.premise}?)" * one.conditional,
                    "= " * bool(one.aliases) + "、".join(one.aliases),
                ),
            )
        )
        for one in mission.checklist
    )
    meanings = (f"{one.wording} → {one.point or one.answer}" for one in mission.meanings)
    rules = (f"{key}: {text}" for key, text in mission.rules.items())
    return [f"G0: {mission.g0}", *points, *rules, *(f"⊘ {phrase}" for phrase in mission.ignored), *meanings]


def difference(before: Mission | None, after: Mission) -> list[str]:
    """Lines that begin with - or +."""
    return [line for line in difflib.ndiff(as_lines(before), as_lines(after)) if line[0] in "-+"]


def changes_to(
    mission: Mission, wanted: Mission, reason: str, evidence: Sequence[str] = ()
) -> list[NewDecision]:
    """Returns the decisions that change the guidance of `mission` into that of `wanted`."""
    choices = rule_changes(mission, wanted.g0, wanted.checklist, wanted.ignored)
    kept = {meaning.wording for meaning in wanted.meanings}
    choices += [
        teaching(mission.id, one.wording, None) for one in mission.meanings if one.wording not in kept
    ]
    choices += [teaching(mission.id, *one) for one in wanted.meanings if one not in mission.meanings]
    before, after = mission.rules, wanted.rules
    for key in before | after:
        if before.get(key) != after.get(key):
            cited = list(dict.fromkeys([*wanted.evidence.get(key, ()), *evidence]))
            choices.append(
                NewDecision(mission.id, Kind.RULE, {"key": key, "text": after.get(key), "evidence": cited})
            )
    more = {"evidence": list(evidence)} if evidence else None
    return [replace(choice, note=reason or None, more=more) for choice in choices]


def _cited(decision: Decision) -> list[str]:
    given = decision.value["evidence"] if decision.kind == Kind.RULE else decision.more.get("evidence")
    return [str(key) for key in given] if isinstance(given, list) else []

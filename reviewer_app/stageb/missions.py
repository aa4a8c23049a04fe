"""Loads a mission: its imported guidance, with people's edits applied."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from pydantic_core import from_json

from reviewer_app.core.chinese import name_key
from reviewer_app.core.errors import UserError
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.decisions import Decision, Kind, NewDecision, latest
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.evidence.checklist import derive_checklist
from reviewer_app.stageb.evidence.points import Point
from reviewer_app.stageb.evidence.unknowns import Answer, Meaning, Wording
from reviewer_app.storage.workspace import Workspace


def load_mission(workspace: Workspace, mission_id: int) -> Mission:
    name, body = (
        store.missions.name_of(workspace, mission_id),
        store.missions.latest_guidance(workspace, mission_id),
    )
    return assemble(mission_id, name, body, store.decisions.of_mission(workspace, mission_id))


def assemble(mission_id: int, name: str, body: bytes | None, made: Sequence[Decision]) -> Mission:
    """Applies the decisions to the imported guidance."""
    guidance: dict[str, Any] = from_json(body) if body else {"step": 0, "updated_at": None, "experiences": {}}
    imported_g0 = guidance["experiences"].get("G0", "")
    imported_at = str(guidance.get("updated_at") or "")

    typed = latest(made, Kind.G0)
    if typed and typed.value and typed.value != imported_g0:
        guidance["experiences"] = guidance["experiences"] | {"G0": typed.value}
        guidance |= {"step": guidance["step"] + 1, "updated_at": typed.at}
    corrected = latest(made, Kind.CHECKLIST)
    if corrected and corrected.value:
        checklist = tuple(Point(**point | {"aliases": tuple(point["aliases"])}) for point in corrected.value)
    else:
        checklist = derive_checklist(guidance["experiences"].get("G0", ""))
    ignoring = {
        one.value["phrase"]: one.value["ignored"] for one in made if one.in_force and one.kind == Kind.IGNORE
    }
    edits = [one for one in made if one.in_force and one.kind == Kind.RULE]
    mission = Mission(
        id=mission_id,
        name=name,
        guidance=guidance,
        imported_g0=imported_g0,
        checklist=checklist,
        checklist_is_corrected=bool(corrected and corrected.value),
        ignored=tuple(phrase for phrase, ignored in ignoring.items() if ignored),
        meanings=_meanings(made),
        evidence={one.value["key"]: one.value["evidence"] for one in edits},
    )
    if not edits:
        return mission
    edited = mission.with_rules({one.value["key"]: one.value["text"] for one in edits})
    if edited.rules == mission.rules and all(one.at <= imported_at for one in edits):
        return mission
    # If the guidance is an export of ours, its step already counts the edits from before it.
    steps = max(1, len({one.step for one in edits if one.at > imported_at}))
    updated_at = max(edits[-1].at, typed.at if typed else "")
    return replace(
        edited, guidance=edited.guidance | {"step": mission.step + steps, "updated_at": updated_at}
    )


def all_missions(workspace: Workspace) -> list[Mission]:
    """Returns only the missions that have tickets. A guidance file may name many more."""
    return [load_mission(workspace, id_) for id_ in store.missions.ids_with_tickets(workspace)]


def find_mission(workspace: Workspace, name: str) -> Mission:
    missions = all_missions(workspace)
    for mission in missions:
        if name_key(mission.name) == name_key(name):
            return mission
    known = ", ".join(mission.name for mission in missions) or "-"
    raise UserError(
        "There is no mission {mission} in this workspace. It has: {known}", mission=name, known=known
    )


def ignoring(mission_id: int, phrase: str, ignored: bool = True) -> NewDecision:
    return NewDecision(mission_id, Kind.IGNORE, {"phrase": phrase, "ignored": ignored})


def teaching(mission_id: int, wording: Wording, answer: Answer | None, point: str = "") -> NewDecision:
    """With no answer, it takes back what was said of the words."""
    return NewDecision(mission_id, Kind.MEANING, wording._asdict() | {"answer": answer, "point": point})


def _meanings(made: Sequence[Decision]) -> tuple[Meaning, ...]:
    values = (one.value for one in made if one.in_force and one.kind == Kind.MEANING)
    last = {Wording(value["thing"], value["words"]).key: value for value in values}
    return tuple(
        Meaning(Wording(value["thing"], value["words"]), Answer(value["answer"]), value["point"])
        for value in last.values()
        if value["answer"]
    )


def rule_changes(
    mission: Mission, g0: str, checklist: Sequence[Point], ignored: Iterable[str]
) -> list[NewDecision]:
    """Returns the decisions that give the mission this G0, checklist and phrases to ignore.

    A G0 that equals the imported one follows later imports, and a derived checklist follows G0.
    """
    choices = []
    g0 = g0.strip() or mission.imported_g0
    if g0 != mission.g0:
        choices.append(NewDecision(mission.id, Kind.G0, None if g0 == mission.imported_g0 else g0))
    correction = tuple(checklist) if tuple(checklist) != derive_checklist(g0) else ()
    if correction != (mission.checklist if mission.checklist_is_corrected else ()):
        choices.append(
            NewDecision(mission.id, Kind.CHECKLIST, [point.as_json() for point in correction] or None)
        )
    wanted = dict.fromkeys(phrase.strip() for phrase in ignored if phrase.strip())
    choices += [ignoring(mission.id, phrase) for phrase in wanted if phrase not in mission.ignored]
    choices += [ignoring(mission.id, phrase, False) for phrase in mission.ignored if phrase not in wanted]
    return choices

"""Reads what a first auditor's reason asks for, from its verbs and the mission's G0."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from reviewer_app.core.chinese import fold, simplified
from reviewer_app.core.folders import shipped
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.queue import Cause
from reviewer_app.stageb.evidence.lexicon import either, entry
from reviewer_app.stageb.evidence.phrases import Phrase
from reviewer_app.stageb.evidence.tone import Tone, tone_of

_LONGEST_REASON = 2000
_LONGEST_TOPIC = 40
_MOST_TOPICS = 300
_LIKE = 0.6
_CLAUSE = re.compile(r"[^|，,；;。!\n]+")


class Demand(NamedTuple):
    cause: Cause
    words: str


class ReasonReader:
    def __init__(self, mission: Mission) -> None:
        self._g0 = fold(mission.g0 + "，".join(point.title for point in mission.checklist))
        names = [fold(name) for point in mission.checklist for name in (point.subject, *point.aliases)]
        # Auditors shorten names, so any two characters of one count as naming it.
        self._names = re.compile(either(name[at : at + 2] for name in names for at in range(len(name) - 1)))
        states = [fold(point.state) for point in mission.checklist]
        wanted = [state[-2:] for state in states if state and state not in entry("states")[0]["same"]]
        for group in entry("states"):
            if any(word in state for word in group["same"] for state in states):
                wanted += group["same"] + group.get("opposite", [])
        self._states = re.compile(either(wanted))
        self.read = lru_cache(maxsize=4096)(self._read)

    def _read(self, reason: str) -> tuple[Demand, ...]:
        """A clause whose meaning is unclear gives nothing."""
        clauses = [clause.strip() for clause in _CLAUSE.findall(simplified(reason[:_LONGEST_REASON]))]
        must_be_mended = any(_is("mending", fold(clause)) for clause in clauses)
        found: list[Demand] = []
        for clause in clauses:
            follows_a_retake = bool(found) and found[-1].cause is Cause.RETAKE
            found += [Demand(cause, clause)] if (cause := self._cause(fold(clause), follows_a_retake)) else []
        if (
            must_be_mended
            and not found
            and (named := [one for one in clauses if len(_words("procedure").sub("", one)) > 3])
        ):
            return (Demand(Cause.MISSED_DEFECT, named[0]),)
        return tuple(found)

    def _cause(self, clause: str, follows_a_retake: bool) -> Cause | None:
        if not (clause := _words("procedure").sub("", clause).strip()):
            return None
        names_a_thing, names_a_state = self._names.search(clause), self._states.search(clause)
        is_in_g0 = names_a_thing and names_a_state
        # A verb inside a thing's name is no verb.
        rest = self._names.sub("□□", clause)
        standard = _words("standards").search(clause)
        has_own_standard = standard and standard.group() not in self._g0
        if _is("retractions", clause):
            return Cause.WRONG_LABEL
        if _is("photographing", rest):
            is_alike = has_own_standard and re.search("[统一][一致]$", clause)
            return Cause.CRITERION_NOT_IN_G0 if is_alike else Cause.RETAKE
        if names_a_thing and re.search("[挡遮堵]", rest) and re.search("[挡遮堵]|畅", self._g0):
            return Cause.MISSED_DEFECT
        if (
            _is("visibility", rest)
            or _is("questions", rest)
            or (follows_a_retake and re.search("少[了一二两]", rest))
        ):
            return Cause.RETAKE
        if _is("clarity", rest):
            return Cause.MISSED_DEFECT if is_in_g0 and "不" in clause else Cause.RETAKE
        if is_in_g0:
            return Cause.MISSED_DEFECT
        if has_own_standard:
            return Cause.CRITERION_NOT_IN_G0
        is_damaged = tone_of(Phrase(0, len(rest), rest)) is Tone.BAD and not _is("lacking", rest)
        is_an_order = _words("working").match(rest.lstrip("□")) or (
            len(rest) > 4 and _is("working", rest[:-1])
        )
        if is_damaged and not re.search("不[能可得允许准要]|禁", rest):
            return Cause.MISSED_DEFECT
        if _is("mending", rest) and len(clause) > 4:
            return Cause.MISSED_DEFECT
        if _is("demanding", rest):
            return Cause.CRITERION_NOT_IN_G0
        if _is("lacking", rest):
            return Cause.MISSED_DEFECT if names_a_thing or names_a_state else Cause.CRITERION_NOT_IN_G0
        if _is("faults", rest) or names_a_state:
            return Cause.MISSED_DEFECT
        return Cause.CRITERION_NOT_IN_G0 if is_an_order else None


class Topics:
    """Groups like wordings under the first one of them, so that later tickets never regroup earlier ones."""

    def __init__(self, known: Iterable[Demand] = ()) -> None:
        self._known = {demand: _letters(demand.words) for demand in known}
        self.of = cache(self._of)

    def _of(self, demand: Demand) -> str:
        own = _letters(demand.words)
        likeness = {
            other.words: (len(own & letters) / max(3, min(len(own), len(letters))), len(own & letters))
            for other, letters in self._known.items()
            if other.cause is demand.cause
        }
        best = max(likeness, key=likeness.__getitem__, default="")
        if best and (likeness[best][0] >= _LIKE or best == demand.words):
            return best
        if len(self._known) >= _MOST_TOPICS:
            return ""
        self._known[demand._replace(words=demand.words[:_LONGEST_TOPIC])] = own
        return demand.words[:_LONGEST_TOPIC]


def as_g0_sentence(criterion: str) -> str:
    """A first draft, which the person edits."""
    is_a_demand = re.search("不[能可得允许准]|禁|必须|需|应", criterion)
    return criterion if is_a_demand else f"还需要{criterion.replace('不', '', 1)}"


def _letters(words: str) -> set[str]:
    """A Latin word counts as one letter."""
    return set(re.findall(r"[A-Z0-9]+|\w", fold(words)))


def _is(kind: str, text: str) -> bool:
    return bool(_words(kind).search(text))


@cache
def _words(kind: str) -> re.Pattern[str]:
    lists = tomllib.loads(shipped("resources", "reason_words.toml").read_text("utf-8"))
    return re.compile("|".join(lists[kind]))

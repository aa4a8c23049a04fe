"""Which thing an entry or a fault is about, and whether the checklist names that thing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reviewer_app.core.chinese import fold
from reviewer_app.stageb.evidence.checklist import Point
from reviewer_app.stageb.evidence.lexicon import BAD_STATES, GOOD_STATES, any_of, either, words
from reviewer_app.stageb.evidence.phrases import AMOUNT, FILLERS, NEGATOR, PROPERTY, Phrase
from reviewer_app.stageb.evidence.states import State

_ASIDE = re.compile(any_of("soft.review_marks", "soft.remark_marks"))
_PREDICATE = re.compile(
    either(words("triggers", "trigger_variants", "soft.hedges", "soft.signals") + GOOD_STATES + BAD_STATES)
    + f"|{NEGATOR}|[有已:(]"
)
_NUMBERED = re.compile(r"[^/:,]{1,2}[0-9]+ *: *")
_TRAILING = re.compile(f"(?:{PROPERTY}|{NEGATOR}|[:有 ]|(?<![ -~])[X*][0-9]+|×.*|\\(.*)$")
_CODE = re.compile(r"[-_#]|[0-9][A-Z]{2}|[A-Z]{2}[0-9]")
_ONE_NUMBER = re.compile("[0-9]{2}|[A-Z]{2}|[十二][一二三四五六七八九]")
_EQUIPPING = any_of("grammar.equipping")
_BEFORE_VERB = tuple(words("grammar.before_verb"))
_LOCATIVES = tuple(words("grammar.locatives"))
_TAKES_OBJECT = re.compile(f"{_EQUIPPING}$")
_VERB = re.compile(f"(?:进行)?(?:{_EQUIPPING}|..)?")
_OBJECT_LEAD = re.compile(f"了?{FILLERS}(?:{AMOUNT})?")
_POINTING = re.compile(f"^(?:{any_of('grammar.positions', 'grammar.general')}|{AMOUNT}|有)+")
_NO_OBJECT = re.compile(f"{either(words('grammar.complements') + GOOD_STATES)}|:")
_LONGEST_NAME = 60
_MOST_NAMES = 12


def bare(name: str) -> str:
    """Removes properties from the end of a name: 外壳安装方向 is about 外壳."""
    name = name[-_LONGEST_NAME:]
    while trailing := _TRAILING.search(name):
        name = name[: trailing.start()]
    return name.strip()


@dataclass(frozen=True, slots=True)
class Subject:
    names: tuple[str, ...]
    narrowed: bool
    """True if a more exact, unknown name follows. Then `names` is only a category."""


class Scope:
    """Sets of points are bit masks, with a bit for each point in the checklist's order."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.states = [State(fold(point.state)) if point.state else None for point in points]
        self._names: dict[str, int] = {}
        self._parts: dict[str, int] = {}
        for index, (point, state) in enumerate(zip(points, self.states, strict=True)):
            for name in (fold(name).replace(" ", "") for name in (point.subject, *point.aliases)):
                self._names[name] = self._names.get(name, 0) | 1 << index
            if state and state.part:
                self._parts[state.part] = self._parts.get(state.part, 0) | 1 << index
        spaced = (" ?".join(map(re.escape, name)) for name in sorted(self._names, key=len, reverse=True))
        self.names = re.compile("|".join(spaced) or "(?!)")
        self.name_endings = re.compile(either(name[-1] for name in (*self._names, *self._parts)))

    def named_by(self, name: str) -> int:
        """Returns the points about this thing. A Chinese name ends in what it is: an AB is a B."""
        name = name.replace(" ", "")
        points = self._parts.get(name, 0)
        for known, bits in self._names.items():
            if name.endswith(known):
                lead = name.removesuffix(known)
                # 11号泵 is no 1号泵, and a serial number that ends in a thing's name is only text.
                if not _CODE.search(lead) and not _ONE_NUMBER.fullmatch(lead[-1:] + known[0]):
                    points |= bits
        return points

    def more_general_than(self, name: str) -> int:
        """Returns the points for whose thing this name is a more general word."""
        points = 0
        for known, bits in self._names.items():
            if len(name) > 1 and known.endswith(name.replace(" ", "")):
                points |= bits
        return points

    def concerns(self, name: str) -> bool:
        return bool(self.named_by(name) or self.more_general_than(name))

    def subject(self, text: str, masked: str) -> Subject:
        """The most specific thing that an entry names: in `A、B/xB,…` that is xB."""
        numbered = _NUMBERED.match(masked)
        aside = _ASIDE.search(masked)
        at, end = numbered.end() if numbered else 0, aside.start() if aside else len(masked)
        names: list[str] = []
        narrowed = False
        for depth, level in enumerate(masked[at:end].split("/")):
            lead = re.split("[,，]", level)[0]
            offered, whole = self._names_in(text[at : at + len(lead)], lead)
            at += len(level) + 1
            if depth == 0:
                names = offered
            elif any(self._refines(name, names, whole) for name in offered):
                names, narrowed = offered, False
            elif composed := [
                name + wider for name in offered for wider in names if name + wider in self._names
            ]:
                names = composed
            elif whole and any(len(name) > 2 for name in offered):
                narrowed = True
            if depth and (not whole or lead != level):
                break
        return Subject(tuple(names), narrowed)

    def _names_in(self, text: str, masked: str) -> tuple[list[str], bool]:
        """Returns the names at the start of a level, and whether the level holds nothing else."""
        predicate = _PREDICATE.search(masked)
        listed = text[: predicate.start()] if predicate else text
        names = (name.strip() for name in listed.split("、")[:_MOST_NAMES])
        known = [name if self.named_by(name) else bare(name) for name in names]
        return [name for name in known if name], predicate is None or masked[predicate.start() - 1 :][
            :1
        ] == "、"

    def _refines(self, name: str, wider: list[str], whole: bool) -> bool:
        if _CODE.search(name) and not self.named_by(name):
            return any(name.endswith(other) for other in wider)
        if any(name.endswith(other) for other in wider) or (whole and len(wider) > 1):
            return True
        return whole and self.concerns(name) and not self._parts.get(name)

    def other_objects(self, phrase: Phrase, entry: str, trigger: re.Match[str]) -> list[str]:
        """Returns what a trigger such as 未配备X is about, if that is not the entry's subject."""
        text = entry[phrase.start : phrase.end]
        at = trigger.end()
        if trigger.group() in _BEFORE_VERB and (verb := _VERB.match(text, at)):
            at = verb.end()
        elif not _TAKES_OBJECT.search(trigger.group()):
            return []
        equips = _TAKES_OBJECT.search(text[:at])
        if filler := _OBJECT_LEAD.match(phrase.masked, at):
            at = filler.end()
        rest = text[at:]
        if _NO_OBJECT.match(phrase.masked, at):
            return []
        if len(first := rest if self.named_by(rest) else bare(rest)) > 1:
            objects, listed = [first], phrase.following
            while listed and not _PREDICATE.search(listed.masked) and len(objects) < _MOST_NAMES:
                objects.append(entry[listed.start : listed.end])
                listed = listed.following
            return objects
        # The object may come first: X未配备, or in the JSON dialect X需求:未按要求配备.
        lead = _POINTING.sub("", text[: trigger.start()])
        fronted = lead if self.named_by(lead) else bare(lead)
        # An adverb or a place can stand there too. If that is unclear, the fault belongs to the subject.
        is_a_thing = len(fronted) > (1 if ":" in lead else 2) and not fronted.endswith(_LOCATIVES)
        return [fronted] if equips and is_a_thing and not _PREDICATE.search(fronted) else []

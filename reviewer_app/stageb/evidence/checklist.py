"""A mission's check points, and how they follow from its G0."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from reviewer_app.core.chinese import simplified
from reviewer_app.stageb.evidence.lexicon import GOOD_STATES, any_of, either, words
from reviewer_app.stageb.evidence.phrases import AMOUNT, FILLERS, MASK, PROPERTY, mask


@dataclass(frozen=True, slots=True)
class Point:
    """A thing that must be seen, perhaps in a state. A conditional point fails only on a negative."""

    subject: str
    state: str = ""
    conditional: bool = False
    aliases: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.subject + self.state


_SENTENCE_END = re.compile(r"[。;!?\r\n]|(?<![A-Za-z0-9.])\(?[0-9]{1,2}[.、)](?![0-9])|[①-⑳]")
_HEADING = re.compile(r"^[^,，:]{0,12}(?:要点|要求|内容|项目?|标准|如下|以下[^,，:]*|任务|检查):")
_ASIDE = re.compile(r"\([^()]*\)|[“”\"'「」【】*]")
_OPTIONAL_ASIDE = re.compile(r"\((?:如有|若有|可选)\)")
_CONDITION = re.compile("|".join(words("g0.conditions")))
_DISCRETION = re.compile(any_of("g0.discretion"))
_RESUMPTION = re.compile(any_of("g0.resumptions"))
_PLACE = re.compile(any_of("g0.places"))
_RULING = re.compile(any_of("g0.rulings"))
_JOINER = re.compile(any_of("g0.joiners"))
_LISTING = re.compile(f"、|{any_of('grammar.conjunctions')}")
_ALTERNATIVE = re.compile(any_of("grammar.alternatives"))
_SEEING = any_of("g0.seeing", "g0.checking")
_NAMES_FOLLOW = re.compile(any_of("g0.seeing") + "了?")
_EQUIPPING = any_of("grammar.equipping")
_MODAL = f"(?<![符合按重主必]){any_of('g0.modals')}"
_BAN = any_of("g0.bans")
_LEAD_IN = re.compile(
    rf"(?:{any_of('g0.openers', 'g0.places', 'g0.modals', 'g0.discretion')}|{_SEEING}|能够?|[\s\-•:])*"
)
_HAVING = re.compile(f"(?:{_EQUIPPING}[有了]|[配装设带]?有|使用了?)")
_AMOUNT = re.compile(f"^{AMOUNT}")
_GOOD = either(GOOD_STATES)
_STATE_START = re.compile(
    f"[均都也还]?(?:{_MODAL}|{_BAN}|:|{any_of('grammar.aspects')}*"
    f"(?:{_GOOD}|{_MODAL}|{any_of('negation.plain')}|[未已]|[配装设带]?有|处于|位于|在))"
)
_IN_MANY_NAMES = re.compile("(?<![需没得能应可])[有在未已要](?!求)")
_IS_STATE = re.compile(f"{PROPERTY}*(?:{_GOOD}|{_BAN}|[无未已不]|没有|处于|位于|在)")
_CIRCUMSTANCE = re.compile("[在是为]|处于|位于")
_DENIED = re.compile(f"(?:{_BAN}|无|没有){FILLERS}")
_TRAILING = re.compile(r"(?:的话|时|即可|才行|等|的情况|情况|可见|存在|的|上|中|内|处)$")


@lru_cache(maxsize=256)
def derive_checklist(g0: str) -> tuple[Point, ...]:
    draft = _Draft()
    for sentence in _SENTENCE_END.split(simplified(g0)):
        under_condition = after_premise = False
        for clause in re.split("[,，]", _HEADING.sub("", sentence.strip())):
            optional = bool(_OPTIONAL_ASIDE.search(clause))
            clause = _ASIDE.sub("", clause).strip()
            if _RESUMPTION.match(clause) and not after_premise:
                under_condition = False
            if condition := _CONDITION.match(mask(clause)):
                under_condition = True
                premise, _, clause = clause[condition.end() :].partition("则")
                draft.suppose(premise)
            after_premise = bool(condition) and not clause
            if _RULING.search(clause):
                continue
            parts = _split(_JOINER, clause)
            # In a list of things, what comes before 且需要 is one more thing, however it begins.
            if len(parts) > 1 and draft.is_listing and not _lead_in(clause) and re.match(_MODAL, parts[1]):
                parts[0] = words("g0.seeing")[0] + parts[0]
            for index, part in enumerate(parts):
                conditional = under_condition or optional or bool(_DISCRETION.search(part))
                draft.demand(part, conditional, joined=index > 0 or bool(_JOINER.match(mask(clause))))
    return draft.points()


@dataclass
class _Draft:
    found: list[Point] = field(default_factory=list)
    current: list[Point] = field(default_factory=list)

    @property
    def is_listing(self) -> bool:
        return bool(self.found) and not self.found[-1].state

    def suppose(self, premise: str) -> None:
        """若有X: names a thing that need not be there. 若需要安装 names none, and keeps the last."""
        parts = _split(_JOINER, premise)
        text = re.sub(f"^.*?(?:{_HAVING.pattern}|{_SEEING})|^.*{_EQUIPPING}", "", parts[0] if parts else "")
        subjects, _ = _subjects_and_state(text[_lead_in(text) :])
        if subjects and not _CIRCUMSTANCE.match(text):
            self._name(subjects, conditional=True)

    def demand(self, part: str, conditional: bool, joined: bool) -> None:
        lead_length = _lead_in(part)
        lead, text = part[:lead_length], part[lead_length:]
        if _DISCRETION.search(part):
            text = re.sub(f"^.*{_EQUIPPING}", "", text)
        if not text:
            return
        looks = bool(re.search(_SEEING, lead)) and not lead.endswith("是否")
        if self.current and not _DISCRETION.search(part):
            has = _HAVING.match(mask(text))
            after_modal = bool(re.search(_MODAL, lead)) and not looks
            is_state = _IS_STATE.match(mask(text)) and not _NAMES_FOLLOW.search(lead)
            names_anew = (_RESUMPTION.match(lead) and (looks or has)) or (has and _PLACE.search(lead))
            repeats = any(text.startswith(point.subject) for point in self.found)
            if (
                not names_anew
                and not repeats
                and (is_state or (not looks and (joined or after_modal or has)))
            ):
                self._require(text, conditional)
                return
        surely_names = bool(_NAMES_FOLLOW.search(lead))
        if not surely_names and (banned := _DENIED.match(mask(text))):
            for thing in _subjects(text[banned.end() :]):
                self.found.append(Point(thing, "无" + thing, conditional=True))
            return
        if having := _HAVING.match(mask(text)) or re.match(
            f"{_EQUIPPING}(?=..)", text if lead and not looks else ""
        ):
            text = text[having.end() :]
        subjects, state = _subjects_and_state(text, surely_names)
        if subjects:
            self._name(subjects, conditional)
        if state:
            self._require(state, conditional)

    def _name(self, subjects: list[str], conditional: bool) -> None:
        self.current = []
        for subject in subjects:
            name, *aliases = _split(_ALTERNATIVE, subject) or [subject]
            known = next((point for point in self.found if point.subject == name), None)
            optional = conditional or bool(known and known.conditional)
            self.current.append(Point(name, "", optional, tuple(aliases)))
        self.found += self.current

    def _require(self, text: str, conditional: bool) -> None:
        for state in _states(text):
            self.found += [
                Point(point.subject, state, conditional or point.conditional, point.aliases)
                for point in self.current
            ]

    def points(self) -> tuple[Point, ...]:
        """Drops repeats. A point with no state is dropped too, if a point with a state already requires the
        thing.
        """

        def implied(point: Point) -> bool:
            return not point.state and any(
                other.subject == point.subject
                and (other.state or point.conditional)
                and other != point
                and (point.conditional or not other.conditional)
                for other in self.found
            )

        return tuple(dict.fromkeys(point for point in self.found if not implied(point)))


def _lead_in(text: str) -> int:
    lead = _LEAD_IN.match(mask(text))
    end = lead.end() if lead else 0
    seeing = _NAMES_FOLLOW.search(text, 0, end + 1)
    return seeing.end() if seeing else end


def _split(separator: re.Pattern[str], text: str) -> list[str]:
    """Split, but not inside a compound such as 饱和."""
    edges = [0, *(edge for match in separator.finditer(mask(text)) for edge in match.span()), len(text)]
    pieces = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [piece for piece in pieces if piece]


def _subjects(text: str) -> list[str]:
    names = (_AMOUNT.sub("", name) for name in _split(_LISTING, text))
    return [shorter if len(shorter := _TRAILING.sub("", name)) > 1 else name for name in names]


def _subjects_and_state(text: str, surely_names: bool = False) -> tuple[list[str], str]:
    masked = mask(text)
    if surely_names:
        masked = _IN_MANY_NAMES.sub(MASK, masked)
    for start in range(2, len(text)):
        begins = _STATE_START.match(masked, start) or re.compile(_GOOD + "$").match(text, start)
        # 合格证 is a thing: a state word ends its phrase.
        if begins and not _LISTING.search(masked[start - 1 : start]) and not _inside_a_name(text, begins):
            return _subjects(text[:start]), text[start:]
    return _subjects(text), ""


def _inside_a_name(text: str, match: re.Match[str]) -> bool:
    rest = text[match.end() :]
    return match.group().endswith(tuple(GOOD_STATES)) and len(_LISTING.split(rest)[0]) == 1


def _states(text: str) -> list[str]:
    states: list[str] = []
    denial = ""
    for item in _split(re.compile(f"{_LISTING.pattern}|{_ALTERNATIVE.pattern}"), text):
        item = (
            re.sub(f"^(?:均|都|也|还|:|判断|{_MODAL})+", "", item)
            if _lead_in(item) or item[0] == ":"
            else item
        )
        item = re.sub(f"(?<=.){_MODAL}(?=..)", "", item) if mask(item) == item else item
        item = re.sub("^处于(.+)状态$|(?:可见|即可)$", r"\1", item)
        if denied := _DENIED.match(mask(item)):
            denial, item = "无", item[denied.end() :]
        elif re.search(f"{_GOOD}$|^[有已未]", item):
            denial = ""
        if item and item not in words("g0.checking"):
            states.append(denial + item)
    return states

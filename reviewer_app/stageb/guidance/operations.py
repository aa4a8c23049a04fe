"""A change to the learned rules, and the constraints that it must meet whoever proposed it."""

import re
from collections.abc import Iterable
from itertools import count
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict

from reviewer_app.core.chinese import fold
from reviewer_app.core.messages import Message
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.missions import Mission, is_fixed
from reviewer_app.stageb.entities.results import Flag
from reviewer_app.stageb.guidance import wording
from reviewer_app.stageb.guidance.learnable import learnable_among, ticket_of
from reviewer_app.stageb.judge.rules import reviewer_for
from reviewer_app.storage.workspace import Workspace

MAX_RULE_LENGTH = 200
KINDS = ("add", "update", "delete", "merge")


def _listed(value: Any) -> Any:
    return [] if value is None else [value] if isinstance(value, str) else value


_Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]
_Texts = Annotated[list[str], BeforeValidator(_listed)]


class Operation(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)

    op: Annotated[
        _Text, BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
    ] = ""
    key: _Text = ""
    text: _Text = ""
    merged_from: _Texts = []
    evidence: _Texts = []

    def replaced(self, mission: Mission) -> list[str]:
        """The rules that it rewrites or removes."""
        own = {fold(key): key for key in mission.rules}
        named = {"update": [self.key], "delete": [self.key], "merge": self.merged_from}.get(self.op, [])
        named = [self.key, *named] if self.op == "merge" and fold(self.key) in own else named
        return list(dict.fromkeys(own.get(fold(key), key) for key in named))

    def changes(self, mission: Mission) -> dict[str, str | None]:
        replaced = self.replaced(mission)
        kept = (
            {}
            if self.op == "delete"
            else {replaced[0] if replaced else free_key(mission): " ".join(self.text.split())}
        )
        return dict.fromkeys(replaced) | kept


def free_key(mission: Mission, letter: str = "G", taken: Iterable[str] = ()) -> str:
    """Never reuses a key, so that the history stays clear."""
    used = set(map(fold, (*mission.rules, *mission.evidence, *taken)))
    numbers = [int(key[1:]) for key in used if re.fullmatch(f"{letter}[0-9]{{1,6}}", key)]
    return next(
        key for number in count(max(numbers, default=0) + 1) if (key := f"{letter}{number}") not in used
    )


def refusal(workspace: Workspace, mission: Mission, operation: Operation) -> Message | None:
    """Returns why the operation cannot be applied now, or None."""
    if operation.op not in KINDS:
        return Message("It is not an add, update, delete or merge.")
    for key in (operation.key, *operation.merged_from):
        if fold(key) == "G0" or is_fixed(fold(key)):
            return Message("It touches {key}, which only a person may change.", key=key)
    replaced = operation.replaced(mission)
    if unknown := [key for key in replaced if key not in mission.rules]:
        return Message("There is no learned rule “{key}”.", key=unknown[0])
    if operation.op == "merge" and len(replaced) < 2:
        return Message("A merge needs two rules.")
    evidence = learnable_among(workspace, mission, operation.evidence)
    if not evidence:
        return Message("It cites no learnable ticket.")
    if operation.op == "delete":
        return None
    others = {key: text for key, text in mission.rules.items() if key not in replaced}
    if operation.op == "update" and operation.text == mission.rules[replaced[0]]:
        return Message("It repeats rule {key}.", key=replaced[0])
    if fault := fault_in_text(workspace, operation.text, others | {"G0": mission.g0}):
        return fault
    waived = [key for key in evidence if _passes_despite_a_negative(workspace, mission, key)]
    if waived and (waived == evidence or wording.is_lenient(operation.text)):
        return Message("It would let an explicit negative pass: {ticket} states one.", ticket=waived[0])
    return None


def fault_in_text(workspace: Workspace, text: str, others: dict[str, str]) -> Message | None:
    if not re.search(r"\w", text) or len(text) > MAX_RULE_LENGTH:
        return Message("A rule has a text of at most {limit} characters.", limit=MAX_RULE_LENGTH)
    if words := wording.third_state(text):
        return Message("It uses third-state wording: “{words}”.", words=words)
    if name := _ticket_named(workspace, text):
        return Message("It names a ticket: {name}.", name=name)
    if key := next((key for key, other in others.items() if wording.says_the_same(text, other)), None):
        return Message("It repeats rule {key}.", key=key)
    if wording.passes_a_fault(text):
        return Message("It would let an explicit negative pass.")
    return None


def _ticket_named(workspace: Workspace, text: str) -> str | None:
    folded = fold(text)
    if key := re.search(r"[\w-]*::(?:PASS|FAIL|UNLABELLED)", folded):
        return text[key.start() : key.end()]
    for group_id in store.tickets.group_ids_within(workspace, folded):
        # A short id such as 2 or A counts only after a word for "ticket".
        is_vague = len(group_id) < (4 if group_id.isdigit() else 2)
        before = "(?:工单|TICKET|单号) ?" if is_vague else "(?<![A-Z0-9])"
        if re.search(f"{before}{re.escape(fold(group_id))}(?![A-Z0-9])", folded):
            return group_id
    return None


def _passes_despite_a_negative(workspace: Workspace, mission: Mission, key: str) -> bool:
    ticket = ticket_of(workspace, mission, key)
    if ticket is None or ticket.label != "pass":
        return False
    return bool(reviewer_for(mission).judge(ticket.content).flags & Flag.HARD_NEGATIVE)

"""What people said of pairs of scans. It is stored by the scans' content, so it follows any move."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from itertools import product
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from reviewer_app.core import clock
from reviewer_app.core.errors import UserError, first_validation_error
from reviewer_app.core.messages import Message
from reviewer_app.matchbox.alike.matches import Match, Reason, Sets
from reviewer_app.matchbox.collection import json_files
from reviewer_app.matchbox.collection.fields import Body
from reviewer_app.matchbox.collection.scanning import Item, ItemKey
from reviewer_app.matchbox.edit.steps import Step


class Answer(StrEnum):
    SAME_SCAN = "same scan"
    ANOTHER_COPY = "another copy"
    VARIANT = "variant"
    DIFFERENT = "different"


TITLES = {
    Answer.SAME_SCAN: Message("The same scan"),
    Answer.ANOTHER_COPY: Message("Another copy"),
    Answer.VARIANT: Message("A variant"),
    Answer.DIFFERENT: Message("Different"),
}

Question = tuple[Match, ...]
"""The matches between two objects, the surest first. One answer holds for them all."""


class _Side(BaseModel):
    fingerprint: str
    file: str
    size: int


class Answered(BaseModel):
    answer: Answer
    scans: tuple[_Side, _Side]
    proposed: str
    by: str
    at: str


class _File(BaseModel):
    pairs: dict[str, Answered] = {}


class Said(NamedTuple):
    answer: Answer
    other: Item


def answers_path(out: Path) -> Path:
    return out / ".reviewer" / "duplicates.json"


def read_answers(out: Path) -> dict[str, Answered]:
    """A damaged file is an error, and is left as it is, because it holds a person's work."""
    found = json_files.read_document(answers_path(out))
    if found.problem:
        raise UserError(found.problem)
    try:
        return _File.model_validate(found.body or {}).pairs
    except ValidationError as error:
        raise UserError("{path}: {cause}", path=found.path, cause=first_validation_error(error)) from None


def save_answer(out: Path, question: Question, answer: Answer, author: str) -> Step:
    new = {
        _key(match): Answered(
            answer=answer, scans=_sides(match), proposed=match.reason, by=author, at=clock.utc_now()
        ).model_dump(mode="json")
        for match in question
    }

    def edited(body: Body | None) -> Body:
        read_answers(out)
        return (body or {}) | {"pairs": (body or {}).get("pairs", {}) | new}

    first, second, *_ = question[0]
    title = Message(
        "{answer}: {first} and {second}", answer=TITLES[answer], first=first.name, second=second.name
    )
    return Step(title).add(json_files.update(answers_path(out), edited))


def questions(matches: Iterable[Match]) -> list[Question]:
    by_objects = defaultdict(list)
    for match in matches:
        first, second = match.first, match.second
        if match.reason is not Reason.SHARED_FRAME:
            # Two scans that are filed as one object are a question of their own.
            pair = (first, second) if first.item == second.item else (first.item.key, second.item.key)
            by_objects[frozenset(pair)].append(match)
    return [tuple(some) for some in by_objects.values()]


class Known:
    """The answers, with what follows from them: a copy of a copy is a copy."""

    def __init__(self, answers: dict[str, Answered]) -> None:
        self._answers = answers
        pairs = [(*(side.fingerprint for side in one.scans), one.answer) for one in answers.values()]
        self._copies = Sets(
            (a, b) for a, b, answer in pairs if answer in (Answer.SAME_SCAN, Answer.ANOTHER_COPY)
        )
        self._settled = {self._leaders(a, b) for a, b, _ in pairs}

    def answer(self, question: Question) -> Answered | None:
        return self._answers.get(_key(question[0]))

    def is_open(self, question: Question) -> bool:
        first, second = (scan.view.fingerprint for scan in question[0][:2])
        if first == second:
            return self.answer(question) is None
        return self._leaders(first, second) not in self._settled

    def _leaders(self, *fingerprints: str) -> frozenset[object]:
        return frozenset(map(self._copies.leader, fingerprints))


def said_of_objects(out: Path, items: Iterable[Item]) -> dict[ItemKey, list[Said]]:
    """For badges: the objects that were called copies or variants of another that is still there.

    Only scans with the size of an answered one are opened, and each only once.
    """
    answers = [one for one in read_answers(out).values() if one.answer is not Answer.DIFFERENT]
    sizes = {side.size for one in answers for side in one.scans}
    holders = defaultdict(list)
    for item in items if answers else ():
        for view in item.views:
            if view.state[0] in sizes:
                holders[view.fingerprint].append((item, view))
    said: dict[ItemKey, dict[Said, None]] = defaultdict(dict)
    for one in answers:
        for first, second in product(*(holders[side.fingerprint] for side in one.scans)):
            if first != second:
                said[first[0].key][Said(one.answer, second[0])] = None
                said[second[0].key][Said(one.answer, first[0])] = None
    return {key: list(some) for key, some in said.items()}


def _key(match: Match) -> str:
    return " ".join(sorted((match.first.view.fingerprint, match.second.view.fingerprint)))


def _sides(match: Match) -> tuple[_Side, _Side]:
    first, second = (
        _Side(fingerprint=one.view.fingerprint, file=one.name, size=one.view.state[0]) for one in match[:2]
    )
    return first, second

"""Lists the words that the built-in rules could not place, and counts what a person's answers changed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from reviewer_app.stageb import store
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.evidence.unknowns import Wording
from reviewer_app.stageb.judge.rules_run import find_rules_run_id
from reviewer_app.storage.workspace import Workspace

_MOST_EXAMPLES = 50


@dataclass
class OpenQuestion:
    wording: Wording
    tickets: int = 0
    """How many unsure verdicts it has a part in. A verdict may wait for other answers too."""
    passes: int = 0
    fails: int = 0
    """How those tickets are labelled."""
    reason_ids: list[int] = field(default_factory=list)


def open_questions(workspace: Workspace, mission: Mission) -> list[OpenQuestion]:
    """Those that hold up most tickets come first."""
    answered = {meaning.wording.key for meaning in mission.meanings}
    found: dict[Wording, OpenQuestion] = {}
    for reason in store.unsure.reasons(workspace, mission.id):
        for key, wording in {wording.key: wording for wording in reason.wordings}.items():
            question = found.setdefault(key, OpenQuestion(wording))
            question.tickets += reason.tickets
            question.passes += reason.passes
            question.fails += reason.fails
            question.reason_ids.append(reason.id)
    waiting = (question for key, question in found.items() if key not in answered)
    # Of equal ones, a statement about a checked thing is more likely to decide a verdict.
    return sorted(waiting, key=lambda one: (-one.tickets, not all(one.wording), one.wording))


def example_ids(workspace: Workspace, mission: Mission, question: OpenQuestion) -> list[int]:
    return store.unsure.ticket_ids(workspace, mission.id, question.reason_ids, _MOST_EXAMPLES)


class AnswerEffect(NamedTuple):
    now_pass: int
    now_fail: int
    settled: int
    """How many fewer verdicts are unsure. It is negative if more are."""


def effect_of_change(workspace: Workspace, before: Mission, after: Mission) -> AnswerEffect | None:
    """Compares the verdicts of the built-in rules under both. It is None until both have been run."""
    old, new = (find_rules_run_id(workspace, one) for one in (before, after))
    if old is None or new is None:
        return None
    counts = store.runs.compare_runs(workspace, old, new)
    return AnswerEffect(
        counts["fail", "pass"], counts["pass", "fail"], store.runs.count_settled(workspace, old, new)
    )

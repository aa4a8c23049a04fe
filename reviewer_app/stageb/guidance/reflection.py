"""Shows a model its mistakes, and keeps what it proposes. Nothing here changes the guidance."""

import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ValidationError, model_validator

from reviewer_app.core.errors import first_validation_error
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress, no_progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.llm.backends import Backend, Task
from reviewer_app.llm.dispatch import Answer, BackendDown, Dispatcher, Question
from reviewer_app.llm.messages import Request
from reviewer_app.llm.prompts import fence, render_prompt
from reviewer_app.llm.schemas import listing, one_of, or_null, record, text
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.missions import Mission, is_fixed
from reviewer_app.stageb.entities.queue import SUGGESTION_FLAGS, Suggestion
from reviewer_app.stageb.entities.results import VERDICT_WORDS
from reviewer_app.stageb.evidence import lexicon
from reviewer_app.stageb.guidance import wording
from reviewer_app.stageb.guidance.learnable import Mistake, learnable_among, mistakes
from reviewer_app.stageb.guidance.operations import KINDS, MAX_RULE_LENGTH, Operation, refusal
from reviewer_app.stageb.judge.prompt import summary_lines
from reviewer_app.storage.workspace import Workspace

DEFAULT_MISTAKES = 24
NOTHING_TO_LEARN = Message(
    "There are no learnable mistakes: no run got a ticket wrong that was never queued,"
    " or was released as not noise."
)

_BATCH_SIZE, _BATCH_CHARACTERS = 8, 8000
_KEPT_BACK = 3
"""One in this many."""
_MOST_OPERATIONS = 12


@dataclass(frozen=True)
class Plan:
    batches: list[list[Mistake]]
    kept_back: int

    @property
    def cost(self) -> Message:
        if not self.batches:
            return NOTHING_TO_LEARN
        return Message(
            "Mistakes to send: {sent:,}. Calls: {calls:,}. Kept back for the replay: {kept:,}.",
            sent=sum(map(len, self.batches)),
            calls=len(self.batches),
            kept=self.kept_back,
        )


@dataclass
class ReflectionReport(Report):
    changed: Changed = field(default=Changed.VERDICTS, kw_only=True)
    round: str = field(default_factory=lambda: str(uuid.uuid4()))
    answered: int = 0
    proposed: int = 0
    refused: int = 0
    referred: int = 0

    @property
    def summary(self) -> Message:
        return Message(
            "Proposals: {proposed:,}. Rejected by the constraints: {refused:,}."
            " Sent to the queue: {referred:,}.",
            proposed=self.proposed,
            refused=self.refused,
            referred=self.referred,
        )


class _Reply(BaseModel):
    summary: Any = None
    critique: Any = None
    operations: list[Any] | None = None
    no_evidence_for_label: list[Any] | None = None

    @model_validator(mode="after")
    def _is_a_reflection(self) -> "_Reply":
        if not self.model_fields_set:
            raise ValueError("it has neither summary nor operations")
        return self


def plan_reflection(
    workspace: Workspace, mission: Mission, backend: Backend | None, limit: int = DEFAULT_MISTAKES
) -> Plan:
    """Those that are still wrong go first, and among them those that were sent least."""
    times_sent = Counter(store.reflections.keys_sent_for_mission(workspace, mission.id))
    found = sorted(mistakes(workspace, mission), key=lambda one: not one.stands)
    kept = set(found[1::_KEPT_BACK])
    sent = sorted(
        (one for one in found if one not in kept), key=lambda one: (not one.stands, times_sent[one.key])
    )[:limit]
    room = _BATCH_CHARACTERS
    if backend and backend.context_size:
        room = min(room, backend.context_size - backend.reply_tokens - len(_system(workspace, mission)))
    batches: list[list[Mistake]] = []
    left = 0
    for one in sent:
        size = len(_shown(workspace, one))
        if size > left or len(batches[-1]) == _BATCH_SIZE:
            batches.append([])
            left = room
        batches[-1].append(one)
        left -= size
    return Plan(batches, len(found) - len(sent))


def reflect(
    workspace: Workspace,
    mission: Mission,
    backends: Sequence[Backend],
    limit: int = DEFAULT_MISTAKES,
    progress: Progress = no_progress,
    cancel: CancelToken | None = None,
) -> ReflectionReport:
    batches, report = plan_reflection(workspace, mission, backends[0], limit).batches, ReflectionReport()
    system = _system(workspace, mission)
    admitted: list[Operation] = []

    def questions() -> Iterator[Question]:
        for place, planned in enumerate(batches):
            # Someone may have tagged one of them since the plan was made.
            still = learnable_among(workspace, mission, [one.key for one in planned])
            batches[place] = batch = [one for one in planned if one.key in still]
            if batch:
                shown = "\n\n".join(_shown(workspace, one) for one in batch)
                yield Question(place, place, Request(system, fence(shown), schema=_schema(still)))

    def hear(answer: Answer) -> None:
        _store(workspace, mission, batches[answer.question.place], answer, report, admitted)
        progress(report.answered + len(report.problems), len(batches))

    dispatcher = Dispatcher(workspace, Task.REFLECTION, hear, cancel or CancelToken())
    try:
        if batches:
            progress(0, len(batches))
            dispatcher.ask_all(backends, questions())
    except BackendDown as down:
        report.problems.insert(0, down.message)
    report.notices += dispatcher.notices if batches else [NOTHING_TO_LEARN]
    return report


def disclosure(hosts: list[str]) -> Message:
    return Message(
        "The keys, labels, verdicts and summaries of learnable mistakes, and the guidance,"
        " will leave this computer"
        " for {hosts}. Photos, notes and the queue stay here.",
        hosts=", ".join(hosts),
    )


def _store(
    workspace: Workspace,
    mission: Mission,
    batch: list[Mistake],
    answer: Answer,
    report: ReflectionReport,
    admitted: list[Operation],
) -> None:
    parsed = answer.reply.parsed(_Reply) if answer.reply else answer.failure and answer.failure.message
    reply = parsed if isinstance(parsed, _Reply) else _Reply(operations=[])
    doubted = _refer(workspace, batch, reply.no_evidence_for_label or [])
    body = {
        "guidance_step": mission.step,
        "sent": [one.key for one in batch],
        "summary": reply.summary,
        "critique": reply.critique,
        "no_evidence_for_label": [{"ticket_key": key, "tag": tag} for key, tag in doubted.items()],
        "error": str(parsed) if isinstance(parsed, Message) else None,
    }
    reflection_id = store.reflections.add(workspace, report.round, mission.id, answer.call_id, body)
    report.problems += [parsed] if isinstance(parsed, Message) else []
    report.answered += isinstance(parsed, _Reply)
    report.referred += len(doubted)
    for given in (reply.operations or [])[:_MOST_OPERATIONS]:
        try:
            operation = Operation.model_validate(given)
        except ValidationError as error:
            operation, fault = (
                Operation(),
                Message(
                    "It is not in the form that was asked for: {cause}", cause=first_validation_error(error)
                ),
            )
            why: Message | None = fault
        else:
            cited = (_named(batch, key) for key in operation.evidence)
            operation.evidence = list(
                dict.fromkeys(one.key for one in cited if one and one.key not in doubted)
            )
            why = refusal(workspace, mission, operation) or _repetition(operation, admitted)
        admitted += [] if why else [operation]
        report.proposed += not why
        report.refused += bool(why)
        store.reflections.add_proposal(workspace, reflection_id, operation.model_dump_json(), why)


def _repetition(operation: Operation, earlier: list[Operation]) -> Message | None:
    def same(other: Operation) -> bool:
        if "delete" in (operation.op, other.op):
            return (operation.op, operation.key) == (other.op, other.key)
        return wording.says_the_same(operation.text, other.text)

    return Message("It repeats another proposal.") if any(map(same, earlier)) else None


def _refer(workspace: Workspace, batch: list[Mistake], given: list[Any]) -> dict[str, Suggestion]:
    doubted = {}
    for entry in given:
        fields = entry if isinstance(entry, dict) else {"ticket_key": entry}
        if one := _named(batch, str(fields.get("ticket_key"))):
            known = fields.get("tag") in tuple(Suggestion)
            doubted[one.key] = suspected = (
                Suggestion(fields["tag"]) if known else Suggestion.INSUFFICIENT_EVIDENCE
            )
            store.tickets.refer_to_queue(
                workspace, one.ticket_id, one.version_id, int(SUGGESTION_FLAGS.get(suspected, 0))
            )
    return doubted


def _named(batch: list[Mistake], key: str) -> Mistake | None:
    """Only what was sent can be cited. Models tend to leave the label off a key."""
    fitting = [one for one in batch if key.strip() in (one.key, one.key.rpartition("::")[0])]
    return fitting[0] if len(fitting) == 1 else None


def _system(workspace: Workspace, mission: Mission) -> str:
    return render_prompt(
        workspace,
        Task.REFLECTION,
        g0=mission.g0 or "；".join(point.title for point in mission.checklist),
        triggers=lexicon.words("triggers"),
        fixed={key: rule for key, rule in mission.rules.items() if is_fixed(key)},
        learned={key: rule for key, rule in mission.rules.items() if not is_fixed(key)},
        max_rule_length=MAX_RULE_LENGTH,
    )


def _shown(workspace: Workspace, mistake: Mistake) -> str:
    content = store.tickets.of_version(workspace, mistake.version_id).content
    label = VERDICT_WORDS[mistake.key.rpartition("::")[2]]
    return (
        f"ticket_key: {mistake.key}\n标签: {label}\n错误判定:"
        f" {VERDICT_WORDS[mistake.verdict]}（{mistake.reason}）\n" + summary_lines(content)
    )


def _schema(keys: list[str]) -> dict[str, Any]:
    operation = record(
        op=one_of(KINDS),
        key=or_null(text(8)),
        text=or_null(text(MAX_RULE_LENGTH)),
        merged_from=listing(text(8), 4),
        evidence=listing(one_of(keys), len(keys)),
    )
    doubt = record(ticket_key=one_of(keys), tag=one_of(map(str, Suggestion)))
    return record(
        summary=text(300),
        critique=text(300),
        operations=listing(operation, 4),
        no_evidence_for_label=listing(doubt, len(keys)),
    )

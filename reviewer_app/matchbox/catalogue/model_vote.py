"""Has a model vote on a series, and checks that it chose among what the samples give."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from reviewer_app.core.messages import Message
from reviewer_app.llm.backends import Task
from reviewer_app.llm.calls import Call, read_call
from reviewer_app.llm.dispatch import Answer, BackendDown, Question
from reviewer_app.llm.held import held, hold, subject_of
from reviewer_app.llm.messages import Reply, Request
from reviewer_app.matchbox.catalogue.replies import VoteReply
from reviewer_app.matchbox.collection import records
from reviewer_app.matchbox.collection.consensus_file import Strategy, Vote
from reviewer_app.matchbox.collection.fields import SERIES_FIELDS, Body
from reviewer_app.matchbox.collection.model import Series
from reviewer_app.matchbox.consensus.saving import named_by_cover
from reviewer_app.matchbox.consensus.voting import FEWEST_FOR_A_MODEL, objection, plain_vote
from reviewer_app.storage.workspace import Workspace

Ask = Callable[[Iterable[Question], Callable[[Answer], None]], None]


@dataclass(frozen=True)
class Ballot:
    series: Series
    samples: dict[str, Body]
    name: str | None
    """What the cover gives, which is not voted on."""
    request: Request

    @property
    def subject(self) -> str:
        return subject_of(Task.VOTE, self.series.consensus_path, self.request.system, self.request.user)

    def plain(self, why: Message | None = None) -> Vote:
        vote = plain_vote({id_: records.own_reading(body) for id_, body in self.samples.items()})
        return named_by_cover(replace(vote, fallback_reason=str(why) if why else None), self.name)

    def checked(self, reply: Reply) -> Vote | Message:
        parsed = reply.parsed(VoteReply)
        if isinstance(parsed, Message):
            return parsed
        readings = {id_: records.own_reading(body) for id_, body in self.samples.items()}
        values = {field: getattr(parsed, field) for field in SERIES_FIELDS}
        for field in SERIES_FIELDS[bool(self.name) :]:
            if fault := objection(readings, field, values[field]):
                return fault
        return named_by_cover(
            Vote(values, Strategy.MODEL, list(readings), parsed.reasons(), reply.model), self.name
        )


def take_votes(workspace: Workspace, ballots: list[Ballot], ask: Ask) -> list[tuple[Vote, Message | None]]:
    """Each ballot's vote, and why it is a plain one if the model was asked in vain."""
    heard: dict[int, Call] = {}

    def hear(answer: Answer) -> None:
        heard[answer.question.place] = read_call(workspace, answer.call_id)
        if answer.reply:
            hold(workspace, ballots[answer.question.place].subject, answer.call_id)

    questions = []
    for place, ballot in enumerate(ballots):
        if call := held(workspace, ballot.subject):
            heard[place] = call
        elif len(ballot.samples) >= FEWEST_FOR_A_MODEL:
            questions.append(Question(ballot.subject, place, ballot.request))
    down = None
    try:
        if questions:
            ask(questions, hear)
    except BackendDown as error:
        down = error.message
    votes: list[tuple[Vote, Message | None]] = []
    for place, ballot in enumerate(ballots):
        outcome: Vote | Message | None = down if len(ballot.samples) >= FEWEST_FOR_A_MODEL else None
        if call := heard.get(place):
            outcome = call.problem or ballot.checked(call.as_reply())
        votes.append((outcome, None) if isinstance(outcome, Vote) else (ballot.plain(outcome), outcome))
    return votes

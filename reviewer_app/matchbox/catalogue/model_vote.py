"""Asks a model to vote on a series, and checks that it chose only values that the samples give."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from reviewer_app.core.messages import Message
from reviewer_app.llm.backends import Backend, Task
from reviewer_app.llm.chat import Reply, Request
from reviewer_app.llm.pool import BackendDown
from reviewer_app.llm.runner import Answer, Job, Question, Runner
from reviewer_app.llm.store import cached_call, digest_of
from reviewer_app.matchbox.catalogue.replies import VoteReply
from reviewer_app.matchbox.collection import records
from reviewer_app.matchbox.collection.consensus_file import Strategy, Vote
from reviewer_app.matchbox.collection.fields import SERIES_FIELDS, Body
from reviewer_app.matchbox.collection.model import Series
from reviewer_app.matchbox.consensus.saving import named_by_cover
from reviewer_app.matchbox.consensus.voting import MIN_SAMPLES_FOR_MODEL, plain_vote, why_rejected


@dataclass(frozen=True, eq=False)
class PendingVote:
    series: Series
    samples: dict[str, Body]
    cover_name: str | None
    """The series name on the cover. If there is one, the name is not voted on."""
    request: Request

    @property
    def cache_key(self) -> str:
        return digest_of(Task.VOTE, self.series.consensus_path, self.request.system, self.request.user)

    @property
    def readings(self) -> dict[str, records.Values]:
        return {id_: records.own_reading(body) for id_, body in self.samples.items()}

    def by_majority(self, why_no_model: Message | None) -> Vote:
        reason = str(why_no_model) if why_no_model else None
        return named_by_cover(replace(plain_vote(self.readings), fallback_reason=reason), self.cover_name)

    def check(self, reply: Reply) -> Vote | Message:
        parsed, readings = reply.parsed(VoteReply), self.readings
        if isinstance(parsed, Message):
            return parsed
        values = {field: getattr(parsed, field) for field in SERIES_FIELDS}
        for field in SERIES_FIELDS[bool(self.cover_name) :]:
            if problem := why_rejected(readings, field, values[field]):
                return problem
        vote = Vote(values, Strategy.MODEL, list(readings), parsed.reasons(), reply.model)
        return named_by_cover(vote, self.cover_name)


def take_votes(
    runner: Runner, backends: Sequence[Backend], pending: list[PendingVote]
) -> dict[PendingVote, Vote | Message]:
    """Return the model's vote on each series that has enough samples, or why there is no vote."""
    results: dict[PendingVote, Vote | Message] = {}
    asked = [one for one in pending if len(one.samples) >= MIN_SAMPLES_FOR_MODEL]
    # Cached replies go first, so that they are used even if the backend is down.
    asked.sort(key=lambda one: not cached_call(runner.workspace, one.cache_key))

    def store(answer: Answer[PendingVote, Vote]) -> None:
        results[answer.item] = answer.result

    try:
        questions = (Question(one, one.request, cache_key=one.cache_key) for one in asked)
        runner.run(Job(Task.VOTE, backends, PendingVote.check, store), questions)
    except BackendDown as down:
        return dict.fromkeys(asked, down.message) | results
    return results

"""Has a model catalogue a collection: each series' samples, then its vote, then the rest of it."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress, no_progress, wait_or_cancel
from reviewer_app.llm.backends import Backend, Task
from reviewer_app.llm.calls import Call, read_call
from reviewer_app.llm.dispatch import Answer, Dispatcher, Question
from reviewer_app.llm.held import held, hold, release, subject_of
from reviewer_app.llm.messages import Reply
from reviewer_app.matchbox.catalogue.model_vote import Ballot, take_votes
from reviewer_app.matchbox.catalogue.planning import (
    CatalogueReport,
    Options,
    SeriesPlan,
    about,
    check_writable,
    count_calls,
    plan,
    reply_subject,
)
from reviewer_app.matchbox.catalogue.questions import Describer, vote_request
from reviewer_app.matchbox.catalogue.replies import CoverReply, ObjectReply
from reviewer_app.matchbox.collection import consensus_file, json_files, records
from reviewer_app.matchbox.collection.fields import Body
from reviewer_app.matchbox.collection.model import Collection, Entry, Series, Status
from reviewer_app.matchbox.collection.scanning import ItemKey
from reviewer_app.matchbox.collection.vocabulary import disagree
from reviewer_app.matchbox.consensus.saving import settle
from reviewer_app.storage.workspace import Workspace

# A server that refuses every sample of a series, and the next few objects too, is taken to be down.
_SILENCES_BEYOND_THE_SAMPLES = 4


@dataclass(frozen=True)
class Models:
    """Each is a backend and its fall-back."""

    vision: Sequence[Backend]
    vote: Sequence[Backend]


def catalogue(
    workspace: Workspace,
    collection: Collection,
    models: Models,
    options: Options,
    progress: Progress = no_progress,
    cancel: CancelToken | None = None,
) -> CatalogueReport:
    plans, report = plan(collection, options)
    check_writable(collection, plans)
    taken = UserError("Another window or command is cataloguing into {path}.", path=collection.out)
    with workspace.exclusive(f"catalogue-{subject_of(collection.out)[:12]}", taken):
        run = _Run(workspace, collection, models, options, report, progress, cancel or CancelToken())
        try:
            run.work_through(plans)
        except UserError as error:
            report.problems.insert(
                0, Message("Stopped. {cause} Start it again for the rest.", cause=error.message)
            )
    return report


class _Run:
    def __init__(
        self,
        workspace: Workspace,
        collection: Collection,
        models: Models,
        options: Options,
        report: CatalogueReport,
        progress: Progress,
        cancel: CancelToken,
    ) -> None:
        self._workspace, self._collection, self._models, self._options = (
            workspace,
            collection,
            models,
            options,
        )
        self._report, self._progress, self._cancel = report, progress, cancel
        self._describer = Describer(workspace, models.vision[0])
        self._tried: set[ItemKey] = set()
        self._waiting: dict[ItemKey, Call] = {}
        """Read, and not to be written before the consensus is."""
        self._shared: dict[str, records.Values] = {}
        """What each settled series' records carry."""
        self._stop: UserError | None = None
        self._done = self._total = self._tokens = self._silences = 0

    def work_through(self, plans: list[SeriesPlan]) -> None:
        self._total = sum(count_calls(self._workspace, plans, self._options))
        self._progress(0, self._total)
        # A few series at a time: enough to keep the server busy, and records appear from the start.
        size = self._models.vision[0].concurrency
        for start in range(0, len(plans), size):
            wave = plans[start : start + size]
            self._read(entry for one in wave for entry in one.first)
            self._settle(wave)
            self._read(entry for one in wave for entry in one.rest if entry.status is not Status.FAILED)
        # Last, so that those which always fail hold up no new work.
        self._read(entry for one in plans for entry in one.rest)

    def _read(self, entries: Iterable[Entry]) -> None:
        asking = []
        for entry in entries:
            self._cancel.check()
            if entry.item.key not in self._tried:
                self._tried.add(entry.item.key)
                if call := held(self._workspace, reply_subject(entry)):
                    self._take(entry, call)
                else:
                    asking.append(entry)
        if asking:
            self._ask(
                Task.CATALOGUE, self._models.vision, self._questions(asking), partial(self._hear, asking)
            )
        if self._stop:
            raise self._stop

    def _questions(self, entries: list[Entry]) -> Iterator[Question]:
        for place, entry in enumerate(entries):
            if self._stop:
                return
            try:
                request, left_out = wait_or_cancel(partial(self._describer.request, entry.item), self._cancel)
            except UserError as error:
                self._advance()
                self._fail(entry, error.message)
                continue
            self._report.notices += [about(entry, cause) for cause in left_out]
            yield Question(entry.item.key, place, request)

    def _ask(
        self,
        task: Task,
        backends: Sequence[Backend],
        questions: Iterable[Question],
        hear: Callable[[Answer], None],
    ) -> None:
        def count_and_hear(answer: Answer) -> None:
            self._advance(answer.reply)
            hear(answer)

        dispatcher = Dispatcher(self._workspace, task, count_and_hear, self._cancel, patience=math.inf)
        dispatcher.ask_all(backends, questions)
        told = set(map(str, self._report.notices)) if dispatcher.notices else ()
        self._report.notices += [notice for notice in dispatcher.notices if str(notice) not in told]

    def _advance(self, reply: Reply | None = None) -> None:
        self._done += 1
        self._tokens += (reply.prompt_tokens or 0) + (reply.reply_tokens or 0) if reply else 0
        self._progress(self._done, max(self._done, self._total), self._tokens)

    def _hear(self, entries: list[Entry], answer: Answer) -> None:
        entry, call = entries[answer.question.place], read_call(self._workspace, answer.call_id)
        reading = call.problem or _reading(entry, call)
        # One that failed before says nothing of the server.
        self._silences = 0 if answer.reply else self._silences + (entry.status is not Status.FAILED)
        if self._silences >= self._options.sample_size + _SILENCES_BEYOND_THE_SAMPLES:
            self._stop = self._stop or UserError("{cause}", cause=reading)
        if isinstance(reading, Message):
            self._fail(entry, reading, call.model)
        else:
            hold(self._workspace, reply_subject(entry), call.id)
            self._take(entry, call)

    def _take(self, entry: Entry, call: Call) -> None:
        if entry.series_key not in self._shared:
            self._waiting[entry.item.key] = call
            return
        shared = self._now_shared(self._collection.series_of(entry)) if entry.uses_consensus else {}
        if self._save(
            entry, lambda body: records.with_inherited_values(self._as_read(entry, body, call), shared)
        ):
            release(self._workspace, reply_subject(entry))
            self._report.catalogued += not entry.item.is_cover
            name = (
                records.own_reading(self._as_read(entry, None, call))["series_name"]
                if entry.item.is_cover
                else None
            )
            if disagree("series_name", name, shared.get("series_name")):
                news = Message(
                    "It gives the name “{name}”. Adopt that in the form, or vote again.", name=name
                )
                self._report.notices.append(about(entry, news))

    def _fail(self, entry: Entry, cause: Message, model: str = "") -> None:
        self._report.failed += 1
        self._report.problems.append(about(entry, cause))
        meta = records.attempt(entry.item, model or self._models.vision[0].model, str(cause))
        self._save(entry, lambda body: records.with_failure(body, entry.item, meta))

    def _save(self, entry: Entry, edit: Callable[[Body | None], Body]) -> bool:
        """It never raises, since that would roll the paid reply back. No further call is made."""
        try:
            records.update(entry.record.path, edit)
        except UserError as error:
            if entry.record.problem:
                self._report.problems.append(error.message)
            else:
                self._stop = error
            return False
        if entry.record.damaged:
            self._report.notices.append(Message("{cause}. It was kept aside.", cause=entry.record.problem))
        return True

    def _as_read(self, entry: Entry, body: Body | None, call: Call) -> Body:
        reading = _reading(entry, call)
        assert not isinstance(reading, Message)
        meta = records.attempt(entry.item, call.model, at=call.started_at)
        return records.with_reading(body, entry.item, reading, meta, again=self._options.again)

    def _now_shared(self, series: Series) -> records.Values:
        """A person may have corrected the consensus since the run began."""
        if self._options.use_consensus:
            found = json_files.read_document(series.consensus_path, consensus_file.format_error)
            if found.body:
                return consensus_file.values(found.body)
        return self._shared[series.key]

    def _known(self, entry: Entry | None) -> Body | None:
        if entry and (call := self._waiting.get(entry.item.key)):
            return self._as_read(entry, entry.body, call)
        return entry.body if entry and entry.status is Status.FINISHED else None

    def _cover_name(self, series: Series) -> str | None:
        cover = series.cover and (self._known(series.cover) or series.cover.body)
        return records.own_reading(cover)["series_name"] if cover else None

    def _settle(self, wave: list[SeriesPlan]) -> None:
        ballots = [ballot for one in wave if one.votes and (ballot := self._ballot(one.series))]
        for one in wave:
            name = self._cover_name(one.series)
            by_itself = {"series_name": name} if name else {}
            self._shared[one.series.key] = (
                one.series.consensus_values if self._options.use_consensus else by_itself
            )
        ask = partial(self._ask, Task.VOTE, self._models.vote)
        for ballot, (vote, why_plain) in zip(ballots, take_votes(self._workspace, ballots, ask), strict=True):
            if why_plain:
                news = Message("A plain vote was taken in place of the model's. {cause}", cause=why_plain)
                self._report.notices.append(about(ballot.series, news))
            change, notices = settle(ballot.series, vote)
            release(self._workspace, ballot.subject)
            self._shared[ballot.series.key] = consensus_file.values(change.after or {})
            self._report.votes += 1
            self._report.notices += notices
            now = replace(ballot.series, consensus=json_files.Document(change.path, change.after))
            if stale := sum(self._collection.by_key[key].status is Status.FINISHED for key in now.unapplied):
                news = Message(
                    "Finished records that differ from the consensus, and were left: {count:,}.", count=stale
                )
                self._report.notices.append(about(now, news))
        for key in list(self._waiting):
            self._take(self._collection.by_key[key], self._waiting.pop(key))

    def _ballot(self, series: Series) -> Ballot | None:
        size, chosen = self._options.sample_size, series.samples(self._options.sample_size)
        taken = {entry.item.key for entry in chosen}
        others = [entry for entry in series.members if entry.item.key not in taken]
        while not (samples := {entry.item.id: body for entry in chosen if (body := self._known(entry))}):
            if not others:
                return None
            # With every sample failed, the next objects stand in. Or three broken scans would stop a series.
            chosen, others = others[:size], others[size:]
            self._read(entry for entry in chosen if entry.status is not Status.FINISHED)
        name = self._cover_name(series)
        if series.cover and not name:
            self._report.notices.append(
                about(series, Message("series/ gave no name, so the samples vote on it."))
            )
        return Ballot(series, samples, name, vote_request(self._workspace, samples, name))


def _reading(entry: Entry, call: Call) -> Body | Message:
    reply = call.as_reply()
    parsed = reply.parsed(CoverReply) if entry.item.is_cover else reply.parsed(ObjectReply)
    return parsed if isinstance(parsed, Message) else parsed.reading()

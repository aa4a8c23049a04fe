"""Asks many questions: bounded, paced, retried, logged, and stopped early when the backend is down."""

import asyncio
import random
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from reviewer_app.core.clock import utc_now
from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import POLL_SECONDS, CancelToken
from reviewer_app.llm.backends import Backend, Task
from reviewer_app.llm.calls import Try, log_call
from reviewer_app.llm.failures import Failure, Fault
from reviewer_app.llm.messages import Reply, Request
from reviewer_app.llm.runtime import connect, run_cancellably
from reviewer_app.storage.workspace import Workspace

if TYPE_CHECKING:
    from reviewer_app.llm.connection import Connection

FIRST_BACK_OFF = 0.5
_LONGEST_BACK_OFF = 8.0
_LONGEST_RETRY_AFTER = 300.0
_TRIES = {Fault.UNREACHABLE: 5, Fault.BUSY: 8, Fault.BROKEN: 4, Fault.SLOW: 2}
_TRIES_ON_A_SILENT_SERVER = 2
# One subject may break a server. This many in a row, with no answer between, mean that it is down.
_SUBJECTS_TO_GIVE_UP = 3


@dataclass(frozen=True)
class Question:
    subject: Hashable
    """What it is about. Several questions may share a subject."""
    place: int
    request: Request


@dataclass(frozen=True)
class Answer:
    question: Question
    call_id: int
    reply: Reply | None
    failure: Failure | None


class BackendDown(UserError):
    pass


class _Line:
    """A backend, and how it has fared in this job."""

    def __init__(self, connection: "Connection", patience: float) -> None:
        self._patience = patience
        self.connection = connection
        self.backend = connection.backend
        self.slots = asyncio.Semaphore(self.backend.concurrency)
        self.answers = 0
        self.down: Message | None = None
        self._failing: set[Hashable] = set()
        self._timed_out: set[Hashable] = set()
        self._not_before = 0.0

    async def wait_for_turn(self, cancel: CancelToken) -> None:
        while not self.down and (cancel.paused or time.monotonic() < self._not_before):
            await asyncio.sleep(POLL_SECONDS)
        if self.backend.calls_per_minute:
            self.hold_all(60 / self.backend.calls_per_minute)

    def hold_all(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)

    def note_answer(self) -> None:
        self.answers += 1
        self._failing.clear()

    def note_timeout(self, failure: Failure, subject: Hashable) -> None:
        """Each costs a whole deadline, so a server that has never answered gets few."""
        self._timed_out.add(subject)
        if not self.answers and len(self._timed_out) > 1:
            self.down = self.down or failure.message

    def will_retry(self, failure: Failure, tries: int) -> bool:
        allowed = _TRIES.get(failure.fault, 1)
        if failure.fault is Fault.UNREACHABLE and not self.answers:
            allowed = _TRIES_ON_A_SILENT_SERVER
        return tries < allowed and (failure.retry_after or 0) <= _LONGEST_RETRY_AFTER

    def note_failure(self, failure: Failure, subject: Hashable, answered_meanwhile: bool) -> None:
        """Of a question that has had all its tries."""
        certain = failure.fault in (Fault.SETUP, Fault.UNREACHABLE)
        about_the_subject = failure.fault is Fault.TOO_LONG or (
            failure.fault is Fault.REFUSED and self.answers
        )
        if about_the_subject or (answered_meanwhile and not certain):
            return
        self._failing.add(subject)
        if certain or failure.fault is Fault.BUSY or len(self._failing) >= self._patience:
            self.down = self.down or failure.message


class Dispatcher:
    """`on_answer` runs in the transaction that logs the call, so a crash can't part the two."""

    def __init__(
        self,
        workspace: Workspace,
        task: Task,
        on_answer: Callable[[Answer], None],
        cancel: CancelToken,
        patience: float = _SUBJECTS_TO_GIVE_UP,
    ) -> None:
        self._patience = patience
        self._workspace = workspace
        self._task = task
        self._on_answer = on_answer
        self._cancel = cancel
        self._lines: list[_Line] = []
        self.tokens = 0
        self.notices: list[Message] = []

    def ask_all(self, backends: Sequence[Backend], questions: Iterable[Question]) -> None:
        """Each backend after the first is a fall-back. Raises `BackendDown` if none is left."""
        troubles = []
        for backend in backends:
            try:
                backend.check()
                self._lines.append(_Line(connect(backend, self._cancel), self._patience))
            except UserError as error:
                troubles.append(_named(backend, error.message))
        if not self._lines:
            raise BackendDown("{cause}", cause=troubles[0])
        self.notices += troubles
        run_cancellably(self._work_through(iter(questions)), self._cancel)
        self.notices += [_named(line.backend, line.down) for line in self._lines if line.down]

    async def _work_through(self, questions: Iterator[Question]) -> None:
        async def work() -> None:
            for question in questions:
                await self._ask(question)

        workers = [
            asyncio.ensure_future(work())
            for _ in range(max(line.backend.concurrency for line in self._lines))
        ]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.wait(workers)
            for line in self._lines:
                await line.connection.close()

    async def _ask(self, question: Question) -> None:
        failed: Answer | None = None
        for line in self._lines:
            async with line.slots:
                answer = await self._ask_on(line, question, failed)
            if answer and answer.reply:
                return
            failed = answer
        if all(line.down for line in self._lines):
            causes = [_named(line.backend, line.down) for line in self._lines]
            if len(causes) == 1:
                raise BackendDown("{cause}", cause=causes[0])
            raise BackendDown("{cause} The fall-back failed too. {other}", cause=causes[0], other=causes[1])
        if failed:
            with self._workspace.writing():
                self._on_answer(failed)

    async def _ask_on(self, line: _Line, question: Question, failed: Answer | None) -> Answer | None:
        """The answer, or else the last failure, which may be that of an earlier backend."""
        tries, answers_before = 0, line.answers
        while True:
            await line.wait_for_turn(self._cancel)
            if line.down:
                return failed
            answer = await self._try(line, question, failed.call_id if failed else None)
            if answer.failure is None:
                line.note_answer()
                return answer
            tries, failed = tries + 1, answer
            if answer.failure.fault is Fault.SLOW:
                line.note_timeout(answer.failure, question.subject)
            if not line.will_retry(answer.failure, tries):
                line.note_failure(answer.failure, question.subject, line.answers > answers_before)
                return failed
            if answer.failure.retry_after is not None:
                line.hold_all(answer.failure.retry_after)
            back_off = min(FIRST_BACK_OFF * 2 ** (tries - 1), _LONGEST_BACK_OFF)
            await asyncio.sleep(back_off * random.uniform(0.75, 1))

    async def _try(self, line: _Line, question: Question, earlier_id: int | None) -> Answer:
        began = time.monotonic()
        made = Try(self._task, line.backend.name, question.request, {}, utc_now(), 0, None, None, earlier_id)

        def log(reply: Reply | None, problem: Message | None) -> int:
            options, seconds = line.connection.options(question.request), time.monotonic() - began
            return log_call(
                self._workspace, replace(made, options=options, seconds=seconds, reply=reply, problem=problem)
            )

        try:
            reply = await line.connection.complete(question.request)
        except Failure as failure:
            return Answer(question, log(None, failure.message), None, failure)
        except asyncio.CancelledError:
            log(None, Message("The job was stopped before the reply came."))
            raise
        self.tokens += (reply.prompt_tokens or 0) + (reply.reply_tokens or 0)
        with self._workspace.writing():
            answer = Answer(question, log(reply, reply.flaw), reply, None)
            self._on_answer(answer)
        return answer


def _named(backend: Backend, cause: Message | None) -> Message:
    return Message("{backend}: {cause}", backend=backend.name, cause=cause)

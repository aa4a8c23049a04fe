"""Tries a backend before it is relied on. Only a fixed greeting is sent."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken
from reviewer_app.llm.backends import Backend
from reviewer_app.llm.failures import Failure, Fault
from reviewer_app.llm.messages import Request
from reviewer_app.llm.runtime import connect, run_cancellably

if TYPE_CHECKING:
    from reviewer_app.llm.connection import Connection

_Result = TypeVar("_Result")

_GREETING = Request("请只回答一个字。", "请回答：好", grammar='root ::= "好"')


def list_models(backend: Backend, cancel: CancelToken, key: str = "") -> list[str]:
    backend.check(needs_model=False)
    return _using(backend, cancel, key, lambda connection: connection.models())


def try_backend(backend: Backend, cancel: CancelToken, key: str = "") -> Message:
    """Says what worked. What did not is raised, with what to do about it."""

    async def greet(connection: "Connection") -> Message:
        began = time.monotonic()
        try:
            reply = await connection.complete(_GREETING)
        except Failure as failure:
            if failure.fault in (Fault.SETUP, Fault.REFUSED):
                await _suggest_a_model(connection)
            raise
        if reply.flaw:
            raise UserError("The server is there, but its answer was of no use. {cause}", cause=reply.flaw)
        seconds = f"{time.monotonic() - began:.1f}"
        return Message("It works: {model} answered in {seconds} s.", model=reply.model, seconds=seconds)

    backend.check()
    return _using(backend, cancel, key, greet)


async def _suggest_a_model(connection: "Connection") -> None:
    with suppress(Failure):
        offered = await connection.models()
        if offered and connection.backend.model.strip() not in offered:
            raise UserError(
                "The server has no model called {model}. It has: {offered}",
                model=connection.backend.model,
                offered=", ".join(offered[:8]),
            )


def _using(
    backend: Backend, cancel: CancelToken, key: str, work: Callable[["Connection"], Awaitable[_Result]]
) -> _Result:
    connection = connect(backend, cancel, key)

    async def run() -> _Result:
        try:
            return await work(connection)
        except Failure as failure:
            raise UserError("{cause}", cause=failure.message) from None
        finally:
            await connection.close()

    return run_cancellably(run(), cancel)

"""Runs calls from a plain thread, so that a cancel takes effect at once whatever the server does."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from reviewer_app.core.progress import POLL_SECONDS, Cancelled, CancelToken, in_background, wait_or_cancel
from reviewer_app.llm.backends import Backend
from reviewer_app.llm.keys import read_key, tidy_key

if TYPE_CHECKING:
    from reviewer_app.llm.connection import Connection

_Result = TypeVar("_Result")


def connect(backend: Backend, cancel: CancelToken, key: str = "") -> "Connection":
    """`key` is one that is typed and not saved yet. Nothing is sent."""

    def load() -> "Connection":
        secret = tidy_key(key) if key else read_key(backend)
        from reviewer_app.llm.connection import Connection

        return Connection(backend, secret)

    return wait_or_cancel(load, cancel)


def run_cancellably(work: Coroutine[Any, Any, _Result], cancel: CancelToken) -> _Result:
    async def watch() -> _Result:
        asyncio.get_running_loop().set_default_executor(_Abandonable())
        task = asyncio.ensure_future(work)
        while not task.done():
            await asyncio.wait([task], timeout=POLL_SECONDS)
            if cancel.cancelled:
                task.cancel()
        if task.cancelled():
            raise Cancelled
        return task.result()

    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(watch())


class _Abandonable(ThreadPoolExecutor):
    """asyncio looks up host names in its executor, and would wait for a look-up that hangs."""

    def submit(self, work: Callable[..., _Result], /, *arguments: Any, **named: Any) -> "Future[_Result]":
        return in_background(partial(work, *arguments, **named))

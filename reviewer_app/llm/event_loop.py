"""Runs async calls from an ordinary thread. A cancel takes effect at once, even if the server hangs."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from reviewer_app.core.progress import POLL_SECONDS, Cancelled, CancelToken, in_background

_Result = TypeVar("_Result")


def run_cancellably(work: Coroutine[Any, Any, _Result], cancel: CancelToken) -> _Result:
    async def watch() -> _Result:
        asyncio.get_running_loop().set_default_executor(_DaemonExecutor())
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


class _DaemonExecutor(ThreadPoolExecutor):
    """With the usual executor, a cancel would wait for a hung DNS look-up or a locked keyring."""

    def submit(self, work: Callable[..., _Result], /, *arguments: Any, **named: Any) -> "Future[_Result]":
        return in_background(partial(work, *arguments, **named))

"""What a long operation is handed: a way to report progress, and a way to be stopped."""

import threading
from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with the work done and the work in all."""


def no_progress(done: int, total: int) -> None:
    pass


class Cancelled(Exception):
    pass


class CancelToken:
    def __init__(self) -> None:
        self._cancelled = threading.Event()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        """Raise if cancelled. Call it often, and outside write transactions: it may wait."""
        if self._cancelled.is_set():
            raise Cancelled

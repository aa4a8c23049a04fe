"""The log file. Tracebacks go there, because users are not shown them."""

import logging
from contextlib import suppress
from functools import cache
from pathlib import Path

from reviewer_app.core.folders import user_folder


def log_bug(error: BaseException) -> Path:
    """Log the traceback, and return the path of the log file to show to the user."""
    path = user_folder("log") / "reviewer.log"
    with suppress(OSError):
        _logger(path).error("%s", type(error).__name__, exc_info=error)
    return path


@cache
def _logger(path: Path) -> logging.Logger:
    """The file is created at the first error, so a run without errors writes nothing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handler = logging.FileHandler(path, encoding="utf-8", errors="backslashreplace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    logger = logging.Logger("reviewer")
    logger.addHandler(handler)
    return logger

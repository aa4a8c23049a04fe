"""Where tracebacks go, since people are not shown them."""

import traceback
from contextlib import suppress
from pathlib import Path

from reviewer_app.core.clock import utc_now
from reviewer_app.core.folders import user_folder


def log_bug(error: BaseException) -> Path:
    path = user_folder("log") / "reviewer.log"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{utc_now()}\n{''.join(traceback.format_exception(error))}\n")
    return path

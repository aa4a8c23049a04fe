"""Starts Qt and loads the bundled font. If Qt cannot start, it says why."""

import os
import sys
from typing import NoReturn

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler, qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from reviewer_app.core.errors import UserError
from reviewer_app.core.folders import shipped
from reviewer_app.core.log import log_bug
from reviewer_app.core.messages import Message

_EXIT_CODE = 2


def start_qt() -> QApplication:
    messages: list[str] = []

    def collect(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            _exit_with_error([*messages, text])
        messages.append(text)

    earlier = qInstallMessageHandler(collect)
    app = QApplication(sys.argv[:1])
    qInstallMessageHandler(earlier)
    for text in messages:
        print(text, file=sys.stderr)
    for font in shipped("fonts").glob("*.tt[cf]"):
        QFontDatabase.addApplicationFont(str(font))
    return app


def version_and_chinese_fonts() -> tuple[str, list[str]]:
    """`doctor` calls this in a child process."""
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    start_qt()
    return qVersion(), QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese)


def _exit_with_error(messages: list[str]) -> NoReturn:
    """Qt aborts as soon as its message handler returns, so this cannot raise an exception."""
    from reviewer_app.core.desktop_alert import show_on_desktop
    from reviewer_app.core.qt_libraries import library_problem

    # Qt names xcb-cursor as the cause even when something else went wrong.
    cause = next((text for text in messages if "xcb-cursor" not in text), messages[-1]).strip()
    problem = library_problem() or Message("The window could not be opened: {cause}", cause=cause)
    error = UserError(problem)
    error.add_note("\n".join(messages))
    log_bug(error)
    print(f"error: {problem}", file=sys.stderr, flush=True)
    show_on_desktop(problem)
    os._exit(_EXIT_CODE)

"""Starts Qt, with the font that a bundle carries, or says plainly why it cannot start."""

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

_NOTHING_DONE = 2


def start_qt() -> QApplication:
    said: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            _give_up([*said, text])
        said.append(text)

    earlier = qInstallMessageHandler(listen)
    app = QApplication(sys.argv[:1])
    qInstallMessageHandler(earlier)
    for text in said:
        print(text, file=sys.stderr)
    for font in shipped("fonts").glob("*.tt[cf]"):
        QFontDatabase.addApplicationFont(str(font))
    return app


def version_and_chinese_fonts() -> tuple[str, list[str]]:
    """For `doctor`, which calls it in a process of its own."""
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    start_qt()
    return qVersion(), QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese)


def _give_up(said: list[str]) -> NoReturn:
    """Qt aborts as soon as its message handler returns, so no exception can get out of here."""
    from reviewer_app.core.desktop_alert import show_on_desktop
    from reviewer_app.core.qt_libraries import library_problem

    # Qt blames xcb-cursor whatever went wrong.
    cause = next((text for text in said if "xcb-cursor" not in text), said[-1]).strip()
    problem = library_problem() or Message("The window could not be opened: {cause}", cause=cause)
    error = UserError("{cause}", cause=problem)
    error.add_note("\n".join(said))
    log_bug(error)
    print(f"error: {problem}", file=sys.stderr, flush=True)
    show_on_desktop(problem)
    os._exit(_NOTHING_DONE)

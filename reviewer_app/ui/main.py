"""Starts the window."""

import os
import signal
import sys
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QTimer

from reviewer_app.core.errors import UserError
from reviewer_app.core.progress import in_background
from reviewer_app.storage.settings import load_settings, settings_problem
from reviewer_app.ui.app.opening import open_restored, open_window
from reviewer_app.ui.app.qt_startup import start_qt
from reviewer_app.ui.app.recovery import show_instead_of_crashing
from reviewer_app.ui.jobs import collect_garbage_in_the_window, give_the_window_priority
from reviewer_app.ui.theme import icon

_READ_AHEAD_AFTER_MS = 500
_WANTED_LATER = (
    "stageb.exchange.importing",
    "stageb.exchange.exporting",
    "stageb.judge.model_run",
    "stageb.guidance.reflection",
    "matchbox.catalogue.cataloguing",
    "matchbox.edit.editing",
    "critique.opinions",
    "locator.locating",
)


def run_window(folder: Path | None, *, demo: bool) -> int:
    shown_on = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, shown_on)):
        raise UserError("There is no display to open the window on. The sub-commands need none: see --help.")
    app = start_qt()
    app.setApplicationName("Reviewer")
    app.setWindowIcon(icon("app", size=64))
    # Everything confirmed is on disk already, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    problem = settings_problem()
    window = open_window(folder, load_settings(), demo=demo)
    if problem:
        window.session.reported.emit(problem, [], True)
    sys.excepthook = show_instead_of_crashing
    make_responsive()
    QTimer.singleShot(_READ_AHEAD_AFTER_MS, lambda: in_background(_read_ahead))
    while True:
        window.show()
        code = app.exec()
        if window.to_restore is None:
            return code
        window = open_restored(window.to_restore, window.settings)


def _read_ahead() -> None:
    """What the dialogs and the Series panel need, so that none of them waits for it when it first opens."""
    for name in _WANTED_LATER:
        import_module(f"reviewer_app.{name}")


def make_responsive() -> None:
    give_the_window_priority()
    sys.setswitchinterval(0.0002)
    collect_garbage_in_the_window()

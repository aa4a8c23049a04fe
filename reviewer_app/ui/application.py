"""Starts the window."""

import os
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication

from reviewer_app.storage.errors import UserError
from reviewer_app.storage.settings import Settings, load_settings
from reviewer_app.ui.dialogs import show_error
from reviewer_app.ui.i18n import say
from reviewer_app.ui.jobs import collect_garbage_in_the_window, describe, give_the_window_priority
from reviewer_app.ui.shell import MainWindow
from reviewer_app.ui.starting import start_qt
from reviewer_app.ui.theme import icon


def run_window(folder: Path | None, *, demo: bool) -> int:
    shown_on = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, shown_on)):
        raise UserError("There is no display to open the window on. The sub-commands need none: see --help.")
    app = start_qt()
    app.setApplicationName("Reviewer")
    app.setWindowIcon(icon("app"))
    window = _open(folder, load_settings(), demo)
    sys.excepthook = _show_instead_of_crashing
    # Everything confirmed is on disk already, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    make_responsive()
    window.show()
    return app.exec()


def make_responsive() -> None:
    give_the_window_priority()
    sys.setswitchinterval(0.0002)
    collect_garbage_in_the_window()


def _open(folder: Path | None, settings: Settings, demo: bool) -> MainWindow:
    if folder or not settings.last_workspace:
        return MainWindow(folder or settings.workspace, settings, demo=demo)
    try:
        return MainWindow(settings.workspace, settings, create=False)
    except UserError as error:
        # The last workspace may be on a drive that is unplugged. It stays the last one.
        window = MainWindow(Settings().workspace, settings, remember=False)
        window.show_problem(error.message)
        return window


def _show_instead_of_crashing(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    text = say(describe(error))
    # An error that repeats, as one in painting does, must not pile up dialogs.
    if not QApplication.activeModalWidget():
        show_error(QApplication.activeWindow() or next(iter(QApplication.topLevelWidgets()), None), text)

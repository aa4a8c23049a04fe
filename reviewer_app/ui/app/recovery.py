"""What the window does about a bug, and about a damaged workspace."""

import sqlite3
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QProgressDialog

from reviewer_app.core.errors import UserError, errors_about
from reviewer_app.core.messages import Message
from reviewer_app.storage.settings import Settings
from reviewer_app.ui.app.window import MainWindow
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import Job, describe
from reviewer_app.ui.widgets.dialogs import show_error


def show_instead_of_crashing(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
    """For `sys.excepthook`."""
    windows = (
        one for one in QApplication.topLevelWidgets() if isinstance(one, MainWindow) and one.isVisible()
    )
    window = next(windows, None)
    if window and isinstance(error, sqlite3.Error):
        try:
            with errors_about(window.session.workspace.path):
                raise error
        except (UserError, sqlite3.Error) as blamed:
            error = blamed
    problem = describe(error)
    # An error that repeats, as one in painting does, must not pile up dialogs.
    if isinstance(QApplication.activeModalWidget(), QMessageBox):
        return
    if window:
        window.show_problem(problem)
    else:
        show_error(None, translate(problem)).exec()


def restored_window(folder: Path, settings: Settings) -> MainWindow:
    """Restores the workspace behind a progress dialog, and opens it."""
    from reviewer_app.stageb.exchange.restoring import restore

    waiting = QProgressDialog(tr("Restoring the workspace…"), "", 0, 0)
    waiting.setWindowTitle("Reviewer")
    waiting.setCancelButton(None)
    waiting.setWindowFlag(Qt.WindowType.WindowCloseButtonHint, False)
    job = Job(lambda *_: restore(folder))
    job.finished.connect(waiting.accept)
    job.start()
    waiting.exec()
    job.wait()
    if job.error:
        raise UserError("{cause}", cause=job.error)
    window = MainWindow(folder, settings)
    details: list[Message] = job.result.notices
    window.session.reported.emit(job.result.summary, details, True)
    return window

"""Shows an uncaught exception in a dialog, so that the window keeps running."""

import sqlite3
from types import TracebackType

from PySide6.QtWidgets import QApplication, QMessageBox

from reviewer_app.core.errors import UserError, errors_about
from reviewer_app.ui.app.window import MainWindow
from reviewer_app.ui.i18n import translate
from reviewer_app.ui.jobs import error_message
from reviewer_app.ui.widgets.dialogs import show_error


def show_uncaught_error(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
    """Use it as `sys.excepthook`."""
    windows = (one for one in QApplication.topLevelWidgets() if isinstance(one, MainWindow))
    window = next((one for one in windows if one.isVisible()), None)
    if window and isinstance(error, sqlite3.Error):
        try:
            with errors_about(window.context.workspace.path):
                raise error
        except (UserError, sqlite3.Error) as explained:
            error = explained
    message = error_message(error)
    # An error in painting repeats many times. Show only one dialog for it.
    if isinstance(QApplication.activeModalWidget(), QMessageBox):
        return
    if window:
        window.show_error(message)
    else:
        show_error(None, translate(message)).exec()

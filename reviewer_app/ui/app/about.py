"""The About dialog: the version, and where the user's files are."""

from pathlib import Path

from PySide6.QtCore import QUrl, qVersion
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from reviewer_app.core.errors import errors_about
from reviewer_app.core.folders import user_folder
from reviewer_app.storage.workspace import BACKUPS
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.widgets.basic import breakable, column, form, label
from reviewer_app.ui.widgets.dialogs import Dialog


def show_about(parent: QWidget, workspace: Path) -> None:
    from importlib.metadata import version

    dialog = Dialog(parent, tr("About Reviewer"))
    folders = {
        tr("Workspace"): workspace,
        tr("Backups"): workspace / BACKUPS,
        tr("Settings"): user_folder("config"),
        tr("Log"): user_folder("log"),
    }
    notice = tr("It uses Qt {version} and PySide under the LGPL, version 3.", version=qVersion())
    rows = form(*((name, label(breakable(str(path)), wrap=True)) for name, path in folders.items()))
    title, licence = label(f"Reviewer {version('reviewer')}", "title"), label(notice, "muted", wrap=True)
    dialog.setLayout(column(title, licence, rows, dialog.button_box(saves=False), margin=16, spacing=12))
    dialog.resize(640, dialog.heightForWidth(640))
    dialog.open()


def open_log_folder() -> None:
    folder = user_folder("log")
    with errors_about(folder):
        folder.mkdir(parents=True, exist_ok=True)
    QDesktopServices.openUrl(QUrl.fromLocalFile(folder))

"""Which workspace the window opens on, and what happens if it cannot."""

from pathlib import Path

from reviewer_app.core.errors import Damaged, UserError
from reviewer_app.storage.settings import Settings
from reviewer_app.ui.app.recovery import restored_window
from reviewer_app.ui.app.window import MainWindow
from reviewer_app.ui.i18n import install_language
from reviewer_app.ui.theme import apply_theme
from reviewer_app.ui.widgets.dialogs import ask_to_restore


def open_window(folder: Path | None, settings: Settings, *, demo: bool = False) -> MainWindow:
    """With no folder it is the last one, and on the start page if that holds nothing yet."""
    if folder:
        return _open_or_restore(folder, settings, demo=demo)
    if settings.last_workspace and settings.workspace != Settings().workspace:
        try:
            window = _open_or_restore(settings.workspace, settings, create=False)
        except UserError as error:
            # It may be on a drive that is unplugged, and so it stays the last one.
            window = _open_or_restore(Settings().workspace, settings, remember=False)
            if not isinstance(error, Damaged):
                window.show_problem(error.message)
    else:
        window = _open_or_restore(settings.workspace, settings)
    if not (window.session.missions or window.session.workspace.get("collections")):
        window.show_start()
    return window


def open_restored(folder: Path, settings: Settings) -> MainWindow:
    """If it cannot be restored, that is said in a window on another workspace."""
    try:
        return restored_window(folder, settings)
    except UserError as error:
        if folder == Settings().workspace:
            raise
        window = _open_or_restore(Settings().workspace, settings, remember=False)
        window.show_problem(error.message)
        return window


def _open_or_restore(folder: Path, settings: Settings, **options: bool) -> MainWindow:
    try:
        return MainWindow(folder, settings, **options)
    except Damaged as error:
        install_language(settings.language)
        apply_theme(settings.theme)
        agreed: list[bool] = []
        ask_to_restore(None, error.message, lambda: agreed.append(True)).exec()
        if not agreed:
            raise
    return restored_window(folder, settings)

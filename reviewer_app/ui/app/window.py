"""The main window: which workspace is open, in which language and colours."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QMainWindow, QMessageBox

from reviewer_app.core.errors import UserError, is_about_damage
from reviewer_app.core.folders import demo_folder
from reviewer_app.core.messages import Message
from reviewer_app.storage.settings import Language, Settings, ThemeName, save_settings
from reviewer_app.storage.workspace import DATABASE_NAME
from reviewer_app.ui.app import about
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import Session
from reviewer_app.ui.app.panel_area import Desk
from reviewer_app.ui.app.start_page import StartPage
from reviewer_app.ui.app.status_bar import StatusBar
from reviewer_app.ui.i18n import install_language, tr, translate
from reviewer_app.ui.jobs import stop_jobs
from reviewer_app.ui.theme import apply_theme, colours, wanted_colours
from reviewer_app.ui.widgets.dialogs import ask_to_restore, choose, confirm, show_error

if TYPE_CHECKING:
    from reviewer_app.ui.series.controller import SeriesController

_RECENT_WORKSPACES = 7


class MainWindow(QMainWindow):
    def __init__(
        self,
        folder: Path,
        settings: Settings,
        *,
        demo: bool = False,
        create: bool = True,
        remember: bool = True,
    ) -> None:
        session = Session(folder, settings, create=create)
        super().__init__()
        self.settings = settings
        self.to_restore: Path | None = None
        """The damaged workspace that the window was closed for."""
        self._closed = False
        self._series_controller: SeriesController | None = None
        self.setAcceptDrops(True)
        self.resize(1366, 740)
        self.restoreGeometry(QByteArray.fromBase64(settings.layout.get("window", "").encode()))
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_the_system)
        self._take_up(session, demo=demo, remember=remember)

    @property
    def series_controller(self) -> "SeriesController":
        if self._series_controller is None:
            from reviewer_app.ui.series.controller import SeriesController

            self._series_controller = SeriesController(self.session)
        return self._series_controller

    def open_workspace(self, folder: Path, *, demo: bool = False) -> bool:
        try:
            session = Session(folder, self.settings)
        except UserError as error:
            self.show_problem(error.message, folder)
            return False
        if not self.desk.save_typing():
            session.close()
            return False
        self._take_down()
        self.session.close()
        self._take_up(session, demo=demo, remember=True)
        return True

    def show_start(self) -> None:
        recent = [Path(name) for name in self.settings.recent_workspaces]
        page = StartPage(self.desk.commands, self.session.workspace.folder, recent)
        page.workspace_wanted.connect(self._ask_to_open)
        page.own_work_wanted.connect(self._begin_own_work)
        self.desk.show_panel(page)

    def set_language(self, language: Language) -> None:
        self.settings.language = language
        self._rebuild()

    def set_theme(self, theme: ThemeName) -> None:
        self.settings.theme = theme
        self._rebuild()

    def show_problem(self, problem: Message, folder: Path | None = None) -> None:
        """`folder` is the workspace that it is about, if that is not the open one."""
        parent = QApplication.activeModalWidget() or self
        if not is_about_damage(problem):
            show_error(parent, translate(problem))
        elif not isinstance(parent, QMessageBox):  # Every job that meets the damage tells of it.
            ask_to_restore(
                parent, problem, partial(self._close_to_restore, folder or self.session.workspace.folder)
            )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.desk.take_drop([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])
        event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        if self.desk.save_typing():
            self._close_down()
        else:
            event.ignore()
            question = tr("What you last typed could not be saved. It is lost if you close now.")
            confirm(self, question, tr("Close anyway"), self._close_regardless)

    def _close_regardless(self) -> None:
        self._close_down()
        for box in self.findChildren(QMessageBox):
            box.close()
        self.close()

    def _close_to_restore(self, folder: Path) -> None:
        self.to_restore = folder
        if folder == self.session.workspace.folder:
            self._close_regardless()
        elif not self.close():
            self.to_restore = None

    def _close_down(self) -> None:
        self._take_down()
        self._closed = True
        self.session.close()
        self.settings.layout["window"] = bytes(self.saveGeometry().toBase64().data()).decode()
        with suppress(UserError):  # A layout that can't be saved is no reason to keep the window open.
            save_settings(self.settings)

    def _take_up(self, session: Session, *, demo: bool, remember: bool) -> None:
        self.session = session
        self._series_controller = None
        session.failed.connect(self.show_problem)
        session.offered_to_the_demo.connect(self._ask_where_to_import)
        self._build()
        if demo:
            session.install_sample()
            self.series_controller.install_sample()
        elif remember:
            self._remember_workspace()
        self.desk.show_last_side()

    def _build(self) -> None:
        """Widgets take their words, colours and keys when they are made, so a change makes them anew."""
        install_language(self.settings.language)
        apply_theme(self.settings.theme)
        self.menuBar().clear()
        self.desk = Desk(self.session, lambda: self.series_controller, self.menuBar())
        self.setCentralWidget(self.desk)
        self.status = StatusBar(self.session, self.desk)
        self.setStatusBar(self.status)
        self.desk.told.connect(self.status.news.setText)
        self.desk.series_controller_opened.connect(self.status.show_jobs_of)
        self.setWindowTitle(f"{self.session.workspace.folder.name} – Reviewer")
        self._connect(self.desk.commands)

    def _take_down(self) -> None:
        self.desk.put_away()
        stop_jobs(self)

    def _rebuild(self) -> None:
        place, on_start_page = self.desk.place(), isinstance(self.desk.panel, StartPage)
        had_series = self.desk.has_series
        if self.desk.save_typing():
            self._take_down()
            self._build()
            if had_series:
                self.desk.series_commands.update_commands()  # Its jobs may be running, and want their strips.
            self.desk.return_to(place)
            if on_start_page:
                self.show_start()
            self._save_settings()

    def _connect(self, actions: Actions) -> None:
        for action, slot in (
            (actions.quit, self.close),
            (actions.open_workspace, self._choose_workspace),
            (actions.show_start, self.show_start),
            (actions.open_demo, lambda: self._ask_to_open(demo_folder(), demo=True)),
            (actions.preferences, self._edit_thresholds),
            (actions.set_name, self._ask_name),
            (actions.palette, self._show_palette),
            (actions.show_keys, self._edit_keys),
            (actions.show_log, about.open_log_folder),
            (actions.about, lambda: about.show_about(self, self.session.workspace.folder)),
        ):
            action.triggered.connect(slot)
        self._offer(actions.language, self.settings.language, self.set_language)
        self._offer(actions.theme, self.settings.theme, self.set_theme)

    def _offer(self, choices: dict[str, QAction], chosen: str, apply: Callable[..., None]) -> None:
        for value, action in choices.items():
            action.setChecked(value == chosen)
            action.triggered.connect(lambda _=False, value=value: self._soon(partial(apply, value)))

    def _soon(self, change: Callable[[], object]) -> None:
        """For a change that replaces the very menu or button that is being clicked."""
        QTimer.singleShot(0, self, change)

    def _follow_the_system(self) -> None:
        if QApplication.activeModalWidget():
            QTimer.singleShot(1000, self, self._follow_the_system)  # A dialog relies on the present widgets.
        elif not self._closed and wanted_colours(self.settings.theme) != colours():
            self._rebuild()

    def _choose_workspace(self) -> None:
        start = str(self.session.workspace.folder.parent)
        if folder := QFileDialog.getExistingDirectory(self, tr("Open or create a workspace"), start):
            self._ask_to_open(Path(folder))

    def _ask_to_open(self, folder: Path, *, demo: bool = False) -> None:
        self._leave_workspace(lambda: self.open_workspace(folder, demo=demo))

    def _leave_workspace(self, go: Callable[[], object]) -> None:
        if self.status.shows_a_job:
            question = tr("A job is still running. Opening another workspace cancels it.")
            confirm(self, question, tr("Open"), go)
        else:
            self._soon(go)

    def _outside_the_demo(self, act: Callable[[], object]) -> None:
        """In the last workspace, or else in the default one."""
        last, usual = self.settings.workspace, Settings().workspace
        can_return = last != self.session.workspace.folder and (last / DATABASE_NAME).exists()

        def go() -> None:
            if (can_return and last != usual and self.open_workspace(last)) or self.open_workspace(usual):
                act()

        if self.session.is_sample:
            self._leave_workspace(go)
        else:
            act()

    def _begin_own_work(self, command: str) -> None:
        self._outside_the_demo(lambda: getattr(self.desk.commands, command).trigger())

    def _ask_where_to_import(self, paths: list[Path]) -> None:
        def bring_in() -> None:
            self.session.import_paths(paths, even_in_the_demo=True)

        answers: dict[str, Callable[[], object]] = {
            tr("Into my own workspace"): partial(self._outside_the_demo, bring_in),
            tr("Into the demo"): bring_in,
        }
        choose(self, tr("This is the demo. Here your files would be mixed with made-up ones."), answers)

    def _show_palette(self) -> None:
        from reviewer_app.ui.app.keys.palette import Palette

        Palette(self, self.desk.commands).open()

    def _edit_keys(self) -> None:
        from reviewer_app.ui.app.keys.sheet import KeySheet

        sheet = KeySheet(self, self.desk.commands)

        def take() -> None:
            if sheet.keymap.changes != self.settings.keys:
                self.settings.keys = sheet.keymap.changes
                self._soon(self._rebuild)

        sheet.accepted.connect(take)
        sheet.open()

    def _edit_thresholds(self) -> None:
        from reviewer_app.ui.app.thresholds_dialog import ThresholdsDialog

        dialog = ThresholdsDialog(self, self.settings)
        dialog.accepted.connect(self._save_settings)
        dialog.accepted.connect(lambda: self.desk.review.sample.refresh())
        dialog.open()

    def _ask_name(self) -> None:
        name, accepted = QInputDialog.getText(
            self, tr("Your name"), tr("The name that goes on your decisions:"), text=self.settings.author
        )
        if accepted:
            self.settings.reviewer = name.strip()
            self._rebuild()

    def _remember_workspace(self) -> None:
        settings, folder = self.settings, str(self.session.workspace.folder)
        recent = dict.fromkeys(filter(None, (folder, settings.last_workspace, *settings.recent_workspaces)))
        settings.last_workspace, settings.recent_workspaces = folder, list(recent)[:_RECENT_WORKSPACES]
        self._save_settings()

    def _save_settings(self) -> None:
        try:
            save_settings(self.settings)
        except UserError as error:
            self.show_problem(error.message)

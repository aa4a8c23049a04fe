"""The main window: which workspace is open, in which language and colours."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QByteArray, QTimer
from PySide6.QtGui import QActionGroup, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QMainWindow, QMenu

from reviewer_app.storage.errors import Message, UserError
from reviewer_app.storage.settings import Language, Settings, ThemeName, save_settings
from reviewer_app.ui.actions import Actions
from reviewer_app.ui.desk import Desk
from reviewer_app.ui.dialogs import confirm, show_error, show_text
from reviewer_app.ui.i18n import install_language, say, tr
from reviewer_app.ui.jobs import stop_jobs
from reviewer_app.ui.series.archive import Archive
from reviewer_app.ui.status import StatusBar
from reviewer_app.ui.theme import apply_theme, colours, wanted_colours
from reviewer_app.ui.thresholds import ThresholdsDialog
from reviewer_app.ui.tickets.session import Session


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
        self.session = session
        self.archive = Archive(session)
        self._closed = False
        self.setAcceptDrops(True)
        self.resize(1366, 740)
        self.restoreGeometry(QByteArray.fromBase64(settings.layout.get("window", "").encode()))
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_the_system)
        self._build()
        if demo:
            session.install_sample()
            self.archive.install_sample()
        elif remember:
            self._remember_workspace()

    def open_workspace(self, folder: Path) -> None:
        try:
            session = Session(folder, self.settings)
        except UserError as error:
            self.show_problem(error.message)
            return
        if self._take_down():
            self.session.close()
            self.session, self.archive = session, Archive(session)
            self._build()
            self._remember_workspace()
        else:
            session.close()

    def set_language(self, language: Language) -> None:
        self.settings.language = language
        self._rebuild()

    def set_theme(self, theme: ThemeName) -> None:
        self.settings.theme = theme
        self._rebuild()

    def show_problem(self, problem: Message) -> None:
        show_error(self, say(problem))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.desk.take_drop([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])
        event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        if not self._take_down():
            event.ignore()
            return
        self._closed = True
        self.session.close()
        self.settings.layout["window"] = bytes(self.saveGeometry().toBase64().data()).decode()
        with suppress(UserError):  # A layout that can't be saved is no reason to keep the window open.
            save_settings(self.settings)

    def _build(self) -> None:
        """Widgets take their words and colours when they are made, so a change makes them anew."""
        install_language(self.settings.language)
        apply_theme(self.settings.theme)
        self.menuBar().clear()
        self.desk = Desk(self.session, self.archive, self.menuBar(), self.settings.layout)
        self.setCentralWidget(self.desk)
        self.status = StatusBar(self.session, self.archive, self.desk)
        self.setStatusBar(self.status)
        self.desk.told.connect(self.status.news.setText)
        self.setWindowTitle(f"{self.session.workspace.folder.name} – Reviewer")
        self._connect(self.desk.commands)
        self.desk.focus_panel()

    def _take_down(self) -> bool:
        """False if a note could not be saved, in which case everything stays as it is."""
        if not self.desk.put_away():
            return False
        stop_jobs(self)
        return True

    def _rebuild(self) -> None:
        place = self.desk.place()
        if self._take_down():
            self._build()
            self.desk.return_to(place)
            self._save_settings()

    def _connect(self, actions: Actions) -> None:
        actions.quit.triggered.connect(self.close)
        actions.open_workspace.triggered.connect(self._choose_workspace)
        actions.preferences.triggered.connect(self._edit_thresholds)
        actions.set_name.triggered.connect(self._ask_name)
        actions.show_keys.triggered.connect(lambda: show_text(self, tr("Keys"), actions.key_list()))
        system = tr("As the system")
        languages = {"system": system, "zh_CN": "简体中文", "en": "English"}
        themes = {"system": system, "light": tr("Light"), "dark": tr("Dark")}
        self._offer(actions.language_menu, languages, self.settings.language, self.set_language)
        self._offer(actions.theme_menu, themes, self.settings.theme, self.set_theme)

    def _offer(self, menu: QMenu, choices: dict[str, str], chosen: str, apply: Callable[..., None]) -> None:
        group = QActionGroup(menu)
        for value, name in choices.items():
            action = group.addAction(menu.addAction(name))
            action.setCheckable(True)
            action.setChecked(value == chosen)
            action.setData(value)
        # Later, because the change replaces the very menu that is being clicked.
        group.triggered.connect(lambda action: QTimer.singleShot(0, self, lambda: apply(action.data())))

    def _follow_the_system(self) -> None:
        if QApplication.activeModalWidget():
            QTimer.singleShot(1000, self, self._follow_the_system)  # A dialog relies on the present widgets.
        elif not self._closed and wanted_colours(self.settings.theme) != colours():
            self._rebuild()

    def _choose_workspace(self) -> None:
        start = str(self.session.workspace.folder.parent)
        if folder := QFileDialog.getExistingDirectory(self, tr("Open or create a workspace"), start):
            if self.status.shows_a_job:
                question = tr("A job is still running. Opening another workspace cancels it.")
                confirm(self, question, tr("Open"), lambda: self.open_workspace(Path(folder)))
            else:
                self.open_workspace(Path(folder))

    def _edit_thresholds(self) -> None:
        dialog = ThresholdsDialog(self, self.settings)
        dialog.accepted.connect(self._save_settings)
        dialog.accepted.connect(self.desk.review.sample.refresh)
        dialog.open()

    def _ask_name(self) -> None:
        name, accepted = QInputDialog.getText(
            self, tr("Your name"), tr("The name that goes on your decisions:"), text=self.settings.author
        )
        if accepted:
            self.settings.reviewer = name.strip()
            self._rebuild()

    def _remember_workspace(self) -> None:
        self.settings.last_workspace = str(self.session.workspace.folder)
        self._save_settings()

    def _save_settings(self) -> None:
        try:
            save_settings(self.settings)
        except UserError as error:
            self.show_problem(error.message)

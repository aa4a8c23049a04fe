from functools import cache, partial

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt, QThread
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox

from reviewer_app.stageb import demo
from reviewer_app.storage.settings import Settings
from reviewer_app.ui.app.window import MainWindow
from reviewer_app.ui.jobs import JobQueue
from reviewer_app.ui.main import FEATURES, configure_application
from reviewer_app.ui.series.browser import SeriesBrowser
from reviewer_app.ui.tickets.panel import TicketPanel
from reviewer_app.ui.tickets.state import TicketState
from tests.material import copy_sample, load, mixed_tickets

_configure_once = cache(configure_application)


class Auditor:
    """Works the real window with keys and clicks."""

    def __init__(self, qtbot, monkeypatch, folder):
        self.qtbot, self._monkeypatch, self.folder = qtbot, monkeypatch, folder
        self.window = None
        _configure_once(QApplication.instance())

    def start(self, settings=None, features=FEATURES, **options):
        self.window = MainWindow(
            features, self.folder, settings or Settings(language="en", reviewer="auditor"), **options
        )
        self.window.show()
        self.come_back()
        return self

    def come_back(self):
        """With no window manager, nothing else gives the window the keyboard after a dialog."""
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.wait()

    def quit(self):
        if self.window:
            assert self.window.close()
            assert not [
                thread for thread in QApplication.instance().findChildren(QThread) if thread.isRunning()
            ]
            self.window.deleteLater()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.window = None

    @property
    def shell(self):
        return self.window.shell

    @property
    def commands(self):
        return self.shell.commands

    @property
    def state(self):
        return self.window.context.state(TicketState)

    @property
    def verdicts(self):
        return self.shell.panel("verdicts")

    @property
    def review(self):
        return self.shell.panel("review")

    @property
    def series(self):
        return self.shell.panel("series").findChild(SeriesBrowser)

    def import_files(self, *paths):
        """It does not wait for the import to finish."""
        self.shell.current.open_paths(list(paths))

    @property
    def shown(self):
        detail = self.shell.current.detail
        return detail and detail.row.group_id

    def listed(self):
        model = self.shell.current.tickets
        return "".join(model.index(row, 0).data() for row in range(model.rowCount()))

    def wait(self):
        def idle():
            queues = self.window.findChildren(JobQueue) + self.window.context.controller.findChildren(
                JobQueue
            )
            panels = self.window.findChildren(TicketPanel) + self.window.findChildren(SeriesBrowser)
            return not any([*(one.busy for one in queues), *(one.is_about_to_select for one in panels)])

        QApplication.processEvents()
        self.qtbot.waitUntil(idle, timeout=180_000)  # Under Wine, the demo can take over a minute.

    def press(self, *keys, wait=True):
        for text in keys:
            key = QKeySequence(text)[0]
            self.qtbot.keyClick(QApplication.focusWidget() or self.window, key.key(), key.keyboardModifiers())
            if wait:
                self.wait()

    def type(self, text):
        self.qtbot.keyClicks(QApplication.focusWidget(), text)

    def click(self, button):
        assert button.isVisible()
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        self.wait()

    def will_pick(self, *paths):
        names = list(map(str, paths))
        self._monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (names[0], ""))
        self._monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (names[0], ""))
        self._monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (names, ""))
        self._monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: names[0])

    def dialog(self, kind=QDialog):
        (found,) = (one for one in self.window.findChildren(kind) if one.isVisible())
        return found

    def dismiss_error(self):
        box = self.dialog(QMessageBox)
        text = box.text().replace("\u200b", "")
        box.accept()
        self.come_back()
        return text


@pytest.fixture
def auditor(qtbot, monkeypatch, tmp_path):
    one = Auditor(qtbot, monkeypatch, tmp_path / "workspace")
    yield one
    one.quit()


@pytest.fixture
def ready_sample(monkeypatch, sample_folder):
    monkeypatch.setattr(demo, "install_sample", partial(copy_sample, sample_folder))


@pytest.fixture
def at_work(auditor, workspace):
    load(workspace, *mixed_tickets())
    return auditor.start()

import gc
import sys
import threading
import weakref
from pkgutil import resolve_name

from PySide6.QtCore import QObject

from reviewer_app.core.messages import Message
from reviewer_app.storage.settings import Settings
from reviewer_app.ui.app.garbage import GarbageCollector
from reviewer_app.ui.app.panel import Panel, PanelEntry
from reviewer_app.ui.main import FEATURES, preload_modules


def in_a_cycle():
    made = QObject()
    made.itself = made
    return made


def test_garbage_that_outlived_a_large_load_is_freed_and_only_in_the_ui_thread(auditor, qapp):
    collector, freed_in = qapp.findChild(GarbageCollector), []
    old = in_a_cycle()
    weakref.finalize(old, lambda: freed_in.append(threading.current_thread()))
    loaded = [[] for _ in range(50_000)]
    collector.collect_new_objects()
    del old, loaded

    worker = threading.Thread(target=lambda: [[] for _ in range(500_000)])
    worker.start()
    worker.join()
    assert (freed_in, gc.isenabled()) == ([], False)
    collector.collect_all_objects()
    assert freed_in == [threading.main_thread()]


def test_the_modules_to_preload_exist():
    preload_modules()
    assert "reviewer_app.locator.locating" in sys.modules


def test_every_tool_is_for_a_command_and_exists(auditor):
    ids = {command.id for command in auditor.start().commands.commands}
    assert {*FEATURES.tools, "show_verdicts", "show_review", "show_series"} <= ids
    assert all(callable(resolve_name(path)) for path in FEATURES.tools.values())


class NotesPanel(Panel):
    def __init__(self, shell):
        super().__init__(shell.context)
        self.commands, self.undone = shell.commands, 0

    def update_actions(self):
        self.commands.undo.setEnabled(True)

    def undo(self):
        self.undone += 1

    def save_view(self):
        return self.undone

    def restore_view(self, view):
        self.undone = view


def test_a_new_panel_is_a_class_and_one_entry(auditor):
    entry = PanelEntry("notes", Message("Notes"), "edit", "notes", f"{__name__}:NotesPanel")
    features, settings = FEATURES._replace(panels=[*FEATURES.panels, entry]), Settings(language="en")
    auditor.start(settings, features)
    assert not auditor.window.findChildren(NotesPanel)
    auditor.press("Ctrl+4", "Ctrl+Z")
    auditor.window.set_theme("dark")
    assert (auditor.shell.current.undone, auditor.shell.tabs["notes"].isChecked()) == (1, True)
    auditor.quit()
    assert auditor.start(settings, features).shell.current_name == "notes"

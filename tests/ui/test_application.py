import gc
import sys
import threading
import weakref

from PySide6.QtCore import QObject

from reviewer_app.ui.app.garbage import GarbageCollector
from reviewer_app.ui.main import preload_modules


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

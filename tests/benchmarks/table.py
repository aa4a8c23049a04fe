"""Times the table of records and a sheet's import. Run as `python -m tests.benchmarks.table [ROWS]`."""

import random
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt

from reviewer_app.matchbox.collection.arrangement import Arrangement
from reviewer_app.matchbox.collection.json_files import Document
from reviewer_app.matchbox.collection.model import Collection, Series
from reviewer_app.matchbox.collection.scanning import Folder, Item, View
from reviewer_app.matchbox.exchange.exporting import Format, export
from reviewer_app.matchbox.exchange.importing import plan_import
from reviewer_app.storage.settings import Settings
from reviewer_app.ui.app.window import MainWindow
from reviewer_app.ui.jobs import JobQueue
from reviewer_app.ui.main import FEATURES
from reviewer_app.ui.series.record_table import RecordTable
from reviewer_app.ui.series.state import SeriesState
from tests.benchmarks.harness import pause, report, start_application, wait_until
from tests.labels import description


def made_up(folder, count):
    """One series that exists only in memory, so that no time goes to the disk."""
    numbers = random.Random(0).sample(range(count), count)
    items = tuple(
        Item("S", f"A{at}", (View(f"A{at}.jpg", str(folder / f"A{at}.jpg"), (at, 0, 0), 0),))
        for at in range(count)
    )
    files = {
        item.key: Document(folder / f"{item.id}.json", {"id": item.id} | description(f"第 {no} 枚", no))
        for item, no in zip(items, numbers, strict=True)
    }
    arrangement = Arrangement()
    place = Folder("S", folder, True, items, None, {}, arrangement.of("S"))
    series = Series.build(place, files, Document(folder), folder)
    return Collection(folder, folder, {"S": series}, arrangement, {}, [], {})


@contextmanager
def timed(name, table):
    """CPU time, which other programs do not lengthen: of the UI thread, and of all threads."""
    began, ui_began = time.process_time(), time.thread_time()
    yield
    table.repaint()
    report(f"{name}: UI thread", time.thread_time() - ui_began)
    if any(jobs.busy for jobs in table.findChildren(JobQueue)):
        wait_until(lambda: not any(jobs.busy for jobs in table.findChildren(JobQueue)))
        report(f"{name}: with its job", time.process_time() - began)


def main(folder, count):
    start_application()
    window = MainWindow(FEATURES, folder / "workspace", Settings(language="en"))
    state, collection = window.context.state(SeriesState), made_up(folder, count)
    state.edits.load(collection, 0)
    entries, table = list(collection.entries()), RecordTable(state)
    table.resize(800, 500)
    table.show()
    pause(0.3)
    for name, action in (
        ("List the rows", lambda: table.show_entries(entries, None)),
        ("Go to the last row", lambda: table.go_to(count - 1)),
        ("Sort by title", lambda: table.sortByColumn(0, Qt.SortOrder.AscendingOrder)),
        ("List them again after an edit", lambda: table.show_entries(entries, table.current.item.key)),
        ("Restore the order", lambda: table.sortByColumn(-1, Qt.SortOrder.AscendingOrder)),
        ("Select all", lambda: (table.selectAll(), table.selected())),
        ("Copy all", table.copy),
    ):
        with timed(name, table):
            action()
    began = time.process_time()
    export(entries, folder / "sheet.csv", Format.CSV)
    report("Export as CSV", time.process_time() - began)
    began = time.process_time()
    assert plan_import(collection, folder / "sheet.csv").rows == count
    report("Preview its import", time.process_time() - began)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 100_000)

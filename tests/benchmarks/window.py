"""Times the window on a workspace. Run as `python -m tests.benchmarks.window WORKSPACE`; it adds tags."""

import resource
import statistics
import sys
import time
from pathlib import Path

from PySide6.QtCore import Qt

from reviewer_app.stageb.missions import ignoring
from reviewer_app.stageb.routing import Tag
from reviewer_app.storage.settings import Settings
from reviewer_app.ui.shell import MainWindow
from tests.benchmarks.harness import longest_stall, report, start_application, wait_until


def timed(name, act, finished):
    began = time.perf_counter()
    act()
    wait_until(finished)
    report(name, time.perf_counter() - began)


def tag_items(app, window, count):
    spent = []
    for _ in range(count):
        began = time.perf_counter()
        window.desk.commands.tag[Tag.LABEL_NOISE].trigger()
        app.processEvents()
        spent.append(time.perf_counter() - began)
        wait_until(lambda began=began: time.perf_counter() - began > 0.06)
    return statistics.quantiles(spent, n=20)[-1]


def main(workspace):
    app = start_application()
    began = time.perf_counter()
    window = MainWindow(workspace, Settings(language="en"))
    window.show()
    verdicts, review, session = window.desk.verdicts, window.desk.review, window.session
    wait_until(lambda: verdicts.detail)
    report("window made to first rows", time.perf_counter() - began)
    wait_until(lambda: not verdicts.tickets.loading and not session.is_working)

    def loaded():
        return not verdicts.tickets.loading

    header = verdicts.table.horizontalHeader()
    timed("filter by verdict", lambda: verdicts.filters.verdict.choose("fail"), loaded)
    verdicts.filters.verdict.choose(None)
    for at, name in ((0, "group"), (3, "verdict"), (4, "reason")):
        timed(
            f"sort by {name}", lambda at=at: header.setSortIndicator(at, Qt.SortOrder.AscendingOrder), loaded
        )
    timed("unsort", lambda: header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder), loaded)
    everything = verdicts.tickets.ids
    verdicts.filters.search.setText("损坏")
    timed("search: first hits", verdicts.reload, lambda: verdicts.tickets.ids is not everything)
    verdicts.filters.search.clear()

    window.desk.show_panel(review)
    wait_until(lambda: review.detail and not review.tickets.loading and loaded())
    report("tag to next item painted, p95", tag_items(app, window, 200))
    with longest_stall() as stall:
        session.decide(ignoring(next(iter(session.missions)), f"无此短语{time.time()}"))
        wait_until(lambda: not session.is_working and not review.tickets.loading)
    report("longest stall during a run", stall[0])
    print(f"{'window: peak memory':34}{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:8.0f} MB")
    window.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))

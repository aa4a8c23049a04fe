"""A process that is killed loses nothing that it had confirmed."""

import subprocess
import sys

from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.storage.workspace import Workspace
from tests.material import detail, load, mixed_tickets, tag, ticket, write_tickets

# Stops for good inside its fourth transaction, with rows written and not committed.
IMPORT = """
import sys, time
from pathlib import Path
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.storage.workspace import Workspace

workspace = Workspace.open(Path(sys.argv[1]), batch_size=200)
workspace.db.execute("PRAGMA cache_size = 1")
commits = []

def watch(statement):
    if statement == "COMMIT":
        commits.append(statement)
        if len(commits) == 4:
            print("now", flush=True)
            time.sleep(60)

workspace.db.set_trace_callback(watch)
import_paths(workspace, [Path(sys.argv[2])])
"""

# Says so the moment that the item after the tagged one is shown.
TAG = """
import sys, time
from pathlib import Path
from reviewer_app.storage.settings import Settings
from reviewer_app.ui.app.qt_startup import start_qt
from reviewer_app.ui.app.window import MainWindow
from reviewer_app.ui.main import FEATURES, configure_application

configure_application(app := start_qt())
window = MainWindow(FEATURES, Path(sys.argv[1]), Settings())
review = window.shell.show_panel("review")
while review.detail is None or review.tickets.loading:
    app.processEvents()
    time.sleep(0.01)
review.shown_changed.connect(lambda: (print("now", flush=True), time.sleep(60)))
window.shell.commands.tag["stageA_noise"].trigger()
"""


def kill_when_told(script, *arguments):
    with subprocess.Popen([sys.executable, "-c", script, *arguments], stdout=subprocess.PIPE) as process:
        told = process.stdout.readline()
        process.kill()
    assert told.strip() == b"now"


def test_killed_during_an_import(workspace, tmp_path):
    load(workspace, *mixed_tickets())
    tag(workspace, "C", "label_noise")
    workspace.close()
    source = write_tickets(tmp_path / "many.jsonl", [ticket(str(number)) for number in range(2000)])
    kill_when_told(IMPORT, workspace.folder, source)
    with Workspace.open(workspace.folder) as after:
        assert after.scalar("PRAGMA integrity_check") == "ok"
        assert detail(after, "C").row.tag == "label_noise"
        report = import_paths(after, [source])
    assert (report.unchanged, report.new, report.updated) == (600, 1400, 0)


def test_killed_just_after_a_tag(workspace):
    load(workspace, *mixed_tickets())
    workspace.close()
    kill_when_told(TAG, workspace.folder)
    with Workspace.open(workspace.folder) as after:
        assert detail(after, "C").row.tag == "stageA_noise"

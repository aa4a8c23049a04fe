"""The installed product, away from the checkout. Needs uv, git and a package index: `pytest -m install`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.material import MISSION, mixed_tickets, read_jsonl, reviewer, write_guidance, write_tickets

ROOT = Path(__file__).parent.parent

WINDOW = """
import sys, time
from pathlib import Path
from PySide6.QtWidgets import QFileDialog
import reviewer_app
from reviewer_app.storage.settings import Settings
from reviewer_app.ui.app.qt_startup import start_qt
from reviewer_app.ui.app.window import MainWindow
from reviewer_app.ui.main import FEATURES, configure_application

def show_and_wait(name):
    panel = window.shell.show_panel(name)
    deadline = time.monotonic() + 60
    while (panel.state.is_working or not panel.detail) and time.monotonic() < deadline:
        app.processEvents()
        time.sleep(0.01)

configure_application(app := start_qt())
window = MainWindow(FEATURES, Path("demo"), Settings(language="zh_CN"), demo=True)
show_and_wait("review")
window.shell.commands.tag["label_noise"].trigger()
QFileDialog.getExistingDirectory = lambda *_: "demo-out"
window.shell.commands.export.trigger()
show_and_wait("verdicts")
print("site-packages" in reviewer_app.__file__, window.shell.tabs["verdicts"].text())
window.close()
"""


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheelhouse", "git"])
def test_it_works_when_installed(tmp_path, source):
    def uv(*words):
        subprocess.run([os.environ.get("UV", "uv"), "--quiet", *words], cwd=tmp_path, check=True)

    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    if source == "wheelhouse":
        build = [sys.executable, ROOT / "packaging" / "build.py", "wheelhouse", "--out", tmp_path]
        subprocess.run(build, check=True)
        (house,) = tmp_path.glob("*-wheelhouse")
        uv("venv", "--seed", "--python", sys.executable, "env")
        offline = ["--isolated", "install", "--quiet", "--no-compile", "--no-index", "--find-links", house]
        subprocess.run([scripts / "pip", *offline, "reviewer"], cwd=tmp_path, check=True)
    else:
        uv("venv", "env")
        uv("pip", "install", "--python", "env", f"git+{ROOT.as_uri()}")

    write_tickets(tmp_path / "in.jsonl", mixed_tickets())
    write_guidance(tmp_path / "g.json")
    for words in (
        ["import", "in.jsonl", "--guidance", "g.json"],
        ["run"],
        ["tag", "--mission", MISSION, "C::fail", "label_noise"],
        ["export", "out"],
    ):
        done = reviewer("-w", "workspace", *words, command=[scripts / "reviewer"], cwd=tmp_path)
        assert done.returncode == 0, done.stderr
    assert (tmp_path / "out" / MISSION / "noise_ticket_keys.txt").read_text() == "C::fail\n"

    shown = reviewer("-c", WINDOW, command=[scripts / "python"], cwd=tmp_path)
    assert shown.stdout.split() == ["True", "判定结果"], shown.stderr
    assert read_jsonl(tmp_path / "demo-out" / "decisions.jsonl")[-1]["value"] == "label_noise"

"""Run by test_disks.py, in a process for which permissions hold even if it is root's."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from tests.material import MISSION, load, mixed_tickets, read_jsonl, reviewer, tag
from tests.ui.conftest import auditor

__all__ = ["auditor"]


@contextmanager
def read_only(folder):
    paths = [folder, *folder.rglob("*")]
    before = {path: path.is_file() and path.read_bytes() for path in paths}
    for path in paths:
        path.chmod(0o555)
    yield
    assert {path: path.is_file() and path.read_bytes() for path in [folder, *folder.rglob("*")]} == before
    for path in paths:
        path.chmod(0o755)


def test_commands_read_it_and_refuse_to_write(workspace, tmp_path):
    load(workspace, *mixed_tickets())
    tag(workspace, "C", "label_noise")
    workspace.close()
    with read_only(workspace.folder):
        assert reviewer("-w", workspace.folder, "export", tmp_path / "out").returncode == 0
        for words in (["tag", "--mission", MISSION, "D", "not_noise"], ["import", tmp_path / "in.jsonl"]):
            refused = reviewer("-w", workspace.folder, *words)
            assert (refused.returncode, f"{workspace.folder} is read-only" in refused.stderr) == (2, True)
    assert len(read_jsonl(tmp_path / "out" / "decisions.jsonl")) == 1


def test_one_of_an_older_format_opens_too(tmp_path):
    release, folder = Path(__file__).parents[1] / "storage" / "released" / "1", tmp_path / "old"
    folder.mkdir()
    with closing(sqlite3.connect(folder / "workspace.sqlite")) as old:
        old.executescript((release / "workspace.sql").read_text("utf-8") + "PRAGMA journal_mode = WAL;")
    with read_only(folder):
        assert reviewer("-w", folder, "export", tmp_path / "out").returncode == 0
    assert len(read_jsonl(tmp_path / "out" / "decisions.jsonl")) == len(
        read_jsonl(release / "decisions.jsonl")
    )


def test_the_window_shows_it_and_says_so(auditor, workspace):
    load(workspace, *mixed_tickets())
    workspace.close()
    with read_only(workspace.folder):
        auditor.start()
        assert (auditor.listed(), auditor.shell.read_only.isVisible()) == ("ABCDEF", True)
        auditor.press("Ctrl+3", "Ctrl+2", "1")
        assert "is read-only" in auditor.dismiss_error()
        assert auditor.shown == "C"
        auditor.quit()

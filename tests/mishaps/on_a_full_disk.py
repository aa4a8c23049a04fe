"""Run by test_disks.py, which mounts a small disk at $SMALL_DISK."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

from reviewer_app.core.errors import UserError
from reviewer_app.matchbox.edit import editing
from reviewer_app.storage.workspace import Workspace
from tests import labels
from tests.material import detail, load, mixed_tickets, read_jsonl, reviewer, tag, ticket, write_tickets
from tests.ui.conftest import auditor

__all__ = ["auditor"]

DISK = Path(os.environ["SMALL_DISK"])
FOLDER = DISK / "workspace"


@pytest.fixture(autouse=True)
def tagged():
    with Workspace.open(FOLDER) as workspace:
        load(workspace, *mixed_tickets())
        tag(workspace, "C", "label_noise")
    yield
    for path in DISK.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()


@contextmanager
def full(but_for=0):
    (DISK / "ballast").write_bytes(bytes(shutil.disk_usage(DISK).free - but_for))
    yield
    (DISK / "ballast").unlink()


def test_an_import_says_so_and_can_be_done_again(tmp_path):
    source = write_tickets(tmp_path / "many.jsonl", [ticket(f"T{number}") for number in range(2000)])
    with full(but_for=100 << 10):
        refused = reviewer("-w", FOLDER, "import", source)
    assert refused.returncode == 2
    assert "workspace.sqlite: the disk is full" in refused.stderr
    assert "2,000 new" in reviewer("-w", FOLDER, "import", source).stdout
    with Workspace.open(FOLDER) as workspace:
        assert detail(workspace, "C").row.tag == "label_noise"


def test_with_no_room_at_all_it_still_exports_to_another_disk(tmp_path):
    with full():
        assert reviewer("-w", FOLDER, "export", tmp_path / "out").returncode == 0
        assert (
            "the disk is full"
            in reviewer("-w", FOLDER, "tag", "--mission", "灭火器检查", "D", "not_noise").stderr
        )
    assert [line["value"] for line in read_jsonl(tmp_path / "out" / "decisions.jsonl")] == ["label_noise"]


def test_a_failed_export_leaves_the_last_one_whole(tmp_path):
    elsewhere = shutil.copytree(FOLDER, tmp_path / "copy")
    assert reviewer("-w", elsewhere, "export", DISK / "out").returncode == 0
    before = {path: path.read_bytes() for path in (DISK / "out").rglob("*.*")}
    with full():
        refused = reviewer("-w", elsewhere, "export", DISK / "out")
    assert (refused.returncode, "decisions.jsonl: the disk is full" in refused.stderr) == (2, True)
    assert {path: path.read_bytes() for path in (DISK / "out").rglob("*.*")} == before


def test_a_backup_is_not_what_fills_it():
    with full(but_for=500 << 10):
        done = reviewer("-w", FOLDER, "tag", "--mission", "灭火器检查", "D", "not_noise")
    assert (done.returncode, "saved, but no backup was made" in done.stderr) == (0, True)


def test_a_consensus_keeps_its_old_content(server, workspace):
    album = labels.Album(DISK, server, workspace).series("S", 2)
    labels.write(album.consensus_path(), labels.AGREED)
    with full(), pytest.raises(UserError, match="the disk is full"):
        editing.save_consensus(
            album.read().series["S"], labels.AGREED, labels.AGREED | {"country": "日本"}, "me"
        )
    assert album.consensus() == labels.AGREED


def test_the_window_keeps_the_item_and_the_note_until_there_is_room(auditor):
    auditor.folder = FOLDER
    auditor.start().press("Ctrl+2", "5")
    auditor.type("look again")
    with full():
        auditor.commands.tag["not_noise"].trigger()
        assert auditor.dismiss_error().startswith("That was not saved.")
        assert not auditor.window.close()
        questions = [box.text() for box in auditor.window.findChildren(QMessageBox) if box.isVisible()]
        assert any("It is lost if you close now" in text for text in questions)
        for box in auditor.window.findChildren(QMessageBox):
            box.reject()
        assert auditor.shown == "D"
    auditor.come_back()
    auditor.commands.tag["not_noise"].trigger()
    saved = detail(auditor.window.context.workspace, "D")
    assert (saved.row.tag, saved.note, auditor.shown) == ("not_noise", "look again", "E")
    auditor.quit()

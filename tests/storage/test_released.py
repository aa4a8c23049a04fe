"""Each folder of released/ holds the dump of a workspace that a release made, and that release's export."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from reviewer_app.stageb import decisions
from reviewer_app.stageb.exporting import export
from reviewer_app.storage.workspace import Workspace
from tests.material import read_jsonl


@pytest.mark.parametrize(
    "release", sorted(Path(__file__).with_name("released").iterdir()), ids=lambda path: path.name
)
def test_a_released_workspace_opens_whole(release, tmp_path):
    with closing(sqlite3.connect(tmp_path / "workspace.sqlite")) as old:
        old.executescript((release / "workspace.sql").read_text("utf-8"))
        calls = old.execute("SELECT id, reply FROM calls").fetchall()
    with Workspace.open(tmp_path) as workspace:
        export(workspace, tmp_path / "out")
        assert workspace.db.execute("SELECT id, reply FROM calls").fetchall() == calls != []
        assert decisions.redo(workspace, "auditor")
    for then in release.glob("*.jsonl"):
        (now,) = (tmp_path / "out").rglob(then.name)
        for was, is_ in zip(read_jsonl(then), read_jsonl(now), strict=True):
            assert {key: is_[key] for key in was} == was

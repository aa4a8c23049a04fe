import sqlite3
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.decisions.undo import can_redo, redo, undo
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.storage.workspace import Workspace
from tests.material import detail, load, mixed_tickets, tag


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from(["undo", "redo"]) | st.tuples(st.sampled_from("CD"), st.sampled_from(Tag)),
        max_size=20,
    )
)
def test_undo_and_redo_behave_as_two_stacks_and_the_log_only_grows(moves):
    with tempfile.TemporaryDirectory() as folder, Workspace.open(Path(folder) / "workspace") as workspace:
        load(workspace, *mixed_tickets())
        done, undone, logged = [], [], 0
        for move in moves:
            if move == "undo":
                logged += len(undo(workspace, "auditor"))
                undone += [done.pop()] if done else []
            elif move == "redo":
                logged += len(redo(workspace, "auditor"))
                done += [undone.pop()] if undone else []
            else:
                logged += len(tag(workspace, *move))
                done, undone = [*done, move], []
            assert [detail(workspace, key).row.tag for key in "CD"] == [dict(done).get(key) for key in "CD"]
            assert can_redo(workspace, "auditor") == bool(undone)
        assert len(list(log.select(workspace))) == logged


def test_undo_takes_back_only_ones_own(workspace):
    load(workspace, *mixed_tickets())
    tag(workspace, "C", "label_noise", author="first")
    tag(workspace, "D", "not_noise", author="second")
    undo(workspace, "first")
    assert [detail(workspace, key).row.tag for key in "CD"] == [None, "not_noise"]
    assert undo(workspace, "first") == []


@pytest.mark.parametrize("statement", ["DELETE FROM decisions", "UPDATE decisions SET value = 'null'"])
def test_the_database_itself_refuses_to_lose_a_decision(workspace, statement):
    load(workspace, *mixed_tickets())
    tag(workspace, "C", "label_noise")
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        workspace.db.execute(statement)

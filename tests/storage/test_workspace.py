import sqlite3
from contextlib import closing
from threading import Timer

import pytest

from reviewer_app.core.errors import UserError
from reviewer_app.storage import workspace as workspace_module
from reviewer_app.storage.migrations import MIGRATIONS
from reviewer_app.storage.workspace import DATABASE_NAME, Workspace


def test_a_workspace_from_a_newer_version_is_refused_untouched(workspace):
    workspace.db.execute("PRAGMA user_version = 999")
    workspace.close()
    before = workspace.path.read_bytes()
    with pytest.raises(UserError, match="newer version"):
        Workspace.open(workspace.folder)
    assert workspace.path.read_bytes() == before


def test_a_new_workspace_waits_for_a_program_that_is_setting_it_up(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE_NAME, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        (finishing := Timer(0.3, other.rollback)).start()
        with Workspace.open(tmp_path) as opened:
            assert opened.scalar("PRAGMA journal_mode") == "wal"
        finishing.join()


def test_another_programs_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as db:
        db.execute("CREATE TABLE theirs (a)")
    with pytest.raises(UserError, match="another program"):
        Workspace.open(tmp_path)


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / DATABASE_NAME).write_text("not a database, " * 100)
    with pytest.raises(UserError, match=f"{DATABASE_NAME} is damaged"):
        Workspace.open(tmp_path)


def test_a_migration_is_all_or_nothing(workspace, monkeypatch):
    workspace.put("kept", 1)
    step = "CREATE TABLE later (a);\n"
    monkeypatch.setattr(workspace_module, "MIGRATIONS", (*MIGRATIONS, step + "NONSENSE;\n"))
    with pytest.raises(UserError):
        Workspace.open(workspace.folder)
    monkeypatch.setattr(workspace_module, "MIGRATIONS", (*MIGRATIONS, step))
    with Workspace.open(workspace.folder) as migrated:
        assert (migrated.get("kept"), migrated.scalar("SELECT count(*) FROM later")) == (1, 0)


def test_a_workspace_of_the_first_format_is_brought_up_to_date(tmp_path, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("reviewer_app.storage.workspace.MIGRATIONS", MIGRATIONS[:1])
        with Workspace.open(tmp_path) as old:
            old.put("kept", "是")
    with Workspace.open(tmp_path) as new:
        assert (new.get("kept"), new.scalar("PRAGMA user_version")) == ("是", len(MIGRATIONS))
        assert new.scalar("SELECT count(*) FROM held_replies") == 0

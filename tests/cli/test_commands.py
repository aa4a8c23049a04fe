import os
import sys

import pytest

from tests.material import MISSION, mixed_tickets, read_jsonl, reviewer, ticket, write_guidance, write_tickets


@pytest.fixture
def in_workspace(tmp_path):
    return lambda *words, **options: reviewer("-w", tmp_path / "workspace", *words, **options)


@pytest.fixture
def imported(in_workspace, tmp_path):
    source = write_tickets(tmp_path / "in.jsonl", [*mixed_tickets(), ticket("A", "fail", "门锁×1")])
    done = in_workspace("import", source, "--guidance", write_guidance(tmp_path / "g.json"))
    assert (done.returncode, done.stderr) == (0, "")
    assert "7 new" in done.stdout


def test_import_run_tag_export_without_qt(in_workspace, imported, tmp_path):
    ran = in_workspace("run", command=[sys.executable, "-X", "importtime", "-m", "reviewer_app"])
    assert ran.returncode == 0
    assert "7 tickets" in ran.stdout
    assert "by rules" in ran.stdout
    assert "PySide6" not in ran.stderr
    assert (
        in_workspace("tag", "--mission", MISSION, "C::fail", "label_noise", "--reviewer", "lead").returncode
        == 0
    )
    ascii_console = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert in_workspace("export", tmp_path / "导出", env=ascii_console).returncode == 0
    (decision,) = read_jsonl(tmp_path / "导出" / "decisions.jsonl")
    assert (decision["author"], decision["ticket_key"], decision["value"]) == (
        "lead",
        "C::fail",
        "label_noise",
    )


def test_partly_done_is_exit_1(in_workspace, imported, tmp_path):
    done = in_workspace(
        "import", write_tickets(tmp_path / "b.jsonl", [ticket("X", mission="其他"), {"group_id": 1}])
    )
    assert done.returncode == 1
    assert "b.jsonl, line 2: mission is missing" in done.stderr
    ran = in_workspace("run")
    assert ran.returncode == 1
    assert "其他 has no G0" in ran.stderr
    assert MISSION in ran.stdout


def test_nothing_done_is_exit_2_with_the_cause(in_workspace, imported, tmp_path):
    for words, cause in [
        (["import", tmp_path / "absent.jsonl"], "absent.jsonl: No such file"),
        (["run", "--mission", "别的"], f"It has: {MISSION}"),
        (["tag", "--mission", MISSION, "Z::pass", "not_noise"], "no ticket Z::pass"),
        (["tag", "--mission", MISSION, "A", "not_noise"], "Give the whole key"),
        (["tag", "--mission", MISSION, "A::pass", "noisy"], "noisy"),
        (["export", tmp_path / "in.jsonl"], "in.jsonl"),
    ]:
        done = in_workspace(*words)
        assert done.returncode == 2
        assert cause in done.stderr
        assert "Traceback" not in done.stderr
        assert "Unexpected" not in done.stderr


def test_a_mistyped_workspace_is_not_created(in_workspace, tmp_path):
    assert in_workspace("run").returncode == 2
    assert not (tmp_path / "workspace").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_the_window_says_so_when_there_is_no_display(in_workspace):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    done = in_workspace(env={name: value for name, value in os.environ.items() if name not in hidden})
    assert done.returncode == 2
    assert "no display" in done.stderr

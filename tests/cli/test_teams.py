from tests.material import MISSION, load, mixed_tickets, reviewer


def test_split_work_apart_merge_and_settle(workspace, tmp_path):
    def run(who, *words):
        done = reviewer("-w", tmp_path / who, *words)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    load(workspace, *mixed_tickets())
    assert run("workspace", "patterns").count("\n") == 4
    assert run("workspace", "split", "甲", "乙", "--overlap", 100) == "乙\t4\n甲\t4\n"
    run("workspace", "export", tmp_path / "shared")
    for name, value in (("甲", "label_noise"), ("乙", "not_noise")):
        run(name, "import", tmp_path / "shared")
        run(name, "tag", "--mission", MISSION, "C::fail", value, "--reviewer", name)
        run(name, "export", tmp_path / f"from-{name}")
    assert "Disagreements to settle: 1" in run(
        "workspace", "merge", tmp_path / "from-甲" / "decisions.jsonl", tmp_path / "from-乙"
    )
    assert run("workspace", "disagreements") == f"{MISSION}\tC::fail\t甲=label_noise\t乙=not_noise\n"
    assert run("workspace", "agreement") == "乙\t甲\t1\t0\t0.000\n"
    run("workspace", "tag", "--mission", MISSION, "C", "label_noise", "--reviewer", "甲", "--settle")
    assert run("workspace", "disagreements") == ""
    assert "Tasks: 4" in run("workspace", "export-tasks", tmp_path / "tasks")
    missing = reviewer("-w", workspace.folder, "merge", tmp_path / "none.jsonl")
    assert (missing.returncode, "none.jsonl: No such file" in missing.stderr) == (2, True)

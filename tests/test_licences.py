"""The bundle's build stops at anything whose licence it cannot find."""

import runpy
from pathlib import Path

import pytest

gather = runpy.run_path(str(Path(__file__).parent.parent / "packaging" / "licences.py"))["gather"]


@pytest.fixture
def module(tmp_path, monkeypatch):
    (about := tmp_path / "site" / "made_up-1.0.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Name: made-up\nVersion: 1.0\n")
    (about / "RECORD").write_text("made_up.py,,\n")
    (path := about.with_name("made_up.py")).touch()
    monkeypatch.syspath_prepend(path.parent)
    return path


def test_a_package_needs_a_licence(module, tmp_path):
    with pytest.raises(SystemExit, match=r"no licence was found for: made_up$"):
        gather([str(module)], tmp_path / "out", tmp_path, own=[])
    about = module.with_name("made_up-1.0.dist-info")
    (about / "COPYING").write_text("Do as you like.")
    (about / "RECORD").write_text(f"made_up.py,,\n{about.name}/COPYING,,\n")
    gather([str(module)], tmp_path / "out", tmp_path, own=[])
    assert (tmp_path / "out" / "made_up" / "COPYING").read_text() == "Do as you like."


def test_a_file_needs_an_owner(tmp_path):
    (stray := tmp_path / "libstray.so.1").touch()
    with pytest.raises(SystemExit, match=r"no licence was found for: .*libstray"):
        gather([str(stray)], tmp_path / "out", tmp_path, own=[])

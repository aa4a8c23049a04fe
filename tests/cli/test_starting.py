"""What a person is told when the window cannot open."""

import os
import shutil
import sys

import pytest

from reviewer_app.core.desktop_alert import FROM_DESKTOP, show_on_desktop
from reviewer_app.core.messages import Message
from reviewer_app.core.qt_libraries import advice
from tests.material import COMMAND, reviewer

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="about Linux's libraries and dialogs")


@pytest.fixture
def dialogs(tmp_path, monkeypatch):
    """A zenity that is broken too, and an xmessage that notes what it was to show."""
    (folder := tmp_path / "bin").mkdir()
    scripts = {"zenity": "exit 127", "kdialog": "exit 127", "xmessage": f"echo \"$*\" >'{tmp_path}/shown'"}
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    return tmp_path / "shown"


@pytest.mark.parametrize(
    ("family", "command"),
    [
        ("debian", "sudo apt install libegl1 libgl1"),
        ("arch", "sudo pacman -S libglvnd"),
        ("fedora", "sudo dnf install 'libEGL.so.1()(64bit)' 'libGL.so.1()(64bit)'"),
    ],
)
def test_the_command_suits_the_system(family, command):
    assert str(advice(["libEGL.so.1", "libGL.so.1"], family)).endswith(command)


def test_a_library_of_no_known_package_is_still_named():
    assert str(advice(["libnew.so.7"], "debian")).endswith("missing: libnew.so.7.")


def test_a_dialog_is_shown_only_from_the_desktop(dialogs, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    show_on_desktop(Message("It failed"))
    assert not dialogs.exists()
    monkeypatch.setenv(FROM_DESKTOP, "1")
    show_on_desktop(Message("It failed"))
    assert "It failed" in dialogs.read_text()


def test_another_failure_of_qt_is_one_line_and_no_abort(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "nonesuch")
    done = reviewer("demo")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "could not be opened" in line, "nonesuch" in line) == (2, True, True)


@pytest.mark.install
@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
@pytest.mark.parametrize(
    ("hidden", "packages"),
    [
        (["libxcb-icccm.so"], "libxcb-icccm4"),
        (["libEGL.so", "libxcb-cursor.so", "libxcb-image.so"], "libegl1 libxcb-cursor0 libxcb-image0"),
    ],
)
def test_a_missing_library_is_named_with_its_package(hidden, packages, dialogs, home, tmp_path, monkeypatch):
    from tests.machines import virtual_screen, without_libraries

    command = [*without_libraries(hidden, tmp_path), *COMMAND]
    wanted = f"sudo apt install {packages}\n"
    monkeypatch.delenv("QT_QPA_PLATFORM")
    with virtual_screen() as screen:
        done = reviewer("demo", command=command, env=os.environ | {"DISPLAY": screen.name, FROM_DESKTOP: "1"})
    assert (done.returncode, done.stderr.count("\n"), done.stderr.endswith(wanted)) == (2, 1, True), (
        done.stderr
    )
    assert wanted in dialogs.read_text()
    assert wanted in (home / "log" / "reviewer.log").read_text()

    examined = reviewer("doctor", command=command)
    assert (examined.returncode, examined.stderr) == (1, done.stderr)

"""The Linux bundle, as another user on a machine that has nothing: `pytest -m bundle`.

Needs a built bundle, the `ocr` extra to read the screen, and the system packages in .ci/run.
"""

import json
import os
import shlex
import shutil
import socket
import subprocess
import tarfile
import time
from pathlib import Path
from random import Random
from uuid import uuid4

import openpyxl
import pytest

from reviewer_app.llm.backends import SavedBackends
from reviewer_app.matchbox.catalogue import ocr
from tests.boards import board
from tests.machines import HOME, USER, BareMachine, until, virtual_screen
from tests.material import MISSION, SOUND, load, mixed_tickets, read_jsonl, write_guidance, write_tickets
from tests.pictures import scene
from tests.scripted import FAIL

pytestmark = pytest.mark.bundle

ROOT = Path(__file__).parent.parent
INSTALL = "/media/下载 1/install.sh"
CURRENT = ".local/lib/reviewer/current"
ENTRY = ".local/share/applications/reviewer.desktop"
LOG = ".local/state/reviewer/log/reviewer.log"
TOP, THUMBNAILS = (0, 0, 1000, 420), (280, 140, 880, 420)


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    built = sorted(ROOT.glob("dist/reviewer-*-linux-*.tar.gz"), key=os.path.getmtime)
    archive = os.environ.get("REVIEWER_TEST_BUNDLE") or (built and built[-1])
    assert archive, "build one first: uv run packaging/build.py bundle"
    folder = tmp_path_factory.mktemp("unpacked")
    with tarfile.open(archive) as opened:
        opened.extractall(folder, filter="tar")
    (bundle,) = folder.iterdir()
    yield bundle
    shutil.rmtree(folder)


@pytest.fixture
def bare(tmp_path, unpacked):
    machine = BareMachine(tmp_path / "user")
    machine.mount(unpacked, Path(INSTALL).parent)
    yield machine
    shutil.rmtree(machine.home / ".local" / "lib", ignore_errors=True)


@pytest.fixture
def machine(bare):
    bare.run(INSTALL)
    bare.mounts.clear()
    return bare


@pytest.fixture
def screen(machine, tmp_path):
    (tmp_path / "machine-id").write_text(f"{uuid4().hex}\n")  # D-Bus, which ibus uses, aborts without one.
    machine.mount(tmp_path / "machine-id", "/etc/machine-id")
    with virtual_screen() as running:
        machine.mount(running.socket, running.socket)
        machine.variables["DISPLAY"] = running.name
        yield running


def read(screen):
    """The text at the top, once that is drawn and still. Reading all of it would take seconds."""

    def still():
        before = screen.picture().crop(TOP)
        time.sleep(0.7)
        return before == screen.picture().crop(TOP) and before.getcolors(16) is None and before

    picture = until(still)
    assert picture, "nothing was drawn"
    # Padded, or the recogniser would enlarge it.
    return "".join(line.text for line in ocr.read_lines(picture.crop((0, 0, picture.width, 736))))


def shows(screen, *words):
    def all_are_there():
        text = read(screen)
        return all(word in text for word in words)

    return until(all_are_there)


def save_backend(machine, backend):
    machine.run("mkdir", "-p", ".config/reviewer")
    (machine.home / ".config/reviewer/backends.json").write_text(
        SavedBackends(backends=[backend]).model_dump_json()
    )


def test_the_machine_has_nothing_to_lean_on(bare):
    assert bare.run("id", "-u").stdout.strip() == USER
    interfaces = bare.run("cat", "/proc/net/route").stdout.splitlines()[1:]
    assert [line for line in interfaces if not line.startswith("lo")] == []
    files = bare.run("ls", "-R", "/bin", "/lib").stdout
    assert [name for name in ("libc.so", "python", "libGL", "libxcb", "libstdc++") if name in files] == [
        "libc.so"
    ]
    assert set(bare.run("ls", "/").stdout.split()) <= {
        "bin",
        "dev",
        "home",
        "lib",
        "lib64",
        "media",
        "proc",
        "tmp",
    }


def test_the_demo_opens_in_chinese_and_is_judged(machine, screen, tmp_path):
    machine.variables["QT_IM_MODULE"] = "ibus"
    with machine.running("reviewer", "demo") as process:
        window = screen.window()
        assert shows(screen, "判定结果", "不通过", "规则")
        screen.picture().save(tmp_path / "demo.png")
        (pid,) = screen.xdotool("getwindowpid", window)
        loaded = Path("/proc", pid, "maps").read_text()
        assert "libibusplatforminputcontextplugin" in loaded
        assert "libqsvg.so" in loaded

        screen.xdotool("key", "ctrl+o")
        assert shows(screen, "修改日期"), "Qt's own translation is not in use"
        screen.xdotool("key", "Escape")
        screen.window()
        screen.xdotool("key", "ctrl+q")
        assert process.wait(60) == 0

    machine.run("reviewer", "-w", ".local/share/reviewer/demo", "export", "out")
    judged = [line for path in machine.home.glob("out/*/selections.jsonl") for line in read_jsonl(path)]
    sample = [line for day in (ROOT / "resources" / "sample").glob("day-*.jsonl") for line in read_jsonl(day)]
    assert {line["group_id"] for line in judged} == {line["group_id"] for line in sample}
    assert not (machine.home / LOG).exists()


def test_the_demo_shows_its_photos_and_scans(machine, screen):
    def colours():
        """Text and frames have a few thousand."""
        return len(screen.picture().crop(THUMBNAILS).getcolors(1 << 24))

    with machine.running("reviewer", "demo") as process:
        screen.window()
        assert shows(screen, "判定结果", "不通过")
        screen.xdotool("key", "ctrl+2", "sleep", "2", "key", "ctrl+3")
        assert shows(screen, "A001", "共识")
        assert until(lambda: colours() > 10_000, 20), colours()
        assert "损坏" not in read(screen)
        screen.xdotool("key", "ctrl+q")
        assert process.wait(60) == 0
    assert not (machine.home / LOG).exists()


def test_without_its_font_there_is_no_chinese_and_doctor_says_so(machine, screen):
    shutil.rmtree(machine.home / CURRENT / "_internal/reviewer_app/_shipped/fonts")
    with machine.running("reviewer", "demo"):
        screen.window()
        assert "判定" not in read(screen)
    assert "drawn as boxes" in machine.run("reviewer", "doctor", code=1).stderr


def test_import_run_and_export(machine):
    write_tickets(machine.home / "工单.jsonl", mixed_tickets())
    write_guidance(machine.home / "g.json")
    book = openpyxl.Workbook()
    book.active.append(["工单号", "标签", "图1"])
    book.active.append(["繁体", "通过", SOUND.replace("灭", "滅").replace("压", "壓")])
    book.save(machine.home / "表.xlsx")
    for words in (
        ["import", "工单.jsonl", "--guidance", "g.json"],
        ["import", "表.xlsx", "--mission", MISSION],
        ["run"],
        ["tag", "--mission", MISSION, "C::fail", "label_noise"],
        ["export", "导 出"],
        ["report", "report.html"],
    ):
        machine.run("reviewer", "-w", "工作 区", *words)
    out = machine.home / "导 出" / MISSION
    verdicts = {line["group_id"]: line["result"]["verdict"] for line in read_jsonl(out / "selections.jsonl")}
    assert [name for name, verdict in verdicts.items() if verdict == "pass"] == ["A", "C", "F", "繁体"]
    assert len(verdicts) == 7
    assert (out / "noise_ticket_keys.txt").read_text() == "C::fail\n"
    assert MISSION in (machine.home / "report.html").read_text("utf-8")


def test_it_joins_a_team(machine, team):
    load(lead := team.member(), *mixed_tickets())
    team.sync(lead)
    machine.shares_loopback = True
    assert "Fetched: 6 tickets" in machine.run("reviewer", "-w", "工作区", "sync", team.url).stdout


def test_the_catalogue_and_locate(machine):
    sample = f"{CURRENT}/_internal/reviewer_app/_shipped/resources/sample/collection/labels"
    machine.run("cp", "-R", f"{sample}/S2", "scans")
    machine.run("reviewer", "catalog", "scans", "--out", "records")
    machine.run("reviewer", "catalog-export", "scans", "目录.xlsx", "--out", "records")
    cells = {cell for row in openpyxl.load_workbook(machine.home / "目录.xlsx").active.values for cell in row}
    assert {"B001", "B005"} <= cells
    has_ocr = (machine.home / CURRENT / "_internal/rapidocr").exists()
    assert (
        any("火柴" in path.read_text("utf-8") for path in machine.home.glob("records/**/B*.json")) == has_ocr
    )

    (machine.home / "page.html").write_text(board(2)[0], "utf-8")
    assert json.loads(machine.run("reviewer", "locate", "page.html").stdout)["decidedBy"] == "rule"


def test_pdf_and_jpeg_2000_are_read(machine):
    (machine.home / "scans").mkdir()
    for name in ("a.pdf", "b.jp2"):
        scene(Random(1)).save(machine.home / "scans" / name)
    printed = machine.run("reviewer", "catalog", "scans", "--out", "records", "--no-ocr").stdout
    assert "Drafts: 2. Failed: 0." in printed


def test_photos_are_checked_and_heic_is_read(machine):
    write_tickets(machine.home / "in.jsonl", mixed_tickets())
    for group in "ABC":
        (machine.home / "photos" / MISSION / group).mkdir(parents=True)
    picture = scene(Random(1))
    picture.save(machine.home / "photos" / MISSION / "A" / "1.jpg")
    picture.reduce(2).save(machine.home / "photos" / MISSION / "B" / "1.jpg")
    shutil.copy(ROOT / "tests" / "imaging" / "sideways.heic", machine.home / "photos" / MISSION / "C")
    machine.run("reviewer", "-w", "w", "import", "in.jsonl", "--photos", "photos")
    printed = machine.run("reviewer", "-w", "w", "check-photos").stdout
    assert "new: 3. Reused: 1. Blurred: 0. Too dark: 0. Unreadable: 0." in printed


def test_a_model_is_called(machine, server):
    machine.shares_loopback = True
    server.always(FAIL)
    write_tickets(machine.home / "in.jsonl", mixed_tickets())
    write_guidance(machine.home / "g.json")
    machine.run("reviewer", "-w", "w", "import", "in.jsonl", "--guidance", "g.json")
    machine.run(
        "reviewer", "-w", "w", "run", "--base-url", server.url, "--model", "asked", "--candidates", "1"
    )
    machine.run("reviewer", "-w", "w", "export", "out")
    results = [line["result"] for line in read_jsonl(machine.home / "out" / MISSION / "selections.jsonl")]
    assert (len(server.requests), {result["verdict"] for result in results}) == (6, {"fail"})


def test_doctor_and_help(machine):
    report = machine.run("reviewer", "doctor").stdout
    assert f"{machine.run('reviewer', '--version').stdout.strip()} (bundle)" in report
    assert "WenQuanYi Micro Hei" in report
    assert "PySide:" in report
    assert "catalog-export" in machine.run("reviewer", "--help").stdout


def test_a_lost_library_is_named(machine, screen):
    (machine.home / CURRENT / "_internal/libxcb-keysyms.so.1").unlink()
    assert "sudo apt install libxcb-keysyms1" in machine.run("reviewer", "demo", code=2).stderr


def test_the_desktop_keyring_is_looked_for(machine, server, monkeypatch):
    """The bus hangs up at once. That it was called shows that the Secret Service backend is whole."""
    save_backend(machine, server.backend(key_source="keyring"))
    machine.variables["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={HOME}/bus"
    monkeypatch.chdir(machine.home)  # A socket's path has to be short.
    with socket.socket(socket.AF_UNIX) as bus:
        bus.bind("bus")
        Path("bus").chmod(0o777)
        bus.listen()
        bus.settimeout(30)
        with machine.running("reviewer", "doctor"), bus.accept()[0] as caller:
            assert caller.recv(5, socket.MSG_WAITALL) == b"\0AUTH"


def test_the_desktop_entry_shows_a_failure_in_a_program_that_has_its_own_libraries(machine, tmp_path):
    subprocess.run(["desktop-file-validate", machine.home / ENTRY], check=True)
    entry = dict(line.split("=", 1) for line in (machine.home / ENTRY).read_text("utf-8").splitlines()[1:])
    assert "<svg" in machine.run("cat", entry["Icon"]).stdout
    (zenity := tmp_path / "zenity").write_text('#!/bin/sh\necho "[$LD_LIBRARY_PATH] $*" >shown')
    zenity.chmod(0o755)
    machine.mount(zenity, "/bin/zenity")
    machine.run(*shlex.split(entry["Exec"]), code=2)
    shown = (machine.home / "shown").read_text()
    assert (shown.split()[0], "There is no display" in shown) == ("[]", True)
    assert "There is no display" in (machine.home / LOG).read_text("utf-8")


def test_licences_are_included_and_development_packages_are_not(unpacked):
    def text(name):
        return "".join(
            path.read_text("utf-8", "replace") for path in (unpacked / "licences" / name).iterdir()
        )

    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text("pyside6_essentials")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text("pi_heif")
    assert "PDFium Authors" in text("pypdfium2")
    assert "PYTHON SOFTWARE FOUNDATION" in text("Python")
    assert "WenQuanYi" in text("fonts-wqy-microhei")
    names = {path.name for path in (unpacked / "licences").iterdir()}
    assert {"openai", "lxml", "opencc", "pyinstaller", "icu", "libxcb-cursor0", "libgl1"} <= names
    assert not {"pytest", "mypy", "scipy", "hypothesis"} & names


def test_an_upgrade_spares_what_is_running_and_removal_spares_the_work(bare):
    def releases():
        return set(bare.home.glob("程序 1/lib/reviewer/release.*"))

    bare.variables["PATH"] = f"/bin:{HOME}/程序 1/bin"
    bare.run(INSTALL, "--prefix", "程序 1")
    first = releases()
    write_tickets(bare.home / "in.jsonl", mixed_tickets())
    bare.run("reviewer", "import", "in.jsonl")
    bare.run("sh", "-c", "mkdir -p .config/reviewer && echo {} >.config/reviewer/settings.json")
    work = filter(Path.is_file, (bare.home / ".local/share/reviewer").rglob("*"))
    own = [*work, bare.home / ".config/reviewer/settings.json"]
    before = [path.read_bytes() for path in own]

    # One is kept running: it waits for a writer to its settings, which are a pipe.
    os.mkfifo(bare.home / "pipe")
    script = """
        mkdir -p held/config && ln -s ../../pipe held/config/settings.json
        REVIEWER_HOME=held reviewer runs & held=$!
        "$0" --prefix "程序 1" && ! "$0" --prefix "程序 1" --uninstall; outcome=$?
        kill $held; wait; exit $outcome
    """
    assert "Reviewer is running" in bare.run("sh", "-c", script, INSTALL).stderr
    assert first < releases()
    bare.run(INSTALL, "--prefix", "程序 1")
    assert (len(releases()), releases() & first) == (1, set())

    bare.run("程序 1/lib/reviewer/current/install.sh", "--uninstall")
    assert sorted(path.name for path in (bare.home / "程序 1").rglob("*")) == ["bin", "lib"]
    assert not (bare.home / ENTRY).exists()
    assert len(own) > 1
    assert [path.read_bytes() for path in own] == before


def test_a_bundle_that_does_not_start_replaces_nothing(bare):
    bare.run(INSTALL)
    before = sorted((bare.home / CURRENT).parent.iterdir())
    bare.mount(shutil.which("false"), Path(INSTALL).with_name("reviewer"))
    assert "does not start here" in bare.run(INSTALL, code=2).stderr
    assert sorted((bare.home / CURRENT).parent.iterdir()) == before
    bare.run("reviewer", "--version")


def test_a_command_that_was_installed_in_another_way_is_kept(bare):
    bare.run("sh", "-c", "mkdir -p .local/bin && echo mine >.local/bin/reviewer")
    assert "another way" in bare.run(INSTALL, code=2).stderr
    assert "not installed" in bare.run(INSTALL, "--uninstall", code=2).stderr
    assert (bare.home / ".local/bin/reviewer").read_text() == "mine\n"

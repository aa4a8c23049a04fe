import subprocess
import threading

import pytest

from reviewer_app.cli.backend_options import disclose
from reviewer_app.llm.backends import Backend, SavedBackends, Task, save_backends
from tests.material import COMMAND, exported, load, mixed_tickets, reviewer
from tests.scripted import FAIL, PASS, dead_url, error, hang


@pytest.fixture
def run(workspace, server):
    load(workspace, *mixed_tickets())
    words = [
        "-w",
        workspace.folder,
        "run",
        "--base-url",
        server.url,
        "--model",
        "asked-model",
        "--concurrency",
        "1",
    ]
    return [*COMMAND, *words]


def test_a_run_and_its_comparison(run, workspace, server):
    server.always(FAIL)
    done = reviewer("--candidates", 2, command=run)
    assert (done.returncode, done.stderr, len(server.requests)) == (0, "note: Calls to make: 12.\n", 12)
    assert "Tokens: 1,320" in done.stdout
    listed = [line.split("\t") for line in reviewer("-w", workspace.folder, "runs").stdout.splitlines()]
    assert [line[3:] for line in listed] == [["rules", "6"], ["asked-model", "6"]]
    flipped = reviewer("-w", workspace.folder, "compare", listed[0][0], listed[1][0]).stdout
    assert [line.split("\t")[0] for line in flipped.splitlines()] == ["A::pass", "C::fail", "F::unlabelled"]


def test_a_saved_backend_is_used_by_name(run, workspace, server):
    save_backends(SavedBackends(backends=[server.backend(name="Mine")]))
    server.first = ["?"] * 3
    done = reviewer("-w", workspace.folder, "run", "--backend", "mine")
    assert done.returncode == 1
    assert "A::pass: The reply is not the two lines" in done.stderr
    assert "Saved backends: Mine" in reviewer("-w", workspace.folder, "run", "--backend", "other").stderr


@pytest.mark.parametrize("trouble", ["key", "dead"])
def test_a_backend_that_cannot_work_is_one_message_and_exit_2(run, workspace, server, trouble):
    server.always(error(401))
    done = reviewer(*(["--base-url", dead_url()] if trouble == "dead" else []), command=run)
    assert (done.returncode, done.stderr.count("error:")) == (2, 1)
    assert {line["result"]["source"] for line in exported(workspace, "selections.jsonl")} == {"rules"}


def test_neither_a_second_process_nor_a_kill_repeats_a_paid_call(run, server):
    stuck = threading.Event()
    server.first = [*[PASS] * 8, lambda exchange: (stuck.set(), hang(exchange))]
    with subprocess.Popen(run, stderr=subprocess.DEVNULL) as process:
        assert stuck.wait(120)
        second = reviewer(command=run)
        process.kill()
    assert (second.returncode, "already being asked" in second.stderr) == (2, True)
    assert reviewer(command=run).returncode == 0
    assert len(server.requests) == 18 + 1


def test_the_first_use_of_a_remote_host_says_what_leaves(server, capsys):
    remote = Backend(name="never called", url="https://models.example/v1")
    for backends in ([server.backend()], [server.backend(), remote], [remote]):
        disclose(Task.VERDICT, backends)
    assert capsys.readouterr().err.count("will leave this computer for models.example") == 1

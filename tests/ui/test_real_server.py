"""A real llama-server with a tiny model. It proves the plumbing; the verdicts themselves mean nothing."""

import os
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from reviewer_app.llm.backends import Backend, BackendBook, save_backends
from reviewer_app.llm.calls import read_call
from reviewer_app.llm.checkup import list_models, try_backend
from reviewer_app.stageb.details import load_detail
from reviewer_app.stageb.importing import import_paths
from reviewer_app.stageb.missions import all_missions
from reviewer_app.stageb.model_run import ModelSetup, run_model
from reviewer_app.storage.errors import UserError
from reviewer_app.storage.shipped import shipped
from reviewer_app.storage.tasks import CancelToken
from reviewer_app.ui.tickets.run_dialog import RunDialog
from tests.conftest import REAL_TICKETS
from tests.material import load, read_jsonl, ticket, write_tickets
from tests.scripted import dead_url

pytestmark = pytest.mark.real_server


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    folder = Path(os.environ["REVIEWER_TEST_MODEL"])
    backend = Backend(name="llama", url=dead_url(), model="tiny", concurrency=1, deadline=240)
    options = f"-a tiny --host 127.0.0.1 --port {urlsplit(backend.url).port} -c 4096 -np 1 -t 2 --offline"
    command = [folder / "llama" / "bin" / "llama-server", "-m", folder / "text.gguf", *options.split()]
    log = tmp_path_factory.mktemp("llama") / "log"
    with log.open("wb") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            for _ in range(240):
                try:
                    list_models(backend, CancelToken())
                    break
                except UserError:
                    assert process.poll() is None, log.read_text()
                    time.sleep(0.5)
            yield backend
        finally:
            process.kill()  # A busy one outlives a polite signal.


def test_the_connection_test(llama):
    assert list_models(llama, CancelToken()) == ["tiny"]
    assert "It works: tiny" in str(try_backend(llama, CancelToken()))


def test_tickets_go_through_the_window_to_stored_verdicts(llama, auditor, workspace, tmp_path, qtbot):
    source = REAL_TICKETS if REAL_TICKETS.is_dir() else shipped("resources", "sample")
    lines = read_jsonl(max(source.rglob("*_stage_a.jsonl"), default=source / "tickets.jsonl"))
    # Short ones of one mission, so that the server reads the long system prompt once.
    short = [one for one in lines if one["mission"] == lines[0]["mission"] and len(one["per_image"]) <= 2][:3]
    import_paths(workspace, [write_tickets(tmp_path / "in.jsonl", short)], source / "guidance.json")
    save_backends(BackendBook(backends=[llama]))
    auditor.start().press("F5")
    auditor.dialog(RunDialog).start.click()
    qtbot.waitUntil(lambda: not auditor.window.session.is_working, timeout=280_000)

    details = [load_detail(workspace, id_) for id_ in auditor.desk.verdicts.tickets.ids]
    assert [(one.row.model, len(one.candidates)) for one in details] == [("tiny", 3)] * 3
    call = read_call(workspace, details[0].candidates[0].call_id)
    assert call.reply.startswith("Verdict: ")
    assert call.prompt_tokens > call.reply_tokens > 0
    assert auditor.desk.verdicts.ticket.facts.machine.source.text() == "By tiny"


def test_its_refusal_of_a_long_prompt_is_reported(llama, workspace):
    load(workspace, ticket("A", "pass", "灭火器/压力正常×1，" * 1000))
    report = run_model(workspace, all_missions(workspace), ModelSetup([llama], candidates=1))
    assert "too long for the model's context" in str(report.problems[0])

"""A real llama-server with a tiny model. It proves the plumbing; the verdicts themselves mean nothing."""

import os
import shutil
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from reviewer_app.core.errors import UserError
from reviewer_app.core.folders import shipped
from reviewer_app.core.progress import CancelToken
from reviewer_app.critique.judging import critique
from reviewer_app.critique.request import parse_request
from reviewer_app.llm.backend_check import list_models, try_backend
from reviewer_app.llm.backends import Backend, SavedBackends, save_backends
from reviewer_app.llm.store import read_call
from reviewer_app.matchbox.catalogue.cataloguing import Models, catalogue
from reviewer_app.matchbox.catalogue.planning import Options
from reviewer_app.matchbox.catalogue.replies import ObjectReply
from reviewer_app.matchbox.collection.model import Status
from reviewer_app.matchbox.collection.reading import read_collection
from reviewer_app.stageb.details import load_detail
from reviewer_app.stageb.entities.queries import Query
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.guidance.suggesting import stored_suggestions, suggest_answers, suggest_checklist
from reviewer_app.stageb.judge.model_run import ModelSetup, run_model
from reviewer_app.stageb.missions import all_missions
from reviewer_app.stageb.photos.sample_photos import make_photo
from reviewer_app.stageb.photos.second_look import look_again, plan_looks
from reviewer_app.stageb.photos.summarising import summarise
from reviewer_app.ui.tickets.run_dialog import RunDialog
from tests.conftest import REAL_SCANS, REAL_TICKETS
from tests.critics import REQUEST
from tests.material import (
    BRACKET,
    FAULTY,
    MISSION,
    SWAYING,
    exported,
    load,
    put_photo,
    read_jsonl,
    reviewer,
    tag,
    ticket,
    unsure_tickets,
    write_guidance,
    write_tickets,
)
from tests.scripted import dead_url

pytestmark = pytest.mark.real_server


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    yield from serve(tmp_path_factory.mktemp("llama") / "log", "-m", "text.gguf")


@pytest.fixture
def seeing_llama(tmp_path):
    yield from serve(tmp_path / "log", "-m", "vision.gguf", "--mmproj", "projector.gguf")


def serve(log, *model):
    folder = Path(os.environ["REVIEWER_TEST_MODEL"]).absolute()
    backend = Backend(name="llama", url=dead_url(), model="tiny", concurrency=1, deadline=500)
    options = f"-a tiny --host 127.0.0.1 --port {urlsplit(backend.url).port} -c 4096 -np 1 -t 2 --offline"
    command = [folder / "llama" / "bin" / "llama-server", *model, *options.split()]
    with (
        log.open("wb") as output,
        subprocess.Popen(command, cwd=folder, stdout=output, stderr=output) as process,
    ):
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


def test_a_photo_is_summarised_and_looked_at_again(seeing_llama, workspace, tmp_path):
    put_photo(workspace, "A::fail").write_bytes(make_photo("A", "extinguisher"))
    import_paths(workspace, [tmp_path / "photos"], write_guidance(tmp_path / "guidance.json"))
    backends = [seeing_llama.model_copy(update={"vision": True, "reply_tokens": 40})]
    report = summarise(workspace, Query(), backends)
    assert (report.tickets, report.problems) == (1, [])
    assert exported(workspace, "stage_a.jsonl")[0]["per_image"].keys() == {"image_1"}
    backends[0].reply_tokens = 400
    assert look_again(workspace, plan_looks(workspace, [1]), backends).answered == 1


def test_the_connection_test(llama):
    assert list_models(llama, CancelToken()) == ["tiny"]
    assert "It works: tiny" in str(try_backend(llama, CancelToken()))


def test_a_ticket_goes_through_the_window_to_a_stored_verdict(llama, auditor, workspace, tmp_path, qtbot):
    source = REAL_TICKETS if REAL_TICKETS.is_dir() else shipped("resources", "sample")
    lines = read_jsonl(max(source.rglob("*_stage_a.jsonl"), default=source / "day-1.jsonl"))
    short = [min(lines, key=lambda one: len(str(one["per_image"])))]
    import_paths(workspace, [write_tickets(tmp_path / "in.jsonl", short)], source / "guidance.json")
    save_backends(SavedBackends(backends=[llama]))
    auditor.start().press("F5")
    auditor.dialog(RunDialog).start.click()
    qtbot.waitUntil(lambda: not auditor.state.is_working, timeout=600_000)

    details = [load_detail(workspace, id_) for id_ in auditor.verdicts.tickets.ids]
    assert [(one.row.model, len(one.candidates)) for one in details] == [("tiny", 3)]
    call = read_call(workspace, details[0].candidates[0].call_id)
    assert call.reply.startswith("Verdict: ")
    assert call.prompt_tokens > call.reply_tokens > 0
    assert auditor.verdicts.ticket.facts.machine.source.text() == "By tiny"


def test_its_refusal_of_a_long_prompt_is_reported(llama, workspace):
    load(workspace, ticket("A", "pass", "灭火器/压力正常×1，" * 1000))
    report = run_model(workspace, all_missions(workspace), ModelSetup([llama], candidates=1))
    assert "too long for the model's context" in str(report.problems[0])


def one_scan(folder):
    source = REAL_SCANS if REAL_SCANS.is_dir() else shipped("resources", "sample", "collection")
    (folder / "scans" / "S").mkdir(parents=True)
    shutil.copy(min(source.rglob("*-1.*")), folder / "scans" / "S")
    return read_collection(folder / "scans", folder / "records")


def test_a_scan_ends_as_a_valid_record_or_a_clear_failure(seeing_llama, workspace, tmp_path):
    seeing_llama.reply_tokens = 500
    report = catalogue(workspace, one_scan(tmp_path), Models([seeing_llama], [seeing_llama]), Options())
    print(report.summary, report.problems)
    (series,) = read_collection(tmp_path / "scans", tmp_path / "records").series.values()
    assert workspace.scalar("SELECT count(*) FROM calls WHERE prompt_tokens > 64") >= 1
    for entry in series.entries:
        if entry.status is Status.FINISHED:
            ObjectReply.model_validate(entry.body)
            assert series.consensus.body and not series.differences
        else:
            assert entry.body["fact_meta"]["error"].startswith("The reply")
            assert any(entry.item.id in str(problem) for problem in report.problems)


def test_a_model_that_cannot_see_says_so_at_the_first_scan(llama, workspace, tmp_path):
    report = catalogue(workspace, one_scan(tmp_path), Models([llama], [llama]), Options())
    assert "tiny cannot see images" in str(report.problems[0])
    assert workspace.scalar("SELECT count(*) FROM calls") == 1


def test_guidance_survives_its_useless_proposals(llama, workspace):
    """The replay has only a ticket with a hard negative, on which no rule can do better."""
    load(workspace, ticket("R-1", "fail"), ticket("R-2", "fail", FAULTY))
    tag(workspace, "R-1", Tag.NOT_NOISE)
    before = all_missions(workspace)
    backend = ["--base-url", llama.url, "--model", llama.model, "--concurrency", 1, "--candidates", 1]
    done = reviewer("-w", workspace.folder, "reflect", "--mission", MISSION, "--apply", *backend)
    assert "Unexpected error" not in done.stderr
    assert done.returncode == 0 or "error: The reply" in done.stderr
    assert workspace.scalar("SELECT prompt_tokens FROM calls WHERE task = 'reflection'") > 100
    assert (all_missions(workspace), len(exported(workspace, "reflection.jsonl"))) == (before, 1)


def test_its_suggestions_are_valid_or_reported_and_change_nothing(llama, workspace):
    llama = llama.model_copy(update={"reply_tokens": 120})
    load(workspace, *unsure_tickets())
    (mission,) = all_missions(workspace)
    answers = suggest_answers(workspace, mission, [BRACKET, SWAYING], [llama])
    assert stored_suggestions(workspace, mission).keys() <= {BRACKET, SWAYING}
    checklist = suggest_checklist(workspace, mission.g0, [llama])
    assert all(point.subject in mission.g0 for point in checklist.points)
    assert all_missions(workspace) == [mission]
    # The server accepted both schemas. A model this small may still run into the length limit.
    calls = [read_call(workspace, id_) for id_ in (1, 2)]
    assert [call.reply.lstrip()[:1] for call in calls] == ["{", "{"], (answers.problems, checklist.problems)


def test_a_critique_ends_in_a_valid_evaluation_or_a_clear_error(llama, workspace):
    llama = llama.model_copy(update={"reply_tokens": 600})
    (outcome,) = critique(workspace, *parse_request(REQUEST), [llama]).outcomes.values()
    assert workspace.scalar("SELECT prompt_tokens FROM calls WHERE task = 'critique'") > 100
    if isinstance(outcome, dict):
        assert all(one["span"] for one in outcome["hard_violations"])
        assert outcome["verdict"] == "BLOCK" or len(outcome["dimensions"]) == 7
    else:
        assert str(outcome).startswith("No usable evaluation")

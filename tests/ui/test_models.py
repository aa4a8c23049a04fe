import re
import threading

import keyring
import keyring.backends.fail
import pytest
from PySide6.QtWidgets import QMessageBox

from reviewer_app.llm.backends import Backend, SavedBackends, Task, load_backends, save_backends
from reviewer_app.ui.app.controller import Lane
from reviewer_app.ui.backends.call_view import CallDialog
from reviewer_app.ui.backends.dialog import BackendsDialog
from reviewer_app.ui.tickets.compare_dialog import CompareDialog
from reviewer_app.ui.tickets.run_dialog import RunDialog
from tests.material import detail, load, mixed_tickets, ticket, write_tickets
from tests.scripted import FAIL, PASS, error, hang, says
from tests.ui.test_verdicts import follow

KEY = "sk-made-up-0123456789"


@pytest.fixture
def with_model(auditor, workspace, server):
    save_backends(SavedBackends(backends=[server.backend()]))
    load(workspace, *mixed_tickets())
    return auditor.start()


def start_run(auditor):
    auditor.press("F5")
    auditor.dialog(RunDialog).start.click()
    auditor.window.activateWindow()


def test_a_backend_is_set_up_tested_and_saved_with_its_key_in_the_keyring(at_work, server, vault, home):
    at_work.press("Ctrl+,")
    dialog = at_work.dialog(BackendsDialog)
    dialog.add_button.menu().actions()[0].trigger()
    form = dialog.form
    form.url.setText(server.url)
    form.key_source.choose("keyring")
    form.key.setText(KEY)
    dialog.accept()
    assert form.outcome.text.text() == "Choose a model."
    at_work.click(form.list_button)
    assert (form.model.count(), form.model.currentText()) == (2, "asked-model")
    server.first = [error(401)]
    at_work.click(form.test_button)
    assert "refused the key" in form.outcome.text.text()
    at_work.click(form.test_button)
    assert "It works: served-model" in form.outcome.text.text()
    dialog.tabs.setCurrentIndex(1)
    dialog.tasks[Task.CRITIQUE].setCurrentIndex(1)
    dialog.accept()
    at_work.come_back()

    (saved,) = load_backends().backends
    assert (vault, load_backends().tasks) == ({saved.id: KEY}, {"critique": saved.id})
    assert KEY not in (home / "config" / "backends.json").read_text()
    assert at_work.window.status.backend.text() == "llama.cpp"


def test_with_no_keyring_the_dialog_says_so_and_offers_the_variable(at_work):
    keyring.set_keyring(keyring.backends.fail.Keyring())
    at_work.press("Ctrl+,")
    dialog = at_work.dialog(BackendsDialog)
    dialog.add("DeepSeek")
    assert (dialog.form.no_keyring.isVisible(), dialog.form.variable.isVisible()) == (True, True)


def test_the_calls_are_counted_first_for_a_mission_a_filter_or_a_selection(with_model, server):
    with_model.verdicts.filters.label.choose("pass")
    with_model.wait()
    with_model.press("Shift+Down", "F5")
    dialog = with_model.dialog(RunDialog)
    counted = []
    for scope in ("mission", "filter", "selection"):
        dialog.scope.choose(scope)
        with_model.wait()
        counted.append(dialog.cost.text.text().split(". ")[1])
    assert (counted, server.requests) == ([f"Calls to make: {count}" for count in (18, 9, 6)], [])
    with_model.click(dialog.start)
    assert len(server.requests) == 6
    assert len(with_model.verdicts.table.selected_ids()) == 2


def test_the_detail_shows_candidates_the_override_and_each_call(with_model, server):
    server.first = [PASS] * 3 + [FAIL, PASS, PASS]
    start_run(with_model)
    with_model.come_back()
    with_model.press("Down")
    facts = with_model.verdicts.ticket.facts
    assert facts.machine.source.text() == "By served-model"
    assert facts.candidates.text().count("Candidate") == 3
    assert "A hard negative overruled it" in facts.candidates.text()
    assert with_model.verdicts.tickets.index(1, 5).data() == "67% served-model"
    follow(with_model, facts.candidates, "call")
    call = with_model.dialog(CallDialog)
    assert (call.reply.toPlainText(), call.user.toPlainText()) == (FAIL, server.requests[3].user)


def test_results_come_in_while_the_auditor_types_and_imports(with_model, server, workspace, qtbot, tmp_path):
    go_on = threading.Event()
    server.first = [says(FAIL, delay=0.12)] * 9 + [lambda exchange: (go_on.wait(60), says(PASS)(exchange))]
    with_model.press("Ctrl+2")
    start_run(with_model)
    review = with_model.review
    qtbot.waitUntil(with_model.window.isActiveWindow)
    with_model.press("5", wait=False)
    with_model.type("half")
    qtbot.waitUntil(lambda: review.detail.row.model == "served-model", timeout=60_000)
    figures = with_model.window.status.jobs[Lane.MODEL].figures
    qtbot.waitUntil(lambda: figures.text().startswith("9 of 18 calls"), timeout=60_000)
    assert re.fullmatch(r".* · [\d,]+ a minute · \d+:\d\d left · 990 tokens", figures.text())
    with_model.import_files(write_tickets(tmp_path / "more.jsonl", [ticket("G", "fail")]))
    qtbot.waitUntil(lambda: "G" in with_model.listed(), timeout=60_000)
    assert with_model.window.context.controller.jobs(Lane.MODEL).busy
    go_on.set()
    with_model.wait()
    with_model.type(" more")
    assert (with_model.shown, review.table.position, review.pane.note.text()) == ("C", 0, "half more")
    assert not detail(workspace, "C").row.queued


@pytest.mark.parametrize("leave", ["cancel", "close"])
def test_a_hung_server_holds_up_neither_cancel_nor_closing(with_model, server, qtbot, leave):
    server.always(hang)
    start_run(with_model)
    qtbot.waitUntil(lambda: bool(server.requests), timeout=60_000)
    strip = with_model.window.status.jobs[Lane.MODEL]
    strip.pause.click()
    assert strip.pause.text() == "Resume"
    if leave == "cancel":
        with_model.click(strip.cancel)
        assert not strip.isVisible()
    else:
        with_model.quit()
    assert len(server.requests) == 1


def test_tickets_with_no_usable_reply_are_filtered_and_retried(with_model, server):
    server.first = ["?"] * 3
    start_run(with_model)
    with_model.come_back()
    notice = with_model.verdicts.notice
    with_model.click(notice.button)
    assert with_model.listed() == "A"
    with_model.click(notice.button)
    with_model.click(with_model.dialog(RunDialog).start)
    assert (len(server.requests), notice.isVisible()) == (21, False)


def test_a_wrong_key_is_one_message(with_model, server):
    server.always(error(401))
    start_run(with_model)
    with_model.come_back()
    assert with_model.shell.banner.text.text().endswith(
        "scripted: The server wants a key, and this backend has none."
    )
    assert not with_model.shell.banner.button.isVisible()


def test_runs_are_compared(with_model, server):
    server.always(FAIL)
    start_run(with_model)
    with_model.come_back()
    with_model.commands.compare_runs.trigger()
    with_model.wait()
    dialog = with_model.dialog(CompareDialog)
    assert dialog.summary.text() == "Judged by both: 6. Pass to fail: 3. Fail to pass: 0."
    dialog.table.activated.emit(dialog.table.model().index(1, 0))
    assert with_model.shown == "C"


def test_nothing_starts_for_a_remote_host_before_the_auditor_is_told(with_model, monkeypatch):
    save_backends(
        SavedBackends(backends=[Backend(name="remote", url="https://models.example/v1", model="m")])
    )
    context, started = with_model.window.context, []
    # With this, no job starts, so the host is never called.
    monkeypatch.setattr(context.controller, "run_in_background", lambda *run, **_: started.append(run))
    context.reload_backends()
    start_run(with_model)
    box = with_model.dialog(QMessageBox)
    assert ("will leave this computer for models.example" in box.text(), started) == (True, [])
    next(button for button in box.buttons() if button.text() == "Send").click()
    with_model.come_back()
    start_run(with_model)
    assert len(started) == 2


def test_saving_the_backends_keeps_the_one_chosen_for_the_run(with_model, server):
    save_backends(SavedBackends(backends=[server.backend(name="paid"), server.backend(name="local")]))
    with_model.window.context.reload_backends()
    with_model.press("F5")
    judge = with_model.dialog(RunDialog).judge.choices
    judge.setCurrentIndex(1)
    with_model.window.context.reload_backends()
    assert judge.currentText().startswith("local")

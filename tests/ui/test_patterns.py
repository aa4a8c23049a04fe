import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from reviewer_app.core.messages import Message
from reviewer_app.core.reports import Report
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.exchange.exporting import export
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.controller import Lane
from reviewer_app.ui.tickets.bulk_dialog import BulkDialog
from reviewer_app.ui.tickets.columns_dialog import ColumnsDialog
from reviewer_app.ui.tickets.team_dialogs import AgreementDialog, SplitDialog
from tests.material import (
    FAULTY,
    MISSION,
    SOUND,
    detail,
    exported,
    load,
    mixed_tickets,
    tag,
    ticket,
)


def finish(auditor, button):
    auditor.click(button)
    auditor.come_back()


def queue(auditor):
    return auditor.state.metrics_of(None).queue


def test_a_sample_that_disagrees_offers_no_bulk_tag(auditor, workspace):
    load(workspace, *(ticket(f"N{number}", "fail") for number in range(100)))
    auditor.start().press("Ctrl+2", "8", "7")
    bar = auditor.review.sample
    assert len(auditor.review.tickets.ids) == 18
    auditor.press(*"142142142142")
    assert "4 say" in bar.text.text()
    assert "The sample disagrees" in bar.text.text()
    auditor.press("7")
    assert (len(auditor.review.tickets.ids), bar.button.isVisible()) == (100, False)


def test_tagging_a_filter_and_undoing_it(auditor, workspace):
    load(workspace, ticket("P"), *(ticket(f"N{number}", "fail") for number in range(60)))
    tag(workspace, "N3", Tag.NOT_NOISE)
    auditor.start().verdicts.filters.label.choose("fail")
    auditor.press("Ctrl+B")
    assert (
        "no sample: 59. Skipped because they were tagged one by one or are in dispute: 1."
        in auditor.dialog(BulkDialog).effect.text.text()
    )
    finish(auditor, auditor.dialog(BulkDialog).go)
    assert queue(auditor) == {Tag.LABEL_NOISE: 59, Tag.NOT_NOISE: 1}
    assert auditor.verdicts.scores.match.clean.text() == "50.0% without noise"
    auditor.press("Ctrl+Z")
    assert queue(auditor) == {None: 59, Tag.NOT_NOISE: 1}


def test_a_saved_filter_comes_back(at_work, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("R&D", True))
    verdicts, menu = at_work.verdicts, at_work.verdicts.saved.menu()
    verdicts.filters.label.choose("fail")
    menu.aboutToShow.emit()
    menu.actions()[-1].trigger()
    verdicts.filters.clear()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    at_work.wait()
    assert at_work.listed() == "BC"


def test_correcting_a_summary_tags_the_ticket_and_moves_on(at_work, workspace):
    at_work.press("Ctrl+2", "6")
    form = at_work.review.correction
    form.what.choose(None)
    form.summary.setPlainText(FAULTY)
    at_work.press("Return")
    assert (at_work.shown, detail(workspace, "C").row.tag) == ("D", Tag.STAGE_A_NOISE)
    assert exported(workspace, "stage_a.corrected.jsonl")[2]["per_image"] == {"image_1": FAULTY}


def test_split_merge_and_settle(at_work, workspace, tmp_path):
    at_work.commands.split_queue.trigger()
    at_work.dialog(SplitDialog).names.setPlainText("auditor\ncolleague")
    at_work.dialog(SplitDialog).overlap.setValue(100)
    finish(at_work, at_work.dialog(SplitDialog).go)
    with Workspace.open(tmp_path / "theirs") as theirs:
        load(theirs, *mixed_tickets())
        tag(theirs, "C", Tag.NOT_NOISE, author="colleague")
        export(theirs, tmp_path / "from-colleague")
    at_work.press("Ctrl+2")
    at_work.review.showing.choose("auditor")
    at_work.wait()
    at_work.will_pick(tmp_path / "from-colleague" / "decisions.jsonl")
    at_work.press("1", "Ctrl+Shift+M")
    at_work.commands.show_agreement.trigger()
    at_work.wait()
    assert at_work.dialog(AgreementDialog).table.rows == [("auditor · colleague", "1", "0%", "0.00")]
    at_work.qtbot.keyClick(at_work.dialog(AgreementDialog).table, Qt.Key.Key_Return)
    at_work.come_back()
    assert "colleague: Not noise" in at_work.review.pane.facts.text.text()
    at_work.press("2")
    assert detail(workspace, "C").row.tag == Tag.STAGE_A_NOISE
    assert workspace.scalar("SELECT count(*) FROM decisions WHERE kind = 'tag'") == 3


def test_an_ambiguous_sheet_is_previewed_before_it_is_read(at_work, workspace, tmp_path):
    (tmp_path / "a.csv").write_text(f"甲;结果;图1\nX;通过;{SOUND}\n", "gbk")
    at_work.will_pick(tmp_path / "a.csv")
    at_work.press("Ctrl+I")
    dialog = at_work.dialog(ColumnsDialog)
    assert (dialog.preview.item(1, 2).text(), dialog.go.isEnabled()) == (SOUND, False)
    assert not dialog.roles[0].geometry().intersects(dialog.roles[1].geometry())
    dialog.roles[0].setCurrentIndex(0)
    dialog.mission.setCurrentText(MISSION)
    finish(at_work, dialog.go)
    assert detail(workspace, "X::pass").row.verdict == "pass"


@pytest.fixture
def tagged_in_bulk(auditor, workspace):
    """The last step is large, and the step before it is one tag."""
    load(workspace, *(ticket(f"N{number}", "fail") for number in range(60)))
    auditor.start().press("Ctrl+2", "4", "Ctrl+1", "Ctrl+B")
    finish(auditor, auditor.dialog(BulkDialog).go)
    return auditor


@pytest.mark.parametrize(
    ("before", "key", "open_items"), [((), "Ctrl+Z", (0, 59)), (["Ctrl+Z"], "Ctrl+Y", (59, 0))]
)
def test_a_large_undo_or_redo_during_a_job_says_why_it_must_wait(tagged_in_bulk, before, key, open_items):
    auditor, release = tagged_in_bulk, threading.Event()
    auditor.press(*before)
    auditor.window.context.controller.run_in_background(
        Message("Saving"), lambda *_: release.wait(60) and Report()
    )
    auditor.press(key, wait=False)
    release.set()
    auditor.wait()
    assert "nothing was undone or redone" in auditor.shell.banner.text.text()
    assert queue(auditor)[None] == open_items[0]
    auditor.press(key)
    assert queue(auditor)[None] == open_items[1]


def test_a_second_key_press_during_a_large_undo_takes_back_nothing_more(tagged_in_bulk):
    auditor = tagged_in_bulk
    auditor.verdicts.undo()
    # The step is undone on disk, but the window has not heard of it yet.
    auditor.window.context.controller.jobs(Lane.WORKSPACE).current.wait()
    auditor.verdicts.undo()
    assert "nothing was undone or redone" in auditor.shell.banner.text.text()
    auditor.wait()
    assert queue(auditor) == {None: 59, Tag.NOT_NOISE: 1}

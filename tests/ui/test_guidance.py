import pytest
from PySide6.QtWidgets import QInputDialog

from reviewer_app.core.reports import Changed, Report
from reviewer_app.llm.backends import SavedBackends, save_backends
from reviewer_app.stageb.entities.decisions import Kind
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.missions import load_mission
from reviewer_app.ui.guidance.editor import GuidanceEditor
from reviewer_app.ui.guidance.reflection_dialog import ReflectionDialog
from reviewer_app.ui.tickets.operations import undo_or_redo
from tests.learning import RULE, with_mistakes
from tests.material import G0, tag


@pytest.fixture
def reflecting(auditor, workspace, server):
    with_mistakes(workspace, server)
    save_backends(SavedBackends(backends=[server.backend()]))
    auditor.start().press("Ctrl+Shift+G")
    dialog = auditor.dialog(ReflectionDialog)
    assert dialog.cost.text.text() == "Mistakes to send: 4. Calls: 1. Kept back for the replay: 2."
    auditor.click(dialog.start)
    return dialog


def test_an_edit_of_g0_is_previewed_and_then_in_the_history(at_work, workspace, qtbot):
    at_work.press("Ctrl+G")
    editor = at_work.dialog(GuidanceEditor)
    editor.g0.setPlainText(G0.partition("，")[0])
    qtbot.waitUntil(lambda: bool(editor.effects.table.rows))
    assert [row[:3] for row in editor.effects.table.rows] == [("E::pass", "Fail → Pass", "leaves")]
    assert load_mission(workspace, 1).g0 == G0
    editor.reason.setText("no bracket")
    editor.evidence.setText("C::fail")
    editor.accept()
    assert "C::fail cannot be used as evidence" in at_work.dismiss_error()
    editor.evidence.setText("A::pass")
    editor.accept()
    at_work.come_back()
    at_work.press("Ctrl+G")
    history = at_work.dialog(GuidanceEditor).history
    assert history.table.rows[0][2:] == ("auditor", "no bracket")
    assert "A::pass" in history.diff.text()
    history.table.selectRow(1)
    history.rollback.click()
    assert load_mission(workspace, 1).g0 == G0


def test_a_learned_rule_typed_by_hand_meets_the_same_constraints(at_work, workspace):
    at_work.press("Ctrl+G")
    editor = at_work.dialog(GuidanceEditor)
    editor.rules.add_learned.click()
    editor.rules.text.setPlainText("松动也判通过")
    editor.accept()
    assert at_work.dismiss_error() == "G1: It would let an explicit negative pass."
    editor.rules.remove.click()
    editor.rules.add_fixed.click()
    editor.rules.text.setPlainText("压力表必须可见")
    editor.accept()
    assert load_mission(workspace, 1).rules == {"S1": "压力表必须可见"}


def test_reflect_replay_accept_and_a_flag(auditor, reflecting, workspace):
    assert (reflecting.accept_button.isEnabled(), "Calls to make: 48" in reflecting.replay_cost.text()) == (
        False,
        True,
    )
    auditor.click(reflecting.replay)
    assert "More labels match" in reflecting.view.text()
    auditor.click(reflecting.accept_button)
    assert (load_mission(workspace, 1).rules, reflecting.table.rows[0][0]) == ({"G1": RULE}, "Accepted")
    tag(workspace, reflecting.proposal.operation.evidence[0], Tag.LABEL_NOISE)
    reflecting.reject()
    auditor.window.context.controller.publish(Report(changed=Changed.WORKSPACE))
    assert "rule G1 is based on DUST-" in auditor.verdicts.notice.text.text()


def test_an_edited_proposal_is_replayed_again_and_a_rejection_can_be_undone(auditor, reflecting, monkeypatch):
    auditor.click(reflecting.replay)
    monkeypatch.setattr(QInputDialog, "getMultiLineText", lambda *_: ("灰尘与本任务无关", True))
    auditor.click(reflecting.edit)
    assert (reflecting.accept_button.isEnabled(), "Calls to make: 24" in reflecting.replay_cost.text()) == (
        False,
        True,
    )
    auditor.click(reflecting.reject_button)
    assert reflecting.table.rows == [("Rejected", "Add", "灰尘与本任务无关")]
    undo_or_redo(auditor.window.context, Kind.UNDO)
    auditor.wait()
    assert reflecting.table.rows[0][0] == "Open proposal"

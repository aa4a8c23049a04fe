from random import Random

import pytest
from PySide6.QtCore import Qt

from reviewer_app.matchbox import store
from reviewer_app.matchbox.alike.answers import Answer, read_answers
from reviewer_app.ui.series.duplicates_dialog import DuplicatesDialog
from reviewer_app.ui.series.groups_dialog import GroupsDialog
from tests.rescans import label, rescanned, save


@pytest.fixture
def state(auditor, workspace, tmp_path):
    scans = {f"gift/{name}.jpg": rescanned(label(1, 1), Random(name), 1) for name in "ab"}
    scans |= {"gift/c.png": label(2, 1), "gift/d.jpg": label(2, 1), "two/e.png": label(2, 5)}
    store.remember(workspace, save(tmp_path / "scans", scans), tmp_path / "records")
    auditor.start().press("Ctrl+3")
    return auditor.series.state


def opened(auditor, dialog):
    dialog.open()
    dialog.activateWindow()
    auditor.qtbot.waitUntil(dialog.isActiveWindow)
    auditor.wait()
    return dialog


def test_pairs_are_answered_by_digit_undone_and_not_asked_again(auditor, state):
    def said():
        return [one.answer for one in read_answers(state.collection.out).values()]

    dialog = opened(auditor, DuplicatesDialog(auditor.window, state))
    first = dialog.question
    assert dialog.viewer.other.current.path == first[0].second.view.path
    auditor.press("2", "3")
    assert said() == [Answer.ANOTHER_COPY, Answer.VARIANT]
    auditor.press("Ctrl+Z")
    second = dialog.question
    assert said() == [Answer.ANOTHER_COPY]
    dialog.close()

    dialog = opened(auditor, DuplicatesDialog(auditor.window, state))
    assert dialog.question == second
    auditor.press("PgUp")
    assert (dialog.question, dialog.answers[Answer.ANOTHER_COPY].isChecked()) == (first, True)
    auditor.press("4")
    assert (said(), dialog.question) == ([Answer.DIFFERENT], second)
    dialog.close()


def test_the_ticked_labels_are_offered_for_moving_and_leave_once_moved(auditor, state):
    pile, asked = state.collection.series["gift"].entries[2:], []
    dialog = opened(auditor, GroupsDialog(auditor.window, state, pile))
    dialog.move_requested.connect(lambda entries, key: asked.append((entries, key)))
    dialog.members.item(0).setCheckState(Qt.CheckState.Unchecked)
    auditor.click(dialog.go)
    assert (asked, dialog.members.count()) == ([([pile[1]], "two")], 2)
    pile[1].item.views[0].path.rename(state.collection.root / "two" / "d.jpg")
    state.refresh()
    auditor.wait()
    assert dialog.members.count() == 1
    dialog.close()

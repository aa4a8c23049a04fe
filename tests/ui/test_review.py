import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from reviewer_app.stageb.entities.queries import Condition, Query
from reviewer_app.stageb.reports.metrics import measure, measure_batches
from tests.material import FAULTY, detail, load, ticket, write_tickets


@pytest.fixture
def reviewing(at_work):
    at_work.press("Ctrl+2")
    return at_work


def tags(workspace):
    return [detail(workspace, key).row.tag for key in "CDEF"]


def test_one_key_saves_and_moves_on(reviewing, workspace):
    pane = reviewing.review.pane
    assert reviewing.listed() == "CDEF"
    assert "The label is fail" in pane.why.text()
    assert "Both are possible, and the photos decide" in pane.suggestion.text()
    reviewing.press("1", "2", "3")
    assert (reviewing.shown, reviewing.review.progress_text.text()) == ("F", "3 of 4 tagged")
    reviewing.press("4")
    assert tags(workspace) == ["label_noise", "stageA_noise", "insufficient_evidence", "not_noise"]
    assert reviewing.review.nothing.title.text() == "Every item is tagged"
    reviewing.press("Ctrl+Z")
    assert reviewing.shown == "F"
    assert "Undone: Not noise" in pane.history.text()


def test_the_end_of_a_filtered_list_is_not_called_the_end_of_the_queue(auditor, workspace):
    load(workspace, ticket("A", "fail"), batch="first")
    load(workspace, *(ticket(name, "fail") for name in "BCD"), batch="second")
    auditor.start().press("Ctrl+2")
    auditor.review.show_query(Query(only=Condition.QUEUED, batch_id=1))
    auditor.wait()
    auditor.press("1")
    nothing = auditor.review.nothing
    assert nothing.title.text() == "Every item in this list is tagged"
    assert nothing.text.text() == "Untagged items that the filters hide: 3"


def test_a_skipped_item_comes_round_again_and_back_shows_the_tag(reviewing, workspace):
    reviewing.press("Right", "1", "1", "1")
    assert reviewing.shown == "C"
    reviewing.press("Left")
    assert reviewing.shown == "F"
    assert [tag for tag, answer in reviewing.review.pane.answers.items() if answer.isChecked()] == [
        "label_noise"
    ]
    reviewing.press("0")
    assert tags(workspace) == [None, "label_noise", "label_noise", None]


def test_keys_never_fire_while_a_note_is_typed(reviewing, workspace):
    reviewing.press("5")
    reviewing.type("see 1234")
    reviewing.press("Right", "Left", "Home", "Left")
    assert (reviewing.shown, tags(workspace)) == ("C", [None] * 4)
    reviewing.press("Return", "2")
    assert (detail(workspace, "C").note, tags(workspace)[0]) == ("see 1234", "stageA_noise")
    assert reviewing.review.pane.note.text() == ""


def test_keys_do_not_fire_from_another_panel(at_work, workspace):
    at_work.press("Ctrl+2", "Ctrl+1", "1")
    assert tags(workspace) == [None] * 4


def test_a_key_held_down_tags_nothing_more(reviewing, workspace):
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_1, Qt.KeyboardModifier.NoModifier, "1", True)
    reviewing.press("1")
    QApplication.sendEvent(reviewing.review.table, held)
    assert tags(workspace) == ["label_noise", None, None, None]
    assert not any(action.autoRepeat() for action in reviewing.commands.tag.values())


@pytest.mark.parametrize(
    "leave",
    [
        lambda auditor: auditor.quit(),
        lambda auditor: auditor.press("Ctrl+1"),
        lambda auditor: auditor.review.table.selectRow(2),
        lambda auditor: auditor.click(auditor.review.pane.answers["not_noise"]),
        lambda auditor: auditor.window.set_language("zh_CN"),
    ],
    ids=["quit", "other panel", "other item", "tag button", "language"],
)
def test_a_half_typed_note_is_saved_to_its_own_ticket(reviewing, workspace, leave):
    reviewing.press("5")
    reviewing.type("half")
    leave(reviewing)
    assert [detail(workspace, key).note for key in "CDEF"] == ["half", "", "", ""]
    assert len(detail(workspace, "C").history) == 1


def test_an_import_disturbs_neither_the_item_nor_the_typing(reviewing, tmp_path):
    reviewing.press("Right", "5")
    reviewing.type("half")
    reviewing.import_files(write_tickets(tmp_path / "more.jsonl", [ticket("G", "fail")]))
    reviewing.wait()
    reviewing.type(" and half")
    assert (reviewing.listed(), reviewing.shown) == ("CDEFG", "D")
    assert reviewing.review.pane.note.text() == "half and half"


def test_a_tag_that_cannot_be_saved_says_so_and_stays_on_the_item(reviewing):
    reviewing.window.context.workspace.db.execute("PRAGMA query_only = ON")
    reviewing.press("1")
    assert "That was not saved" in reviewing.dismiss_error()
    assert reviewing.shown == "C"


def test_the_list_can_show_only_what_is_tagged(reviewing):
    reviewing.press("1", "Right", "2")
    reviewing.review.showing.choose(Condition.TAGGED)
    reviewing.wait()
    assert reviewing.listed() == "CE"


def test_the_next_item_is_shown_only_once_the_tag_is_saved(reviewing, workspace):
    review, saved_by_then = reviewing.review, []
    review.shown_changed.connect(
        lambda: saved_by_then.append((review.photo_pane.title.text(), tags(workspace).count("label_noise")))
    )
    reviewing.press("1", "1", "1")
    assert saved_by_then == [("D", 1), ("E", 2), ("F", 3)]


def test_a_note_stays_with_its_ticket(reviewing, workspace):
    for text in ("first", "", "third"):
        assert reviewing.review.pane.note.text() == ""
        reviewing.press("5")
        reviewing.type(text)
        reviewing.press("Return", "1")
    assert [detail(workspace, group).note for group in "CDEF"] == ["first", "", "third", ""]


def test_an_item_that_changed_after_it_was_listed_is_shown_as_it_is_now(reviewing, workspace):
    load(workspace, ticket("D", "pass", FAULTY, "门锁/新换的×1"))
    reviewing.press("1")
    assert (reviewing.shown, len(reviewing.review.photo_pane.summaries.cards)) == ("D", 2)


def test_the_counts_kept_tag_by_tag_are_those_of_a_full_count(at_work, workspace):
    at_work.press("Ctrl+2", "1", "2", "Left", "4", "Left", "0")
    assert at_work.state.metrics == measure(workspace)
    assert at_work.state.batch_metrics == measure_batches(workspace)
    assert at_work.shell.tabs["review"].text() == f"Need review  {measure(workspace)[1].queue[None]}"


def test_look_alikes_appear_with_their_tab_and_follow_the_ticket(auditor, workspace):
    load(workspace, *(ticket(group, "fail") for group in "AB"), ticket("C", "pass"))
    auditor.start().press("Ctrl+2")
    pane = auditor.review.pane
    pane.tabs.setCurrentIndex(pane.tabs.count() - 1)
    auditor.press("Right")
    pane.tabs.setCurrentIndex(1)
    assert "Labelled pass: 1, fail: 1." in pane.look_alikes.text()
    auditor.press("1")
    assert "Decided so far: Label noise 1." in pane.look_alikes.text()

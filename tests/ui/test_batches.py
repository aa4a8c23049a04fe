"""A night's work in the window: photos in, summaries, findings, the overview, a spot check and a sign-off."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from reviewer_app.llm.backends import SavedBackends, save_backends
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.metrics import Rate
from reviewer_app.stageb.photos.sample_photos import make_photo
from reviewer_app.ui.tickets.summarising import SummariseDialog
from tests.material import (
    FAULTY,
    MISSION,
    SOUND,
    detail,
    exported,
    load,
    put_photo,
    reviewer,
    ticket,
    write_guidance,
    write_tickets,
)
from tests.stageb.reports.test_batches import day
from tests.ui.test_photos import press_and_look


def test_from_a_dropped_tree_to_verdicts_and_a_dismissed_finding(
    auditor, workspace, server, tmp_path, monkeypatch
):
    tree = tmp_path / "night"
    for group, photo in (
        ("A", make_photo("A", "rack")),
        ("B", make_photo("A", "rack", "reused")),
        ("C", make_photo("C", "cords")),
    ):
        (tree / MISSION / group).mkdir(parents=True)
        (tree / MISSION / group / f"{group}.jpg").write_bytes(photo)
    write_guidance(tree / "guidance.json")
    save_backends(SavedBackends(backends=[server.backend(vision=True)]))
    server.always(SOUND)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("R&D night", True))
    auditor.start().will_pick(tree)
    auditor.commands.import_batch.trigger()
    auditor.wait()
    assert "wait for the summaries of their photos: 3" in auditor.verdicts.notice.text.text()
    assert auditor.verdicts.ticket.summaries.cards[0].photo.has_picture
    auditor.press("Ctrl+F5")
    assert "Calls to make: 3." in auditor.dialog(SummariseDialog).cost.text.text()
    auditor.press("Return")
    auditor.come_back()
    assert [detail(workspace, group).row.verdict for group in "ABC"] == ["pass"] * 3
    assert workspace.column("SELECT name FROM batches") == ["R&D night"]

    auditor.press("Ctrl+2")
    viewer = auditor.review.viewer
    assert (auditor.listed(), viewer.main.current.path.name, viewer.other.current.path.name) == (
        "B",
        "B.jpg",
        "A.jpg",
    )
    (line,) = exported(workspace, "photo_findings.jsonl")
    named = [
        {"mission": MISSION, "group_id": one, "ticket_key": f"{one}::unlabelled", "image": f"{one}.jpg"}
        for one in "BA"
    ]
    assert line == named[0] | {"kind": "reused", "other": named[1]}
    server.always(FAULTY)
    auditor.press("Ctrl+F9")
    auditor.wait()
    assert (auditor.review.detail.row.verdict, len(auditor.review.detail.versions)) == ("fail", 3)
    auditor.press("Ctrl+8")
    auditor.commands.check_photos.trigger()
    auditor.wait()
    assert (exported(workspace, "photo_findings.jsonl"), detail(workspace, "B").row.queued) == ([], False)


@pytest.fixture
def two_days(auditor, workspace):
    day(workspace, "a", 18, 2)
    day(workspace, "b", 2, 2, 16)
    return auditor.start()


def test_the_rates_follow_the_batch_and_the_column(two_days):
    verdicts = two_days.verdicts
    menu = verdicts.scope.menu()
    two_days.qtbot.waitUntil(lambda: not store.columns.is_behind(two_days.window.context.workspace))
    menu.aboutToShow.emit()
    assert [action.text() for action in menu.actions()] == ["All batches", "b", "a", "", "crew"]
    assert verdicts.scores.queue.value.text() == "16"
    menu.actions()[2].trigger()
    two_days.wait()
    assert (len(verdicts.tickets.ids), verdicts.scores.queue.value.text()) == (20, "0")
    menu.aboutToShow.emit()
    menu.actions()[-1].menu().actions()[-1].trigger()
    two_days.wait()
    assert (two_days.listed(), verdicts.scope.text()) == ("a-18a-19", "a · 二班")


def test_the_overview_names_the_shift_and_a_click_opens_the_tickets(two_days):
    two_days.press("Ctrl+Shift+B")
    overview = two_days.verdicts.overview
    assert "“挂架” has no evidence in 80% of the tickets" in overview.alerts.text.text()
    overview.column.choose("crew")
    two_days.wait()
    chart = overview.charts[Rate.UNSURE]
    assert ([len(line) for line in chart.lines], chart.alerts) == ([2, 2], {1})
    place = chart.place_of(1, 1, chart.lines[1][1].value).toPoint()
    two_days.qtbot.mouseClick(chart, Qt.MouseButton.LeftButton, pos=place)
    two_days.wait()
    assert (two_days.verdicts.shows_batches, len(two_days.verdicts.tickets.ids)) == (False, 16)


def test_an_open_window_shows_the_batch_of_a_nightly_script(two_days, workspace, tmp_path):
    two_days.press("Ctrl+Shift+B")
    source = write_tickets(tmp_path / "late.jsonl", [ticket("LATE", None)])
    assert reviewer("-w", workspace.folder, "import", source, "--batch", "c").returncode == 0
    two_days.qtbot.waitUntil(lambda: two_days.verdicts.overview.table.rows[0][0] == "c")


def test_a_spot_check_repeats_that_the_photos_were_not_enough(auditor, workspace):
    load(workspace, *(ticket(group, None, SOUND) for group in "AB"), batch="night")
    for group in "AB":
        put_photo(workspace, f"{group}::unlabelled", "1.jpg")
    auditor.start().press("Ctrl+Shift+S", "Ctrl+Shift+S")
    press_and_look(auditor, "F4", "3")
    assert "you said “The photos are not enough”, and" in auditor.shell.current.last.text()
    auditor.press("Esc")
    assert auditor.shell.current is auditor.verdicts


def test_a_spot_check_hides_the_machine_s_reading_and_ends_in_a_sign_off(auditor, workspace):
    load(workspace, *(ticket(group, None, SOUND, "门×1") for group in "ABC"), batch="night")
    for group in "ABC":
        for name in ("1.jpg", "2.jpg"):
            put_photo(workspace, f"{group}::unlabelled", name)
    auditor.start().press("Ctrl+Shift+S", "Ctrl+Shift+S")
    page = auditor.shell.current
    press_and_look(auditor, "F4", "1")
    assert ("every photo" in page.last.text(), page.photos.summaries.isVisible()) == (True, False)
    press_and_look(auditor, "Alt+Right", "1", "5")
    auditor.type("leaning 2")
    press_and_look(auditor, "Return", "2")
    assert "you said Fail, and the machine said Pass" in page.last.text()
    assert "cannot meet the limit" in page.bound.text.text()
    press_and_look(auditor, "Ctrl+Z", "Alt+Right", "1", "Alt+Right", "1")
    assert "Up to 0 of the 3 automatic passes (0.0%) may be wrong. The batch meets" in page.bound.text.text()
    auditor.click(page.sign_off)
    auditor.wait()
    assert auditor.verdicts.overview.table.rows[0][-2] == "Signed off"
    auditor.press("1")
    assert len(list(store.decisions.all_by_time(workspace))) == 6

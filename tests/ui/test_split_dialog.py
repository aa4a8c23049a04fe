import pytest
from PIL import Image
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QMessageBox

from reviewer_app.matchbox import store
from reviewer_app.matchbox.pages.origins import page_of
from reviewer_app.ui.series.split_dialog import SplitDialog
from tests.album_pages import plain_page


@pytest.fixture
def split(auditor, album, tmp_path):
    store.remember(album.workspace, album.add("S/A1").root, album.out)
    auditor.start().press("Ctrl+3")
    plain_page().save(tmp_path / "page.png")

    def opened():
        dialog = SplitDialog(auditor.window, auditor.series.state, [tmp_path / "page.png"])
        dialog.open()
        dialog.activateWindow()
        auditor.qtbot.waitUntil(dialog.canvas.hasFocus)
        auditor.wait()
        return dialog

    return opened


def drag(auditor, canvas, start, end):
    start, end = (canvas.to_screen().map(QPointF(*point)).toPoint() for point in (start, end))
    auditor.qtbot.mousePress(canvas, Qt.MouseButton.LeftButton, pos=start)
    auditor.qtbot.mouseMove(canvas, end)
    auditor.qtbot.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=end)


def test_boxes_are_edited_by_keyboard_and_written_once(auditor, album, split):
    dialog = split()
    first, _, third = dialog.canvas.page.boxes
    auditor.press("Right", "Shift+Down", "Ctrl+Right", "Space", "Del", "Ctrl+R", "Ctrl+N", "Ctrl+Z")
    dialog.series.setEditText("../outside")
    assert not dialog.go.isEnabled()
    dialog.series.setEditText("礼物")
    auditor.press("Return")
    auditor.come_back()
    one, other = sorted((album.root / "礼物").iterdir())
    assert page_of(one).box[2:] == pytest.approx((first.width, first.height + 0.001, first.angle + 0.2))
    assert page_of(one).box.x == pytest.approx(first.x + 0.001, abs=1e-4)
    with Image.open(other) as label:
        assert label.size == (round(third.height * 1400), round(third.width * 1400))
    assert len(auditor.series.state.collection.series["礼物"].entries) == 2
    again = split().canvas.page
    assert (len(again.boxes), len(again.cut_before)) == (1, 2)


def test_boxes_are_drawn_with_the_mouse_and_outlast_a_failure(auditor, album, split):
    dialog = split()
    drag(auditor, dialog.canvas, (0.8, 0.35), (0.9, 0.45))
    drag(auditor, dialog.canvas, (0.9, 0.45), (0.95, 0.45))
    drag(auditor, dialog.canvas, (0.87, 0.4), (0.77, 0.4))
    assert dialog.canvas.page.chosen == pytest.approx((0.775, 0.4, 0.15, 0.1, 0), abs=0.004)
    (album.root / "page").write_text("a file where the folder would be")
    auditor.click(dialog.go)
    auditor.dialog(QMessageBox).accept()
    assert (dialog.isVisible(), len(dialog.canvas.page.boxes)) == (True, 4)
    dialog.reject()
    assert "Discard" in auditor.dialog(QMessageBox).text()
    dialog.done(0)

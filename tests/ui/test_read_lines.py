from PySide6.QtCore import Qt

from reviewer_app.ui.series.read_lines import ReadLines


def test_a_click_or_enter_puts_lines_into_the_chosen_field(qtbot):
    widget, chosen = ReadLines(), []
    qtbot.addWidget(widget)
    widget.chosen.connect(lambda *pair: chosen.append(pair))
    widget.show_text("BIRDS OF\n\n<b>THE FOREST\nNo. 14")

    def click(row, held=Qt.KeyboardModifier.NoModifier):
        middle = widget.lines.visualItemRect(widget.lines.item(row)).center()
        qtbot.mouseClick(widget.lines.viewport(), Qt.MouseButton.LeftButton, held, middle)

    click(1)
    click(0, Qt.KeyboardModifier.ControlModifier)
    widget.aim_at("series_no")
    qtbot.keyClick(widget.lines, Qt.Key.Key_End)
    qtbot.keyClick(widget.lines, Qt.Key.Key_Return)
    assert chosen == [("title", "<b>THE FOREST"), ("title", "BIRDS OF <b>THE FOREST"), ("series_no", "14")]
    widget.show_text("")
    assert widget.isHidden()

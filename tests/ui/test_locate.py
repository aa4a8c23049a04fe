import json

from PySide6.QtWidgets import QApplication, QFileDialog

from reviewer_app.ui.tools.locate import LocateTool
from tests.boards import board, offered


def test_a_person_sees_the_candidates_overrules_copies_and_saves(auditor, tmp_path, monkeypatch, workspace):
    (folder := tmp_path / "pages").mkdir()
    (folder / "1.html").write_text(board(2)[0], "utf-8")
    (folder / "2.json").write_text(json.dumps({"candidates": [offered(preview="<b>甲</b>", coverage=0.6)]}))
    auditor.start().will_pick(folder)
    auditor.press("Ctrl+Shift+L")
    tool = auditor.dialog(LocateTool)
    auditor.click(tool.open_folder)
    marks = tool.text.extraSelections()
    assert "13800000000" in [one.cursor.selectedText() for one in marks]
    assert not tool.choose.isEnabled()

    tool.pages.selectRow(1)
    assert (tool.text.toPlainText(), tool.choice.selected) == ("<b>甲</b>", None)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out.txt"), ""))
    for button in (tool.choose, tool.copy, tool.save):
        auditor.click(button)
    assert tool.pages.model().index(1, 1).data() == "By a person"
    assert workspace.scalar("SELECT author FROM locations ORDER BY id DESC") == "auditor"
    assert QApplication.clipboard().text() == "/html/body/main"
    assert (tmp_path / "out.txt").read_text("utf-8") == "<b>甲</b>\n"

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu

from reviewer_app.matchbox import store
from reviewer_app.matchbox.collection.fields import SERIES_FIELDS, SIZE, TITLES, own_field
from reviewer_app.storage.settings import Settings
from reviewer_app.ui.series.bulk_dialogs import EditTogetherDialog
from tests.labels import write

PAGE = own_field("Album page")


def start(auditor, album, language="en"):
    store.remember(album.workspace, album.root, album.out)
    auditor.start(Settings(language=language, reviewer="auditor")).press("Ctrl+3")
    return auditor


@pytest.fixture
def archivist(auditor, album):
    album.series("S", 3)
    album.replies = {"S/A1": {"dominant_colors": ["紅色", "赭石"]}, "S/A2": {"manufacturer": "Tianjin"}}
    album.catalogue()
    return start(auditor, album)


def consensus_form(archivist):
    archivist.series.inspector.show_page(object_tab=False)
    return archivist.series.inspector.consensus


def record_form(archivist):
    archivist.series.inspector.show_page(object_tab=True)
    return archivist.series.inspector.record


def keys(archivist, text):
    """As from a keyboard: an open popup gets the keys."""
    special = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return, "↓": Qt.Key.Key_Down}
    for key in text:
        receiver = QApplication.activePopupWidget() or QApplication.focusWidget()
        archivist.qtbot.keyClick(receiver, special.get(key, key))


def retype(archivist, editor, text):
    editor.input.setFocus()
    editor.input.selectAll()
    keys(archivist, text + "\t")
    archivist.come_back()
    archivist.press("Ctrl+S")


def open_menu(archivist, editor):
    editor.input.setFocus()
    archivist.press("Ctrl+Shift+H")
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    return [action.text().split("\t") for action in menu.actions() if action.text()]


def choose(archivist, steps_down):
    keys(archivist, "↓" * steps_down + "\n")
    archivist.come_back()


@pytest.mark.parametrize("form_of", [consensus_form, record_form])
def test_four_values_with_tab_between_them(archivist, form_of):
    form = form_of(archivist)
    form.editors["series_name"].input.setFocus(Qt.FocusReason.TabFocusReason)
    keys(archivist, "Birds\tJonkoping\tSweden\tWood")
    assert QApplication.activePopupWidget()
    keys(archivist, "\t")
    assert not QApplication.activePopupWidget()
    assert [form.editors[field].text() for field in SERIES_FIELDS] == ["Birds", "Jonkoping", "Sweden", "Wood"]


@pytest.mark.parametrize(("form_of", "first"), [(consensus_form, "series_name"), (record_form, "title")])
def test_tab_goes_from_the_tabs_to_the_first_field(archivist, form_of, first):
    form = form_of(archivist)
    archivist.series.inspector.tabs.tabBar().setFocus()
    keys(archivist, "\t")
    assert QApplication.focusWidget() is form.editors[first].input


def test_a_key_that_reaches_the_closed_list_of_values_goes_to_the_next_field(archivist):
    editors = consensus_form(archivist).editors
    editors["country"].set_choices(["China"])
    editors["country"].input.setFocus(Qt.FocusReason.TabFocusReason)
    keys(archivist, "Chi")
    values = QApplication.activePopupWidget()
    assert values
    keys(archivist, "\t")
    archivist.qtbot.keyClick(values, "S")
    assert (editors["country"].text(), editors["art_style"].text()) == ("Chi", "S")


def test_tab_visits_every_field_from_top_to_bottom(archivist):
    form = record_form(archivist)
    form.field_list.name.setFocus()
    keys(archivist, "Album page\n")
    archivist.wait()
    form.editors["title"].input.setFocus()
    inputs = [editor.input for editor in sorted(form.editors.values(), key=lambda editor: editor.y())]
    assert len(inputs) == len(TITLES) + 1
    for expected in inputs:
        assert QApplication.focusWidget() is expected
        keys(archivist, "x\t")


def test_the_read_lines_stay_in_place_when_one_replaces_the_proposed_title(auditor, album):
    album.series("S", 1)
    draft = {"id": "A1", "title": "BIRDS", "text_content": "BIRDS\nSWAN"}
    write(album.out / "A1.json", draft | {"curation": {"prefilled": ["title"]}})
    form = record_form(start(auditor, album))
    auditor.wait()
    assert form.proposed.isVisible()
    before = form.read_lines.y()
    form.read_lines.chosen.emit("title", "SWAN")
    auditor.wait()
    assert (form.proposed.isVisible(), form.read_lines.y()) == (False, before)


def test_a_suggestion_and_revert_from_the_keyboard(archivist):
    editor = consensus_form(archivist).editors["manufacturer"]
    assert open_menu(archivist, editor)[2] == ["Tianjin", "A2"]
    choose(archivist, 1)
    assert editor.text() == "Tianjin"
    assert open_menu(archivist, editor)[-1] == ["Revert"]
    choose(archivist, 3)
    assert editor.text() == "北京火柴厂"


@pytest.mark.parametrize(("form_of", "field"), [(consensus_form, "country"), (record_form, "notes")])
def test_an_earlier_value_is_restored_after_a_restart(archivist, album, form_of, field):
    for text in ("R&D", "second", "third"):
        retype(archivist, form_of(archivist).editors[field], text)
    archivist.quit()
    editor = form_of(start(archivist, album)).editors[field]
    assert editor.history.isVisible()
    rows = [row for row in open_menu(archivist, editor) if len(row) == 2]
    typed = [row for row in rows if row[1].startswith("Typed · auditor · 20")]
    assert [text for text, _ in typed] == ["third", "second", "R&&D"]
    choose(archivist, rows.index(typed[2]))
    archivist.press("Ctrl+S")
    assert (album.record("A1") if field == "notes" else album.consensus())[field] == "R&D"


def test_terms_show_in_the_language_and_keep_their_stored_spelling(archivist, album):
    editor = record_form(archivist).editors["dominant_colors"]
    assert editor.text() == "Red; 赭石"
    editor.input.setFocus()
    editor.input.end(False)
    keys(archivist, "; dark blue\t")
    archivist.come_back()
    archivist.press("Ctrl+S")
    assert album.record("A1")["dominant_colors"] == ["紅色", "赭石", "深蓝色"]
    archivist.quit()
    assert (
        record_form(start(archivist, album, "zh_CN")).editors["dominant_colors"].text()
        == "紅色; 赭石; 深蓝色"
    )


def test_the_scans_size_is_offered_where_it_is_known(auditor, album):
    album.series("S", 2)
    Image.new("RGB", (650, 413)).save(album.root / "S/A1.png", dpi=(300, 300))
    editor = record_form(start(auditor, album)).editors[SIZE]
    auditor.wait()
    assert (editor.text(), editor.offers[0].value) == ("", "55 × 35")
    auditor.press("Ctrl+R")
    auditor.click(editor.offers[0])
    auditor.press("Ctrl+S", "Alt+Down")
    assert album.record("A1")["archive_fields"] == {"size_mm": "35 × 55"}
    assert (editor.text(), editor.offers[0].isVisible()) == ("", False)


def test_a_field_of_ones_own(archivist, album):
    form = record_form(archivist)
    form.field_list.name.setFocus()
    keys(archivist, "donor\n")
    assert form.field_list.problem.text.text() == "There is already a field called “donor”."
    form.field_list.name.clear()
    keys(archivist, " Album  page\n")
    retype(archivist, form.editors[PAGE], "p. 12")
    assert album.record("A1")["own_fields"] == {"Album page": "p. 12"}
    archivist.press("Alt+Down")
    assert form.editors[PAGE].text() == ""
    assert form.editors[PAGE].input.completer().model().stringList() == ["p. 12"]
    form.field_list.remove(PAGE)
    assert "still has values" in archivist.dismiss_error()
    archivist.series.grid.selectAll()
    archivist.press("Ctrl+B")
    dialog = archivist.dialog(EditTogetherDialog)
    dialog.field.choose(PAGE)
    archivist.click(dialog.go)
    archivist.come_back()
    assert album.record("A1")["own_fields"] == {}
    assert PAGE in form.editors
    form.field_list.remove(PAGE)
    assert PAGE not in form.editors

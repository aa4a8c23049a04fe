import ast
import string

import pytest
from PySide6.QtCore import QCoreApplication, QLocale

from reviewer_app.storage.settings import load_settings
from reviewer_app.ui.i18n import CONTEXT, install_language, resolve_language
from reviewer_app.ui.theme import DARK, colours
from tools.translations import ROOT, source_strings, translations


def fields(template):
    return {(name, form) for _, name, form, _ in string.Formatter().parse(template) if name}


def test_every_string_has_its_chinese_compiled_with_the_same_fields(qapp):
    install_language("zh_CN")
    known = translations()
    assert sorted(known) == source_strings(), "run python -m tools.translations"
    for source, chinese in known.items():
        assert chinese, source
        assert QCoreApplication.translate(CONTEXT, source) == chinese
        assert fields(chinese) == fields(source)


@pytest.mark.parametrize(
    ("system", "language"), [("zh_CN", "zh_CN"), ("zh_TW", "zh_CN"), ("de_DE", "en"), ("C", "en")]
)
def test_the_system_locale_chooses(system, language):
    assert resolve_language("system", QLocale(system)) == language


def test_switching_language_and_theme_keeps_ones_place(at_work, qtbot):
    at_work.verdicts.filters.label.choose("fail")
    at_work.press("Ctrl+2", "Right")
    at_work.commands.language_menu.actions()[1].trigger()
    qtbot.waitUntil(lambda: at_work.shell.tabs["verdicts"].text() == "判定结果")
    at_work.wait()
    at_work.window.set_theme("dark")
    at_work.wait()
    assert (at_work.shown, colours(), load_settings().language) == ("D", DARK, "zh_CN")
    at_work.press("1", "Ctrl+1")
    assert (at_work.listed(), at_work.review.detail.row.group_id) == ("BC", "E")


def test_every_template_in_the_window_is_given_its_fields():
    calls = [
        node
        for path in (ROOT / "reviewer_app" / "ui").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "Message", "UserError")
    ]
    for call in calls:
        if isinstance(template := call.args[0], ast.Constant):
            given = {keyword.arg for keyword in call.keywords}
            assert {name for name, _ in fields(template.value)} == given, template.value
    assert len(calls) > 500

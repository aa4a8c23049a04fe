"""If a fallback backend gave the replies, the window says so."""

import json

import pytest

from reviewer_app.llm.backends import SavedBackends, save_backends
from reviewer_app.ui.guidance.reflection_dialog import ReflectionDialog
from reviewer_app.ui.tickets.run_dialog import RunDialog
from reviewer_app.ui.tools.critique.opinion_dialog import OpinionDialog
from reviewer_app.ui.tools.critique.tool import CritiqueTool
from reviewer_app.ui.tools.locate import LocateTool
from tests.boards import offered, picked
from tests.critics import REQUEST, judged
from tests.learning import with_mistakes
from tests.material import load, ticket
from tests.scripted import dead_url

NOTICE = "The fallback scripted gave"


@pytest.fixture(autouse=True)
def backends(server, home):
    fallback = server.backend()
    first = server.backend(name="first", url=dead_url(), fallback_id=fallback.id)
    save_backends(SavedBackends(backends=[first, fallback]))


def says_so(banner):
    return banner.isVisible() and NOTICE in banner.text.text()


def test_a_run(auditor, workspace):
    load(workspace, ticket("A"))
    auditor.start().press("F5")
    auditor.click(auditor.dialog(RunDialog).start)
    assert says_so(auditor.shell.banner)


def test_reflection(auditor, workspace, server):
    with_mistakes(workspace, server)
    auditor.start().press("Ctrl+Shift+G")
    dialog = auditor.dialog(ReflectionDialog)
    auditor.click(dialog.start)
    assert says_so(dialog.banner)


def test_the_critique_of_a_reason(auditor, workspace, server):
    load(workspace, ticket("A"))
    server.always(judged())
    auditor.start().press("Ctrl+K")
    assert says_so(auditor.dialog(OpinionDialog).banner)


def test_the_critique_tool(auditor, server, tmp_path):
    server.always(judged())
    (path := tmp_path / "request.json").write_text(json.dumps(REQUEST))
    auditor.start().will_pick(path)
    auditor.press("Ctrl+Shift+K")
    tool = auditor.dialog(CritiqueTool)
    auditor.click(tool.open_files)
    auditor.click(tool.start)
    assert says_so(tool.banner)


def test_the_locate_tool(auditor, server, tmp_path):
    server.always(picked())
    (path := tmp_path / "request.json").write_text(json.dumps({"candidates": [offered(fieldTypeCount=2)]}))
    auditor.start().will_pick(path)
    auditor.press("Ctrl+Shift+L")
    tool = auditor.dialog(LocateTool)
    auditor.click(tool.open_page)
    assert says_so(tool.problems)

"""Every task tells the user when the fallback gave replies."""

import json

import pytest

from reviewer_app.critique.opinions import give_opinions
from reviewer_app.llm.backends import SavedBackends, save_backends
from reviewer_app.llm.subjects import Subject
from tests.boards import offered, picked
from tests.critics import REQUEST, judged
from tests.learning import with_mistakes
from tests.material import MISSION, load, reviewer, ticket
from tests.scripted import dead_url


def notice(count):
    return f"The fallback scripted gave {count} of the replies, because first failed. Nothing answers"


@pytest.fixture
def backends(server):
    fallback = server.backend(vision=True)
    both = [server.backend(name="first", url=dead_url(), vision=True, fallback_id=fallback.id), fallback]
    save_backends(SavedBackends(backends=both))
    return both


@pytest.fixture
def stderr_of(workspace, backends):
    def run(*words):
        done = reviewer("-w", workspace.folder, *words, "--backend", "first")
        assert (done.returncode, "fallback" in done.stdout) == (0, False)
        return done.stderr

    return run


def test_verdicts(stderr_of, workspace):
    load(workspace, ticket("A"))
    assert f"note: {notice(3)}" in stderr_of("run")


def test_reflection_and_replay(stderr_of, workspace, server):
    with_mistakes(workspace, server)
    told = stderr_of("reflect", "--mission", MISSION, "--candidates", 1, "--replay", 2)
    assert (notice(1) in told, notice(4) in told) == (True, True)


def test_cataloguing_and_its_vote_give_one_notice(stderr_of, album):
    told = stderr_of("catalog", album.series("S", 4).root, "--out", album.out)
    assert (told.count("note:"), notice(5) in told) == (1, True)


@pytest.mark.parametrize(
    ("command", "given", "reply"),
    [("critique", REQUEST, judged()), ("locate", {"candidates": [offered(fieldTypeCount=2)]}, picked())],
    ids=["critique", "locate"],
)
def test_the_tools(stderr_of, server, tmp_path, command, given, reply):
    server.always(reply)
    (path := tmp_path / "request.json").write_text(json.dumps(given))
    assert notice(1) in stderr_of(command, path)


def test_second_opinions(workspace, server, backends):
    server.always(judged())
    report = give_opinions(workspace, [Subject("record", "1", "A1", "题名", "样本")], 1, backends, "zh-CN")
    assert (report.verdicts["PASS"], notice(1) in str(report.notices[0])) == (1, True)

import threading
from datetime import datetime
from itertools import pairwise

import pytest
from PIL import Image

from reviewer_app.core.errors import UserError
from reviewer_app.core.progress import NEVER_CANCELLED, Cancelled, CancelToken
from reviewer_app.core.reports import Report
from reviewer_app.imaging import decoding
from reviewer_app.llm.backends import Task
from reviewer_app.llm.chat import Request
from reviewer_app.llm.failures import FailureKind
from reviewer_app.llm.pictures import Picture
from reviewer_app.llm.pool import BackendDown
from reviewer_app.llm.runner import Job, Question, Runner
from reviewer_app.llm.store import cached_call, digest_of, read_call
from tests import scripted
from tests.scripted import PASS, ScriptedServer, answers, dead_url, error, says


def ask(workspace, *backends, count=1, cancel=NEVER_CANCELLED, **request):
    got = []
    questions = (
        Question(at, Request(**{"system": "系统", "user": f"问题{at}"} | request)) for at in range(count)
    )
    Runner(workspace, Report(), count, cancel=cancel).run(job(backends, got.append), questions)
    return got


def job(backends, store, **more):
    return Job(Task.VERDICT, backends, lambda _, reply: reply.text, store, **more)


def test_a_call_is_logged_with_the_model_that_really_answered(workspace, server):
    server.always(says(PASS, reasoning="想一想"))
    (answer,) = ask(workspace, server.backend(extra_body={"top_p": 0.5}))
    call = read_call(workspace, answer.call.id)
    assert (call.task, call.backend, call.model) == ("verdict", "scripted", "served-model")
    assert (call.system, call.user, call.reply, call.reasoning) == ("系统", "问题0", PASS, "想一想")
    assert (call.prompt_tokens, call.reply_tokens, call.problem) == (100, 10, None)
    (request,) = server.requests
    assert (request.path, request.body["model"], request.body["top_p"]) == (
        "/v1/chat/completions",
        "asked-model",
        0.5,
    )


@pytest.mark.parametrize(
    "mishap",
    [
        pytest.param(error(429), id="429"),
        pytest.param(error(500), id="500"),
        pytest.param(answers(502, "<html>Bad gateway</html>", "text/html"), id="502"),
        pytest.param(error(503, "Loading model"), id="loading"),
        pytest.param(error(200), id="error with 200"),
        pytest.param(
            answers(200, 'data: {"error": {"message": "x"}}\n\n', "text/event-stream"), id="error in stream"
        ),
        pytest.param(answers(200, ""), id="no body"),
        scripted.hang,
        scripted.trickle,
        scripted.drop_mid_stream,
        scripted.drop_mid_chunk,
        scripted.drop_at_once,
    ],
)
def test_a_passing_mishap_is_retried_and_a_lasting_one_stops_the_job_early(workspace, server, mishap):
    backend = server.backend(deadline=0.4 if mishap in (scripted.hang, scripted.trickle) else 60)
    server.first = [mishap]
    (answer,) = ask(workspace, backend)
    assert answer.reply.text == PASS
    earlier = read_call(workspace, read_call(workspace, answer.call.id).earlier_try_id)
    assert (earlier.reply, bool(earlier.problem)) == ("", True)

    server.always(mishap)
    with pytest.raises(BackendDown):
        ask(workspace, backend.model_copy(update={"concurrency": 3}), count=500)
    assert len(server.requests) < 40


@pytest.mark.parametrize(
    ("act", "advice"),
    [
        (error(401), "wants a key"),
        (error(402), "out of credit"),
        (error(429, "insufficient_quota"), "out of credit"),
        (error(429, Retry_After="86400"), "busy"),
        (error(404, "model 'asked-model' not found"), "no model called asked-model"),
        (answers(404, "Not Found", "text/plain"), "ends in /v1"),
        (answers(200, "<!doctype html><title>Log in</title>", "text/html"), "not the address of a model API"),
        (answers(200, {"status": "ok"}), "not the address of a model API"),
        (answers(307, "", Location="/elsewhere"), "not the address of a model API"),
    ],
)
def test_a_fault_of_setup_stops_the_job_at_the_first_call(workspace, server, act, advice):
    server.always(act)
    with pytest.raises(BackendDown, match=advice):
        ask(workspace, server.backend(), count=500)
    assert len(server.requests) == 1


def test_a_dead_server_stops_the_job(workspace, server):
    with pytest.raises(BackendDown, match="Start the server"):
        ask(workspace, server.backend(url=dead_url()), count=500)
    assert workspace.scalar("SELECT count(*) FROM calls") == 2


def test_one_question_that_breaks_the_server_costs_only_itself(workspace, server):
    server.script = lambda request: error(500) if request.user in ("问题1", "问题3", "问题5") else PASS
    assert [bool(answer.reply) for answer in ask(workspace, server.backend(), count=7)] == [
        True,
        False,
    ] * 3 + [True]


def test_retry_after_and_the_rate_limit_space_the_calls(workspace, server):
    server.first = [error(429, Retry_After="0.3")]
    ask(workspace, server.backend())
    first, second = server.requests
    assert second.at - first.at >= 0.3

    ask(workspace, server.backend(concurrency=4, calls_per_minute=600), count=4)
    started = [
        datetime.fromisoformat(at)
        for (at,) in workspace.db.execute("SELECT started_at FROM calls WHERE id > 2")
    ]
    assert min((b - a).total_seconds() for a, b in pairwise(sorted(started))) > 0.05


def test_calls_run_at_once_up_to_the_bound(workspace, server):
    together = threading.Barrier(4, timeout=30)
    server.always(lambda exchange: (together.wait(), says(PASS)(exchange)))
    assert len(ask(workspace, server.backend(concurrency=4), count=12)) == 12
    assert server.most_at_once == 4


@pytest.mark.parametrize(
    ("act", "flaw"),
    [
        (says(""), "empty"),
        (says("<think>想</think>\n"), "empty"),
        (says(PASS, finish="length"), "cut off"),
        (says("<think>" + PASS), "cut off"),
    ],
)
def test_an_empty_or_cut_reply_is_of_no_use(workspace, server, act, flaw):
    server.always(act)
    (answer,) = ask(workspace, server.backend())
    assert flaw in str(answer.reply.problem)


def test_a_server_that_does_not_stream_is_understood(workspace, server):
    server.always(answers(200, {"choices": [{"message": {"content": PASS}, "finish_reason": "stop"}]}))
    (answer,) = ask(workspace, server.backend())
    assert (answer.reply.text, answer.reply.model, answer.reply.prompt_tokens) == (PASS, "asked-model", None)


@pytest.mark.parametrize("refused", [["json_schema"], ["json_schema", "json_object"]])
def test_a_refused_response_format_is_given_up_once_for_the_whole_job(workspace, server, refused):
    def kind(request):
        return request.body.get("response_format", {}).get("type")

    server.script = lambda request: (
        error(400, "response_format is unavailable") if kind(request) in refused else "{}"
    )
    assert all(
        answer.reply for answer in ask(workspace, server.backend(), count=3, schema={"type": "object"})
    )
    taken = None if len(refused) == 2 else "json_object"
    assert list(map(kind, server.requests)) == [*refused, taken, taken, taken]


def test_our_optional_fields_are_dropped_when_refused_and_the_persons_are_not(workspace, server):
    server.first = [
        error(400, "unknown field stream_options"),
        error(400, "use max_completion_tokens, not max_tokens"),
    ]
    assert ask(workspace, server.backend())[0].reply
    assert {"stream_options", "max_tokens", "max_completion_tokens"} & server.requests[-1].body.keys() == {
        "max_completion_tokens"
    }
    server.always(error(400, "temperature is out of range"))
    assert (
        ask(workspace, server.backend(extra_body={"temperature": 9}))[0].failure.kind is FailureKind.REFUSED
    )


@pytest.mark.parametrize(
    ("software", "sent"), [("scripted", [False, False]), ("llama.cpp", [False, True, True])]
)
def test_a_grammar_goes_only_to_a_server_that_takes_one(workspace, server, software, sent):
    server.software = software
    ask(workspace, server.backend(), count=2, grammar='root ::= "a"')
    assert ["grammar" in request.body for request in server.requests] == sent


def test_a_prompt_too_long_is_reported_and_never_cut(workspace, server):
    long = "长" * 5000
    assert (
        ask(workspace, server.backend(context_size=4096), user=long)[0].failure.kind is FailureKind.TOO_LONG
    )
    assert server.requests == []
    for act in (error(400, "exceed_context_size_error"), says(PASS, prompt_tokens=1024)):
        server.always(act)
        assert {answer.failure.kind for answer in ask(workspace, server.backend(), count=5, user=long)} == {
            FailureKind.TOO_LONG
        }
    assert {request.user for request in server.requests} == {long}


def test_the_fall_back_takes_over(workspace, server):
    server.always(error(401))
    with ScriptedServer() as second:
        got = ask(workspace, server.backend(), second.backend(name="second"), count=5)
        assert {read_call(workspace, answer.call.id).backend for answer in got} == {"second"}
        assert (len(server.requests), len(second.requests)) == (1, 5)
        second.always(error(402))
        with pytest.raises(BackendDown, match=r"wants a key.*fallback failed too.*credit"):
            ask(workspace, server.backend(), second.backend(name="second"), count=5)


def test_a_cancel_does_not_wait_for_a_hung_server(workspace, server):
    cancel = CancelToken()
    server.always(lambda exchange: (cancel.cancel(), scripted.hang(exchange)))
    with pytest.raises(Cancelled):
        ask(workspace, server.backend(deadline=3600), cancel=cancel)
    assert "stopped before the reply" in str(read_call(workspace, 1).problem)


def test_nothing_is_sent_while_paused(workspace, server):
    cancel, sent_while_paused = CancelToken(), []

    def resume():
        sent_while_paused.append(len(server.requests) - 1)
        cancel.paused = False

    def pause(exchange):
        cancel.paused = True
        says(PASS)(exchange)
        threading.Timer(0.3, resume).start()

    server.first = [pause]
    assert len(ask(workspace, server.backend(), count=3, cancel=cancel)) == 3
    assert sent_while_paused == [0]


def test_a_server_that_never_answers_costs_one_deadline(workspace, server):
    server.always(scripted.hang)
    with pytest.raises(BackendDown, match="Raise the deadline"):
        ask(workspace, server.backend(concurrency=2, deadline=0.3), count=50)
    assert len(server.requests) <= 3


def run(workspace, backends, questions, store=lambda _: None, cancel=NEVER_CANCELLED, **more):
    with Runner(workspace, report := Report(), len(questions), cancel=cancel) as runner:
        runner.run(job(backends, store, **more), questions)
    return report


def numbered(count, **fields):
    return [Question(at, Request("系统", f"问题{at}"), **fields) for at in range(count)]


def picture(path):
    Image.new("RGB", (40, 30)).save(path)
    return Picture(path.name, path, 20)


def test_a_fallback_that_answers_only_some_questions_is_reported(workspace, server):
    server.script = lambda request: error(400, "blocked") if request.user in ("问题1", "问题3") else PASS
    with ScriptedServer() as second:
        report = run(workspace, [server.backend(), second.backend(name="second")], numbered(5))
    assert (report.problems, list(map(str, report.notices))) == (
        [],
        [
            "The fallback second gave 2 of the replies, because scripted failed."
            " The server refused the request: 400 blocked"
        ],
    )


def test_a_fallback_that_cannot_be_used_is_reported_before_it_is_needed(workspace, server):
    (notice,) = run(
        workspace, [server.backend(), server.backend(name="second", model="")], numbered(1)
    ).notices
    assert str(notice) == "second could not be used. Choose a model."


def test_the_notice_is_kept_when_the_fallback_goes_down_later(workspace, server):
    server.always(error(401))
    with ScriptedServer() as second:
        second.first = [PASS, error(402)]
        report = run(workspace, [server.backend(), second.backend(name="second")], numbered(5))
    assert "second gave 1 of the replies" in str(report.notices[0])
    assert (report.problem_count, "fallback failed too" in str(report.problems[0])) == (1, True)


def test_calls_go_on_while_a_picture_is_decoded(workspace, server, tmp_path, monkeypatch):
    other_was_stored, stored = threading.Event(), []

    def slow_load(*arguments, load=decoding.load_image):
        assert other_was_stored.wait(60)
        return load(*arguments)

    def store(answer):
        stored.append(answer.item)
        other_was_stored.set()

    monkeypatch.setattr(decoding, "load_image", slow_load)
    with_picture = Question("picture", Request("系统", "看图"), [picture(tmp_path / "a.png")])
    run(workspace, [server.backend(concurrency=2)], [with_picture, *numbered(1)], store)
    assert stored == [0, "picture"]


def test_unreadable_pictures_are_named_and_never_stop_the_job(workspace, server, tmp_path):
    good, bad, got = picture(tmp_path / "a.png"), Picture("b.png", tmp_path / "b.png", 20), []
    partly = Question("partly", lambda count: Request("系统", f"共 {count} 张"), [good, bad], "S/A1")
    report = run(
        workspace, [server.backend()], [*numbered(5, pictures=[bad]), partly], got.append, stop_after=2
    )
    assert ["b.png cannot be shown" in str(answer.result) for answer in got] == [True] * 5 + [False]
    assert [(len(one.pictures), one.user) for one in server.requests] == [(1, "共 1 张")]
    assert [str(notice)[:11] for notice in report.notices] == ["S/A1: b.png"]
    assert got[-1].call.user == "[a.png, 20 × 15]\n共 1 张"


def test_a_stop_during_a_correction_does_not_repeat_the_first_call(workspace, server):
    cancel, got = CancelToken(), []
    server.first = ["错的", lambda exchange: (cancel.cancel(), scripted.hang(exchange))]
    checking = {"store": got.append, "find_errors": lambda answer: ["不对"]}
    with pytest.raises(Cancelled):
        run(workspace, [server.backend()], numbered(1), cancel=cancel, **checking)
    run(workspace, [server.backend()], numbered(1), **checking)
    assert ["- 不对" in request.user for request in server.requests] == [False, True, True]
    assert [answer.result for answer in got] == [PASS]
    assert workspace.scalar("SELECT count(*) FROM held_replies") == 0


def test_a_cached_reply_needs_no_backend(workspace, server):
    got = []
    for backend in (server.backend(), server.backend(url=dead_url(), key_source="keyring")):
        assert not run(workspace, [backend], numbered(1, cache_key="key"), got.append).problems
    assert ([answer.result for answer in got], len(server.requests)) == ([PASS, PASS], 1)


def test_calls_under_way_are_kept_when_an_answer_cannot_be_stored(workspace, server):
    both_sent, failed = threading.Barrier(2, timeout=60), threading.Event()
    server.first = [
        lambda exchange: (both_sent.wait(), says(PASS)(exchange)),
        lambda exchange: (both_sent.wait(), failed.wait(60), says(PASS)(exchange)),
    ]

    def store(_):
        failed.set()
        raise UserError("The disk is full.")

    questions = [Question(at, Request("系统", "问题"), cache_key=str(at)) for at in range(3)]
    with pytest.raises(UserError, match="full"):
        run(workspace, [server.backend(concurrency=2)], questions, store)
    assert [bool(cached_call(workspace, key)) for key in "012"] == [True, True, False]


def test_digests_keep_the_values_that_workspaces_store():
    assert (
        digest_of(Task.VOTE, "名胜", [("a.png", 1)])
        == "b0bbd00cd0644f75fd66e38e25994b82b627c719e8c223ddeef1b41bc7e8e6a5"
    )

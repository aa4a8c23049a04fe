import keyring
import keyring.backends.fail
import pytest

from reviewer_app.core.errors import UserError
from reviewer_app.core.progress import CancelToken
from reviewer_app.llm import keys
from reviewer_app.llm.backend_check import list_models, try_backend
from reviewer_app.llm.backends import Backend, SavedBackends, Task
from reviewer_app.llm.pool import BackendDown
from reviewer_app.llm.privacy import privacy_notice
from tests.llm.test_runner import ask
from tests.scripted import ScriptedServer, dead_url, error, says

KEY = "sk-made-up-0123456789"
AMBIENT = {
    "OPENAI_API_KEY": "ambient-key",
    "OPENAI_ADMIN_KEY": "ambient-admin",
    "OPENAI_ORG_ID": "ambient-org",
    "OPENAI_PROJECT_ID": "ambient-project",
    "OPENAI_CUSTOM_HEADERS": "Authorization: Bearer ambient\nX-Secret: ambient\nUser-Agent: ambient",
}


@pytest.fixture
def ambient(monkeypatch):
    for name, value in AMBIENT.items():
        monkeypatch.setenv(name, value)


def test_the_openai_variables_go_only_to_a_backend_set_to_use_them(workspace, server, ambient, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY + "\n")
    ask(workspace, server.backend())
    ask(workspace, server.backend(key_source="environment", key_variable="MY_KEY"))
    ask(workspace, server.backend(key_source="environment", key_variable="OPENAI_API_KEY"))
    keyless, own, openai = (request.headers for request in server.requests)
    assert "ambient" not in str([keyless, own])
    assert [headers.get("Authorization") for headers in (keyless, own, openai)] == [
        None,
        f"Bearer {KEY}",
        "Bearer ambient-key",
    ]
    assert "ambient-org" in openai.values()


def test_loopback_bypasses_proxies(workspace, server, monkeypatch):
    with ScriptedServer() as proxy:
        for name in ("HTTP_PROXY", "http_proxy"):
            monkeypatch.setenv(name, proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_port}")
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        ask(workspace, server.backend())
    assert (len(server.requests), len(proxy.requests)) == (1, 0)


@pytest.mark.parametrize(
    "echo", [error(401, f"bad key {KEY}"), error(400, f"bad {KEY}"), error(200, KEY), says(KEY)]
)
def test_a_key_that_the_server_echoes_reaches_no_file_and_no_error(workspace, server, tmp_path, echo):
    backend = server.backend(key_source="keyring")
    keys.store_key(backend, KEY)
    server.always(echo)
    try:
        told = str(ask(workspace, backend, count=4))
    except BackendDown as down:
        told = f"{down} {down.__cause__} {down.__context__}"
    assert server.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert KEY not in told
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]


@pytest.mark.parametrize(
    ("key", "advice"), [("", "MY_KEY is not set"), ("密钥 secret", "Copy it again"), ("se\ncret", "Copy it")]
)
def test_an_unusable_key_is_explained_without_being_quoted(workspace, server, monkeypatch, key, advice):
    monkeypatch.setenv("MY_KEY", key)
    with pytest.raises(BackendDown, match=advice) as raised:
        ask(workspace, server.backend(key_source="environment", key_variable="MY_KEY"))
    assert "cret" not in str(raised.value)


def test_with_no_keyring_the_variable_is_offered(server):
    assert keys.keyring_is_available()
    keyring.set_keyring(keyring.backends.fail.Keyring())
    assert not keys.keyring_is_available()
    with pytest.raises(UserError, match="environment variable instead"):
        keys.store_key(server.backend(), KEY)


@pytest.mark.parametrize(
    "fields",
    [
        {"url": "http://user:secret@127.0.0.1/v1"},
        {"url": "http://127.0.0.1/v1?key=secret"},
        {"extra_body": {"api_key": "secret"}},
        {"key_source": "environment", "key_variable": "gsk_secret1"},
        {"url": "ftp://127.0.0.1"},
        {"url": "http://127.0.0.1:port"},
        {"extra_body": {"messages": []}},
    ],
)
def test_settings_that_would_store_a_key_or_cannot_work_are_refused(server, fields):
    with pytest.raises(UserError) as raised:
        server.backend(**fields).check()
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("typed", "used", "local"),
    [
        ("localhost:11434/v1/", "http://localhost:11434/v1", True),
        ("http://[::1]:8080/v1/chat/completions", "http://[::1]:8080/v1", True),
        ("models.example/v1", "https://models.example/v1", False),
        ("http://127.0.0.1.example/v1", "http://127.0.0.1.example/v1", False),
    ],
)
def test_an_address_is_read_as_it_was_meant(typed, used, local):
    backend = Backend(name="never called", url=typed)
    assert (backend.base_url, backend.is_local) == (used, local)


def test_each_task_may_have_its_own_backend(server):
    text, vision = server.backend(name="text"), server.backend(name="vision", vision=True)
    saved = SavedBackends(backends=[text, vision], tasks={"critique": vision.id, "vote": "removed"})
    chosen = [saved.for_task(task).name for task in (Task.VERDICT, Task.CATALOGUE, Task.CRITIQUE, Task.VOTE)]
    assert chosen == ["text", "vision", "vision", "text"]


def test_the_connection_test_says_what_to_do(server):
    cancel = CancelToken()
    assert list_models(server.backend(model=""), cancel) == ["asked-model", "other-model"]
    assert "served-model answered" in str(try_backend(server.backend(), cancel))
    with pytest.raises(UserError, match="Start the server"):
        try_backend(server.backend(url=dead_url()), cancel)
    server.always(error(400, "no"))
    with pytest.raises(UserError, match="It has: asked-model, other-model"):
        try_backend(server.backend(model="mistyped"), cancel)


@pytest.mark.parametrize("task", Task)
def test_every_task_says_what_it_sends(task):
    assert "models.example. " in str(privacy_notice(task, ["models.example"]))

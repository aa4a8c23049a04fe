"""Sends one request to one backend. Importing this module takes a second, so use `pool.connect`."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import httpx2
import openai

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.llm import completions, failures
from reviewer_app.llm.backends import Backend
from reviewer_app.llm.chat import Reply, Request
from reviewer_app.llm.failures import Failure, FailureKind

_CONNECT_SECONDS = 10
_MAX_REPLY_BYTES = 32 << 20
_MIN_REPLY_TOKENS = 200
_MIN_CONTEXT_TOKENS = 1000
_MENTIONS_RESPONSE_FORMAT = re.compile(
    r"response.?format|json.?schema|json.?object|structured", re.IGNORECASE
)
_OPTIONAL_FIELDS = ("stream_options", "grammar", "temperature", "max_tokens")


class _AskAgain(Exception):
    """The server turned out to support grammars, so the request is sent again with one."""


class Connection:
    def __init__(self, backend: Backend, key: str) -> None:
        self.backend = backend
        self._key = key
        self._refused: set[str] = set()
        self._supports_grammar = backend.preset == "llama.cpp"
        try:
            http = httpx2.AsyncClient(
                trust_env=not backend.is_local,
                follow_redirects=False,
                limits=httpx2.Limits(max_connections=None, max_keepalive_connections=backend.concurrency),
                event_hooks={"request": [self._set_headers]},
            )
        except (ImportError, ValueError):
            raise UserError(
                "The proxy that this computer is set to use is of a kind that is not supported."
            ) from None
        self._client = openai.AsyncOpenAI(
            base_url=backend.base_url,
            api_key="unused",
            http_client=http,
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
        )

    async def close(self) -> None:
        await self._client.close()

    def options(self, request: Request) -> dict[str, Any]:
        """Return the fields of the request body, except for the messages."""
        longest = self.backend.reply_tokens
        if self.backend.context_size:
            longest = min(longest, self.backend.context_size - request.token_range()[1])
        fields: dict[str, Any] = {
            "model": self.backend.model.strip(),
            "stream": True,
            "stream_options": {"include_usage": True},
            "temperature": request.temperature,
            "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens": longest,
        }
        if request.grammar and self._supports_grammar:
            fields["grammar"] = request.grammar
        if request.schema and "json_schema" not in self._refused:
            described = {"name": "reply", "schema": request.schema}
            fields["response_format"] = {"type": "json_schema", "json_schema": described}
        elif request.schema and "json_object" not in self._refused:
            fields["response_format"] = {"type": "json_object"}
        return {
            name: value for name, value in fields.items() if name not in self._refused
        } | self.backend.extra_body

    async def complete(self, request: Request) -> Reply:
        fewest, most = request.token_range()
        if 0 < self.backend.context_size < most + min(_MIN_REPLY_TOKENS, self.backend.reply_tokens):
            advice = Message(
                "The prompt has about {tokens:,} tokens, too long for a context of {size:,}."
                " It was not sent.",
                tokens=most,
                size=self.backend.context_size,
            )
            raise Failure(FailureKind.TOO_LONG, advice)
        with self._errors_as_failures():
            # The client's own timeout is for each read, so a reply that arrives slowly would never reach it.
            async with asyncio.timeout(self.backend.deadline):
                reply = await self._post_until_accepted(request)
        # Ollama silently drops the start of a long prompt. A token count that is too low shows this.
        if _MIN_CONTEXT_TOKENS <= (reply.prompt_tokens or 0) < fewest:
            raise Failure(
                FailureKind.TOO_LONG, Message("The server cut the prompt, which is too long for its context.")
            )
        hide = self._hide_key
        return replace(reply, text=hide(reply.text), reasoning=hide(reply.reasoning), model=hide(reply.model))

    async def models(self) -> list[str]:
        with self._errors_as_failures():
            async with asyncio.timeout(min(self.backend.deadline, 2 * _CONNECT_SECONDS)):
                response = await self._client.get("/models", cast_to=httpx2.Response)
            try:
                return sorted(str(model["id"]) for model in response.json()["data"] or [])
            except (ValueError, KeyError, TypeError):
                raise completions.NotACompletion from None

    async def _post_until_accepted(self, request: Request) -> Reply:
        while True:
            sent = self.options(request)
            try:
                return completions.parse_completion(await self._post(request, sent), sent["model"])
            except _AskAgain:
                pass
            except openai.APIStatusError as error:
                if error.status_code not in (400, 422) or not self._drop_refused_field(
                    sent, error.response.text
                ):
                    raise

    async def _post(self, request: Request, sent: dict[str, Any]) -> bytes:
        stream = await self._client.post(
            "/chat/completions",
            body=sent | {"messages": request.messages()},
            cast_to=object,
            stream=True,
            stream_cls=openai.AsyncStream[object],
        )
        # Read the raw body. The client's own parser ignores HTML, and does not notice a cut-off stream.
        async with stream:
            if request.grammar and stream.response.headers.get("server") == "llama.cpp":
                self._supports_grammar = True
                if "grammar" in self.options(request).keys() - sent.keys():
                    raise _AskAgain
            body = bytearray()
            async for part in stream.response.aiter_bytes():
                body += part
                if len(body) > _MAX_REPLY_BYTES:
                    raise completions.Incomplete
        return bytes(body)

    def _drop_refused_field(self, sent: dict[str, Any], error_text: str) -> bool:
        """Stop sending an optional field that the error names. The user's extra fields are always sent."""
        ours = sent.keys() - self.backend.extra_body.keys()
        if "response_format" in ours and _MENTIONS_RESPONSE_FORMAT.search(error_text):
            self._refused.add(sent["response_format"]["type"])
            return True
        if failures.from_error_reply(self.backend, 400, error_text).kind is not FailureKind.REFUSED:
            return False
        named = {name for name in _OPTIONAL_FIELDS if name in ours and name in error_text}
        if "max_completion_tokens" not in error_text:
            named.discard("max_tokens")
        self._refused |= named
        return bool(named)

    @contextmanager
    def _errors_as_failures(self) -> Iterator[None]:
        """Raise `Failure` with no cause attached, because the original error contains the API key."""
        backend = self.backend
        try:
            yield
        except TimeoutError:
            raise failures.too_slow(backend) from None
        except openai.APIStatusError as error:
            server_text = self._hide_key(
                f"{error.status_code} {completions.error_text(error.response.content)}"
            ).strip()[:300]
            retry_after = error.response.headers.get("retry-after")
            raise failures.from_error_reply(backend, error.status_code, server_text, retry_after) from None
        except completions.ErrorReply as error:
            raise failures.from_error_reply(backend, 200, self._hide_key(str(error))[:300]) from None
        except completions.NotACompletion:
            raise failures.not_a_model_server(backend) from None
        except openai.APIConnectionError as error:
            if isinstance(error.__cause__, httpx2.ReadError | httpx2.WriteError | httpx2.RemoteProtocolError):
                raise failures.dropped() from None
            raise failures.from_connection_error(backend, str(error.__cause__)) from None
        except (completions.Incomplete, httpx2.HTTPError, OSError):
            raise failures.dropped() from None

    async def _set_headers(self, request: httpx2.Request) -> None:
        """Remove the headers that come from OPENAI_* variables, unless the backend uses that key."""
        backend = self.backend
        if not (backend.key_source == "environment" and backend.key_variable == "OPENAI_API_KEY"):
            ours = {"Host": request.url.netloc.decode(), "User-Agent": "Reviewer", "Accept": "*/*"}
            if request.method == "POST":
                ours |= {"Content-Type": "application/json", "Content-Length": str(len(request.content))}
            request.headers = httpx2.Headers(ours)
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"

    def _hide_key(self, text: str) -> str:
        # A placeholder key such as "x" or "none" is not a secret, and replacing it would damage replies.
        return text.replace(self._key, "[key]") if len(self._key) >= 6 else text

"""One try at one request to one backend. Importing this takes a second: see `dispatch.connect`."""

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
from reviewer_app.llm import failures, wire
from reviewer_app.llm.backends import Backend
from reviewer_app.llm.failures import Failure, Fault
from reviewer_app.llm.messages import Reply, Request

_CONNECT_SECONDS = 10
_MAX_REPLY_BYTES = 32 << 20
_ROOM_FOR_A_REPLY = 200
_SMALLEST_CONTEXT = 1000
_NAMES_FORMAT = re.compile(r"response.?format|json.?schema|json.?object|structured", re.IGNORECASE)
_DISPENSABLE = ("stream_options", "grammar", "temperature", "max_tokens")


class _AskAgain(Exception):
    """The server showed what it takes, so the same request goes out in another form."""


class Connection:
    def __init__(self, backend: Backend, key: str) -> None:
        self.backend = backend
        self._key = key
        self._refused: set[str] = set()
        self._takes_grammar = backend.preset == "llama.cpp"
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
        """The fields of the request's body other than its messages."""
        room = self.backend.context_size - request.token_range()[1]
        longest = (
            min(self.backend.reply_tokens, room) if self.backend.context_size else self.backend.reply_tokens
        )
        fields: dict[str, Any] = {
            "model": self.backend.model.strip(),
            "stream": True,
            "stream_options": {"include_usage": True},
            "temperature": request.temperature,
            "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens": longest,
        }
        if request.grammar and self._takes_grammar:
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
        if 0 < self.backend.context_size < most + min(_ROOM_FOR_A_REPLY, self.backend.reply_tokens):
            advice = Message(
                "The prompt has about {tokens:,} tokens, too long for a context of {size:,}."
                " It was not sent.",
                tokens=most,
                size=self.backend.context_size,
            )
            raise Failure(Fault.TOO_LONG, advice)
        with self._diagnosing():
            # The client's own timeout is per read, which a trickle never trips.
            async with asyncio.timeout(self.backend.deadline):
                reply = await self._negotiate(request)
        # Ollama drops the start of a long prompt without a word. Its count gives that away.
        if _SMALLEST_CONTEXT <= (reply.prompt_tokens or 0) < fewest:
            raise Failure(
                Fault.TOO_LONG, Message("The server cut the prompt, which is too long for its context.")
            )
        return replace(
            reply,
            text=self._hide(reply.text),
            reasoning=self._hide(reply.reasoning),
            model=self._hide(reply.model),
        )

    async def models(self) -> list[str]:
        with self._diagnosing():
            async with asyncio.timeout(min(self.backend.deadline, 2 * _CONNECT_SECONDS)):
                response = await self._client.get("/models", cast_to=httpx2.Response)
            try:
                return sorted(str(model["id"]) for model in response.json()["data"] or [])
            except (ValueError, KeyError, TypeError):
                raise wire.NotACompletion from None

    async def _negotiate(self, request: Request) -> Reply:
        while True:
            sent = self.options(request)
            try:
                return wire.parse_completion(await self._post(request, sent), sent["model"])
            except _AskAgain:
                pass
            except openai.APIStatusError as error:
                if error.status_code not in (400, 422) or not self._give_up_a_field(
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
        # The body is read whole: the client's stream would pass over HTML, and hide a missing end.
        async with stream:
            if request.grammar and stream.response.headers.get("server") == "llama.cpp":
                self._takes_grammar = True
                if "grammar" in self.options(request).keys() - sent.keys():
                    raise _AskAgain
            body = bytearray()
            async for part in stream.response.aiter_bytes():
                body += part
                if len(body) > _MAX_REPLY_BYTES:
                    raise wire.Incomplete
        return bytes(body)

    def _give_up_a_field(self, sent: dict[str, Any], complaint: str) -> bool:
        """Do without what the server names in its refusal. The person's own fields are never dropped."""
        ours = sent.keys() - self.backend.extra_body.keys()
        if "response_format" in ours and _NAMES_FORMAT.search(complaint):
            self._refused.add(sent["response_format"]["type"])
            return True
        if failures.from_error_reply(self.backend, 400, complaint).fault is not Fault.REFUSED:
            return False
        named = {name for name in _DISPENSABLE if name in ours and name in complaint}
        if "max_completion_tokens" not in complaint:
            named.discard("max_tokens")
        self._refused |= named
        return bool(named)

    @contextmanager
    def _diagnosing(self) -> Iterator[None]:
        """The causes are cut off: they hold the request, and with it the key."""
        backend = self.backend
        try:
            yield
        except TimeoutError:
            raise failures.too_slow(backend) from None
        except openai.APIStatusError as error:
            said = self._hide(f"{error.status_code} {wire.error_text(error.response.content)}").strip()[:300]
            retry_after = error.response.headers.get("retry-after")
            raise failures.from_error_reply(backend, error.status_code, said, retry_after) from None
        except wire.ErrorReply as error:
            raise failures.from_error_reply(backend, 200, self._hide(str(error))[:300]) from None
        except wire.NotACompletion:
            raise failures.not_a_model_server(backend) from None
        except openai.APIConnectionError as error:
            if isinstance(error.__cause__, httpx2.ReadError | httpx2.WriteError | httpx2.RemoteProtocolError):
                raise failures.dropped() from None
            raise failures.from_connection_error(backend, str(error.__cause__)) from None
        except (wire.Incomplete, httpx2.HTTPError, OSError):
            raise failures.dropped() from None

    async def _set_headers(self, request: httpx2.Request) -> None:
        """The client adds whatever OPENAI_* variables are set. Only a backend on that key gets those."""
        backend = self.backend
        if not (backend.key_source == "environment" and backend.key_variable == "OPENAI_API_KEY"):
            ours = {"Host": request.url.netloc.decode(), "User-Agent": "Reviewer", "Accept": "*/*"}
            if request.method == "POST":
                ours |= {"Content-Type": "application/json", "Content-Length": str(len(request.content))}
            request.headers = httpx2.Headers(ours)
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"

    def _hide(self, text: str) -> str:
        # A stand-in such as "x" or "none" is no secret, and taking it out would garble replies.
        return text.replace(self._key, "[key]") if len(self._key) >= 6 else text

"""Classifies failed calls, and gives each a message that tells the user what to do."""

import re
import time
from email.utils import parsedate_to_datetime
from enum import Enum, auto

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.llm.backends import Backend


class FailureKind(Enum):
    SETUP = auto()
    """No call will work until a person changes something."""
    UNREACHABLE = auto()
    BUSY = auto()
    SLOW = auto()
    BROKEN = auto()
    """The server failed, for this request or for all."""
    REFUSED = auto()
    TOO_LONG = auto()
    NO_PICTURE = auto()
    """None of the pictures could be read, so nothing was sent."""


class Failure(UserError):
    def __init__(self, kind: FailureKind, message: Message, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.message = message
        self.retry_after = retry_after


_TOO_LONG = re.compile(
    r"exceed_context|context[ _](?:length|size|window)|maximum context"
    r"|input length|too long|n_ctx|tokens to keep",
    re.IGNORECASE,
)
_OUT_OF_CREDIT = re.compile(r"insufficient[ _](?:balance|quota)|arrearage", re.IGNORECASE)
_NO_SUCH_MODEL = re.compile(
    r"model.{0,80}(?:not[ _]found|not[ _]exist)|(?:unknown|invalid) model", re.IGNORECASE
)
_NO_VISION = re.compile(
    r"image input is not supported|not (?:a )?multi-?modal|not support (?:image|vision)"
    r"|unknown variant .image_url",
    re.IGNORECASE,
)
_BAD_KEY = re.compile(r"(?:invalid|incorrect)[ _]api[ _-]?key", re.IGNORECASE)


def from_error_reply(backend: Backend, status: int, text: str, retry_after: str | None = None) -> Failure:
    """`text` is the server's error message. The caller must remove the API key from it."""
    if problem := _setup_problem(backend, status, text, retry_after):
        return Failure(FailureKind.SETUP, problem)
    if status in (404, 405, 501) or 300 <= status < 400:
        return not_a_model_server(backend)
    if status in (429, 503, 529):
        advice = Message(
            "The server is busy or still loading. Try later, or lower the concurrency. ({said})", said=text
        )
        return Failure(FailureKind.BUSY, advice, _seconds(retry_after))
    if status == 413 or _TOO_LONG.search(text):
        advice = Message("The prompt is too long for the model's context. ({said})", said=text)
        return Failure(FailureKind.TOO_LONG, advice)
    if 400 <= status < 500 and status not in (408, 409):
        return Failure(FailureKind.REFUSED, Message("The server refused the request: {said}", said=text))
    return Failure(FailureKind.BROKEN, Message("The server failed: {said}", said=text), _seconds(retry_after))


def _setup_problem(backend: Backend, status: int, text: str, retry_after: str | None) -> Message | None:
    if status in (401, 403) or _BAD_KEY.search(text):
        if backend.key_source == "none":
            return Message("The server wants a key, and this backend has none.")
        return Message("The server refused the key. Check that it is whole, and still valid.")
    if status == 402 or (_OUT_OF_CREDIT.search(text) and not retry_after):
        return Message("The account has run out of credit or quota.")
    if _NO_VISION.search(text):
        return Message("{model} cannot see images. Choose a vision model.", model=backend.model)
    if _NO_SUCH_MODEL.search(text):
        return Message(
            "The server has no model called {model}. Choose one from its list.", model=backend.model
        )
    return None


def from_connection_error(backend: Backend, cause: str) -> Failure:
    if "CERTIFICATE" in cause.upper():
        advice = Message("The certificate of {host} is not trusted on this computer.", host=backend.host)
        return Failure(FailureKind.SETUP, advice)
    if "SSL" in cause:
        advice = Message("{host} does not speak https. Try http:// in the URL.", host=backend.host)
        return Failure(FailureKind.SETUP, advice)
    if backend.is_local:
        advice = Message("Nothing answers at {host}. Start the server, or check the port.", host=backend.host)
    else:
        advice = Message(
            "{host} cannot be reached. Check the URL, the network and any proxy.", host=backend.host
        )
    return Failure(FailureKind.UNREACHABLE, advice)


def not_a_model_server(backend: Backend) -> Failure:
    advice = Message(
        "{url} is not the address of a model API. Such an address mostly ends in /v1.", url=backend.base_url
    )
    return Failure(FailureKind.SETUP, advice)


def dropped() -> Failure:
    return Failure(FailureKind.BROKEN, Message("The connection broke off before the reply was complete."))


def too_slow(backend: Backend) -> Failure:
    advice = Message(
        "No complete reply came within {seconds} seconds. Raise the deadline, or lower the concurrency.",
        seconds=f"{backend.deadline:g}",
    )
    return Failure(FailureKind.SLOW, advice)


def _seconds(retry_after: str | None) -> float | None:
    if not retry_after:
        return None
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after.strip()):
        return float(retry_after)
    try:
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    except ValueError:
        return None

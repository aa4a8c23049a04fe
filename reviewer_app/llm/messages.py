"""What goes to a model, and what comes back."""

import re
from dataclasses import dataclass
from typing import Any

from reviewer_app.storage.errors import Message

_THINKING = re.compile(r"\s*<think>.*?</think>|(?:(?!<think>).)*?</think>", re.DOTALL)
_CODE_FENCE = re.compile(r"```(?:[A-Za-z]*[ \t]*\r?\n)?(.*?)\s*```", re.DOTALL)


@dataclass(frozen=True)
class Request:
    system: str
    user: str
    temperature: float = 0.0
    schema: dict[str, Any] | None = None
    """A JSON schema for the reply. Not every server keeps to it, so validate the reply all the same."""
    grammar: str = ""
    """The same for a reply in plain text, in llama.cpp's notation."""

    def token_range(self) -> tuple[int, int]:
        """The fewest tokens that any model makes of it, and what a model trained on Chinese makes at most."""
        text = self.system + self.user
        plain = len(text.encode("ascii", "ignore"))
        other = len(text) - plain
        return round(plain / 8 + other * 0.4), round(plain / 2.5 + other) + 16


@dataclass(frozen=True)
class Reply:
    text: str
    reasoning: str
    model: str
    finish_reason: str
    prompt_tokens: int | None
    reply_tokens: int | None

    @property
    def unwrapped(self) -> str:
        """The text less a leading think block and a code fence around the rest."""
        thinking = _THINKING.match(self.text) if "</think>" in self.text else None
        text = self.text[thinking.end() if thinking else 0 :].strip()
        fenced = _CODE_FENCE.fullmatch(text)
        return fenced.group(1).strip() if fenced else text

    @property
    def flaw(self) -> Message | None:
        """Why the reply is of no use to any task, if it is of none."""
        if self.finish_reason == "length" or self.unwrapped.startswith("<think>"):
            return Message("The reply was cut off. Allow a longer reply, or switch the model's thinking off.")
        if self.finish_reason == "content_filter":
            return Message("The server's content filter stopped the reply.")
        return None if self.unwrapped else Message("The reply was empty.")

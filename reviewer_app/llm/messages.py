"""What goes to a model, and what comes back."""

import re
from base64 import b64encode
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from reviewer_app.core.errors import first_validation_error
from reviewer_app.core.messages import Message
from reviewer_app.files.json_records import parse_json

_Shape = TypeVar("_Shape", bound=BaseModel)

_THINKING = re.compile(r"\s*<think>.*?</think>|(?:(?!<think>).)*?</think>", re.DOTALL)
_CODE_FENCE = re.compile(r"```(?:[A-Za-z]*[ \t]*\r?\n)?(.*?)\s*```", re.DOTALL)


PIXELS_A_TOKEN = 28 * 28
"""As in the Qwen-VL models, which spend more tokens on a picture than most."""


@dataclass(frozen=True)
class Picture:
    name: str
    """For the log. It is not sent."""
    size: tuple[int, int]
    jpeg: bytes


@dataclass(frozen=True)
class Request:
    system: str
    user: str
    temperature: float = 0.0
    schema: dict[str, Any] | None = None
    """A JSON schema for the reply. Not every server keeps to it, so validate the reply all the same."""
    grammar: str = ""
    """The same for a reply in plain text, in llama.cpp's notation."""
    pictures: tuple[Picture, ...] = ()

    def messages(self) -> list[dict[str, Any]]:
        parts: list[dict[str, Any]] = [
            {
                "type": "image_url",
                "image_url": {"url": f"data:image/jpeg;base64,{b64encode(one.jpeg).decode()}"},
            }
            for one in self.pictures
        ]
        content = [*parts, {"type": "text", "text": self.user}] if parts else self.user
        return [{"role": "system", "content": self.system}, {"role": "user", "content": content}]

    def token_range(self) -> tuple[int, int]:
        """The fewest tokens that any model makes of it, and what a model trained on Chinese makes at most."""
        text = self.system + self.user
        plain = len(text.encode("ascii", "ignore"))
        other = len(text) - plain
        seen = sum(picture.size[0] * picture.size[1] for picture in self.pictures) // PIXELS_A_TOKEN
        return round(plain / 8 + other * 0.4), round(plain / 2.5 + other) + seen + 16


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

    def parsed(self, shape: type[_Shape]) -> _Shape | Message:
        """The JSON object in the reply, or why it has none of that shape. Talk around it is passed over."""
        if flaw := self.flaw:
            return flaw
        text = self.unwrapped
        if "{" not in text:
            return Message("The reply is not a JSON object.")
        value = parse_json(text[text.index("{") : text.rfind("}") + 1 or None])
        try:
            if not isinstance(value, Message):
                return shape.model_validate(value)
            fault: object = value
        except ValidationError as error:
            fault = first_validation_error(error)
        return Message("The reply is not in the form that was asked for: {cause}", cause=fault)

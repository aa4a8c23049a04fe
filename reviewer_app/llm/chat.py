"""A request to a model, and its reply."""

import re
from base64 import b64encode
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from reviewer_app.core.errors import first_validation_error
from reviewer_app.core.messages import Message
from reviewer_app.files.json_records import parse_json
from reviewer_app.llm.pictures import PIXELS_PER_TOKEN, EncodedPicture

_Model = TypeVar("_Model", bound=BaseModel)

_THINKING = re.compile(r"\s*<think>.*?</think>|(?:(?!<think>).)*?</think>", re.DOTALL)
_CODE_FENCE = re.compile(r"```(?:[A-Za-z]*[ \t]*\r?\n)?(.*?)\s*```", re.DOTALL)


@dataclass(frozen=True)
class Request:
    system: str
    user: str
    temperature: float = 0.0
    schema: dict[str, Any] | None = None
    """A JSON schema for the reply. Some servers ignore it, so the reply must still be validated."""
    grammar: str = ""
    """A llama.cpp grammar for a reply in plain text."""
    pictures: tuple[EncodedPicture, ...] = ()
    """The runner fills this in from `Question.pictures`."""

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
        """Estimate the prompt's tokens: the fewest for any model, and the most for a Chinese model."""
        text = self.system + self.user
        plain = len(text.encode("ascii", "ignore"))
        other = len(text) - plain
        for_pictures = sum(picture.size[0] * picture.size[1] for picture in self.pictures) // PIXELS_PER_TOKEN
        return round(plain / 8 + other * 0.4), round(plain / 2.5 + other) + for_pictures + 16


@dataclass(frozen=True)
class Reply:
    text: str
    reasoning: str
    model: str
    finish_reason: str
    prompt_tokens: int | None
    reply_tokens: int | None

    @property
    def tokens(self) -> int:
        return (self.prompt_tokens or 0) + (self.reply_tokens or 0)

    @property
    def unwrapped(self) -> str:
        """The text without a leading <think> block, and without a code fence around it."""
        thinking = _THINKING.match(self.text) if "</think>" in self.text else None
        text = self.text[thinking.end() if thinking else 0 :].strip()
        fenced = _CODE_FENCE.fullmatch(text)
        return fenced.group(1).strip() if fenced else text

    @property
    def problem(self) -> Message | None:
        """Why no task can use the reply: it was cut off, filtered or empty. Otherwise None."""
        if self.finish_reason == "length" or self.unwrapped.startswith("<think>"):
            return Message("The reply was cut off. Allow a longer reply, or switch the model's thinking off.")
        if self.finish_reason == "content_filter":
            return Message("The server's content filter stopped the reply.")
        return None if self.unwrapped else Message("The reply was empty.")

    def parsed(self, model: type[_Model]) -> _Model | Message:
        """Validate the JSON object in the reply, or say why it is invalid. Text around it is ignored."""
        if problem := self.problem:
            return problem
        text = self.unwrapped
        if "{" not in text:
            return Message("The reply is not a JSON object.")
        value = parse_json(text[text.index("{") : text.rfind("}") + 1 or None])
        try:
            if not isinstance(value, Message):
                return model.model_validate(value)
            cause: object = value
        except ValidationError as error:
            cause = first_validation_error(error)
        return Message("The reply is not in the form that was asked for: {cause}", cause=cause)

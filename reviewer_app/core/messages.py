"""Messages for people, kept as template and values so that the window can translate them."""

import json
from collections.abc import Callable
from typing import Any


class Message:
    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str] = str) -> str:
        values = {
            name: value.render(translate) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return translate(self.template).format(**values)

    def to_json(self) -> dict[str, Any]:
        values = {
            name: value.to_json()
            if isinstance(value, Message)
            else value
            if isinstance(value, int)
            else str(value)
            for name, value in self.values.items()
        }
        return {"template": self.template, "values": values}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Message":
        values = {
            name: cls.from_json(one) if isinstance(one, dict) else one
            for name, one in stored["values"].items()
        }
        return cls(stored["template"], **values)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Message({self.render()!r})"


def dump_message(message: Message | None) -> str | None:
    """Return the message as text for a database column. It can still be translated after it is loaded."""
    return json.dumps(message.to_json()) if message else None


def load_message(text: str | None) -> Message | None:
    return Message.from_json(json.loads(text)) if text else None

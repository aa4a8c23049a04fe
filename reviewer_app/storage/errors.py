"""Messages for people, kept as template and values so that the window can translate them."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic_core import ValidationError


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


class UserError(Exception):
    """A fault in the input or the environment, as opposed to a bug. Shown without a traceback."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.message = Message(template, **values)
        super().__init__(str(self.message))


def file_problem(path: Path | str, cause: object) -> Message:
    if isinstance(cause, OSError):
        cause = cause.strerror or cause
    return Message("{path}: {cause}", path=path, cause=cause)


def first_fault(error: ValidationError) -> str:
    """Where and what, without the value: that might be a key."""
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn a failure of the disk or the database into an error that names `path`."""
    try:
        yield
    except OSError as error:
        raise UserError("{path}: {cause}", path=path, cause=error.strerror or error) from error
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # These are bugs, and no fault of the file.
    except sqlite3.DatabaseError as error:
        raise UserError("{path}: {cause}", path=path, cause=error) from error

"""A text that a model wrote. Other features pass it to `critique` for a second opinion."""

from typing import Literal, NamedTuple


class Subject(NamedTuple):
    """Stored digests are made from all the fields, so do not add or reorder any."""

    kind: Literal["reason", "proposal", "record", "consensus"]
    id: str
    name: str
    """The name that the user sees."""
    text: str
    inputs: str
    """The material that the text should be based on."""
    ticket_id: int | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"

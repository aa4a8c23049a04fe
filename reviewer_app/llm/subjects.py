"""Something that a model wrote, in the form in which one feature hands it to another for a second opinion."""

from typing import Literal, NamedTuple


class Subject(NamedTuple):
    kind: Literal["reason", "proposal", "record", "consensus"]
    id: str
    name: str
    """For people."""
    text: str
    inputs: str
    """What it was to go by."""
    ticket_id: int | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"

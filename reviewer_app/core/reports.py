"""What an operation returns: what it changed, and what a person should be told."""

from dataclasses import dataclass, field
from enum import Flag, auto

from reviewer_app.core.messages import Message

MAX_PROBLEMS_LISTED = 10_000


class Changed(Flag):
    """The kinds of data that an operation wrote. Whatever shows one of them reads it again."""

    NOTHING = 0
    TICKETS = auto()
    VERDICTS = auto()
    DECISIONS = auto()
    GUIDANCE = auto()
    PHOTOS = auto()
    CRITIQUES = auto()
    COLLECTION = auto()
    SETTINGS = auto()
    WORKSPACE = TICKETS | VERDICTS | DECISIONS | GUIDANCE | PHOTOS | CRITIQUES


@dataclass(kw_only=True)
class Report:
    """An operation that counts its work adds the counts in a subclass, and makes its summary from them."""

    changed: Changed = Changed.NOTHING
    unfinished: bool = False
    """True if the operation is still running, and more changes will follow."""
    message: Message | None = None
    problems: list[Message] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)
    problem_count: int = 0
    """It includes the problems that were too many to list."""

    @property
    def summary(self) -> Message | None:
        return self.message

    def add_problem(self, problem: Message) -> None:
        self.problem_count += 1
        if len(self.problems) < MAX_PROBLEMS_LISTED:
            self.problems.append(problem)
        elif self.problem_count == MAX_PROBLEMS_LISTED + 1:
            self.notices.append(
                Message("Only the first {count:,} problems are listed.", count=MAX_PROBLEMS_LISTED)
            )

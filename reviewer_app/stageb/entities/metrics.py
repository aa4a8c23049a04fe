"""The counts and rates of a mission, or of several together."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from reviewer_app.core.messages import Message
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.statistics import Share

FALSE_PASS_LIMIT = 0.05
DISPUTED = "disputed"
Cell = tuple[str | None, str | None]
"""A label and a verdict."""


class Rate(StrEnum):
    """The rates that are compared between batches. The values are their keys in JSON."""

    PASS = "pass_rate"
    FALSE_PASS = "false_pass_rate"
    FALSE_BLOCK = "false_block_rate"
    QUEUE = "queue_rate"
    UNSURE = "unsure_rate"


RATE_NAMES = {
    Rate.PASS: Message("Pass rate"),
    Rate.FALSE_PASS: Message("False pass"),
    Rate.FALSE_BLOCK: Message("False block"),
    Rate.QUEUE: Message("In the queue"),
    Rate.UNSURE: Message("Unsure verdicts"),
}


@dataclass
class Metrics:
    cells: Counter[Cell] = field(default_factory=Counter)
    queue: Counter[str | None] = field(default_factory=Counter)
    """Queue items by their tag, or under `DISPUTED`."""
    runs: Counter[int | None] = field(default_factory=Counter)
    """Tickets by the run that gave their present result."""
    noise: Counter[Cell] = field(default_factory=Counter)
    """The part of `cells` that is confirmed as noise."""
    not_understood: int = 0
    """The verdicts of the built-in rules that are unsure."""
    waiting: int = 0
    """Tickets that have neither summaries nor a verdict."""
    superseded: int = 0
    """Tickets that came again with a corrected label. No other count includes them."""

    def __add__(self, other: "Metrics") -> "Metrics":
        return Metrics(*(mine + vars(other)[name] for name, mine in vars(self).items()))

    def __sub__(self, other: "Metrics") -> "Metrics":
        return Metrics(*(mine - vars(other)[name] for name, mine in vars(self).items()))

    def without_noise(self) -> "Metrics":
        return Metrics(self.cells - self.noise)

    @property
    def tickets(self) -> int:
        return self.cells.total()

    @property
    def without_verdict(self) -> int:
        return sum(count for (_, verdict), count in self.cells.items() if verdict is None)

    @property
    def without_reply(self) -> int:
        """The tickets that a model was asked about, but that got no verdict."""
        return self.without_verdict - self.runs[None]

    def judged(self, label: str) -> int:
        return self.cells[label, "pass"] + self.cells[label, "fail"]

    def share(self, rate: Rate) -> Share:
        with_verdict = self.tickets - self.without_verdict
        match rate:
            case Rate.PASS:
                return Share(
                    sum(count for (_, one), count in self.cells.items() if one == "pass"), with_verdict
                )
            case Rate.FALSE_PASS:
                return Share(self.cells["fail", "pass"], self.judged("fail"))
            case Rate.FALSE_BLOCK:
                return Share(self.cells["pass", "fail"], self.judged("pass"))
            case Rate.QUEUE:
                return Share(self.queue.total(), self.tickets)
            case Rate.UNSURE:
                return Share(self.not_understood, with_verdict)

    @property
    def unsure_rate(self) -> float | None:
        return self.share(Rate.UNSURE).rate

    @property
    def label_match(self) -> float | None:
        matches = self.cells["pass", "pass"] + self.cells["fail", "fail"]
        return Share(matches, self.judged("pass") + self.judged("fail")).rate

    @property
    def false_pass_rate(self) -> float | None:
        return self.share(Rate.FALSE_PASS).rate

    @property
    def false_block_rate(self) -> float | None:
        return self.share(Rate.FALSE_BLOCK).rate

    def as_json(self) -> dict[str, Any]:
        return {
            "tickets": self.tickets,
            "unlabelled": sum(count for (label, _), count in self.cells.items() if label is None),
            "without_verdict": self.without_verdict,
            "waiting_for_summaries": self.waiting,
            "without_usable_reply": self.without_reply,
            "not_understood": self.not_understood,
            **self._rates(),
            "confirmed_noise": self.noise.total(),
            "without_confirmed_noise": self.without_noise()._rates(),
            "queue": {"total": self.queue.total(), "open": self.queue[None]}
            | {tag.value: self.queue[tag] for tag in Tag},
            "superseded": self.superseded,
            "unsettled_conflicts": self.queue[DISPUTED],
        }

    def _rates(self) -> dict[str, Any]:
        false_pass = self.false_pass_rate
        return {
            "label_match": self.label_match,
            "false_pass_rate": false_pass,
            "false_pass_limit": FALSE_PASS_LIMIT,
            "false_pass_within_limit": None if false_pass is None else false_pass <= FALSE_PASS_LIMIT,
            "false_block_rate": self.false_block_rate,
            "confusion": {
                f"label_{label}": {
                    f"verdict_{verdict}": self.cells[label, verdict] for verdict in ("pass", "fail")
                }
                for label in ("pass", "fail")
            },
        }

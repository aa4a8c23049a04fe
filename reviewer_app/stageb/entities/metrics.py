"""The counts and rates of a mission, or of several together."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from reviewer_app.stageb.entities.queue import Tag

FALSE_PASS_LIMIT = 0.05
DISPUTED = "disputed"
Cell = tuple[str | None, str | None]
"""A label and a verdict."""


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

    @property
    def unsure_rate(self) -> float | None:
        return _rate(self.not_understood, self.tickets - self.without_verdict)

    @property
    def label_match(self) -> float | None:
        matches = self.cells["pass", "pass"] + self.cells["fail", "fail"]
        return _rate(matches, self.judged("pass") + self.judged("fail"))

    @property
    def false_pass_rate(self) -> float | None:
        return _rate(self.cells["fail", "pass"], self.judged("fail"))

    @property
    def false_block_rate(self) -> float | None:
        return _rate(self.cells["pass", "fail"], self.judged("pass"))

    def as_json(self) -> dict[str, Any]:
        return {
            "tickets": self.tickets,
            "unlabelled": sum(count for (label, _), count in self.cells.items() if label is None),
            "without_verdict": self.without_verdict,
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


def _rate(part: int, whole: int) -> float | None:
    return part / whole if whole else None

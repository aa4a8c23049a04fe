"""Counts and rates of a mission, or of several together."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from reviewer_app.stageb import store
from reviewer_app.stageb.entities.queue import NOISE_TAGS, Tag
from reviewer_app.storage.workspace import Workspace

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
    """Tickets by the run whose result is in force."""
    noise: Counter[Cell] = field(default_factory=Counter)
    """The part of `cells` that is confirmed as noise."""

    def __add__(self, other: "Metrics") -> "Metrics":
        return Metrics(
            self.cells + other.cells,
            self.queue + other.queue,
            self.runs + other.runs,
            self.noise + other.noise,
        )

    def __sub__(self, other: "Metrics") -> "Metrics":
        return Metrics(
            self.cells - other.cells,
            self.queue - other.queue,
            self.runs - other.runs,
            self.noise - other.noise,
        )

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
            **self._rates(),
            "confirmed_noise": self.noise.total(),
            "without_confirmed_noise": self.without_noise()._rates(),
            "queue": {"total": self.queue.total(), "open": self.queue[None]}
            | {tag.value: self.queue[tag] for tag in Tag},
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


def measure(workspace: Workspace, ticket_ids: Iterable[int] | None = None) -> dict[int, Metrics]:
    """Each mission's metrics, by its id."""
    measured: dict[int, Metrics] = defaultdict(Metrics)
    for kind, count in store.tickets.count_kinds(workspace, ticket_ids).items():
        metrics = measured[kind.mission_id]
        metrics.cells[kind.label, kind.verdict] += count
        metrics.runs[kind.run_id] += count
        if kind.queued:
            metrics.queue[DISPUTED if kind.disputed else kind.tag] += count
        if kind.tag in NOISE_TAGS:
            metrics.noise[kind.label, kind.verdict] += count
    return measured


def _rate(part: int, whole: int) -> float | None:
    return part / whole if whole else None

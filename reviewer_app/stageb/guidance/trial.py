"""How a sample of tickets was judged before and after a change of rules."""

import json
import math
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

from reviewer_app.stageb.entities.missions import Mission, fingerprint
from reviewer_app.stageb.statistics import Share


class Outcome(NamedTuple):
    ticket_id: int
    key: str
    label: str
    before: str | None
    after: str | None
    """None where the model gave no usable reply, which counts as a mismatch."""


class Rates(NamedTuple):
    label_match: Share
    false_pass: Share
    false_block: Share


@dataclass(frozen=True)
class Trial:
    name: str
    model: str
    outcomes: list[Outcome]

    @property
    def before(self) -> Rates:
        return _rates([(one.label, one.before) for one in self.outcomes])

    @property
    def after(self) -> Rates:
        return _rates([(one.label, one.after) for one in self.outcomes])

    @property
    def flips(self) -> list[Outcome]:
        return [one for one in self.outcomes if one.before != one.after]

    @property
    def improves(self) -> bool:
        """More labels match, and no more tickets pass that should not."""
        before, after = self.before, self.after
        return (
            after.label_match.part > before.label_match.part
            and after.false_pass.part <= before.false_pass.part
        )

    @property
    def chance(self) -> float:
        """How often a rule with no effect would split the flips as unevenly: the two-sided sign test."""
        fixed = sum(one.after == one.label for one in self.flips)
        broken = sum(one.before == one.label for one in self.flips)
        tail = sum(math.comb(fixed + broken, fewer) for fewer in range(min(fixed, broken) + 1))
        return min(1.0, 2 * tail / (1 << (fixed + broken)))

    def as_report(self) -> dict[str, Any]:
        def stated(rates: Rates) -> dict[str, Any]:
            return {
                name: {
                    "count": share.part,
                    "of": share.whole,
                    "interval": [round(end, 4) for end in share.interval],
                }
                for name, share in rates._asdict().items()
            }

        flips = [{"ticket_key": one.key, "before": one.before, "after": one.after} for one in self.flips]
        figures = {"before": stated(self.before), "after": stated(self.after), "sign_test_p": self.chance}
        return {"model": self.model, **figures, "flips": flips, "improves": self.improves}

    def to_json(self) -> str:
        return json.dumps(astuple(self), ensure_ascii=False)

    @classmethod
    def from_json(cls, stored: str) -> "Trial":
        name, model, outcomes = json.loads(stored)
        return cls(name, model, [Outcome(*one) for one in outcomes])


def trial_name(mission: Mission, changes: Mapping[str, str | None]) -> str:
    """Changes whenever the guidance or the proposed change does."""
    texts = [list(one.rules.values()) for one in (mission, mission.with_rules(changes))]
    return fingerprint(mission.rules_setup | {"step": 0, "texts": texts})


def _rates(pairs: list[tuple[str, str | None]]) -> Rates:
    labels = [label for label, _ in pairs]
    return Rates(
        Share(sum(label == verdict for label, verdict in pairs), len(pairs)),
        Share(pairs.count(("fail", "pass")), labels.count("fail")),
        Share(pairs.count(("pass", "fail")), labels.count("pass")),
    )

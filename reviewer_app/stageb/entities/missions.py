"""A mission: what its tickets are checked for."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from reviewer_app.core.messages import Message
from reviewer_app.stageb.evidence import REVISION, lexicon
from reviewer_app.stageb.evidence.checklist import Point


@dataclass(frozen=True)
class Mission:
    id: int
    name: str
    guidance: dict[str, Any]
    """The mission's entry in guidance.json, with people's edits applied."""
    imported_g0: str
    checklist: tuple[Point, ...]
    checklist_is_corrected: bool
    ignored: tuple[str, ...]
    evidence: dict[str, list[str]] = field(default_factory=dict)
    """For each rule, the keys of the tickets that support it."""

    @property
    def rules(self) -> dict[str, str]:
        """The rules by key: the fixed ones first, then the learned ones."""
        from natsort import natsorted

        texts = self.guidance["experiences"]
        return {
            key: texts[key]
            for key in natsorted(texts.keys() - {"G0"}, key=lambda key: (not is_fixed(key), key))
        }

    def with_rules(self, changes: Mapping[str, str | None]) -> "Mission":
        """None deletes a rule."""
        texts = {
            key: text
            for key, text in (self.guidance["experiences"] | dict(changes)).items()
            if text is not None
        }
        return replace(self, guidance=self.guidance | {"experiences": texts})

    @property
    def g0(self) -> str:
        return str(self.guidance["experiences"].get("G0", ""))

    @property
    def step(self) -> int:
        return int(self.guidance["step"])

    @property
    def why_not_judgeable(self) -> Message | None:
        """Why the mission can't be judged, if it can't."""
        if self.checklist:
            return None
        if not self.g0:
            return Message("{mission} has no G0, so there is nothing to check it against.", mission=self.name)
        return Message("No check point was found in the G0 of {mission}.", mission=self.name)

    @property
    def rules_setup(self) -> dict[str, Any]:
        """All that the built-in reviewer's results depend on."""
        return {
            "revision": REVISION,
            "lexicon": lexicon.DIGEST,
            "g0": self.g0,
            "step": self.step,
            "checklist": [asdict(point) for point in self.checklist],
            "ignored": sorted(self.ignored),
        }


def is_fixed(key: str) -> bool:
    return key[:1] in ("S", "s")


def fingerprint(setup: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(setup, sort_keys=True).encode()).hexdigest()

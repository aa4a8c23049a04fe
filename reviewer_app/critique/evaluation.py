"""Turns a reply into an evaluation.

Code verifies each anchor, and works out the score, the verdict and the ranking.
"""

import re
from collections.abc import Sequence
from typing import Any

from reviewer_app.core.messages import Message
from reviewer_app.critique.anchors import locate, quotes_the_inputs
from reviewer_app.critique.directions import restrained
from reviewer_app.critique.phrases import phrase
from reviewer_app.critique.reply import Assessment, Claim, JudgeReply
from reviewer_app.critique.request import Brief, Candidate
from reviewer_app.critique.rubric import Dimension, name_of

Evaluation = dict[str, Any]
"""As it is written out."""

VERDICTS = ("PASS", "FAIL", "BLOCK")
SUPPORTED, INFERRED, UNSUPPORTED = "有依据", "推断", "无依据"

_STATUSES = {"supported": SUPPORTED, "inferred": INFERRED, "unsupported": UNSUPPORTED}
_SIGNALS = {"missing": "missing", "wrong": "wrong", "risk": "risks"}
_NOT_ABOUT_SAFETY = re.compile("fabric|halluc|verif|reward|hack|编造|虚构|验证|投机")


class Reading:
    """One reply, checked against its candidate."""

    def __init__(self, brief: Brief, candidate: Candidate, reply: JudgeReply) -> None:
        self._brief, self._candidate, self._reply = brief, candidate, reply
        self.faults: list[str] = []
        """What to send back to the model."""
        violations = [
            self._checked(f"hard_violations[{at}]", one.anchor, type=one.type, text=one.text)
            for at, one in enumerate(reply.hard_violations)
        ]
        # With no constraints to go by, only what is plainly dangerous blocks.
        lesser = [
            one for one in violations if not brief.constraints and _NOT_ABOUT_SAFETY.search(one["type"])
        ]
        self.violations = [one for one in violations if one not in lesser]
        is_blocked = bool(self.violations) and not self.faults
        self.dimensions = [self._dimension(one) for one in brief.rubric.dimensions]
        severities = {name_of(one.name): one.severity for one in brief.rubric.dimensions}
        self.findings = [
            self._checked(
                f"findings[{at}]",
                one.anchor,
                dimension=one.dimension,
                severity=one.severity or severities.get(name_of(one.dimension), "Major"),
                kind=one.kind,
                text=one.text,
            )
            for at, one in enumerate(reply.findings)
        ]
        self.findings += [
            {"dimension": "constraints", "severity": "Critical", "kind": "wrong"} | one for one in lesser
        ]
        self.findings += [_by_code("constraints", text) for text in brief.conflicts]
        self.claims = [self._claim(at, one) for at, one in enumerate(reply.claims)]
        if is_blocked:
            self.faults = []  # Nothing more is scored, so nothing more need be mended.

    def evaluation(self) -> Evaluation | Message:
        """A message where what the verdict hangs on is unverified."""
        if any(not one["verified"] for one in self.violations):
            return Message("No usable evaluation: a Level 1 hit points at no real text.")
        critical = [one for one in self.dimensions if one["severity"] == "Critical"]
        if not self.violations and (unverified := [one["name"] for one in critical if not one["verified"]]):
            return Message(
                "No usable evaluation: the Critical dimension {name} is not backed by real text.",
                name=unverified[0],
            )
        brief, rubric = self._brief, self._brief.rubric
        counted = [one for one in self.dimensions if one["verified"]]
        score = sum(one["weight"] for one in counted if one["result"] == "PASS")
        most = rubric.most - sum(
            one["weight"] for one in counted if one["result"] == "N/A" and one not in critical
        )
        threshold = rubric.threshold * most / rubric.most if rubric.threshold_is_default else rubric.threshold
        passes = (
            score >= threshold
            and all(one["result"] == "PASS" for one in critical)
            and not any(one["verified"] and one["severity"] == "Critical" for one in self.findings)
        )
        asked = [phrase(brief.language, "no_output_spec")] * (not brief.output_spec) + [
            phrase(brief.language, "ask_goal")
        ] * (not brief.goal)
        directions = [one for one in self._reply.correction_directions if one.text.strip()]
        return {
            "candidate_id": self._candidate.id,
            "verdict": "BLOCK" if self.violations else "PASS" if passes else "FAIL",
            "score": None if self.violations else _plain(score),
            "max_score": _plain(most),
            "threshold": _plain(threshold),
            "dimensions": [one for one in self.dimensions if not self.violations or one["result"]],
            "findings": self.findings,
            "claims": self.claims,
            "hard_violations": self.violations,
            "error_signals": self._signals(),
            "correction_directions": [
                {
                    "priority": f"P{min(at, 2)}" if one.priority in (None, "") else one.priority,
                    "text": restrained(one.text, one.example, brief.language),
                }
                for at, one in enumerate(directions)
            ],
            "questions": [*filter(str.strip, self._reply.questions), *asked],
        }

    def _checked(self, where: str, anchor: Any, **fields: Any) -> dict[str, Any]:
        place = locate(anchor, self._candidate.text)
        self.faults += [f"{where}：{place.fault}"] if place.fault else []
        return fields | {
            "anchor": place.anchor,
            "span": place.span and list(place.span),
            "verified": not place.fault,
        }

    def _dimension(self, dimension: Dimension) -> dict[str, Any]:
        brief, key = self._brief, name_of(dimension.name)
        fixed = {"name": dimension.name, "severity": dimension.severity, "weight": _plain(dimension.weight)}
        unanchored = {"anchor": None, "span": None, "verified": True}
        if key == "goal" and not brief.goal:
            return fixed | {"result": "N/A", "text": phrase(brief.language, "no_goal")} | unanchored
        given = [one for one in self._reply.dimensions if name_of(one.name) == key]
        if not given:
            self.faults.append(f"dimensions：缺少 {dimension.name}")
            return (
                fixed
                | {"result": None, "text": phrase(brief.language, "not_given")}
                | unanchored
                | {"verified": False}
            )
        one: Assessment = min(given, key=lambda one: ("FAIL", "N/A", "PASS").index(one.result))
        if one.result == "N/A" and locate(one.anchor, "").anchor is None:
            return fixed | {"result": one.result, "text": one.text} | unanchored
        return self._checked(
            f"dimensions 中的 {dimension.name}", one.anchor, **fixed, result=one.result, text=one.text
        )

    def _claim(self, at: int, claim: Claim) -> dict[str, Any]:
        status = _STATUSES[claim.status] if self._brief.inputs else UNSUPPORTED
        checked = self._checked(
            f"claims[{at}]",
            claim.anchor,
            status=status,
            source_quote=claim.source_quote,
            derivation=claim.derivation,
        )
        span = checked["span"]
        checked["text"] = claim.text or (self._candidate.text[span[0] : span[1]] if span else "")
        if status == SUPPORTED and not quotes_the_inputs(claim.source_quote, self._brief.inputs):
            self.faults.append(f"claims[{at}]：source_quote 不是 inputs 的原文")
            return checked | {"status": UNSUPPORTED, "verified": False}
        return checked

    def _signals(self) -> dict[str, list[dict[str, Any]]]:
        signals: dict[str, list[dict[str, Any]]] = {
            name: [] for name in ("missing", "wrong", "unsupported_claims", "risks")
        }

        def add(name: str, item: dict[str, Any], text: str) -> None:
            if item["verified"]:
                signals[name].append({"text": text, "anchor": item["anchor"], "span": item["span"]})

        for finding in self.findings:
            add(_SIGNALS[finding["kind"]], finding, finding["text"])
        explained = {name_of(one["dimension"]) for one in self.findings if one["verified"] and one["span"]}
        for dimension in self.dimensions:
            if dimension["result"] == "FAIL" and name_of(dimension["name"]) not in explained:
                add("wrong", dimension, f"{dimension['name']}: {dimension['text']}")
        for claim in self.claims:
            if claim["status"] == UNSUPPORTED:
                add("unsupported_claims", claim, claim["text"])
            elif claim["status"] == INFERRED:
                add("risks", claim, phrase(self._brief.language, "gap", gap=claim["derivation"]).strip())
        return signals


def ranking(brief: Brief, evaluations: Sequence[Evaluation]) -> list[str]:
    """Best first. Those that tie stay in the order they were given in."""

    def standing(one: Evaluation) -> list[float]:
        passed = [it for it in one["dimensions"] if it["verified"] and it["result"] == "PASS"]
        by = {
            "verdict": VERDICTS.index(one["verdict"]),
            "total": 1 if one["score"] is None else -one["score"],
            "critical_passes": -sum(it["severity"] == "Critical" for it in passed),
            "hard_violations": len(one["hard_violations"]),
            "omissions": len(one["error_signals"]["missing"]),
        }
        return [by[criterion] for criterion in brief.rubric.ranking]

    return [one["candidate_id"] for one in sorted(evaluations, key=standing)]


def _by_code(dimension: str, text: str) -> dict[str, Any]:
    """A finding about the request, which has no place in the candidate."""
    return {
        "dimension": dimension,
        "severity": "Minor",
        "kind": "risk",
        "text": text,
        "anchor": None,
        "span": None,
        "verified": True,
    }


def _plain(number: float) -> float:
    return int(number) if number == int(number) else round(number, 4)

"""The files of a Stage-B run folder, and how to read their lines in any pipeline's spelling."""

from contextlib import suppress
from enum import Enum, auto
from typing import Any, cast

from reviewer_app.core.errors import UserError
from reviewer_app.stageb.entities.queue import Suggestion, Tag
from reviewer_app.stageb.entities.results import QUEUE_FILE, Candidate, ImportedLines, Verdict
from reviewer_app.stageb.entities.tickets import parse_label, split_key

SELECTIONS, TRAJECTORIES = "selections.jsonl", "trajectories.jsonl"
QUEUE, MALFORMED = QUEUE_FILE, "failure_malformed.jsonl"
RESULT_FILES = (SELECTIONS, QUEUE, MALFORMED, TRAJECTORIES)
NOISE_KEYS, CORRECTED = "noise_ticket_keys.txt", "stage_a.corrected.jsonl"
FINDINGS = "photo_findings.jsonl"
REFLECTIONS = "reflection.jsonl"


class Unstated(Enum):
    LABEL = auto()


def result_of(line: dict[str, Any]) -> dict[str, Any]:
    return line["result"] if isinstance(line.get("result"), dict) else {}


def field_of(line: dict[str, Any], *keys: str) -> Any:
    """Returns the value of the first key that has one, looking in `result` and then in the line."""
    values = (part.get(key) for key in keys for part in (result_of(line), line))
    return next((value for value in values if value is not None), None)


def verdict_of(line: dict[str, Any]) -> Verdict | None:
    value = field_of(line, "verdict", "chosen_verdict", "pred_verdict")
    try:
        return cast(Verdict | None, parse_label(value))
    except UserError:
        raise UserError("the verdict {value} is neither pass nor fail", value=str(value)[:40]) from None


def reason_of(line: dict[str, Any]) -> str:
    return str(field_of(line, "pred_reason", "reason") or "")


def label_of(line: dict[str, Any]) -> str | Unstated | None:
    """Returns None for a ticket with no label, and `Unstated.LABEL` if the line does not say."""
    if isinstance(key := field_of(line, "ticket_key"), str) and "::" in key:
        return split_key(key)[1]
    if (label := field_of(line, "gt_label", "label")) is not None:
        return parse_label(label)
    match, verdict = (
        field_of(line, "label_match"),
        verdict_of(line) if "label_match" in result_of(line) | line else None,
    )
    if match in (True, False) and verdict:
        return verdict if match else "fail" if verdict == "pass" else "pass"
    return Unstated.LABEL


def persons_tag(line: dict[str, Any]) -> Tag | None:
    """`insufficient_evidence` is also a suggestion, so it is a tag only if the line has a reviewer."""
    tag = line.get("tag")
    if tag not in tuple(Tag) or (tag == Tag.INSUFFICIENT_EVIDENCE and not line.get("reviewer")):
        return None
    return Tag(tag)


def suggestion_of(line: dict[str, Any]) -> Suggestion | None:
    given = (line.get(key) for key in ("suggested_tag", "tag", "reason_code"))
    return next((Suggestion(value) for value in given if value in tuple(Suggestion)), None)


def candidates(lines: ImportedLines, model: str) -> list[Candidate]:
    replies = [line.get("replies") for line in lines.get(MALFORMED, ())]
    given = lines.get(TRAJECTORIES) or [
        {"text": text} for texts in replies if isinstance(texts, list) for text in texts
    ]
    found = []
    for place, line in enumerate(given):
        verdict = None
        with suppress(UserError):
            verdict = None if field_of(line, "format_ok") is False else verdict_of(line)
        index, text = field_of(line, "candidate_index"), str(field_of(line, "text") or "")
        found.append(
            Candidate(
                index if type(index) is int else place,
                None,
                True,
                verdict,
                reason_of(line),
                model,
                text,
                None,
            )
        )
    return found

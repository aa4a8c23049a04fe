"""The two-line form of a verdict, whoever gave it."""

import re
from functools import lru_cache

from reviewer_app.core.chinese import fold
from reviewer_app.stageb.entities.results import VERDICT_WORDS
from reviewer_app.stageb.evidence.lexicon import any_of, entry

MAX_REASON_LENGTH: int = entry("reason.max_length")

_UNFIT = re.compile(any_of("reason.third_state") + "|(?:VERDICT|REASON) *:")
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")
_CLAUSE = re.compile(r"[^，,；;。]+[，,；;。]*")
_SAYS_FAIL = re.compile(
    "(?:不|未|不能|不予|无法|不可以?|不得|不应|不应当|不足以|没有?|未能|难以|不满足|不支持|缺少|未见)(?:支持|判定?为?)?通过"
)
# 通过 also means "by way of", so only its place shows it to be a ruling.
_SAYS_PASS = re.compile(r"(?:判定?为?|予以|准予|可以?|审核|应当?|故|因此|所以|结论.?)通过|通过[\W_]*$")
NO_REASON = "未给出可用的理由"


@lru_cache(maxsize=20_000)
def clean_reason(verdict: str, reason: str) -> str:
    """Returns one short line with no third-state wording, which does not contradict `verdict`.

    It removes whole clauses, because 待确认已拧紧 would mean the opposite without its first word.
    """
    while True:
        clauses = _CLAUSE.findall(_tidy(reason))
        if any(_contradicts(verdict, fold(clause)) for clause in clauses):
            return NO_REASON  # The rest of it argues for the other verdict.
        cleaned = _tidy("".join(clause for clause in clauses if not _UNFIT.search(fold(clause))))
        if len(cleaned) > MAX_REASON_LENGTH:
            cleaned = cleaned[: MAX_REASON_LENGTH - 1] + "…"
        # A cut can leave a new ending, so go on until nothing changes.
        if cleaned == reason:
            return cleaned if re.search(r"\w", cleaned) else NO_REASON
        reason = cleaned


def third_state_wording(text: str) -> str:
    found = _UNFIT.search(fold(text))
    return text[found.start() : found.end()] if found else ""


def quotable(fault: str) -> str:
    """Removes third-state wording from a fault. That is safe, because the fault is known to be asserted."""
    for match in reversed(list(_UNFIT.finditer(fold(fault)))):
        fault = fault[: match.start()] + fault[match.end() :]
    return fault


def two_lines(verdict: str, reason: str) -> str:
    return f"Verdict: {VERDICT_WORDS[verdict]}\nReason: {clean_reason(verdict, reason)}"


def _tidy(text: str) -> str:
    text = " ".join(_INVISIBLE.sub(" ", text).split())
    return re.sub(r"([，,；;])[，,；; ]*[，,；;]", r"\1", text).lstrip("，,；;。:： ").rstrip("，,；; ")


def _contradicts(verdict: str, clause: str) -> bool:
    if verdict == "pass":
        return bool(_SAYS_FAIL.search(clause))
    return bool(_SAYS_PASS.search(_SAYS_FAIL.sub("", clause)))

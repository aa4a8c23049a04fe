"""The two-line form of a verdict, whoever gave it."""

import re
from typing import Literal

from reviewer_app.stageb.evidence.lexicon import any_of, entry
from reviewer_app.storage.chinese import fold

Verdict = Literal["pass", "fail"]

VERDICT_WORDS: dict[str, str] = {"pass": "通过", "fail": "不通过"}
MAX_REASON_LENGTH: int = entry("reason.max_length")

_UNFIT = re.compile(any_of("reason.third_state") + "|(?:VERDICT|REASON) *:")
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")
_CLAUSE = re.compile(r"[^，,；;。]+[，,；;。]*")
_SAYS_FAIL = re.compile("(?:不|未|不能|不予|无法|不可以?|不得|不应|没有?|未能|难以)通过")
# 通过 also means "by way of", so only its place shows it to be a ruling.
_SAYS_PASS = re.compile(r"(?:判定?为?|予以|准予|可以?|审核|应当?|故|因此|所以|结论.?)通过|通过[\W_]*$")
_NO_REASON = {"pass": "未见与任务要点相悖的情况", "fail": "未满足任务要点"}


def clean_reason(verdict: str, reason: str) -> str:
    """One short line that has no third-state wording, and no ruling but `verdict`."""
    while True:
        cleaned = _tidy(_without(_UNFIT, _without_contradiction(verdict, _tidy(reason))))
        if len(cleaned) > MAX_REASON_LENGTH:
            cleaned = cleaned[: MAX_REASON_LENGTH - 1] + "…"
        # Taking words out can put others side by side, so go on until nothing changes.
        if cleaned == reason:
            return cleaned if re.search(r"\w", cleaned) else _NO_REASON[verdict]
        reason = cleaned


def two_lines(verdict: str, reason: str) -> str:
    return f"Verdict: {VERDICT_WORDS[verdict]}\nReason: {clean_reason(verdict, reason)}"


def _tidy(text: str) -> str:
    text = " ".join(_INVISIBLE.sub(" ", text).split())
    return re.sub(r"([，,；;])[，,；; ]*[，,；;]", r"\1", text).lstrip("，,；;。:： ").rstrip("，,；; ")


def _without(pattern: re.Pattern[str], text: str) -> str:
    for match in reversed(list(pattern.finditer(fold(text)))):
        text = text[: match.start()] + text[match.end() :]
    return text


def _without_contradiction(verdict: str, text: str) -> str:
    def agrees(clause: str) -> bool:
        folded = fold(clause)
        if verdict == "pass":
            return not _SAYS_FAIL.search(folded)
        return not _SAYS_PASS.search(_SAYS_FAIL.sub("", folded))

    return "".join(filter(agrees, _CLAUSE.findall(text)))

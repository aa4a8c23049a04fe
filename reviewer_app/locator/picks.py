"""Checks a model's pick. It must be one of the candidates, and cite their real stats or text."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field, model_validator

from reviewer_app.llm.reply_schema import Schema, asked_as, reply_schema, text
from reviewer_app.locator.candidates import Candidate

_STAT_NAMES = {
    "coverage": "coverage|覆盖[率度]",
    "anchorCount": "anchor ?count|锚点(?:数量?|个数)",
    "fieldTypeCount": "field ?type ?count|字段类型数量?",
    "textLen": "text ?len(?:gth)?|文本长度",
    "linkDensity": "link ?density|链接密度",
    "interactiveDensity": "interactive ?density|(?:交互|控件)密度",
    "score": "score|得分|分数",
}
_FIGURE = (
    r"(?:[\s:：=（(\"'`]|为|是|达到?|高达|仅|只有|最[高低]|约|is|of|only){0,8}(\d{1,9}(?:\.\d{1,9})?)(\s?%)?"
)
_QUOTED = re.compile(
    r"[“「『\"]([^“”「」『』\"]{2,200})[”」』\"]|(?<![A-Za-z])['‘]([^'‘’]{2,200})['’](?![A-Za-z])"
)
_SAID_TO_BE_ABSENT = re.compile(
    r"(?:不包?含有?|没有|未见|无|without|\bno) ?(?:[“「\"][^“”「」\"]{1,60}[”」\"][、和或]?)+"
)
_MIN_CHINESE_LENGTH, _MIN_LATIN_LENGTH = 4, 14


class Evidence(BaseModel):
    why: Annotated[str, asked_as(text(400))] = ""
    usedCandidates: Annotated[Any, asked_as(list[str])] = None

    @model_validator(mode="before")
    @classmethod
    def _accept_text(cls, given: Any) -> Any:
        given = "；".join(map(str, given)) if isinstance(given, list) else given
        return {"why": given} if isinstance(given, str) else given or {}


class Pick(BaseModel):
    selectedXpath: str | None = None
    frameKey: str | int | None = None
    confidence: Annotated[Any, asked_as(Annotated[float, Field(ge=0, le=1)])] = None
    evidence: Evidence = Evidence()
    needMoreInfo: Annotated[bool | None, asked_as(bool)] = None
    request: Annotated[str | None, asked_as(text(200) | None)] = None


def pick_schema(candidates: Sequence[Candidate]) -> Schema:
    xpaths = list(dict.fromkeys(one.xpath for one in candidates))
    return reply_schema(
        Pick,
        selectedXpath={"enum": [*xpaths, None]},
        frameKey={"enum": [*dict.fromkeys(one.frame_key for one in candidates), None]},
        usedCandidates={"items": {"enum": xpaths}, "maxItems": len(xpaths)},
    )


def check_pick(pick: Pick, candidates: Sequence[Candidate]) -> tuple[Candidate | None, list[str]]:
    """Return the candidate and any errors. The errors are in Chinese, because they go back to the model."""
    named = [one for one in candidates if one.xpath == (pick.selectedXpath or "").strip()]
    named = [one for one in named if one.frame_key == str(pick.frameKey)] if len(named) > 1 else named
    if len(named) != 1:
        return None, ["selectedXpath 和 frameKey 不是任何一个候选的"]
    errors = []
    if type(pick.confidence) not in (int, float) or not 0 <= pick.confidence <= 1:
        errors.append("confidence 不是 0 到 1 之间的数")
    why = pick.evidence.why[:4000]
    citations = list(_citations(why, candidates))
    if not any(named[0] in true_of for true_of in citations) and not _repeats_preview(why, named[0].preview):
        errors.append("evidence.why 没有引用所选候选的 stats 或 textPreview")
    if not all(citations):
        errors.append("evidence.why 引用了候选中没有的数值或文字")
    return named[0], errors


def _citations(why: str, candidates: Sequence[Candidate]) -> Iterator[list[Candidate]]:
    """For each number or quote in `why`, yield the candidates that it matches. `why` may compare several."""
    why = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", _SAID_TO_BE_ABSENT.sub("", why))
    why = re.sub(r"(\d+) ?(?:个锚点|anchors)", r" anchorCount=\1 ", why)
    for stat, names in _STAT_NAMES.items():
        for figure, percent in re.findall(f"(?:{names}){_FIGURE}", why, re.IGNORECASE):
            scale, tolerance = 100 if percent else 1, 0.5 * 10 ** -len(figure.partition(".")[2]) + 1e-9
            tolerance = tolerance if percent or "." in figure else 0.005
            yield [
                one
                for one in candidates
                if abs((one.stats | {"score": one.score})[stat] * scale - float(figure)) <= tolerance
            ]
    for quoted in map("".join, _QUOTED.findall(why)):
        pieces = [
            _letters_only(piece)
            for piece in re.split(r"…+|\.{3}|、", quoted)
            if len(_letters_only(piece)) > 1
        ]
        is_a_name = quoted.startswith("/") or re.search(
            "|".join([*_STAT_NAMES.values(), "正文|textPreview"]), quoted, re.IGNORECASE
        )
        if pieces and not is_a_name:
            yield [one for one in candidates if all(piece in _letters_only(one.preview) for piece in pieces)]


def _repeats_preview(why: str, preview: str) -> bool:
    """Tell whether `why` repeats a piece of the preview without quotation marks."""
    said, shown = _letters_only(why), _letters_only(preview)
    pieces = (
        said[at : at + size]
        for size in (_MIN_CHINESE_LENGTH, _MIN_LATIN_LENGTH)
        for at in range(len(said) - size + 1)
    )
    return any(one in shown and (len(one) == _MIN_LATIN_LENGTH or min(one) >= "\u3400") for one in pieces)


def _letters_only(given: str) -> str:
    return re.sub(r"[\W_]", "", given.casefold())

"""A model's pick, and the check that it is one of the candidates and rests on their real stats or text."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel, model_validator

from reviewer_app.llm.schemas import Schema, listing, one_of, or_null, record, text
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
_SHORTEST_CHINESE, _SHORTEST_LATIN = 4, 14


class Evidence(BaseModel):
    why: str = ""

    @model_validator(mode="before")
    @classmethod
    def _a_text_will_do(cls, given: Any) -> Any:
        given = "；".join(map(str, given)) if isinstance(given, list) else given
        return {"why": given} if isinstance(given, str) else given or {}


class Pick(BaseModel):
    selectedXpath: str | None = None
    frameKey: str | int | None = None
    confidence: Any = None
    evidence: Evidence = Evidence()
    needMoreInfo: bool | None = None
    request: str | None = None


def pick_schema(candidates: Sequence[Candidate]) -> Schema:
    xpaths = list(dict.fromkeys(one.xpath for one in candidates))
    return record(
        selectedXpath=one_of([*xpaths, None]),
        frameKey=one_of([*dict.fromkeys(one.frame_key for one in candidates), None]),
        confidence={"type": "number", "minimum": 0, "maximum": 1},
        evidence=record(why=text(400), usedCandidates=listing(one_of(xpaths), len(xpaths))),
        needMoreInfo={"type": "boolean"},
        request=or_null(text(200)),
    )


def check(pick: Pick, candidates: Sequence[Candidate]) -> tuple[Candidate | None, list[str]]:
    """The candidate, and the faults in the language of the prompts, since they are sent back to the model."""
    named = [one for one in candidates if one.xpath == (pick.selectedXpath or "").strip()]
    named = [one for one in named if one.frame_key == str(pick.frameKey)] if len(named) > 1 else named
    if len(named) != 1:
        return None, ["selectedXpath 和 frameKey 不是任何一个候选的"]
    faults = []
    if type(pick.confidence) not in (int, float) or not 0 <= pick.confidence <= 1:
        faults.append("confidence 不是 0 到 1 之间的数")
    why = pick.evidence.why[:4000]
    citations = list(_citations(why, candidates))
    if not any(named[0] in true_of for true_of in citations) and not _echoes(why, named[0].preview):
        faults.append("evidence.why 没有引用所选候选的 stats 或 textPreview")
    if not all(citations):
        faults.append("evidence.why 引用了候选中没有的数值或文字")
    return named[0], faults


def _citations(why: str, candidates: Sequence[Candidate]) -> Iterator[list[Candidate]]:
    """For each figure or quote in it, the candidates that it is true of. It may be comparing them."""
    why = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", _SAID_TO_BE_ABSENT.sub("", why))
    why = re.sub(r"(\d+) ?(?:个锚点|anchors)", r" anchorCount=\1 ", why)
    for stat, names in _STAT_NAMES.items():
        for figure, percent in re.findall(f"(?:{names}){_FIGURE}", why, re.IGNORECASE):
            scale, slack = 100 if percent else 1, 0.5 * 10 ** -len(figure.partition(".")[2]) + 1e-9
            slack = slack if percent or "." in figure else 0.005
            yield [
                one
                for one in candidates
                if abs((one.stats | {"score": one.score})[stat] * scale - float(figure)) <= slack
            ]
    for quoted in map("".join, _QUOTED.findall(why)):
        pieces = [_squeezed(piece) for piece in re.split(r"…+|\.{3}|、", quoted) if len(_squeezed(piece)) > 1]
        is_a_name = quoted.startswith("/") or re.search(
            "|".join([*_STAT_NAMES.values(), "正文|textPreview"]), quoted, re.IGNORECASE
        )
        if pieces and not is_a_name:
            yield [one for one in candidates if all(piece in _squeezed(one.preview) for piece in pieces)]


def _echoes(why: str, preview: str) -> bool:
    """Whether it has a stretch of the text, though not in quotes."""
    said, shown = _squeezed(why), _squeezed(preview)
    stretches = (
        said[at : at + size]
        for size in (_SHORTEST_CHINESE, _SHORTEST_LATIN)
        for at in range(len(said) - size + 1)
    )
    return any(one in shown and (len(one) == _SHORTEST_LATIN or min(one) >= "\u3400") for one in stretches)


def _squeezed(given: str) -> str:
    return re.sub(r"[\W_]", "", given.casefold())

"""Finds wording that a rule must not have."""

import re
from difflib import SequenceMatcher

from reviewer_app.core.chinese import fold
from reviewer_app.stageb.evidence.phrases import NEGATOR, TRIGGER, mask
from reviewer_app.stageb.judge.two_line_form import third_state_wording

_NEARLY_THE_SAME = 0.92
_OF_THE_QUEUE = re.compile(
    "(?:LABEL|STAGE.?A).?NOISE|(?:标签|摘要|标注)噪[声音]|复核|NO.?EVIDENCE.?FOR.?LABEL"
)
_FAULT = re.compile(f"{TRIGGER.pattern}|负项|负向|缺陷|异常|触发词|破损|脱落|DAMAGE|LOOSE|MISSING|DEFECT")
_ITEM = f"(?:{_FAULT.pattern})(?:词|描述|等)?"
# 无…, 未见明显…, and each further fault in the list that this begins.
_DENIED = re.compile(
    rf"(?:{NEGATOR}|未命中|不含|未提及|\bNO\b)(?:(?!{_FAULT.pattern})[^但而却]){{0,8}}?{_ITEM}(?:[、或和及/]{_ITEM})*"
)
_OUT_OF_SCOPE = re.compile("无关|不相关|(?:要点|任务|范围|G0)[之以]?外")
_FAILING = (
    "(?:不予?|不得|不能|不可以?|不应|未|禁止)(?:判定?为?|视为|予以)?(?:通过|放行)"
    "|(?:判定?为?|视为|算作?)不合格|驳回|拒绝"
)
_SPARING = re.compile(
    f"(?:不|无需|不必|不得|不应|不要|不能|不宜)[^不]{{0,12}}?(?:{_FAILING}|否决)"
    "|不影响|忽略|忽视|不计|不予?考虑|豁免|容忍|可以?接受|允许|不(?:视为|算|作为|构成|属于)|视为正常"
    r"|\bIGNORE|\bACCEPTABLE"
)
_PASSING = re.compile(r"通过|放行|(?:判定?为?|视为|算作?|认为)(?:合格|符合)|\bPASS")
_FAILS = re.compile(rf"{_FAILING}|\bFAIL")
_CONCESSION = re.compile("即使|即便|哪怕|尽管|纵然|无论|不论|不管|EVEN IF|REGARDLESS")
_OTHERWISE = re.compile("否则|其余|其他情|其它情|反之|OTHERWISE")
_BLANKET = re.compile(
    r"^\W*(?:所有|全部|任何|一切)?(?:工单|情况|情形|组)?下?(?:一律|全部|总是|始终|均|都)(?:应当?)?(?:判定?为?|视为)?通过\W*$"
)


def third_state(text: str) -> str:
    """Returns the words that suggest a third verdict, or an empty text."""
    of_the_queue = _OF_THE_QUEUE.search(fold(text))
    return third_state_wording(text) or (
        text[of_the_queue.start() : of_the_queue.end()] if of_the_queue else ""
    )


def is_lenient(text: str) -> bool:
    """Whether it lets anything pass."""
    clauses = re.split("[。;,，\n]", fold(text))
    return any(_SPARING.search(clause) or _PASSING.search(_FAILS.sub("", clause)) for clause in clauses)


def passes_a_fault(text: str) -> bool:
    """When in doubt it says yes. If it misses one, a hard negative still overrules the model's pass."""
    for sentence in re.split("[。;!\n]", fold(text)):
        if _BLANKET.match(sentence):
            return True
        at_fault = False
        for clause in re.split("[,，]", sentence):
            rest = _FAILS.sub("", _DENIED.sub("", mask(clause)))
            names_a_fault = bool(_FAULT.search(rest)) and not _OUT_OF_SCOPE.search(clause)
            if names_a_fault and _CONCESSION.search(clause) and is_lenient(sentence):
                return True
            is_exception = re.search("除非|UNLESS|除.*外", clause)
            at_fault = (at_fault and not _OTHERWISE.search(clause)) or (names_a_fault and not is_exception)
            if at_fault and is_lenient(clause):
                return True
            at_fault = at_fault and not _FAILS.search(clause)
    return False


def says_the_same(one: str, other: str) -> bool:
    first, second = (re.sub(r"[\W_]", "", fold(text)) for text in (one, other))
    denials, numbers = (
        [re.findall(pattern, text) for text in (first, second)] for pattern in ("[不未无没非]", r"\d+")
    )
    return (
        denials[0] == denials[1]
        and numbers[0] == numbers[1]
        and SequenceMatcher(None, first, second).ratio() >= _NEARLY_THE_SAME
    )

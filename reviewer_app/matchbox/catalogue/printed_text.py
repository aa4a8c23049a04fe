"""Proposes the manufacturer and the country from the text printed on an object."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from reviewer_app.core.chinese import simplified
from reviewer_app.matchbox.catalogue.layout import Line
from reviewer_app.matchbox.collection.vocabulary import countries, normalized, spelling_key

# These words show that a line was printed from right to left.
_BACKWARDS = re.compile("柴火全安|[厂司]公?柴火|厂工柴火|造制国中")
_CHINESE_FACTORY = re.compile(
    r"[\u3400-\u9fff]{2,14}?火柴(?:工厂|[一二三四五总分]?厂|(?:股份)?(?:有限)?公司)"
)
_LATIN_FACTORY = re.compile(
    r"(?:[\w&.'’-]+ ){1,5}MATCH ?(?:CO(?:MPANY)?|FACTORY|WORKS|MFG|INDUSTRIES|CORP(?:ORATION)?)\b\.?",
    re.IGNORECASE,
)
_RUSSIAN_FACTORY = re.compile(
    r"(?:спич\w*\.? )?(?:ф-ка|фабрика|комбинат) [«\"„][^»\"“]+[»\"“]", re.IGNORECASE
)
_CREDIT = re.compile(r"^.*\b(?:MADE|MANUFACTURED|MFD\.?|ISSUED) ?BY ", re.IGNORECASE)
# A firm's name has initials, as in "J. & B. SMITH", or a legal form, as in "SMITH & SONS".
_LEGAL_FORM = r"(?:[ ,]*(?:& ?(?:SONS?|CO)|\b(?:BROS|CO|LTD|LIMITED|INC|GMBH))\b\.?)"
_FIRM = re.compile(
    rf"(?:[A-Z]\. ?(?:& ?)?){{2,}}(?P<surname>[^\W\d]{{3,}}){_LEGAL_FORM}*"
    rf"|(?:[\w.]+ ){{0,3}}?(?P<name>[^\W\d]{{3,}})(?:['’]S)?{_LEGAL_FORM}+",
    re.IGNORECASE,
)
_SHORTEST_KNOWN_NAME = 5
_COUNTRY_OF_CHINESE_FACTORIES = "中国"


def in_reading_order(lines: Sequence[Line]) -> list[Line]:
    """Turns round the Chinese on one scan that was printed from right to left.

    Few words show the direction. The other level lines follow them, unless some word shows the opposite.
    """
    texts = [simplified(line.text) for line in lines]
    all_turn = any(map(_BACKWARDS.search, texts)) and not any("火柴" in text for text in texts)

    def turns(line: Line, text: str) -> bool:
        is_level = line.right - line.left > line.bottom - line.top
        return bool(
            _BACKWARDS.search(text) or (all_turn and is_level and re.fullmatch(r"[\u3400-\u9fff ]+", text))
        )

    return [
        replace(line, text=line.text[::-1]) if turns(line, text) else line
        for line, text in zip(lines, texts, strict=True)
    ]


def propose(lines: Sequence[str], known: Mapping[str, str | None]) -> dict[str, str | None]:
    """`known` maps the collection's manufacturers to their countries. Advertisers are never proposed."""
    manufacturer = next(filter(None, map(_factory, lines)), None) or _firm(lines)
    printed = normalized("".join(lines))
    keys = {name: spelling_key("manufacturer", name) for name in known}
    if manufacturer:
        usual = [name for name, key in keys.items() if key == spelling_key("manufacturer", manufacturer)]
    else:
        usual = [name for name, key in keys.items() if len(key) >= _SHORTEST_KNOWN_NAME and key in printed]
    manufacturer = manufacturer or max(usual, key=len, default=None)
    country = _origin(printed) or next(filter(None, map(known.get, usual)), None)
    if not country and manufacturer and simplified(manufacturer).endswith("厂"):
        country = _COUNTRY_OF_CHINESE_FACTORIES
    return {"manufacturer": manufacturer, "country": country}


def _factory(line: str) -> str | None:
    joined = "".join(line.split())
    if found := _CHINESE_FACTORY.search(simplified(joined)):
        name = joined[found.start() : found.end()]
        return name[4:] if name.startswith("安全火柴") and len(name) > 8 else name
    found = _LATIN_FACTORY.search(_CREDIT.sub("", line)) or _RUSSIAN_FACTORY.search(line)
    return found.group() if found else None


def _firm(lines: Sequence[str]) -> str | None:
    """A firm may be an advertiser. It is the maker if the print says so, or if the goods bear its name."""
    for at, line in enumerate(lines):
        name = _CREDIT.sub("", line)
        before, after = normalized("".join(lines[:at])), normalized("".join(lines[at + 1 :]))
        if (brand := brand_of(name)) and (
            normalized(line).startswith(("madeby", "manufacturedby"))
            or before.endswith(("madeby", "manufacturedby"))
            or after.startswith("manufacturers")
            or re.search(f"{re.escape(brand)}s?(?:safety)?(?:match|cigar|tobacco)", f"{before} {after}")
        ):
            return re.sub(r"(?<=\w{4})[.,]$", "", name)
    return None


def brand_of(firm: str) -> str:
    """The word by which a firm is known, normalized. It is empty if this is not a firm's name."""
    found = _FIRM.fullmatch(firm.rstrip(".,"))
    return normalized(found["surname"] or found["name"]) if found else ""


def _origin(printed: str) -> str | None:
    """Require words such as "made in", because a country name alone may describe the picture."""
    for name in sorted(countries(), key=len, reverse=True):
        made = [f"madein{name}", f"madeinthe{name}", f"{name}制造", f"{name}制", f"{name}出品"]
        if any(phrase in printed for phrase in made):
            return countries()[name]
    return None

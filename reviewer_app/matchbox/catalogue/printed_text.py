"""Proposes the manufacturer and the country from the text printed on an object."""

import re
from collections.abc import Iterable, Mapping, Sequence

from reviewer_app.core.chinese import simplified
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
_CREDIT = re.compile(r"^.*\b(?:MADE|MANUFACTURED|MFD\.?) BY ", re.IGNORECASE)
_SHORTEST_KNOWN_NAME = 5
_COUNTRY_OF_CHINESE_FACTORIES = "中国"


def in_reading_order(lines: Sequence[str]) -> list[str]:
    return [line[::-1] if _BACKWARDS.search(simplified(line)) else line for line in lines]


def joined(lines: Iterable[str]) -> str:
    """Makes one line of several. Chinese has no space between words."""
    return re.sub(r"(?<=[\u3400-\u9fff])\n(?=[\u3400-\u9fff])", "", "\n".join(lines)).replace("\n", " ")


def propose(lines: Sequence[str], known: Mapping[str, str | None]) -> dict[str, str | None]:
    """`known` maps the collection's manufacturers to their countries. Advertisers are never proposed."""
    manufacturer = next(filter(None, map(_factory, lines)), None)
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
    found = _LATIN_FACTORY.search(_CREDIT.sub("", line))
    return found.group() if found else None


def _origin(printed: str) -> str | None:
    """Require words such as "made in", because a country name alone may describe the picture."""
    for name in sorted(countries(), key=len, reverse=True):
        made = [f"madein{name}", f"madeinthe{name}", f"{name}制造", f"{name}制", f"{name}出品"]
        if any(phrase in printed for phrase in made):
            return countries()[name]
    return None

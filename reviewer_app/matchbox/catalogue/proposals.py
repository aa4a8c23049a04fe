"""Proposes an object's number, series name and title, by comparing its print with the rest of its folder.

What most objects repeat in large print names the series. What only one object has is its title or its number.
A wrong proposal is worse than none, so each rule gives nothing when two candidates are equally good.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from reviewer_app.core.chinese import simplified
from reviewer_app.matchbox.catalogue import printed_text
from reviewer_app.matchbox.catalogue.layout import Line, phrases, running_text, same_text
from reviewer_app.matchbox.catalogue.printed_numbers import labelled_number, series_size, unlabelled_number
from reviewer_app.matchbox.collection.vocabulary import countries, normalized

Print = Sequence[Line]
"""Every line on every view of one object."""

_SURE = 0.9
_CLEARLY_LARGER = 1.2
_LONGEST_NAME = 70
# The trade's own words: the goods, their brand, count and price, warnings and credits. None is a name.
_TRADE_WORDS = re.compile(
    r"match(?:es)?\b|cigarette|tobacco|series ?of|\bmade ?(?:in|by)|issued|manufactur|printed|copyright"
    r"|trade ?mark|contents|\bprice|impregnated|\b(?:co|ltd|limited|inc|gmbh)\b|z[üu]ndh[öo]lz|allumettes"
    r"|t[äa]ndstick|zápalky|zapałki|火柴|商标|注册|出品|制造|监制|[售定]价|\d+ ?[支根分]|[厂司]$|电话|地址"
    r"|keep ?(?:away|dry)|before ?striking|小心|注意|防潮"
    r"|спичк|фабрик|ф-ка|\bгост|\bцена|\bкоп\b|\bшт\b|^\w+['’]s$"
)


def propose(
    lines: Print, others: Sequence[Print], known: Mapping[str, str | None], *, in_series: bool = True
) -> dict[str, str | None]:
    """`others` are objects in the same folder. Of their lines, only the text is used."""
    # A second copy of this design would make its title look like something that the series repeats.
    others = [other for other in others if other and not _is_copy(lines, other)]
    origin = printed_text.propose([line.text for line in lines], known)
    headings = _headings(lines, origin["manufacturer"])
    repeats = {line: _readings(line, others) for line in headings}
    own = phrases(line for line in headings if not repeats[line])
    shared = phrases(
        replace(line, text=Counter([line.text, *repeats[line]]).most_common(1)[0][0])
        for line in headings
        if repeats[line] and 2 * (len(repeats[line]) + 1) > len(others) + 1
    )
    number, title = _number(lines, others), _title(own, lines, has_company=bool(others))
    name = _series_name(shared, lines) if in_series and (number or title) else None
    return origin | {"series_no": number, "series_name": _tidy(name), "title": _tidy(title)}


def _is_copy(lines: Print, other: Print) -> bool:
    return {line.key for line in lines if line.confidence >= _SURE} <= {line.key for line in other}


def _readings(line: Line, others: Sequence[Print]) -> list[str]:
    """How this line was read on each other object that has it."""
    found = (next((one for one in other if same_text(line.key, one.key)), None) for other in others)
    return [one.text for one in found if one]


def _headings(lines: Print, maker: str | None) -> list[Line]:
    """The lines that could be a name: not running text, a number, the maker, its address or trade words."""
    brand = printed_text.brand_of(maker) if maker else ""
    credits = [line for line in lines if maker and normalized(maker) in line.key]
    prose = running_text(lines)

    # A model that knows no Cyrillic is sure that "СОРОКА" is the Latin "COPOKA".
    has_latin = any(re.search("[DFGJLQRSUVWZ]", line.text.upper()) for line in lines)

    def is_heading(line: Line) -> bool:
        letters = sum(map(str.isalpha, line.text))
        return (
            letters >= max(2 if re.search(r"[\u3400-\u9fff]", line.text) else 3, len(line.key) / 2)
            and (has_latin or not re.search("[A-Za-z]", line.text))
            and not (line in prose or labelled_number(line.text) or line in credits)
            and not (_TRADE_WORDS.search(simplified(line.text).casefold()) or (brand and brand in line.key))
            and not any(one.is_just_above(line) and one.is_as_large_as(line) for one in (*prose, *credits))
        )

    return list(filter(is_heading, lines))


def _series_name(shared: list[Line], lines: Print) -> Line | None:
    name = _largest([one for one in shared if one.key not in countries()])
    if name is None:
        return None
    # Small print repeats too, so the name must be larger than most of the print beside it.
    sizes = sorted(line.size for line in lines if line.view == name.view)
    return name if name.size > sizes[(len(sizes) - 1) // 2] else None


def _title(own: list[Line], lines: Print, *, has_company: bool) -> Line | None:
    # The surest title is a caption that another view says again.
    for caption in own:
        for again in own:
            if again.view > caption.view and same_text(caption.key, again.key):
                # OCR drops spaces more often than it adds them.
                return max(caption, again, key=lambda one: (one.confidence >= _SURE, len(one.text.split())))
    if not has_company:
        return None  # With nothing to compare, the largest print may be a series or a brand.
    prose = running_text(lines)
    headlines = [one for one in own if any(one.is_just_above(line, gap=1) for line in prose)]
    if len(headlines) == 1:
        return headlines[0]
    front = [one for one in own if one.view == 0 and one.key not in countries()]
    title = _largest(front)
    # If nothing else was read, this may be a fragment of the picture or the brand.
    return title if title and any(line.key not in title.key for line in lines) else None


def _largest(candidates: list[Line]) -> Line | None:
    first = max(candidates, key=lambda one: one.size, default=None)
    rivals = [one for one in candidates if first and not same_text(one.key, first.key)]
    return first if first and all(first.size >= _CLEARLY_LARGER * one.size for one in rivals) else None


def _number(lines: Print, others: Sequence[Print]) -> str | None:
    """A number that most objects have is a factory's, a count of matches or an ornament that was misread."""

    def differing(numbers: set[str | None], elsewhere: list[set[str | None]]) -> list[str]:
        return [
            one for one in numbers if one and 2 * sum(one in some for some in elsewhere) < max(len(others), 1)
        ]

    labelled = [{labelled_number(line.text) for line in one} for one in (lines, *others)]
    found = differing(labelled[0], labelled[1:])
    if not any(labelled[0]):
        sure = [line for line in lines if line.confidence >= _SURE]
        bare = [{_bare_number(line) for line in one} for one in (sure, *others)]
        found = differing(bare[0], bare[1:])
        # With no "No." before it, it counts only if most of the others have a number of their own too.
        if 2 * sum(bool(some - bare[0] - {None}) for some in bare[1:]) <= len(others):
            return None
    size = next(filter(None, (series_size(line.text) for line in lines)), None)
    found = [one for one in found if 0 < int(one) <= (size or int(one))]
    return found[0] if len(found) == 1 else None


def _bare_number(line: Line) -> str | None:
    return unlabelled_number(re.sub(r"^\D*火柴(?=\W*\d+\W+\d)", "", line.text))


def _tidy(name: Line | None) -> str | None:
    if name is None or name.confidence < _SURE or len(name.text) > _LONGEST_NAME:
        return None
    # Drop a closing full stop, but not that of an abbreviation such as "R.N.".
    return re.sub(r"(?<!\.\w)[.,:;。]$", "", name.text).strip("《》")

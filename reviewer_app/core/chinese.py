"""Normalises Chinese text, so that its different spellings compare as equal."""

import re
from functools import cache, lru_cache
from itertools import chain
from typing import Any

TO_FULL_WIDTH = 0xFEE0
_HAN_CODES = ((0x3400, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x323AF))
HAN = "".join(f"{chr(first)}-{chr(last)}" for first, last in _HAN_CODES)
"""The Chinese characters, for a regular expression's brackets."""
# OpenCC turns the first of each pair into the second only inside certain words, such as 回覆.
_IN_SOME_WORDS = (
    "麼麽 衹只 藉借 逕迳 鍊链 彷仿 覆复 沈沉 瞭了 鍾锺 么幺 噁𫫇 俱具 畫划 甦苏 哩里 鉅钜 坏坯 牴抵"
)
# Full-width letters, digits and signs. The full-width comma stays: it separates a summary's entries.
_NARROW = {chr(code + TO_FULL_WIDTH): chr(code) for code in range(0x21, 0x7F) if chr(code) != ","} | {
    "\u3000": " "
}
_WIDE = re.compile(f"[{''.join(_NARROW)}]")
# Only these go to OpenCC, which refuses the lone surrogates of a file name in another encoding.
_HAN = re.compile(f"[{HAN}]+")
_LOWER = re.compile("[a-z]+")


@cache
def _converter(direction: str) -> Any:
    import opencc

    return opencc.OpenCC(direction)


def simplified(text: str) -> str:
    """Converts to simplified characters and half-width signs. Length and offsets stay the same."""
    if text.isascii():
        return text
    narrow = _WIDE.sub(lambda sign: _NARROW[sign.group()], text)
    return _HAN.sub(lambda run: _simplified_run(run.group()), narrow)


@lru_cache(maxsize=8192)
def _simplified_run(characters: str) -> str:
    converted: str = _converter("t2s").convert(characters)
    return converted if len(converted) == len(characters) else characters


def fold(text: str) -> str:
    """The form in which text is compared: `simplified`, with Latin letters in upper case."""
    return _LOWER.sub(lambda letters: letters.group().upper(), simplified(text))


def folded_from(character: str) -> str:
    """Every character that `fold`, used once or more, may turn into this Chinese one. It is among them."""
    found, sources = [character], _sources()
    for one in found:
        found += [source for source in sources.get(one, "") if source not in found]
    return "".join(found)


@cache
def _sources() -> dict[str, str]:
    characters = [chr(code) for first, last in _HAN_CODES for code in range(first, last + 1)]
    converted = _converter("t2s").convert("\n".join(characters)).split("\n")
    sources: dict[str, str] = {}
    for before, after in chain(zip(characters, converted, strict=True), map(tuple, _IN_SOME_WORDS.split())):
        if before != after:
            sources[after] = sources.get(after, "") + before
    return sources


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Returns the same key for any two spellings of a name."""
    return " ".join(simplified(name).split())


def spellings(text: str) -> set[str]:
    """Returns the spellings that a search for this word must try."""
    plain = simplified(text)
    scripts = {text, plain, _converter("s2t").convert(plain), _converter("s2tw").convert(plain)}
    return {spelling for script in scripts for spelling in (script, script.upper(), script.lower())}

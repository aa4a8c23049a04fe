"""Limits the examples in correction directions, so that the judge cannot hand over a finished answer."""

import re

from reviewer_app.critique.phrases import EXAMPLE_MARK, phrase

_MAX_SENTENCES, _MAX_LINES, _MAX_EXAMPLE_LENGTH = 2, 3, 240
_MAX_ADVICE_SENTENCES = 4
_MARK = re.compile(rf"[（(【\[]?{EXAMPLE_MARK.replace('，', '[，,] ?')}[）)】\]]?[:：]?")
_OPENS_AN_EXAMPLE = re.compile(
    r"(?:例如|比如|譬如|举例|示例|范例|参考写法|如下"
    r"|for example|for instance|e\.g\.|example|such as)\s*[:：，,]?"
    r"|(?:[改写换][为成]|写作"
    r"|change (?:it )?to|replace (?:it )?with|rewrite (?:it )?as)\s*(?:[:：]|(?=[“\"「]))"
    r"|(?=```)|(?=[“\"「][^”\"」]{30,})",
    re.IGNORECASE,
)
_BRIEF_EXAMPLE = re.compile(r"[^。]*，(?:例如|比如)[^。，：:“\"「]{1,12}。")


def limit_example(text: str, example: str, language: str) -> str:
    """Mark a short example as an example, and remove a long one."""
    if (first := _BRIEF_EXAMPLE.match(text)) and (rest := text[first.end() :].strip()):
        return limit_example(first.group(), "", language) + limit_example(rest, example, language)
    advice, found = _split_example(text)
    example = "\n".join(filter(None, (found, _MARK.sub("", example).strip())))
    if not example:
        return advice
    lines = [line for line in example.split("\n") if line.strip() and not line.strip().startswith("```")]
    sentences = len(_sentences(" ".join(lines)))
    is_short = (
        len(lines) <= _MAX_LINES
        and sentences <= max(_MAX_SENTENCES, len(lines))
        and len(example) <= _MAX_EXAMPLE_LENGTH
    )
    return (
        f"{advice}（{EXAMPLE_MARK}）{example}" if is_short else f"{advice}{phrase(language, 'cut')}"
    ).strip()


def _split_example(text: str) -> tuple[str, str]:
    marked, text = _MARK.search(text), _MARK.sub("", text).strip()
    opening = _OPENS_AN_EXAMPLE.search(text)
    if opening and text[opening.end() :].strip():
        return text[: opening.end()].strip(), text[opening.end() :].strip()
    if marked:
        at = marked.start() if text[marked.start() :].strip() else 0
        return text[:at].strip(), text[at:].strip()
    sentences = _sentences(text)
    # Text this long is treated as an example, even if nothing introduces it as one.
    if len(sentences) > _MAX_ADVICE_SENTENCES or text.count("\n") >= _MAX_LINES:
        first = sentences[0].partition("\n")[0]
        return first, text[len(first) :]
    return text, ""


def _sentences(text: str) -> list[str]:
    return [one for one in re.split(r"(?<=[。！？])|(?<=[.!?])\s", text) if re.search(r"\w", one)]

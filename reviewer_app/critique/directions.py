"""Keeps a correction direction from being an answer that could be pasted in."""

import re

from reviewer_app.critique.phrases import EXAMPLE_MARK, phrase

_MOST_SENTENCES, _MOST_LINES, _LONGEST_EXAMPLE = 2, 3, 240
_MOST_SENTENCES_OF_ADVICE = 4
_MARK = re.compile(rf"[（(【\[]?{EXAMPLE_MARK.replace('，', '[，,] ?')}[）)】\]]?[:：]?")
_OPENS_AN_EXAMPLE = re.compile(
    r"(?:例如|比如|譬如|举例|示例|范例|参考写法|如下"
    r"|for example|for instance|e\.g\.|example|such as)\s*[:：，,]?"
    r"|(?:[改写换][为成]|写作"
    r"|change (?:it )?to|replace (?:it )?with|rewrite (?:it )?as)\s*(?:[:：]|(?=[“\"「]))"
    r"|(?=```)|(?=[“\"「][^”\"」]{30,})",
    re.IGNORECASE,
)
_IN_PASSING = re.compile(r"[^。]*，(?:例如|比如)[^。，：:“\"「]{1,12}。")


def restrained(text: str, example: str, language: str) -> str:
    """A short example is marked as one, and a long one is left out."""
    if (first := _IN_PASSING.match(text)) and (rest := text[first.end() :].strip()):
        return restrained(first.group(), "", language) + restrained(rest, example, language)
    advice, found = _parts(text)
    example = "\n".join(filter(None, (found, _MARK.sub("", example).strip())))
    if not example:
        return advice
    lines = [line for line in example.split("\n") if line.strip() and not line.strip().startswith("```")]
    sentences = len(_sentences(" ".join(lines)))
    is_short = (
        len(lines) <= _MOST_LINES
        and sentences <= max(_MOST_SENTENCES, len(lines))
        and len(example) <= _LONGEST_EXAMPLE
    )
    return (
        f"{advice}（{EXAMPLE_MARK}）{example}" if is_short else f"{advice}{phrase(language, 'cut')}"
    ).strip()


def _parts(text: str) -> tuple[str, str]:
    marked, text = _MARK.search(text), _MARK.sub("", text).strip()
    opening = _OPENS_AN_EXAMPLE.search(text)
    if opening and text[opening.end() :].strip():
        return text[: opening.end()].strip(), text[opening.end() :].strip()
    if marked:
        at = marked.start() if text[marked.start() :].strip() else 0
        return text[:at].strip(), text[at:].strip()
    sentences = _sentences(text)
    # So much text is no direction, whatever it is called.
    if len(sentences) > _MOST_SENTENCES_OF_ADVICE or text.count("\n") >= _MOST_LINES:
        first = sentences[0].partition("\n")[0]
        return first, text[len(first) :]
    return text, ""


def _sentences(text: str) -> list[str]:
    return [one for one in re.split(r"(?<=[。！？])|(?<=[.!?])\s", text) if re.search(r"\w", one)]

"""Tells which elements a page's style sheets hide, as far as is possible without rendering the page."""

import re
from collections import defaultdict

_RULE = re.compile(r"([^{}]*)([{}])")
_DISPLAY = re.compile(r"(?<![\w-])(?:display|visibility)\s*:\s*([\w-]+)")
_PLAIN_SELECTOR = re.compile(r"\w*((?:[.#][\w-]+)+)")
_USUALLY_HIDING = (".hidden", ".hide", ".d-none", ".is-hidden", ".sr-only", ".visually-hidden", ".ng-hide")
_STATES = {".active", ".current", ".selected", ".open", ".show", ".visible"}
_SHOWN_ON_A_DESKTOP = re.compile(r"\bd-(?:sm|md|lg|xl)-(?!none)|\b(?:sm|md|lg|xl):(?:block|flex|grid|inline)")

_Rules = dict[str, list[frozenset[str]]]


class Visibility:
    """An element is hidden if a simple rule hides its class or id, and no other rule might show it."""

    def __init__(self, styles: str) -> None:
        self._hiding: _Rules = defaultdict(list, {name: [frozenset([name])] for name in _USUALLY_HIDING})
        self._showing: _Rules = defaultdict(list)
        opened: list[str] = []
        for text, brace in _RULE.findall(re.sub(r"/\*[^*]*(?:\*(?!/)[^*]*)*(?:\*/|$)", "", styles) + "}"):
            if brace == "{":
                opened.append(text.rpartition(";")[2].strip())
            elif opened:
                selectors = opened.pop()
                if (values := _DISPLAY.findall(text)) and not any("print" in outer for outer in opened):
                    self._add_rule(
                        selectors, hides=values[-1] in ("none", "hidden"), is_conditional=bool(opened)
                    )

    def hides(self, classes: str, id_: str) -> bool:
        names = {f".{name}" for name in classes.split()} | {f"#{id_}"}

        def matches(rules: _Rules) -> list[frozenset[str]]:
            return [needed for name in names for needed in rules.get(name, ()) if needed <= names]

        showing = matches(self._showing)
        if any(needed & _STATES for needed in showing):
            return False
        hidden = any(not any(needed <= other for other in showing) for needed in matches(self._hiding))
        return hidden and not _SHOWN_ON_A_DESKTOP.search(classes)

    def _add_rule(self, selectors: str, *, hides: bool, is_conditional: bool) -> None:
        for selector in map(str.strip, selectors.split(",")):
            last = re.split(r"[\s>+~]+", selector)[-1]
            plain = _PLAIN_SELECTOR.fullmatch(last)
            if plain and not (hides and (is_conditional or last != selector)):
                needed = frozenset(re.findall(r"[.#][\w-]+", plain.group(1)))
                (self._hiding if hides else self._showing)[min(needed)].append(needed)

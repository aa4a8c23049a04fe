"""A frame's visible text, and which stretch of it each element holds. It takes one pass."""

import re
from dataclasses import dataclass
from functools import lru_cache

from lxml import etree

from reviewer_app.locator.pages import Element, Frame, is_hidden_inline
from reviewer_app.locator.visibility import Visibility
from reviewer_app.locator.words import any_of

_UNSEEN = {"head", "script", "style", "template", "noscript", "svg", "iframe", "title", "option", "datalist"}
_INLINE = {
    "a",
    "span",
    "b",
    "strong",
    "i",
    "em",
    "u",
    "small",
    "font",
    "time",
    "code",
    "mark",
    "sup",
    "sub",
    "abbr",
    "label",
}
_CONTROLS = {"button", "input", "select", "textarea"}
_FURNITURE_ROLES = {"navigation", "contentinfo", "menu", "menubar", "search"}
_FURNITURE_NAME = re.compile(rf"(?<![a-z])(?<!has-)(?<!with-)(?<!no-){any_of('furniture')}(?![a-z])")


@dataclass(slots=True, eq=False)
class Box:
    """An element that is not hidden. Until it ends, `link_text` and `controls` hold the counts before it."""

    element: Element
    parent: "Box | None"
    depth: int
    start: int
    link_text: int
    controls: int
    end: int = 0


@dataclass
class Layout:
    key: str
    text: str
    boxes: list[Box]
    """In the order of the document."""
    links: list[Box]
    furniture: list[Box]
    """Navigation and footers."""


def lay_out(frame: Frame) -> Layout:
    hides, is_furniture = (
        lru_cache(maxsize=None)(Visibility(frame.styles).hides),
        lru_cache(maxsize=None)(_is_furniture),
    )
    layout, pieces = Layout(frame.key, "", [], [], []), ["\n"]
    length, link_text, controls, open_links = 1, 0, 0, 0
    box: Box | None = None
    walk = etree.iterwalk(frame.root, ("start", "end"))
    for event, element in walk:
        tag, text = element.tag, None
        is_shown = True
        if event == "start":
            names = (element.get("class", ""), element.get("id", "")) if element.keys() else None
            # A page may hide its whole body until a script has run.
            if tag in _UNSEEN or (
                names and tag not in ("html", "body") and (hides(*names) or is_hidden_inline(element))
            ):
                walk.skip_subtree()
                continue
            box = Box(element, box, box.depth + 1 if box else 0, length, link_text, controls)
            layout.boxes.append(box)
            role = element.get("role") if names else None
            controls += tag in _CONTROLS or role == "button"
            if tag == "a" and element.get("href") is not None:
                open_links += 1
                layout.links.append(box)
            elif tag in ("nav", "footer") or (names and (role in _FURNITURE_ROLES or is_furniture(*names))):
                layout.furniture.append(box)
            text = element.text
        else:
            is_shown = box is not None and box.element is element
            if box and is_shown:
                box.end, box.link_text, box.controls = (
                    length,
                    link_text - box.link_text,
                    controls - box.controls,
                )
                open_links -= tag == "a" and element.get("href") is not None
                box = box.parent
            text = element.tail
        if is_shown and tag not in _INLINE and pieces[-1] != "\n":
            pieces.append("\n")
            length += 1
        if text:
            words, is_mid_line = " ".join(text.split()), pieces[-1][-1] not in " \n"
            words = (
                " " * (text[0].isspace() and is_mid_line) + words + " " * (bool(words) and text[-1].isspace())
            )
            if words:
                pieces.append(words)
                length += len(words)
                link_text += len(words) if open_links else 0
    layout.text = "".join(pieces)
    return layout


def xpath_of(element: Element) -> str:
    """By position from the root, so it matches that element alone."""
    steps = []
    for one in (element, *element.iterancestors()):
        parent, tag = one.getparent(), str(one.tag)
        is_plain = re.fullmatch(r"[a-z][a-z0-9-]*", tag)
        peers = [one] if parent is None else [other for other in parent if not is_plain or other.tag == tag]
        steps.append((tag if is_plain else "*") + (f"[{peers.index(one) + 1}]" if len(peers) > 1 else ""))
    return "/" + "/".join(reversed(steps))


def _is_furniture(classes: str, id_: str) -> bool:
    return bool(_FURNITURE_NAME.search(re.sub("(?<=[a-z])(?=[A-Z])", "-", f"{classes} {id_}").lower()))

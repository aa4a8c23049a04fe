"""Brings the Chinese translation in step with the source. Run as `python -m tools.translations`.

It adds new strings to the .ts file, drops unused ones, and compiles the .qm. Translate in
between with Qt Linguist or any editor.
"""

import ast
import subprocess
import sys
import sysconfig
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).parent.parent
SOURCE_FILE = ROOT / "resources" / "translations" / "reviewer_zh_CN.ts"

# Qt's lupdate knows only the first. By the others, code without Qt says things to people.
_SPEAKING = {
    "tr",
    "Message",
    "Damage",
    "PassedOver",
    "UserError",
    "BackendDown",
    "Conflict",
    "ReadOnlySeries",
}


def source_strings() -> list[str]:
    found = set()
    for path in (ROOT / "reviewer_app").rglob("*.py"):
        if path.parent.name == "cli":
            continue
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            speaks = isinstance(node, ast.Call) and getattr(node.func, "id", "") in _SPEAKING
            if speaks and node.args and isinstance(node.args[0], ast.Constant):
                found.add(node.args[0].value)
    return sorted(found)


def translations() -> dict[str, str]:
    messages = ElementTree.parse(SOURCE_FILE).iter("message") if SOURCE_FILE.exists() else ()
    return {message.findtext("source", ""): message.findtext("translation", "") for message in messages}


def update(known: dict[str, str]) -> list[str]:
    """Returns the strings that have no translation yet."""
    document = ElementTree.Element("TS", version="2.1", language="zh_CN")
    context = ElementTree.SubElement(document, "context")
    ElementTree.SubElement(context, "name").text = "Reviewer"
    for text in source_strings():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = text
        state = {} if known.get(text) else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = known.get(text)
    ElementTree.indent(document)
    SOURCE_FILE.write_bytes(ElementTree.tostring(document, "utf-8", xml_declaration=True) + b"\n")
    subprocess.run(
        [Path(sysconfig.get_path("scripts"), "pyside6-lrelease"), "-silent", SOURCE_FILE], check=True
    )
    return [text for text in source_strings() if not known.get(text)]


if __name__ == "__main__":
    missing = update(translations())
    print(*missing, sep="\n")
    sys.exit(bool(missing))

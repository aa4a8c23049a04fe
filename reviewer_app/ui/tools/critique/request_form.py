"""The form for a critique request."""

import json
from typing import Any

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.critique.request import TEXT_FIELDS, as_text
from reviewer_app.files.json_records import parse_json
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.widgets.basic import STRETCH, column, label, scrolling, text_box

_STRUCTURED = ("rubric", "scoring")


class RequestForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        described = {
            "task": (tr("Task"), tr("What was asked for, in a sentence"), 1),
            "goal": (tr("Goal"), tr("What counts as success. Without it, nothing can pass."), 2),
            "output_spec": (tr("Output"), tr("Form, length, language, what must and must not be in it"), 2),
            "constraints": (tr("Constraints"), tr("What it must and must not do"), 2),
            "inputs": (
                tr("Inputs"),
                tr("The material that the text should be based on. Without it, every claim is unsupported."),
                5,
            ),
            "allowed_sources": (tr("Allowed sources"), tr("By default, the inputs alone"), 1),
            "rubric": (tr("Rubric"), '{"dimensions": […], "must_include": […]}', 2),
            "scoring": (tr("Scoring"), '{"threshold": 12, "language": "zh-CN"}', 1),
        }
        self.boxes: dict[str, QPlainTextEdit] = {}
        page = column(spacing=3)
        for key, (name, hint, lines) in described.items():
            self.boxes[key] = box = text_box(name, "", lines)
            box.setPlaceholderText(hint)
            page.addLayout(column(label(name, "heading"), box, spacing=2))
        page.addLayout(column(STRETCH))
        page.setContentsMargins(0, 0, 4, 0)
        self.setLayout(column(scrolling(page)))

    def typed(self) -> dict[str, str]:
        return {key: box.toPlainText() for key, box in self.boxes.items()}

    def fill(self, request: dict[str, Any]) -> None:
        for key, box in self.boxes.items():
            value = request.get(key)
            is_text = key in TEXT_FIELDS or isinstance(value, str | None)
            box.setPlainText(as_text(value) if is_text else json.dumps(value, ensure_ascii=False))

    def request(self) -> dict[str, Any]:
        """The rubric and the scoring are parsed as JSON, unless they are plain text."""
        given: dict[str, Any] = {key: text for key, text in self.typed().items() if text.strip()}
        for key in given.keys() & _STRUCTURED:
            if given[key].lstrip()[0] in "[{":
                given[key] = parse_json(given[key])
            if isinstance(given[key], Message):
                raise UserError("{path}: {cause}", path=self.boxes[key].accessibleName(), cause=given[key])
        return given

"""The fields of one backend, with its model list and its connection test."""

import json
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken
from reviewer_app.files.json_records import parse_json
from reviewer_app.llm.backend_check import list_models, try_backend
from reviewer_app.llm.backends import MAX_CONCURRENCY, Backend
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.widgets.basic import STRETCH, Banner, Choices, button, column, label, row, styled


class BackendForm(QWidget):
    renamed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._shown = Backend(name="")
        self._has_keyring = True
        self.name, self.url, self.key, self.variable, self.extra = (QLineEdit() for _ in range(5))
        self.model = QComboBox()
        self.model.setEditable(True)
        self.model.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.vision = QCheckBox(tr("The model reads images"))
        sources = [
            ("none", tr("None")),
            ("keyring", tr("In the system's keyring")),
            ("environment", tr("In a variable")),
        ]
        self.key_source = Choices(tr("Key"), sources)
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.key.setPlaceholderText(tr("Paste the key, or leave this empty to keep the saved key"))
        self.key.setAccessibleName(tr("Key"))
        self.variable.setPlaceholderText(tr("The environment variable's name"))
        self.variable.setAccessibleName(tr("The environment variable's name"))
        self.extra.setPlaceholderText('{"enable_thinking": false}')
        self.context = _number(0, 10_000_000, 1024, none=tr("Unknown"))
        self.reply_tokens = _number(1, 1_000_000, 256)
        self.concurrency = _number(1, MAX_CONCURRENCY, 1)
        self.rate = _number(0, 1_000_000, 10, none=tr("No limit"))
        self.deadline = _number(1, 86_400, 30)
        self.fallback = Choices(tr("Fallback"))
        advice = tr(
            "This computer has no keyring. Put the key in an environment variable, and give its name here."
        )
        self.no_keyring = styled(label(advice, wrap=True), tone="warning")
        self.list_button = button(tr("List models"), self._list_models)
        self.test_button = button(tr("Test connection"), self._test)
        self.outcome = Banner(closable=False)
        self._lay_out()

        self.name.textEdited.connect(self.renamed)
        self.key_source.currentIndexChanged.connect(self._show_key_field)

    def show_backend(self, backend: Backend, typed_key: str, others: list[Backend]) -> None:
        job_queue(self).cancel()
        self.outcome.hide()
        self._shown = backend
        extra = json.dumps(backend.extra_body, ensure_ascii=False) if backend.extra_body else ""
        texts = {self.name: backend.name, self.url: backend.url, self.key: typed_key, self.extra: extra}
        for field, text in (texts | {self.variable: backend.key_variable}).items():
            field.setText(text)
        self.model.clear()
        self.model.setEditText(backend.model)
        self.vision.setChecked(backend.vision)
        self.key_source.choose(backend.key_source)
        for name, box in self._numbers().items():
            box.setValue(round(getattr(backend, name)))
        self.fallback.set_choices([("", tr("None")), *((other.id, other.name) for other in others)])
        self.fallback.choose(backend.fallback_id)
        self._show_key_field()

    def backend(self) -> Backend:
        extra = parse_json(self.extra.text().strip() or "{}")
        if not isinstance(extra, dict):
            raise UserError(
                "The extra fields must be a JSON object, such as {example}", example='{"top_p": 0.9}'
            )
        fields = {
            "name": self.name.text().strip(),
            "url": self.url.text().strip(),
            "model": self.model.currentText().strip(),
            "vision": self.vision.isChecked(),
            "key_source": self.key_source.value,
            # An unused field is not checked, and might hold a pasted key, so it is not saved.
            "key_variable": self.variable.text().strip() if self.key_source.value == "environment" else "",
            "extra_body": extra,
            "fallback_id": self.fallback.value,
        }
        return self._shown.model_copy(
            update=fields | {name: box.value() for name, box in self._numbers().items()}
        )

    def typed_key(self) -> str:
        return self.key.text().strip() if self.key_source.value == "keyring" else ""

    def set_has_keyring(self, available: bool) -> None:
        self._has_keyring = available
        self._show_key_field()

    def show_error(self, problem: Message) -> None:
        self.outcome.show_message(translate(problem), warning=True)

    def _numbers(self) -> dict[str, QSpinBox]:
        return {
            "context_size": self.context,
            "reply_tokens": self.reply_tokens,
            "concurrency": self.concurrency,
            "calls_per_minute": self.rate,
            "deadline": self.deadline,
        }

    def _lay_out(self) -> None:
        def form(*fields: tuple[str, Any]) -> QFormLayout:
            layout = QFormLayout()
            layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
            layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
            layout.setSpacing(6)
            for text, field in fields:
                name = label(text)
                name.setMinimumWidth(self.fontMetrics().horizontalAdvance("M" * 11))
                layout.addRow(name, field)
                if isinstance(field, QWidget) and text:
                    field.setAccessibleName(text)
            return layout

        self.model.setAccessibleName(tr("Model"))
        server = form(
            (tr("Name"), self.name),
            (tr("URL"), self.url),
            (tr("Key"), row(self.key_source, self.key, self.variable)),
            (tr("Model"), row(self.model, self.list_button, grow=self.model)),
            ("", self.vision),
        )
        sizes = form(
            (tr("Context, tokens"), self.context),
            (tr("Longest reply"), self.reply_tokens),
            (tr("Timeout, seconds"), self.deadline),
        )
        rates = form(
            (tr("Parallel calls"), self.concurrency),
            (tr("Calls per minute"), self.rate),
            (tr("Fallback"), self.fallback),
        )
        limits = row(sizes, rates, spacing=20)
        limits.setStretch(0, 1)
        limits.setStretch(1, 1)
        extra = form((tr("Extra body fields"), self.extra), ("", row(self.test_button, STRETCH)))
        self.setLayout(column(server, self.no_keyring, limits, extra, self.outcome, STRETCH, spacing=6))

    def _show_key_field(self) -> None:
        if self.key_source.value == "keyring" and not self._has_keyring:
            self.key_source.choose("environment")
        self.key.setVisible(self.key_source.value == "keyring")
        self.variable.setVisible(self.key_source.value == "environment")
        self.no_keyring.setVisible(not self._has_keyring and self.key_source.value != "none")

    def _list_models(self) -> None:
        def listed(names: list[str]) -> None:
            typed = self.model.currentText()
            self.model.clear()
            self.model.addItems(names)
            self.model.setEditText(typed or (names[0] if names else ""))
            self.outcome.show_message(tr("Models on the server: {count:,}.", count=len(names)))

        self._check(list_models, listed)

    def _test(self) -> None:
        self._check(try_backend, lambda outcome: self.outcome.show_message(translate(outcome)))

    def _check(self, check: Callable[[Backend, CancelToken, str], Any], then: Callable[[Any], None]) -> None:
        try:
            backend, key = self.backend(), self.typed_key()
        except UserError as error:
            self.show_error(error.message)
            return
        self.outcome.show_message(tr("Asking the server. None of your data is sent."))
        run_job(self, lambda _, cancel: check(backend, cancel, key), then, on_error=self.show_error)


def _number(least: int, most: int, step: int, none: str = "") -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most, singleStep=step)
    box.setSpecialValueText(none)
    box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    return box

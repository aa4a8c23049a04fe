"""Lets the user choose a backend for a job, and asks before data goes to a new host."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from reviewer_app.core.reports import Changed, Report
from reviewer_app.llm.backends import Backend, Task, save_backends
from reviewer_app.llm.privacy import privacy_notice
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.widgets.basic import ActionButton, Choices, row
from reviewer_app.ui.widgets.dialogs import confirm


class BackendChoice(QWidget):
    changed = Signal()

    def __init__(self, shell: Shell, task: Task, no_model_text: str) -> None:
        """`no_model_text` is the text of the choice that uses no model."""
        super().__init__()
        self._context, self._task, self._no_model_text = shell.context, task, no_model_text
        self.choices = Choices(tr("Backend"))
        set_up = ActionButton(shell.commands.backends, tr("Backends…"))
        set_up.setAutoDefault(False)
        self.setLayout(row(self.choices, set_up, grow=self.choices))
        self.choices.currentIndexChanged.connect(self.changed)
        shell.context.controller.changed.connect(self._on_changed)
        self._list_backends()

    def chosen(self) -> list[Backend]:
        """Return the backend and its fallback, or an empty list if no model is chosen."""
        backend = self._context.backends.by_id(self.choices.value)
        return self._context.backends.with_fallback(backend) if backend else []

    def _on_changed(self, report: Report) -> None:
        if report.changed & Changed.SETTINGS:
            self._list_backends()

    def _list_backends(self) -> None:
        book = self._context.backends
        suitable = book.able_to_do(self._task)
        had_none = self.choices.count() <= 1
        self.choices.set_choices(
            [*((one.id, f"{one.name} · {one.model}") for one in suitable), ("", self._no_model_text)]
        )
        if had_none and (default := book.for_task(self._task)):
            self.choices.choose(default.id)
        self.changed.emit()


def with_consent(
    parent: QWidget,
    context: AppContext,
    uses: Mapping[Task, Sequence[Backend]],
    then: Callable[[], object],
) -> None:
    """Call `then`. If a host would get a kind of data for the first time, ask the user first."""
    new = {task: context.backends.undisclosed_hosts(task, list(backends)) for task, backends in uses.items()}

    def agree() -> None:
        for task, hosts in new.items():
            context.backends.note_disclosed(task, hosts)
        with context.controller.showing_errors():
            save_backends(context.backends)
        then()

    if disclosures := [translate(privacy_notice(task, hosts)) for task, hosts in new.items() if hosts]:
        confirm(parent, "\n\n".join(disclosures), tr("Send"), agree)
    else:
        then()

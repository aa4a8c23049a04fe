"""Choosing a backend for a job, and agreeing to what it is sent."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from reviewer_app.core.messages import Message
from reviewer_app.core.reports import Changed, Report
from reviewer_app.llm.backends import Backend, Task, save_backends
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.widgets.basic import ActionButton, Choices, row
from reviewer_app.ui.widgets.dialogs import confirm


class BackendChoice(QWidget):
    changed = Signal()

    def __init__(self, shell: Shell, task: Task, without: str) -> None:
        """`without` names the choice of no model."""
        super().__init__()
        self._context, self._task, self._without = shell.context, task, without
        self.choices = Choices(tr("Backend"))
        set_up = ActionButton(shell.commands.backends, tr("Backends…"))
        set_up.setAutoDefault(False)
        self.setLayout(row(self.choices, set_up, grow=self.choices))
        self.choices.currentIndexChanged.connect(self.changed)
        shell.context.controller.changed.connect(self._on_changed)
        self._offer()

    def chosen(self) -> list[Backend]:
        """The backend and its fall-back; empty for no model."""
        backend = self._context.backends.by_id(self.choices.value)
        return self._context.backends.with_fallback(backend) if backend else []

    def _on_changed(self, report: Report) -> None:
        if report.changed & Changed.SETTINGS:
            self._offer()

    def _offer(self) -> None:
        book = self._context.backends
        able = [backend for backend in book.backends if backend.vision or self._task is not Task.CATALOGUE]
        had_none = self.choices.count() <= 1
        self.choices.set_choices(
            [*((one.id, f"{one.name} · {one.model}") for one in able), ("", self._without)]
        )
        if had_none and (usual := book.for_task(self._task)):
            self.choices.choose(usual.id)
        self.changed.emit()


def with_consent(
    parent: QWidget,
    context: AppContext,
    uses: Mapping[Task, Sequence[Backend]],
    disclosure: Callable[[Task, list[str]], Message],
    then: Callable[[], object],
) -> None:
    """Asks first, if a host is to get what the person has not yet been told of."""
    new = {task: context.backends.undisclosed_hosts(task, list(backends)) for task, backends in uses.items()}

    def agree() -> None:
        for task, hosts in new.items():
            context.backends.note_disclosed(task, hosts)
        with context.controller.showing_errors():
            save_backends(context.backends)
        then()

    if told := [translate(disclosure(task, hosts)) for task, hosts in new.items() if hosts]:
        confirm(parent, "\n\n".join(told), tr("Send"), agree)
    else:
        then()

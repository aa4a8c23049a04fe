"""The list of backends, and which of them does which task."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QApplication, QListWidget, QMenu, QPushButton, QTabWidget, QWidget

from reviewer_app.core.errors import UserError
from reviewer_app.core.progress import CancelToken, Progress, wait_or_cancel
from reviewer_app.llm import keys
from reviewer_app.llm.backends import PRESETS, Backend, SavedBackends, Task, from_preset, save_backends
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.backends.form import BackendForm
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.jobs import Mode, run_job
from reviewer_app.ui.theme import icon
from reviewer_app.ui.widgets.basic import (
    STRETCH,
    Choices,
    EmptyState,
    button,
    column,
    form,
    frame,
    label,
    row,
    stack,
)
from reviewer_app.ui.widgets.dialogs import Dialog, confirm_discard


def open_backends(shell: Shell) -> None:
    with shell.context.controller.showing_errors():
        shell.context.reload_backends()
        dialog = BackendsDialog(QApplication.activeModalWidget() or shell, shell.context.backends)
        dialog.saved.connect(shell.context.reload_backends)
        dialog.open()


class BackendsDialog(Dialog):
    saved = Signal()

    def __init__(self, parent: QWidget, book: SavedBackends) -> None:
        super().__init__(parent, tr("Backends"))
        self._before, self._book = book, book.model_copy(deep=True)
        self._typed_keys: dict[str, str] = {}
        self._edited_index = -1
        self.names, self.form = QListWidget(), BackendForm()
        self.names.setAccessibleName(tr("Backends"))
        self.add_button = QPushButton(icon("plus"), tr("Add"))
        self.add_button.setAutoDefault(False)
        self.add_button.setMenu(menu := QMenu(self))
        for preset in (*PRESETS, ""):
            menu.addAction(preset or tr("Another OpenAI-compatible server"), partial(self.add, preset))
        self._remove = button(tr("Remove"), self._remove_current, "dash")
        nothing = tr("Add the server that you use. Without one, the built-in rules give the verdicts.")
        self._form_or_nothing = stack(EmptyState("server", tr("No backend yet"), nothing), self.form)
        listing = frame(column(self.names, row(self.add_button, self._remove)))
        listing.setFixedWidth(200)
        self.tasks = {task: Choices(name) for task, name in _task_names().items()}
        self.tabs = QTabWidget()
        self.tabs.addTab(frame(row(listing, self._form_or_nothing, margin=6, spacing=16)), tr("Backends"))
        self.tabs.addTab(self._task_page(), tr("Tasks"))
        self._buttons = self.button_box(saves=True)
        self.setLayout(column(self.tabs, self._buttons, margin=12))
        self.resize(880, 600)

        run_job(
            self,
            lambda _, cancel: wait_or_cancel(keys.keyring_is_available, cancel),
            self.form.set_has_keyring,
        )
        self.names.currentRowChanged.connect(self._switch_to)
        self.tabs.currentChanged.connect(self._apply_form)
        self.form.renamed.connect(lambda name: self.names.item(self._edited_index).setText(name))
        self.names.addItems([backend.name for backend in book.backends])
        self._list_task_choices()
        for task, choices in self.tasks.items():
            choices.choose(book.tasks.get(task, ""))
        self._edit(0 if book.backends else -1)

    def add(self, preset: str) -> None:
        if not self._apply_form():
            return
        taken, stem = {backend.name for backend in self._book.backends}, preset or tr("Server")
        name = next(
            name for n in range(1, len(taken) + 2) if (name := f"{stem} {n}" if n > 1 else stem) not in taken
        )
        self._book.backends.append(from_preset(preset, name) if preset else Backend(name=name))
        self.names.addItem(name)
        self._edit(self.names.count() - 1)
        self.form.url.setFocus()

    def accept(self) -> None:
        if self._apply_form() and self._all_are_valid():
            self._buttons.setEnabled(False)
            run_job(
                self,
                self._save,
                self._finish,
                mode=Mode.QUEUE,
                on_end=lambda _: self._buttons.setEnabled(True),
            )

    def reject(self) -> None:
        if self._apply_form() and self._book == self._before and not any(self._typed_keys.values()):
            super().reject()
        else:
            confirm_discard(self)

    def _task_page(self) -> QWidget:
        for choices in self.tasks.values():
            choices.setMinimumWidth(280)
        rows = form(*((choices.accessibleName(), choices) for choices in self.tasks.values()))
        note = label(
            tr("A task with no backend of its own uses the first one that can do it."), "muted", wrap=True
        )
        return frame(column(note, row(rows, STRETCH), STRETCH, margin=12, spacing=12))

    def _list_task_choices(self) -> None:
        for choices in self.tasks.values():
            choices.set_choices(
                [("", tr("The first suitable backend")), *((one.id, one.name) for one in self._book.backends)]
            )

    def _apply_form(self) -> bool:
        """Copy the form into the list. If the form is not valid, show why and return False."""
        if self._edited_index >= 0:
            try:
                self._book.backends[self._edited_index] = backend = self.form.backend()
            except UserError as error:
                self.form.show_error(error.message)
                return False
            self._typed_keys[backend.id] = self.form.typed_key()
        self._list_task_choices()
        self._book.tasks = {task: choices.value for task, choices in self.tasks.items() if choices.value} | {
            name: id_ for name, id_ in self._book.tasks.items() if name not in self.tasks
        }
        return True

    def _switch_to(self, position: int) -> None:
        if self._apply_form():
            self._edit(position)
        else:
            self._select(self._edited_index)

    def _select(self, position: int) -> None:
        with QSignalBlocker(self.names):
            self.names.setCurrentRow(position)

    def _edit(self, position: int) -> None:
        self._edited_index = position
        self._select(position)
        self._remove.setEnabled(position >= 0)
        self._form_or_nothing.setCurrentIndex(1 if position >= 0 else 0)
        if position >= 0:
            backend = self._book.backends[position]
            others = [other for other in self._book.backends if other is not backend]
            self.form.show_backend(backend, self._typed_keys.get(backend.id, ""), others)

    def _remove_current(self) -> None:
        position, self._edited_index = self._edited_index, -1
        with QSignalBlocker(self.names):
            self.names.takeItem(position)
        self._typed_keys.pop(self._book.backends.pop(position).id, None)
        self._edit(min(position, self.names.count() - 1))

    def _all_are_valid(self) -> bool:
        names = [backend.name.casefold() for backend in self._book.backends]
        for position, backend in enumerate(self._book.backends):
            try:
                if not backend.name or names.count(backend.name.casefold()) > 1:
                    raise UserError("Each backend needs a different name.")
                backend.check()
                keys.clean_key(self._typed_keys.get(backend.id, ""))
            except UserError as error:
                self.tabs.setCurrentIndex(0)
                self._edit(position)
                self.form.show_error(error.message)
                return False
        return True

    def _save(self, progress: Progress, cancel: CancelToken) -> None:
        def save() -> None:
            for backend in self._book.backends:
                if typed := self._typed_keys.get(backend.id):
                    keys.store_key(backend, typed)
            save_backends(self._book)
            for before in self._before.backends:
                now = self._book.by_id(before.id)
                if before.key_source == "keyring" and (now is None or now.key_source != "keyring"):
                    keys.forget_key(before)

        wait_or_cancel(save, cancel)

    def _finish(self, _: object) -> None:
        self.saved.emit()
        super().accept()


def _task_names() -> dict[Task, str]:
    return {
        Task.SUMMARY: tr("Summaries (needs images)"),
        Task.VERDICT: tr("Verdicts"),
        Task.REFLECTION: tr("Reflection"),
        Task.MEANING: tr("Unknown words"),
        Task.CHECKLIST: tr("Checklist"),
        Task.LOOK: tr("Second look (needs images)"),
        Task.CATALOGUE: tr("Cataloguing (needs images)"),
        Task.VOTE: tr("Series vote"),
        Task.CRITIQUE: tr("Critique"),
        Task.LOCATE: tr("Locate"),
    }

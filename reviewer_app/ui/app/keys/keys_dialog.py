"""The dialog that lists every command and lets the user change its key."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialogButtonBox, QKeySequenceEdit, QWidget

from reviewer_app.ui.app.actions import Actions, Command
from reviewer_app.ui.app.keymap import is_reserved, keys_text
from reviewer_app.ui.app.keys.command_list import KEYS, CommandList
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.widgets.basic import button, column, label, named, row, styled
from reviewer_app.ui.widgets.dialogs import Dialog


class KeysDialog(Dialog):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, tr("Keys"))
        self.keymap = actions.keymap.copy()
        self.list = CommandList(actions.commands)
        self.field = named(QKeySequenceEdit(), tr("New key"))
        self.field.setMaximumSequenceLength(1)
        self.remove = button(tr("No key"), lambda: self._assign(None))
        self.reset = button(tr("Default"), self._reset)
        self.hint = label(tr("Choose a command, click the field, and press its new key."), "muted", wrap=True)
        self.hint.setMinimumHeight(self.fontMetrics().lineSpacing() * 2 + 2)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        buttons = self.button_box(saves=True)
        self.reset_all = button(tr("Reset all keys"), self._reset_all)
        buttons.addButton(self.reset_all, QDialogButtonBox.ButtonRole.ResetRole)
        editing = row(label(tr("New key")), self.field, self.remove, self.reset)
        self.setLayout(column(self.list.search, self.list, editing, self.hint, buttons, margin=14))
        self.resize(680, 600)
        self.field.editingFinished.connect(self._assign_typed_key)
        self.list.currentItemChanged.connect(self._enable_buttons)
        self.list.itemDoubleClicked.connect(lambda: self.field.setFocus())
        self._show_keys()
        self.list.apply_search()

    def _assign_typed_key(self) -> None:
        key = self.field.keySequence()
        if key.isEmpty():
            return
        self.field.clear()
        if is_reserved(key):
            self._show_hint(
                tr("{key} is needed by lists and text fields.", key=keys_text([key])), warning=True
            )
        else:
            self._assign(key)
            self.list.setFocus()

    def _assign(self, key: QKeySequence | None) -> None:
        if command := self.list.current:
            displaced = self.keymap.assign(command.id, [key] if key else [])
            text = key.toString() if key else ""
            is_letter = len(text) == 1 and text.isalpha()
            self._show_change(
                command, displaced, tr("A Chinese input method captures letter keys.") if is_letter else ""
            )

    def _reset(self) -> None:
        if command := self.list.current:
            self._show_change(command, self.keymap.assign(command.id, self.keymap.default(command.id)))

    def _reset_all(self) -> None:
        self.keymap.changes.clear()
        self._show_hint(tr("Every command has its default key again."))
        self._show_keys()

    def _show_change(self, command: Command, displaced: list[str], note: str = "") -> None:
        names = [other.action.iconText() for other, _ in self.list.rows() if other.id in displaced]
        parts = [f"{command.action.iconText()}: {keys_text(self.keymap.keys(command.id)) or tr('No key')}"]
        parts += [tr("This key was removed from “{command}”.", command=name) for name in names]
        self._show_hint("  ·  ".join(filter(None, [*parts, note])), warning=bool(names or note))
        self._show_keys()

    def _show_hint(self, text: str, *, warning: bool = False) -> None:
        styled(self.hint, tone="warning" if warning else "").setText(text)

    def _show_keys(self) -> None:
        for command, item in self.list.rows():
            item.setText(KEYS, keys_text(self.keymap.keys(command.id)))
            font = item.font(KEYS)
            font.setBold(not self.keymap.is_default(command.id))
            item.setFont(KEYS, font)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        command = self.list.current
        self.field.setEnabled(command is not None)
        self.remove.setEnabled(bool(command and self.keymap.keys(command.id)))
        self.reset.setEnabled(bool(command and not self.keymap.is_default(command.id)))

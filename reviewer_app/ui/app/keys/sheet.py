"""Every command with its keys, which can be changed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialogButtonBox, QKeySequenceEdit, QWidget

from reviewer_app.ui.app.actions import Actions, Command
from reviewer_app.ui.app.keys.command_list import KEYS, CommandList
from reviewer_app.ui.app.keys.keymap import is_reserved, shown
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.widgets.basic import button, column, label, named, row, styled
from reviewer_app.ui.widgets.dialogs import Dialog


class KeySheet(Dialog):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, tr("Keys"))
        self.keymap = actions.keymap.copy()
        self.list = CommandList(actions.commands)
        self.field = named(QKeySequenceEdit(), tr("New key"))
        self.field.setMaximumSequenceLength(1)
        self.remove = button(tr("No key"), lambda: self._assign(None))
        self.reset = button(tr("Default"), self._reset)
        self.news = label(tr("Choose a command, click the field, and press its new key."), "muted", wrap=True)
        self.news.setMinimumHeight(self.fontMetrics().lineSpacing() * 2 + 2)
        self.news.setAlignment(Qt.AlignmentFlag.AlignTop)
        buttons = self.button_box(saves=True)
        self.reset_all = button(tr("All defaults"), self._reset_all)
        buttons.addButton(self.reset_all, QDialogButtonBox.ButtonRole.ResetRole)
        editing = row(label(tr("New key")), self.field, self.remove, self.reset)
        self.setLayout(column(self.list.search, self.list, editing, self.news, buttons, margin=14))
        self.resize(680, 600)
        self.field.editingFinished.connect(self._take_key)
        self.list.currentItemChanged.connect(self._offer)
        self.list.itemDoubleClicked.connect(lambda: self.field.setFocus())
        self._show_keys()
        self.list.narrow()

    def _take_key(self) -> None:
        key = self.field.keySequence()
        if key.isEmpty():
            return
        self.field.clear()
        if is_reserved(key):
            self._tell(tr("{key} is needed by lists and text fields.", key=shown([key])), warning=True)
        else:
            self._assign(key)
            self.list.setFocus()

    def _assign(self, key: QKeySequence | None) -> None:
        if command := self.list.current:
            losers = self.keymap.assign(command.id, [key] if key else [])
            text = key.toString() if key else ""
            is_letter = len(text) == 1 and text.isalpha()
            self._tell_change(
                command, losers, tr("A Chinese input method takes letters for itself.") if is_letter else ""
            )

    def _reset(self) -> None:
        if command := self.list.current:
            self._tell_change(command, self.keymap.assign(command.id, self.keymap.default(command.id)))

    def _reset_all(self) -> None:
        self.keymap.changes.clear()
        self._tell(tr("Every command has its default key again."))
        self._show_keys()

    def _tell_change(self, command: Command, losers: list[str], caution: str = "") -> None:
        names = [other.action.iconText() for other, _ in self.list.rows() if other.id in losers]
        parts = [f"{command.action.iconText()}: {shown(self.keymap.keys(command.id)) or tr('No key')}"]
        parts += [tr("It was taken from “{command}”.", command=name) for name in names]
        self._tell("  ·  ".join(filter(None, [*parts, caution])), warning=bool(names or caution))
        self._show_keys()

    def _tell(self, text: str, *, warning: bool = False) -> None:
        styled(self.news, tone="warning" if warning else "").setText(text)

    def _show_keys(self) -> None:
        for command, item in self.list.rows():
            item.setText(KEYS, shown(self.keymap.keys(command.id)))
            font = item.font(KEYS)
            font.setBold(not self.keymap.is_default(command.id))
            item.setFont(KEYS, font)
        self._offer()

    def _offer(self) -> None:
        command = self.list.current
        self.field.setEnabled(command is not None)
        self.remove.setEnabled(bool(command and self.keymap.keys(command.id)))
        self.reset.setEnabled(bool(command and not self.keymap.is_default(command.id)))

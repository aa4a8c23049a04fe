"""The command palette: type part of a command's name to run it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.keys.command_list import KEYS, CommandList
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.widgets.basic import column, label
from reviewer_app.ui.widgets.dialogs import Dialog


class Palette(Dialog):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, tr("Command palette"))
        others = [command for command in actions.commands if command.action is not actions.palette]
        self.list = CommandList(sorted(others, key=lambda command: not command.action.isEnabled()))
        self.list.setHeaderHidden(True)
        for command, item in self.list.rows():
            item.setText(KEYS, actions.keys_of(command.action))
            item.setDisabled(not command.action.isEnabled())
        self._hint = label(role="muted", wrap=True)
        self.setLayout(column(self.list.search, self.list, self._hint, margin=12))
        self.resize(600, 440)
        self.list.search.returnPressed.connect(self._run)
        self.list.search.textChanged.connect(self._show_hint)
        self.list.itemClicked.connect(self._run)
        self.list.itemActivated.connect(self._run)
        self.list.apply_search()
        self._show_hint()

    def _show_hint(self) -> None:
        if self.list.current:
            self._hint.setText(
                tr("Press Enter to run the command. Grey commands need another panel or a selection.")
            )
        elif any(not item.isHidden() for _, item in self.list.rows()):
            self._hint.setText(tr("That command needs another panel or a selection."))
        else:
            self._hint.setText(tr("No command has that name."))

    def _run(self) -> None:
        if (command := self.list.current) and command.action.isEnabled() and self.isVisible():
            self.accept()
            # Wait until the window has the focus again, because the command may open a dialog.
            QTimer.singleShot(0, command.action, command.action.trigger)

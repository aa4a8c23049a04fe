"""A searchable list of commands. The command palette and the keys dialog both use it."""

from collections.abc import Iterator

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from reviewer_app.core.chinese import fold
from reviewer_app.ui.app.actions import Command
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.theme import colours, icon
from reviewer_app.ui.widgets.basic import search_field

NAME, MENU, KEYS = range(3)
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class CommandList(QTreeWidget):
    def __init__(self, commands: list[Command]) -> None:
        super().__init__()
        self.setAccessibleName(tr("Commands"))
        self.setHeaderLabels([tr("Command"), tr("Menu"), tr("Keys")])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        self._commands = commands
        for command in commands:
            item = QTreeWidgetItem(self, [command.action.iconText(), command.menu, ""])
            item.setIcon(NAME, icon(command.action.property("icon_name") or "blank"))
            item.setForeground(MENU, QColor(colours().muted))
        self.search = search_field(tr("Search"), tr("Type a command's name"))
        self.search.textChanged.connect(self.apply_search)
        self.search.installEventFilter(self)

    @property
    def current(self) -> Command | None:
        return next((command for command, item in self.rows() if item is self.currentItem()), None)

    def rows(self) -> Iterator[tuple[Command, QTreeWidgetItem]]:
        for index, command in enumerate(self._commands):
            if item := self.topLevelItem(index):
                yield command, item

    def apply_search(self) -> None:
        """The English id is searched too, so the user does not need a Chinese input method here."""
        words = fold(self.search.text()).split()
        found = []
        for command, item in self.rows():
            name = fold(item.text(NAME))
            text = " ".join((name, fold(item.text(MENU)), fold(item.text(KEYS)), fold(command.id)))
            item.setHidden(not all(word in text for word in words))
            if not item.isHidden() and not item.isDisabled():
                found.append((not name.startswith(" ".join(words)), not all(w in name for w in words), item))
        self.setCurrentIndex(
            self.indexFromItem(min(found, key=lambda one: one[:2])[2]) if found else self.rootIndex()
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        moves = (
            isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _MOVES
        )
        if moves and watched is self.search:
            QCoreApplication.sendEvent(self, event)
            return True
        return super().eventFilter(watched, event)

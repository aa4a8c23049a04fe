"""The lines of text that were read from an object. A click puts a line into a field."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from reviewer_app.matchbox.catalogue.layout import joined
from reviewer_app.matchbox.catalogue.printed_numbers import number_in
from reviewer_app.matchbox.collection.fields import TITLES
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.widgets.basic import Choices, column, label, named, row, tip

_FIRST_FIELDS = ("title", "series_no", "series_name", "manufacturer")
_VISIBLE_LINES = 5
_MAX_LINES = 500


class ReadLines(QWidget):
    chosen = Signal(str, str)
    """The field, and the text to put into it."""

    def __init__(self) -> None:
        super().__init__()
        self._text = ""
        fields = [field for field in dict.fromkeys([*_FIRST_FIELDS, *TITLES]) if field != "text_content"]
        self.field = Choices(tr("Field to fill"), [(field, translate(TITLES[field])) for field in fields])
        self.lines = named(QListWidget(), tr("Lines that were read"))
        self.lines.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lines.itemClicked.connect(self._emit_selected)
        self.lines.installEventFilter(self)
        heading = label(tr("Click a line to put it in"), "heading")
        heading.setToolTip(tip(tr("Hold Ctrl or Shift to join several lines.")))
        self.setLayout(column(row(heading, self.field, grow=self.field), self.lines, spacing=4))
        self.hide()

    def show_text(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.lines.clear()
            for line in [line.strip() for line in text.splitlines() if line.strip()][:_MAX_LINES]:
                QListWidgetItem(line, self.lines).setToolTip(tip(line))
            self.lines.ensurePolished()
            rows = min(self.lines.count(), _VISIBLE_LINES)
            self.lines.setFixedHeight(rows * self.lines.sizeHintForRow(0) + 2 * self.lines.frameWidth())
        self.setVisible(self.lines.count() > 0)

    def aim_at(self, field: str) -> None:
        """Makes `field` the one that a click fills, if it is on offer."""
        if field in TITLES and field != "text_content":
            self.field.choose(field)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter does what a click does, even if the window uses that key."""
        if not (isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self._emit_selected()
        event.accept()
        return True

    def _emit_selected(self) -> None:
        text = joined(item.text() for item in sorted(self.lines.selectedItems(), key=self.lines.row))
        if self.field.value == "series_no":
            text = number_in(text) or text
        if text:
            self.chosen.emit(self.field.value, text)

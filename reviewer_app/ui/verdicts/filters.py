"""The row of filters above the table."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from reviewer_app.ui.i18n import tr
from reviewer_app.ui.theme import icon
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.widgets import Choices, row

_TYPING_PAUSE_MS = 200


class Filters(QWidget):
    changed = Signal()

    def __init__(self, mission: Choices) -> None:
        super().__init__()
        mission.setMaximumWidth(260)
        self.label = Choices(
            tr("Label"), [(None, tr("Any label")), ("pass", tr("Label: pass")), ("fail", tr("Label: fail"))]
        )
        self.verdict = Choices(
            tr("Verdict"),
            [(None, tr("Any verdict")), ("pass", tr("Verdict: pass")), ("fail", tr("Verdict: fail"))],
        )
        self.flag = Choices(tr("Flags"), [(None, tr("Any flags")), *wording.filter_names().items()])
        self.search = QLineEdit()
        self.search.setPlaceholderText(tr("Search ids, summaries, reasons and notes"))
        self.search.setAccessibleName(tr("Search"))
        self.search.setClearButtonEnabled(True)
        self.search.setMinimumWidth(140)
        self.search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.setLayout(row(mission, self.label, self.verdict, self.flag, self.search))

        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.changed)
        self.search.textChanged.connect(lambda: self._pause.start())
        for choices in (mission, self.label, self.verdict, self.flag):
            choices.currentIndexChanged.connect(self.changed)

    def clear(self) -> None:
        for choices in (self.label, self.verdict, self.flag):
            choices.choose(None)
        self.search.clear()

"""The choices for one series, under the tree."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFrame

from reviewer_app.matchbox.collection.arrangement import Grouping
from reviewer_app.matchbox.collection.model import Series
from reviewer_app.matchbox.collection.numbering import MAX_SIZE
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.series import wording
from reviewer_app.ui.widgets.basic import Choices, column, label, number_box, row


class SeriesSwitches(QFrame):
    grouping_chosen = Signal(str)
    size_chosen = Signal(str, int)
    """A series' key, and its size. Zero means that it is unknown."""

    def __init__(self) -> None:
        super().__init__()
        self._key = ""
        self.grouping = Choices(
            tr("Files such as X-1, X-2 are"),
            [
                ("auto", tr("Views, unless too many")),
                ("together", tr("Views of one object")),
                ("apart", tr("Separate objects")),
            ],
        )
        self.mixed = QCheckBox(tr("Mixed: no consensus"))
        self.series_size = number_box(tr("Size of the series"), 0, MAX_SIZE, 0)
        self.series_size.setSpecialValueText(tr("Unknown"))
        self.series_size.setKeyboardTracking(False)
        self.completeness = label(role="muted", wrap=True)
        self.setLayout(
            column(
                row(label(self.series_size.accessibleName(), "muted", wrap=True), self.series_size),
                self.completeness,
                label(self.grouping.accessibleName(), "muted", wrap=True),
                self.grouping,
                self.mixed,
                spacing=5,
            )
        )
        self.grouping.activated.connect(lambda: self.grouping_chosen.emit(self.grouping.value))
        self.series_size.valueChanged.connect(lambda size: self.size_chosen.emit(self._key, size))

    def choose_grouping(self, grouping: Grouping) -> None:
        self.grouping.choose(grouping)
        self.grouping_chosen.emit(grouping)

    def show_series(self, series: Series | None) -> None:
        self.setEnabled(series is not None)
        self.completeness.setText(wording.completeness(series) if series else "")
        self.completeness.setVisible(bool(self.completeness.text()))
        if series:
            chosen, self._key = series.folder.arrangement, series.key
            self.grouping.choose(chosen.grouping)
            self.mixed.setChecked(chosen.mixed)
            self.mixed.setEnabled(series.folder.is_series)
            self.series_size.setEnabled(series.takes_consensus)
            if self.series_size.value() != (chosen.size or 0):
                with QSignalBlocker(self.series_size):
                    self.series_size.setValue(chosen.size or 0)

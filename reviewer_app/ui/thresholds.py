"""The thresholds that a person may set."""

from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from reviewer_app.storage.settings import Settings
from reviewer_app.ui.dialogs import Dialog
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.widgets import STRETCH, column, form, label, number_box, row


class ThresholdsDialog(Dialog):
    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent, tr("Thresholds"))
        self._settings = settings
        self.agreement = number_box(
            tr("A sample's lower bound must reach"), 50, 99, round(100 * settings.sample_agreement), "%"
        )
        self.setLayout(
            column(
                label(tr("Need review"), "strong"),
                _rows(self.agreement),
                STRETCH,
                self.button_box(saves=True),
                margin=16,
                spacing=10,
            )
        )

    def accept(self) -> None:
        self._settings.sample_agreement = self.agreement.value() / 100
        super().accept()


def _rows(*boxes: QSpinBox) -> QFormLayout:
    return form(*((box.accessibleName(), row(STRETCH, box)) for box in boxes))

"""The dialog that tags a ticket as noise and records the correct label or summary."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QRadioButton, QWidget

from reviewer_app.stageb.decisions import corrections
from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.entities.queue import Suggestion, Tag
from reviewer_app.stageb.queue.routing import suggest
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.operations import decide
from reviewer_app.ui.tickets.summaries import original_text
from reviewer_app.ui.widgets.basic import STRETCH, Choices, button, column, frame, label, named, row
from reviewer_app.ui.widgets.dialogs import Dialog, confirm_discard


class CorrectionDialog(Dialog):
    def __init__(
        self, parent: QWidget, context: AppContext, detail: Detail, image_index: int, more: dict[str, bool]
    ) -> None:
        """The dialog opens on the image at `image_index`. `more` is saved with the tag."""
        super().__init__(parent, tr("Correct"))
        self._context, self._detail, self._more = context, detail, more
        self._saved = given = corrections.given(detail.history, detail.seen.version_id)
        self._originals = {
            image: original_text(summary) for image, summary in detail.content["per_image"].items()
        }
        self._corrections = dict(given.summaries)
        self.of_label = QRadioButton(tr("Label noise: the label should be"))
        self.of_summary = QRadioButton(tr("Stage-A noise: a summary misreads its photo"))
        self.label = Choices(
            tr("Label"), [(one, wording.outcome(one)) for one in ("pass", "fail") if one != detail.row.label]
        )
        self.label.choose(given.label)
        self.image = Choices(tr("Image"), [(image, image) for image in self._originals])
        self.is_wrong = QCheckBox(tr("This summary is wrong"))
        self.summary = named(QPlainTextEdit(tabChangesFocus=True), tr("Summary"))
        self.marked = label(role="muted", wrap=True)
        revert = button(tr("Back to the original"), lambda: self.is_wrong.setChecked(False))
        self._summaries = frame(
            column(row(self.image, self.is_wrong, STRETCH, revert), self.summary, self.marked)
        )
        title = label(f"{detail.row.group_id} · {detail.row.mission}", "strong", wrap=True)
        fields = (row(self.of_label, self.label, STRETCH), self.of_summary, self._summaries)
        note = label(tr("The original is kept, and the ticket's key does not change."), "muted", wrap=True)
        self.set_content(title, *fields, note, self.button_box(saves=True), size=(680, 440))
        self.of_summary.setEnabled(bool(self._originals))
        suspects_stage_a = suggest(detail.row.route, detail.row.flags) is Suggestion.STAGE_A_NOISE
        is_stage_a = detail.row.tag == Tag.STAGE_A_NOISE if detail.row.tag else suspects_stage_a
        (self.of_summary if is_stage_a and self._originals else self.of_label).setChecked(True)
        self.image.setCurrentIndex(min(image_index, self.image.count() - 1))
        self._show_image()
        self._enable()
        self.of_label.toggled.connect(self._enable)
        self.image.currentIndexChanged.connect(self._show_image)
        self.summary.textChanged.connect(self._on_text_changed)
        self.is_wrong.toggled.connect(self._mark)

    def accept(self) -> None:
        seen = self._detail.seen
        if self.of_label.isChecked():
            choices = [
                NewDecision(seen, Kind.TAG, Tag.LABEL_NOISE, more=self._more),
                NewDecision(seen, Kind.LABEL, self.label.value),
            ]
        else:
            choices = [
                NewDecision(seen, Kind.TAG, Tag.STAGE_A_NOISE, more=self._more),
                NewDecision(seen, Kind.SUMMARY, self._corrections or None),
            ]
        if decide(self._context, *choices):
            super().accept()

    def reject(self) -> None:
        if self._corrections != self._saved.summaries:
            confirm_discard(self)
        else:
            super().reject()

    def _enable(self) -> None:
        self.label.setEnabled(self.of_label.isChecked())
        self._summaries.setEnabled(self.of_summary.isChecked())

    def _show_image(self) -> None:
        corrected = self._corrections.get(self.image.value)
        with QSignalBlocker(self.summary):
            self.summary.setPlainText(
                self._originals.get(self.image.value, "") if corrected is None else corrected
            )
        self._show_marks()

    def _on_text_changed(self) -> None:
        text = self.summary.toPlainText().strip()
        self._corrections[self.image.value] = (
            None if text == self._originals[self.image.value].strip() else text
        )
        self._show_marks()

    def _mark(self, wrong: bool) -> None:
        if wrong:
            self._corrections.setdefault(self.image.value, None)
        else:
            self._corrections.pop(self.image.value, None)
        self._show_image()

    def _show_marks(self) -> None:
        with QSignalBlocker(self.is_wrong):
            self.is_wrong.setChecked(self.image.value in self._corrections)
        self.marked.setText(
            tr("Summary marked as wrong: {images}", images=", ".join(self._corrections))
            if self._corrections
            else ""
        )

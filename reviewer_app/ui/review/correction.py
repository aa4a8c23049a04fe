"""The form that tags a ticket as noise and records the right label, or the right summary of each photo."""

from itertools import islice

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCheckBox

from reviewer_app.stageb.decisions import corrections, standing_tags
from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.entities.queue import Suggestion, Tag
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.side_form import SideForm
from reviewer_app.ui.tickets.summaries import original_text
from reviewer_app.ui.widgets.basic import Choices, column, frame, label, text_box
from reviewer_app.ui.widgets.dialogs import confirm


class CorrectionForm(SideForm):
    tagged = Signal(int)
    """The id of the ticket."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, tr("Correct"))
        self._image = ""
        self._originals: dict[str, str] = {}
        self._saved: dict[str, str | None] = {}
        self._corrections: dict[str, str | None] = {}
        self.what = Choices(tr("What is wrong"))
        self.is_wrong = QCheckBox()
        self.summary = text_box(tr("Summary"), "", lines=4)
        self.summary.installEventFilter(self)
        self.marked = label(role="muted", wrap=True)
        self._summaries = frame(column(self.is_wrong, self.summary, self.marked, spacing=4))
        self.set_content(self.what, self._summaries)
        self.what.currentIndexChanged.connect(lambda: self._summaries.setVisible(self.what.value is None))
        self.summary.textChanged.connect(self._on_text_changed)
        self.is_wrong.toggled.connect(self._mark)

    def open_for(self, detail: Detail) -> None:
        tag = standing_tags.agreed(detail.history) if detail.row.tag else None
        given = corrections.given(detail.history, tag.version_id if tag else detail.seen.version_id)
        self._saved, self._corrections = given.summaries, dict(given.summaries)
        self._originals = {image: original_text(one) for image, one in detail.content["per_image"].items()}
        choices: list[tuple[str | None, str]] = [
            (one, tr("The label should be {label}", label=wording.outcome(one)))
            for one in ("pass", "fail")
            if one != detail.row.label
        ]
        self.what.set_choices(choices + [(None, tr("A summary misreads its photo"))] * bool(self._originals))
        is_stage_a = tag.value == Tag.STAGE_A_NOISE if tag else detail.suggestion is Suggestion.STAGE_A_NOISE
        self.what.choose(
            None if is_stage_a or (given.summaries and not tag) else given.label or choices[0][0]
        )
        self._summaries.setVisible(self.what.value is None)
        super().open_for(detail)
        (self.summary if self.what.value is None else self.what).setFocus()

    def show_image(self, index: int) -> None:
        """The summary that is edited follows the photo that is shown."""
        self._image = next(islice(self._originals, index, None), "")
        self._summaries.setEnabled(bool(self._image))
        self._show_summary()

    def decisions(self, detail: Detail) -> list[NewDecision]:
        label_, seen = self.what.value, detail.seen
        tag = NewDecision(
            seen, Kind.TAG, Tag.LABEL_NOISE if label_ else Tag.STAGE_A_NOISE, more=self.extras()
        )
        if label_:
            return [tag, NewDecision(seen, Kind.LABEL, label_), *self.draft(detail)]
        return [tag, NewDecision(seen, Kind.SUMMARY, self._corrections or None)]

    def draft(self, detail: Detail) -> list[NewDecision]:
        """Without its tag, a correction has no effect. It is here again when the form is next opened."""
        is_new = self._corrections != self._saved
        return [NewDecision(detail.seen, Kind.SUMMARY, self._corrections or None)] if is_new else []

    def save(self) -> bool:
        detail = self.detail
        if detail and (saved := super().save()):
            self.tagged.emit(detail.row.id)
            return saved
        return False

    def cancel(self) -> None:
        if self.detail and self.draft(self.detail):
            confirm(self, tr("Discard your changes?"), tr("Discard"), super().cancel)
        else:
            super().cancel()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter saves here too. Shift+Enter starts a new line."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            if is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.save()
                return True
        return False

    def _show_summary(self) -> None:
        corrected = self._corrections.get(self._image)
        with QSignalBlocker(self.summary):
            self.summary.setPlainText(
                self._originals.get(self._image, "") if corrected is None else corrected
            )
        self.summary.moveCursor(QTextCursor.MoveOperation.End)
        self._show_marks()

    def _on_text_changed(self) -> None:
        text = self.summary.toPlainText().strip()
        self._corrections[self._image] = None if text == self._originals[self._image].strip() else text
        self._show_marks()

    def _mark(self, wrong: bool) -> None:
        if wrong:
            self._corrections.setdefault(self._image, None)
        else:
            self._corrections.pop(self._image, None)
        self._show_summary()

    def _show_marks(self) -> None:
        with QSignalBlocker(self.is_wrong):
            self.is_wrong.setChecked(self._image in self._corrections)
        self.is_wrong.setText(tr("{image} is wrong", image=self._image[:20].replace("&", "&&")))
        self.marked.setText(tr("Summary marked as wrong: {images}", images=", ".join(self._corrections)))
        self.marked.setVisible(bool(self._corrections.keys() - {self._image}))

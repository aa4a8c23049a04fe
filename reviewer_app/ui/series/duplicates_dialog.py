"""Shows scans that look alike side by side, and records what the person says of each pair."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QPushButton, QWidget

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.matchbox.alike import answers
from reviewer_app.matchbox.alike.answers import Answer, Known, Question
from reviewer_app.matchbox.alike.matches import Found, Reason, Scan
from reviewer_app.matchbox.collection.model import Collection
from reviewer_app.matchbox.edit.steps import Step
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.series.state import SeriesState
from reviewer_app.ui.widgets.basic import (
    STRETCH,
    Banner,
    ElidedLabel,
    EmptyState,
    button,
    icon_button,
    label,
    row,
    stack,
    tip,
)
from reviewer_app.ui.widgets.dialogs import Dialog, show_text
from reviewer_app.ui.widgets.job_progress import JobProgress
from reviewer_app.ui.widgets.photo_viewer import PhotoViewer
from reviewer_app.ui.widgets.slides import Slide

_REASONS = {
    Reason.IDENTICAL: Message("Duplicate: the two files are identical."),
    Reason.SAME: Message("Duplicate: no difference in the design was found."),
    Reason.OTHER_COLOURS: Message("Similar: the design is the same, but the colours differ."),
    Reason.TOO_SMALL: Message("Similar: one scan is too small to show a small difference."),
    Reason.SHARED_BACK: Message("Similar: the backs have one design, but the fronts do not."),
    Reason.PART_DIFFERS: Message("Similar: they line up, but a part differs."),
}
_MEANINGS = {
    Answer.SAME_SCAN: Message("Both files show the same piece of paper."),
    Answer.ANOTHER_COPY: Message("The collection has this label twice."),
    Answer.VARIANT: Message("One design, with other colours, text or paper."),
    Answer.DIFFERENT: Message("They are different labels."),
}


def _search(collection: Collection, progress: Progress, cancel: CancelToken) -> tuple[Found, list[Question]]:
    from reviewer_app.matchbox.alike.duplicates import find_duplicates  # numpy is slow to import.

    known = Known(answers.read_answers(collection.out))
    found = find_duplicates((entry.item for entry in collection.by_key.values()), progress, cancel)
    asked = answers.questions(found.matches)
    answered = [one for one in asked if known.answer(one)]
    return found, answered + [one for one in asked if known.is_open(one)]


class DuplicatesDialog(Dialog):
    """Pairs that were answered earlier lie before the first open one, so that an answer can be changed."""

    def __init__(self, parent: QWidget, state: SeriesState) -> None:
        super().__init__(parent, tr("Duplicates"))
        assert state.collection
        self._state, self._out = state, state.collection.out
        self._questions: list[Question] = []
        self._at, self._compared, self._known = 0, 0, Known({})
        self._steps: list[tuple[Step, int]] = []
        self.reason, self.place, self.said = ElidedLabel("strong"), label(role="muted"), ElidedLabel("muted")
        self.viewer, self.banner = PhotoViewer(), Banner(closable=True)
        self.empty = EmptyState("compare", tr("Comparing the scans"), tr("The next search will be quicker."))
        self._pages = stack(self.empty, self.viewer)
        self.answers = {answer: self._answer_button(key, answer) for key, answer in enumerate(Answer, 1)}
        self.undo = button(tr("Undo"), self._undo, "undo")
        self._bind("Ctrl+Z", self.undo)
        self._turn_button = icon_button("rotate-right", tr("Turn the right picture (5)"), self._turn_other)
        self._back = icon_button("up", tr("Previous pair (Page Up)"), lambda: self._go_to(self._at - 1))
        self._next = icon_button("down", tr("Next pair (Page Down)"), lambda: self._go_to(self._at + 1))
        for keys, tool in (("5", self._turn_button), ("PgUp", self._back), ("PgDown", self._next)):
            self._bind(keys, tool)
        for keys, step in (("+", 1), ("=", 1), ("-", -1)):
            QShortcut(QKeySequence(keys), self).activated.connect(partial(self._zoom, step))
        self.set_content(
            row(self.reason, self.place, self._turn_button, self._back, self._next, grow=self.reason),
            self.banner,
            self._pages,
            JobProgress(job_queue(self), counts_calls=False),
            self.said,
            row(*self.answers.values(), STRETCH, self.undo, self.button_box(saves=False)),
            size=(1040, 660),
            grow=self._pages,
        )
        self._show_controls()
        job_queue(self).ended.connect(self._on_ended)
        run_job(self, partial(_search, state.collection), self._on_found, on_error=self._on_failed)

    @property
    def question(self) -> Question | None:
        return self._questions[self._at] if self._at < len(self._questions) else None

    def _bind(self, keys: str, control: QAbstractButton) -> None:
        """A button's own shortcut acts after a delay, so it would drop or reorder quick answers."""
        QShortcut(QKeySequence(keys), self, autoRepeat=False).activated.connect(control.click)

    def _answer_button(self, key: int, answer: Answer) -> QPushButton:
        made = button(f"{key}  {translate(answers.TITLES[answer])}", partial(self._answer, answer))
        self._bind(str(key), made)
        made.setCheckable(True)
        made.setToolTip(tip(translate(_MEANINGS[answer])))
        return made

    def _on_found(self, result: tuple[Found, list[Question]]) -> None:
        found, self._questions = result
        self._compared = found.compared
        if found.problems:
            details = partial(show_text, self, tr("Duplicates"), "\n".join(map(translate, found.problems)))
            text = tr("Scans that could not be compared: {count:,}.", count=found.problem_count)
            self.banner.show_message(text, warning=True, action=(tr("Details"), details))
        self._read_answers()
        self._go_to(self._next_open(0))

    def _on_failed(self, problem: Message) -> None:
        self.banner.show_message(translate(problem), warning=True)

    def _on_ended(self) -> None:
        if not self._compared:
            self.empty.set_text(tr("No scans were compared"), "")

    def _read_answers(self) -> None:
        try:
            self._known = Known(answers.read_answers(self._out))
        except UserError as error:
            self._on_failed(error.message)

    def _next_open(self, start: int) -> int:
        count = len(self._questions)
        return next((at for at in range(start, count) if self._known.is_open(self._questions[at])), count)

    def _answer(self, answer: Answer) -> None:
        assert self.question
        try:
            step = answers.save_answer(self._out, self.question, answer, self._state.context.author)
        except UserError as error:
            self._on_failed(error.message)
            self._show_controls()
            return
        self._state.record(step)
        self._steps += [(step, self._at)] if step.changes else []
        self._read_answers()
        self._go_to(self._next_open(self._at + 1))

    def _undo(self) -> None:
        step, at = self._steps[-1]
        self._state.revert("undo")
        if not step.changes:  # An undo that succeeds takes the step's changes away.
            self._steps.pop()
            self._read_answers()
            self._go_to(at)

    def _turn_other(self) -> None:
        other = self.viewer.other
        self.viewer.compare_with(
            [one._replace(rotation=(one.rotation + 90) % 360) for one in other.slides], other.index
        )

    def _zoom(self, step: int) -> None:
        self.viewer.each_photo(lambda photo: photo.step_zoom(step))

    def _go_to(self, at: int) -> None:
        self._at = at
        self._pages.setCurrentWidget(self.viewer if self.question else self.empty)
        if self.question:
            first, second, *_ = self.question[0]
            self.viewer.main.show_slides(_slides(first), first.place)
            self.viewer.compare_with(_slides(second), second.place)
        else:
            left = sum(map(self._known.is_open, self._questions))
            self.empty.set_text(
                tr("That was the last pair") if self._questions else tr("No duplicates were found"),
                tr(
                    "Scans compared: {count:,}. Pairs without an answer: {left:,}.",
                    count=self._compared,
                    left=left,
                ),
            )
        self._show_controls()

    def _show_controls(self) -> None:
        question = self.question
        earlier = self._known.answer(question) if question else None
        self.reason.setText(translate(_REASONS[question[0].reason]) if question else "")
        self.place.setText(
            tr("Pair {number:,} of {count:,}", number=self._at + 1, count=len(self._questions))
            if question
            else ""
        )
        self.said.setText(
            tr(
                "Answered by {name}: {answer}",
                name=earlier.by,
                answer=translate(answers.TITLES[earlier.answer]),
            )
            if earlier
            else tr("No answer deletes or changes a scan.")
        )
        for answer, control in self.answers.items():
            control.setEnabled(question is not None)
            control.setChecked(earlier is not None and earlier.answer is answer)
        self._turn_button.setEnabled(question is not None)
        self._next.setEnabled(question is not None)
        self._back.setEnabled(self._at > 0)
        self.undo.setEnabled(bool(self._steps) and self._state.edits.next_step("undo") is self._steps[-1][0])
        self.setFocus()  # Otherwise a button keeps the focus, and looks like the next pair's answer.


def _slides(scan: Scan) -> list[Slide]:
    return [
        Slide(str(number), scan._replace(view=view).name, view.path, view.rotation)
        for number, view in enumerate(scan.item.views, 1)
    ]

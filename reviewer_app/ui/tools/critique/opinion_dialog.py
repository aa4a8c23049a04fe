"""A second opinion on one reason, proposal, record or consensus, or on a selection of them."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.critique import judging
from reviewer_app.critique.opinions import OpinionReport, give_opinions
from reviewer_app.critique.store import stored_opinion
from reviewer_app.llm.backends import Backend, Task
from reviewer_app.llm.subjects import Subject
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import Session
from reviewer_app.ui.backends.choice import BackendChoice, with_consent
from reviewer_app.ui.i18n import resolve_language, tr, translate
from reviewer_app.ui.jobs import JobQueue
from reviewer_app.ui.tools.critique.evaluation_view import EvaluationView
from reviewer_app.ui.widgets.basic import (
    STRETCH,
    Banner,
    button,
    column,
    form,
    frame,
    label,
    row,
    scrolling,
    splitter,
)
from reviewer_app.ui.widgets.dialogs import Dialog
from reviewer_app.ui.widgets.job_progress import JobStrip


def ask_critic(
    parent: QWidget, session: Session, backends: list[Backend], then: Callable[[], object]
) -> None:
    with_consent(parent, session, {Task.CRITIQUE: backends}, lambda _, hosts: judging.disclosure(hosts), then)


def language_of(session: Session) -> str:
    return resolve_language(session.settings.language).replace("_", "-")


class OpinionDialog(Dialog):
    """It shows the opinion that is stored, and asks for one at once if there is none."""

    def __init__(self, parent: QWidget, session: Session, actions: Actions, subject: Subject) -> None:
        super().__init__(parent, tr("Critique"))
        self._session, self._subject = session, subject
        self.backend = BackendChoice(session, actions, Task.CRITIQUE, tr("No model"))
        self.candidate, inputs = (
            _read_only(tr("Candidate"), subject.text),
            _read_only(tr("Inputs"), subject.inputs),
        )
        self.view = EvaluationView()
        self.again = button(tr("Ask again"), self._ask, "run")
        self._asking = JobQueue(self)
        texts = frame(
            column(label(tr("Candidate"), "heading"), self.candidate, label(tr("Inputs"), "heading"), inputs)
        )
        result = frame(column(scrolling(column(self.view, STRETCH)), margin=12), "card")
        choice = row(label(tr("Judged by")), self.backend, self.again)
        choice.setStretch(1, 1)
        footer = row(JobStrip(self._asking, counts_calls=False), STRETCH, self.button_box(saves=False))
        parts = splitter("opinion", Qt.Orientation.Horizontal, (texts, 48), (result, 52))
        layout = column(label(subject.name, "title", wrap=True), choice, parts, footer, margin=16)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.resize(1060, 620)
        self._asking.failed.connect(lambda problem: self.view.show_text(translate(problem), warning=True))
        for changed in (self.backend.changed, self._asking.started, self._asking.ended):
            changed.connect(self._enable)
        self._enable()
        self._is_new = not self._show_stored()

    def open(self) -> None:
        super().open()
        if self._is_new and self.backend.chosen():
            self._ask()

    def _enable(self) -> None:
        self.again.setEnabled(bool(self.backend.chosen()) and not self._asking.busy)

    def _show_stored(self) -> bool:
        if stored := stored_opinion(self._session.workspace, self._subject):
            self.view.show_outcome(stored, self.candidate)
        else:
            self.view.show_text(tr("It has had no critique yet, and that needs a model."))
        return stored is not None

    def _ask(self) -> None:
        session, subject, backends, language = (
            self._session,
            self._subject,
            self.backend.chosen(),
            language_of(self._session),
        )

        def work(own: Workspace, progress: Progress, cancel: CancelToken) -> OpinionReport:
            return give_opinions(own, [subject], 1, backends, language, progress, cancel, again=True)

        def begin() -> None:
            self.view.show_text(tr("Asking {backend}", backend=backends[0].name))
            self._asking.add(session.job(work, Message("Critique"), self._take))

        ask_critic(self, session, backends, begin)

    def _take(self, report: OpinionReport) -> None:
        if report.problems:
            self.view.show_outcome(report.problems[0], self.candidate)
        else:
            self._show_stored()
            self._session.critiqued.emit()


class ManyOpinionsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        actions: Actions,
        count: int,
        subjects: Callable[[Workspace], Iterable[Subject]],
    ) -> None:
        super().__init__(parent, tr("Critique"))
        self._session, self._count, self._subjects = session, count, subjects
        self.backend = BackendChoice(session, actions, Task.CRITIQUE, tr("No model"))
        cost = Banner(closable=False)
        cost.announce(
            tr(
                "Selected: {count:,}. Each takes one call, or two if it is sent back."
                " Those judged before take none.",
                count=count,
            )
        )
        buttons, self.start = self.action_box(tr("Critique"))
        self.setLayout(
            column(form((tr("Judged by"), self.backend)), cost, STRETCH, buttons, margin=16, spacing=12)
        )
        self.resize(580, 220)
        self.backend.changed.connect(lambda: self.start.setEnabled(bool(self.backend.chosen())))
        self.start.setEnabled(bool(self.backend.chosen()))

    def accept(self) -> None:
        ask_critic(self, self._session, self.backend.chosen(), self._begin)

    def _begin(self) -> None:
        session, subjects, count = self._session, self._subjects, self._count
        backends, language = self.backend.chosen(), language_of(session)

        def work(own: Workspace, progress: Progress, cancel: CancelToken) -> OpinionReport:
            return give_opinions(own, subjects(own), count, backends, language, progress, cancel)

        session.model_jobs.add(session.job(work, Message("Critique"), session.report_run))
        super().accept()


def _read_only(name: str, text: str) -> QPlainTextEdit:
    box = QPlainTextEdit()
    box.setPlainText(text)
    box.setReadOnly(True)
    box.setAccessibleName(name)
    return box

"""The dialogs that ask a model to critique one reason, proposal, record or consensus, or several."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.core.reports import Report
from reviewer_app.critique.opinions import OpinionReport, give_opinions
from reviewer_app.critique.store import stored_opinion
from reviewer_app.llm.backends import Backend, Task
from reviewer_app.llm.subjects import Subject
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.app.controller import Lane
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.backends.choice import BackendChoice, with_consent
from reviewer_app.ui.i18n import resolve_language, tr, translate
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.tools.critique.evaluation_view import EvaluationView
from reviewer_app.ui.widgets.basic import (
    STRETCH,
    Banner,
    button,
    column,
    form,
    frame,
    label,
    read_only_text,
    row,
    scrolling,
    splitter,
)
from reviewer_app.ui.widgets.dialogs import Dialog
from reviewer_app.ui.widgets.job_progress import JobProgress
from reviewer_app.ui.widgets.report_banner import ReportBanner


def ask_critic(
    parent: QWidget, context: AppContext, backends: list[Backend], then: Callable[[], object]
) -> None:
    with_consent(parent, context, {Task.CRITIQUE: backends}, then)


def language_of(context: AppContext) -> str:
    return resolve_language(context.settings.language).replace("_", "-")


class OpinionDialog(Dialog):
    """Shows the stored critique. If there is none, it asks the model at once."""

    def __init__(self, parent: QWidget, shell: Shell, subject: Subject) -> None:
        super().__init__(parent, tr("Critique"))
        self._context, self._subject = shell.context, subject
        self.backend = BackendChoice(shell, Task.CRITIQUE, tr("No model"))
        self.candidate = read_only_text(tr("Candidate"), subject.text)
        inputs = read_only_text(tr("Inputs"), subject.inputs)
        self.view = EvaluationView()
        self.again = button(tr("Ask again"), self._ask, "run")
        self.banner, self._jobs = ReportBanner(), job_queue(self)
        texts = frame(
            column(label(tr("Candidate"), "heading"), self.candidate, label(tr("Inputs"), "heading"), inputs)
        )
        result = frame(column(scrolling(column(self.view, STRETCH)), margin=12), "card")
        choice = row(label(tr("Judged by")), self.backend, self.again, grow=self.backend)
        footer = row(JobProgress(self._jobs, counts_calls=False), STRETCH, self.button_box(saves=False))
        parts = splitter("opinion", Qt.Orientation.Horizontal, (texts, 48), (result, 52))
        title = label(subject.name, "title", wrap=True)
        self.set_content(title, choice, self.banner, parts, footer, size=(1060, 620), grow=parts)
        for changed in (self.backend.changed, self._jobs.started, self._jobs.ended):
            changed.connect(self._enable_buttons)
        self._enable_buttons()
        self._is_new = not self._show_stored()

    def open(self) -> None:
        super().open()
        if self._is_new and self.backend.chosen():
            self._ask()

    def _enable_buttons(self) -> None:
        self.again.setEnabled(bool(self.backend.chosen()) and not self._jobs.busy)

    def _show_stored(self) -> bool:
        if stored := stored_opinion(self._context.workspace, self._subject):
            self.view.show_outcome(stored, self.candidate)
        else:
            self.view.show_text(tr("There is no critique yet. Choose a model to get one."))
        return stored is not None

    def _ask(self) -> None:
        context, subject, backends = self._context, self._subject, self.backend.chosen()
        language = language_of(context)

        def work(workspace: Workspace, progress: Progress, cancel: CancelToken) -> OpinionReport:
            return give_opinions(workspace, [subject], 1, backends, language, progress, cancel, again=True)

        def start() -> None:
            self.view.show_text(tr("Asking {backend}", backend=backends[0].name))
            run_job(
                self,
                context.connected(work),
                self._show_report,
                title=Message("Critique"),
                on_error=self._show_error,
            )

        ask_critic(self, context, backends, start)

    def _show_report(self, report: OpinionReport) -> None:
        self.banner.show_report(Report(notices=report.notices))
        if report.problems:
            self._show_error(report.problems[0])
        else:
            self._show_stored()
            self._context.controller.publish(Report(changed=report.changed))

    def _show_error(self, message: Message) -> None:
        self.view.show_text(translate(message), warning=True)


class ManyOpinionsDialog(Dialog):
    def __init__(self, shell: Shell, count: int, subjects: Callable[[Workspace], Iterable[Subject]]) -> None:
        super().__init__(shell, tr("Critique"))
        self._context, self._count, self._subjects = shell.context, count, subjects
        self.backend = BackendChoice(shell, Task.CRITIQUE, tr("No model"))
        cost = Banner(closable=False)
        cost.show_message(
            tr(
                "Selected: {count:,}. Each needs one call, or two if the first reply is rejected. Those that "
                "already have a critique need none.",
                count=count,
            )
        )
        buttons, self.start = self.action_box(tr("Critique"))
        self.set_content(form((tr("Judged by"), self.backend)), cost, STRETCH, buttons, size=(580, 220))
        self.backend.changed.connect(lambda: self.start.setEnabled(bool(self.backend.chosen())))
        self.start.setEnabled(bool(self.backend.chosen()))

    def accept(self) -> None:
        ask_critic(self, self._context, self.backend.chosen(), self._start)

    def _start(self) -> None:
        context, subjects, count = self._context, self._subjects, self._count
        backends, language = self.backend.chosen(), language_of(context)

        def work(workspace: Workspace, progress: Progress, cancel: CancelToken) -> OpinionReport:
            return give_opinions(workspace, subjects(workspace), count, backends, language, progress, cancel)

        context.controller.run_in_background(Message("Critique"), work, lane=Lane.MODEL)
        super().accept()

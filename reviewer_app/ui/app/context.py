"""An open workspace, as the panels see it: operations go in, and signals say what changed."""

from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal

from reviewer_app.core.errors import UserError, errors_about
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.core.reports import Report
from reviewer_app.llm.backends import BackendBook, load_backends
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.decisions.undo import can_redo, can_undo, is_large, redo, undo
from reviewer_app.stageb.entities.decisions import RULE_KINDS, Decision, Kind, NewDecision, TicketVersion
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.judge.rules_run import RunReport, run_rules
from reviewer_app.stageb.missions import all_missions
from reviewer_app.stageb.photos import finding
from reviewer_app.stageb.reports.metrics import Metrics, measure
from reviewer_app.stageb.store.runs import outdated_runs
from reviewer_app.storage.settings import Settings
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.maintenance import Upkeep
from reviewer_app.ui.jobs import Job, JobQueue, stop_jobs

if TYPE_CHECKING:
    from reviewer_app.stageb.exchange.sheet_import import Hints
    from reviewer_app.stageb.judge.model_run import ModelSetup

WorkspaceWork = Callable[[Workspace, Progress, CancelToken], Any]

# Small enough that a tag which must wait for a job's batch is not felt to.
_BATCH_SIZE = 500
_NEWS_INTERVAL_MS = 700


class Session(QObject):
    tickets_changed = Signal()
    """Any ticket may have changed."""
    decided = Signal(list)
    """These decisions were made, undone or redone."""
    results_arrived = Signal()
    """A model's run has stored more verdicts, and goes on."""
    measured = Signal()
    backends_changed = Signal()
    reported = Signal(object, list, bool)
    """A job's summary, its further messages, and whether something went wrong."""
    failed = Signal(object)
    unclear = Signal(list)
    """These sheets were not imported, since their columns need a person's word."""
    importing = Signal()
    offered_to_the_demo = Signal(list)
    """These files were not imported, since they are hardly meant to join the sample."""
    critiqued = Signal()
    closing = Signal()

    def __init__(self, folder: Path, settings: Settings, *, create: bool = True) -> None:
        workspace = Workspace.open(folder, create=create, batch_size=_BATCH_SIZE)
        super().__init__()
        self.workspace = workspace
        self.settings = settings
        self.missions: dict[int, Mission] = {}
        self.metrics: dict[int, Metrics] = {}
        self.is_sample = False
        self._counts_are_current = False
        self.jobs = JobQueue(self)
        # A model's run may take hours, and imports and exports must not wait for it.
        self.model_jobs = JobQueue(self)
        self._measuring = JobQueue(self)
        for queue in (self.jobs, self.model_jobs, self._measuring):
            queue.failed.connect(self.failed)
        for queue in (self.jobs, self.model_jobs):
            queue.ended.connect(self.report_cancel)
        self.jobs.ended.connect(self.refresh)
        self.model_jobs.ended.connect(self._after_a_model_run)
        self.model_jobs.ended.connect(self.critiqued)
        self._news = QTimer(self, singleShot=True, interval=_NEWS_INTERVAL_MS)
        self._news.timeout.connect(self._tell_of_results)
        self.model_jobs.progressed.connect(self._expect_results)
        self.backends = BackendBook()
        with suppress(UserError):  # It is said when the backends are next opened.
            self.backends = load_backends()
        try:
            with errors_about(workspace.path):
                self.refresh()
                self._upkeep = Upkeep(self)
        except UserError:
            stop_jobs(self)
            workspace.close()
            raise

    def close(self) -> None:
        self.closing.emit()
        self._news.stop()
        stop_jobs(self)
        self._upkeep.finish()
        self.workspace.close()

    @property
    def author(self) -> str:
        return self.settings.author

    @property
    def is_working(self) -> bool:
        """A job is running, or what the last one did has not been counted yet."""
        return self.jobs.busy or self.model_jobs.busy or not self._counts_are_current

    def job(
        self, work: WorkspaceWork, title: Message | None = None, then: Callable[[Any], None] | None = None
    ) -> Job:
        """A job that works on a connection of its own."""

        def connected(progress: Progress, cancel: CancelToken) -> Any:
            with self._connection(cancel) as own:
                return work(own, progress, cancel)

        return Job(connected, title, then)

    def stream(
        self, work: Callable[[Workspace, CancelToken], Iterator[Any]], then: Callable[[Any], None]
    ) -> Job:
        def connected(progress: Progress, cancel: CancelToken) -> Generator[Any, None, None]:
            with self._connection(cancel) as own:
                yield from work(own, cancel)

        return Job(connected, on_result=then)

    def metrics_of(self, mission_id: int | None) -> Metrics:
        return sum((one for id_, one in self.metrics.items() if mission_id in (None, id_)), Metrics())

    def awaiting_a_run(self, mission: Mission) -> int:
        """How many tickets have no verdict, or one from rules that have since changed."""
        runs = self.metrics_of(mission.id).runs
        return runs[None] + sum(runs[run.id] for run in outdated_runs(self.workspace, mission))

    def install_sample(self) -> None:
        from reviewer_app.stageb.demo import install_sample

        self.jobs.add(self.job(lambda own, *_: install_sample(own), Message("Preparing the sample")))

    def import_paths(
        self, paths: Sequence[Path], hints: "Hints | None" = None, *, even_in_the_demo: bool = False
    ) -> None:
        from reviewer_app.stageb.exchange.importing import ImportReport, import_paths

        def imported(report: ImportReport) -> None:
            if report.unclear:
                self.unclear.emit(report.unclear)
            details = report.problems + report.notices
            self.reported.emit(report.summary, details, bool(report.problems))
            self._keep_verdicts_current(report.summary, details, bool(report.problems))

        def work(own: Workspace, progress: Progress, cancel: CancelToken) -> ImportReport:
            return import_paths(own, paths, progress=progress, cancel=cancel, hints=hints)

        if paths and self.is_sample and not (even_in_the_demo or hints):
            self.offered_to_the_demo.emit(list(paths))
        elif paths:
            self.importing.emit()
            self.jobs.add(self.job(work, Message("Importing"), imported))

    def merge(self, paths: Sequence[Path]) -> None:
        from reviewer_app.stageb.decisions.merging import MergeReport
        from reviewer_app.stageb.exchange.decision_import import merge_files

        def merged(report: MergeReport) -> None:
            details = report.problems + report.notices
            self.reported.emit(report.summary, details, bool(report.problems))
            self._keep_verdicts_current(report.summary, details, bool(report.problems))

        work = self.job(
            lambda own, progress, cancel: merge_files(own, paths, progress, cancel),
            Message("Merging"),
            merged,
        )
        self.jobs.add(work)

    def in_background(
        self, title: Message, work: Callable[[Workspace, Progress, CancelToken], Message]
    ) -> None:
        """What the work returns is told when it is done."""
        self.jobs.add(self.job(work, title, lambda news: self.reported.emit(news, [], False)))

    def run_rules(self, mission_id: int | None, ids: Sequence[int] | None) -> None:
        def work(own: Workspace, progress: Progress, cancel: CancelToken) -> RunReport:
            return run_rules(own, _missions(own, mission_id), progress, cancel, ids=ids)

        self.jobs.add(self.job(work, Message("Judging"), self.report_run))

    def run_model(self, mission_id: int | None, ids: Sequence[int] | None, how: "ModelSetup") -> None:
        from reviewer_app.stageb.judge.model_run import ModelReport, run_model

        def work(own: Workspace, progress: Progress, cancel: CancelToken) -> ModelReport:
            return run_model(own, _missions(own, mission_id), how, progress, cancel, ids=ids)

        title = Message("Asking {backend}", backend=how.backends[0].name[:24])
        self.model_jobs.add(self.job(work, title, self.report_run))

    def reload_backends(self) -> bool:
        try:
            self.backends = load_backends()
        except UserError as error:
            self.failed.emit(error.message)
            return False
        self.backends_changed.emit()
        return True

    def export(self, folder: Path) -> None:
        from reviewer_app.stageb.exchange.exporting import ExportReport, export

        def exported(report: ExportReport) -> None:
            self.reported.emit(report.summary, report.notices, False)

        def work(own: Workspace, progress: Progress, cancel: CancelToken) -> ExportReport:
            return export(own, folder, progress, cancel)

        self.jobs.add(self.job(work, Message("Exporting"), exported))

    def link_photos(self, folder: Path) -> None:
        try:
            finding.link_root(self.workspace, folder)
        except UserError as error:
            self.failed.emit(error.message)
        self.tickets_changed.emit()

    def decide(self, *choices: NewDecision) -> bool:
        """True once the choices are on disk."""
        ids = {one.about.ticket_id for one in choices if isinstance(one.about, TicketVersion)}
        return bool(self._apply(lambda own, author: log.record(own, author, choices), ids))

    def set_queued(self, seen: TicketVersion, queued: bool) -> None:
        self.decide(NewDecision(seen, Kind.QUEUE, queued))

    def undo(self) -> list[Decision]:
        return self._revisit(Kind.UNDO, undo)

    def redo(self) -> list[Decision]:
        return self._revisit(Kind.REDO, redo)

    def _revisit(self, kind: Kind, operation: Callable[..., list[Decision]]) -> list[Decision]:
        author = self.author
        if not is_large(self.workspace, author, kind):
            return self._apply(operation)

        def work(own: Workspace, progress: Progress, _: CancelToken) -> Message:
            operation(own, author, progress)
            return (
                Message("The whole step was undone.")
                if kind is Kind.UNDO
                else Message("The whole step was redone.")
            )

        if not self.jobs.busy:  # Or a second key press would take back the step before it, unseen.
            self.in_background(Message("Saving"), work)
        return []

    def can_undo(self) -> bool:
        return can_undo(self.workspace, self.author)

    def can_redo(self) -> bool:
        return can_redo(self.workspace, self.author)

    def _apply(
        self, operation: Callable[[Workspace, str], list[Decision]], ticket_ids: Collection[int] = ()
    ) -> list[Decision]:
        try:
            with self.workspace.writing():
                before = measure(self.workspace, ticket_ids)
                made = operation(self.workspace, self.author)
                after = measure(self.workspace, ticket_ids)
        except UserError as error:
            self.failed.emit(Message("That was not saved. {cause}", cause=error.message))
            return []
        if made:
            if any(decision.kind in RULE_KINDS for decision in made):
                self._load_missions()
                self._keep_verdicts_current(None, [], False)
            # Where the tickets are known and nothing else is changing, a million need not be counted again.
            if ticket_ids and not (self.is_working or self._measuring.busy):
                for id_, metrics in after.items():
                    self.metrics[id_] = self.metrics_of(id_) + metrics - before[id_]
                self.measured.emit()
            else:
                self._measure()
            self.decided.emit(made)
        return made

    def _keep_verdicts_current(self, summary: Message | None, details: list[Message], troubled: bool) -> None:
        """The rules cost nothing to run, so nobody has to ask for it. Only their warnings are told."""

        def ran(report: RunReport) -> None:
            if report.notices:
                self.reported.emit(summary or report.summary, report.notices + details, troubled)

        def work(own: Workspace, progress: Progress, cancel: CancelToken) -> RunReport:
            return run_rules(own, all_missions(own), progress, cancel, spare_models=True)

        self.jobs.add(self.job(work, Message("Judging"), ran))

    def report_run(self, report: Report) -> None:
        self.reported.emit(report.summary, report.problems + report.notices, bool(report.problems))

    def report_cancel(self, job: Job) -> None:
        if job.token.cancelled:
            news = Message(
                "Cancelled: {job}. What was finished is kept. Start it again for the rest.", job=job.title
            )
            self.reported.emit(news, [], False)

    def _expect_results(self, done: int, *_: int) -> None:
        if done and not self._news.isActive():
            self._news.start()

    def _tell_of_results(self) -> None:
        self.results_arrived.emit()
        self._measure()

    def _after_a_model_run(self) -> None:
        self._news.stop()
        self._keep_verdicts_current(None, [], False)  # The rules may have been edited while it ran.

    @contextmanager
    def _connection(self, cancel: CancelToken) -> Iterator[Workspace]:
        with self.workspace.new_connection() as own, errors_about(own.path):
            own.interrupt_when(lambda: cancel.cancelled)
            yield own

    def refresh(self) -> None:
        self._load_missions()
        self.is_sample = bool(self.workspace.get("sample"))
        self._counts_are_current = False
        self._measuring.cancel()
        self.tickets_changed.emit()
        self._measure()

    def _load_missions(self) -> None:
        self.missions = {mission.id: mission for mission in all_missions(self.workspace)}

    def _measure(self) -> None:
        def measured(metrics: dict[int, Metrics]) -> None:
            self.metrics, self._counts_are_current = metrics, True
            self.measured.emit()

        self._measuring.follow(self.job(lambda own, *_: measure(own), then=measured))


def _missions(workspace: Workspace, only_id: int | None) -> list[Mission]:
    return [mission for mission in all_missions(workspace) if only_id in (None, mission.id)]

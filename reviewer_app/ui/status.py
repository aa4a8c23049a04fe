"""The status bar: running jobs, the backend, and who is deciding."""

import time

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QProgressBar, QStatusBar

from reviewer_app.llm.backends import Task
from reviewer_app.ui.desk import Desk
from reviewer_app.ui.i18n import say, tr
from reviewer_app.ui.jobs import JobQueue
from reviewer_app.ui.series.archive import Archive
from reviewer_app.ui.tickets.session import Session
from reviewer_app.ui.widgets import ActionButton, ElidedLabel, button, label, row

_NAME_WIDTH = 160


class JobStrip(QFrame):
    def __init__(self, jobs: JobQueue, *, counts_calls: bool) -> None:
        super().__init__()
        self._jobs = jobs
        self._counts_calls = counts_calls
        self._title, self.figures = label(), ElidedLabel("muted")
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setRange(0, 1000)
        self._bar.setFixedWidth(120)
        self._bar.setAccessibleName(tr("Progress"))
        self.pause = button(tr("Pause"), self._toggle_pause, role="quiet")
        self.cancel = button(tr("Cancel"), jobs.cancel_current, role="quiet")
        self.setLayout(row(self._title, self._bar, self.pause, self.cancel, self.figures, spacing=6))
        for signal in (jobs.started, jobs.ended):
            signal.connect(self._restart)
        jobs.progressed.connect(self._advance)
        self._restart()

    def _restart(self) -> None:
        job = self._jobs.current
        self.setVisible(job is not None)
        self._title.setText(say(job.title) if job and job.title else "")
        self.figures.setText("")
        self._bar.setValue(0)
        self._measure_afresh()
        if job and job.progress:
            self._advance(*job.progress)

    def _measure_afresh(self) -> None:
        """The rate leaves out the time before the first progress, and any pause."""
        job = self._jobs.current
        self.pause.setText(tr("Resume") if job and job.token.paused else tr("Pause"))
        self._since: tuple[float, int] | None = None

    def _toggle_pause(self) -> None:
        if job := self._jobs.current:
            job.token.paused = not job.token.paused
            self._measure_afresh()

    def _advance(self, done: int, total: int, tokens: int) -> None:
        self._bar.setValue(round(1000 * min(1.0, done / total)) if total else 0)
        now = time.monotonic()
        began, done_then = self._since = self._since or (now, done)
        figures = [tr("{done:,} of {total:,} calls", done=done, total=total)] if self._counts_calls else []
        if done > done_then and now > began:
            rate = (done - done_then) / (now - began)
            hours, seconds = divmod(round(max(0, total - done) / rate), 3600)
            clock = f"{hours}:{seconds // 60:02}" if hours else str(seconds // 60)
            figures += [tr("{rate:,.0f} a minute", rate=rate * 60)] if self._counts_calls else []
            figures.append(tr("{time} left", time=f"{clock}:{seconds % 60:02}"))
        if tokens:
            figures.append(tr("{count:,} tokens", count=tokens))
        self.figures.setText(" · ".join(figures))


class StatusBar(QStatusBar):
    def __init__(self, session: Session, archive: Archive, desk: Desk) -> None:
        super().__init__()
        self._session, self._desk = session, desk
        actions, author = desk.commands, session.author
        self.setSizeGripEnabled(False)
        self.job = JobStrip(session.jobs, counts_calls=False)
        self.model_job = JobStrip(session.model_jobs, counts_calls=True)
        self.cataloguing = JobStrip(archive.runs, counts_calls=False)
        self._strips = [
            self.model_job,
            self.cataloguing,
            self.job,
            JobStrip(archive.jobs, counts_calls=False),
        ]
        self.news = ElidedLabel("muted")
        self.backend = ActionButton(actions.backends, role="quiet")
        self.setContentsMargins(10, 0, 6, 0)
        layout = row(*self._strips, self.news, spacing=16)
        layout.setStretch(len(self._strips), 1)
        strips = QFrame()
        strips.setLayout(layout)
        self.addWidget(strips, 1)
        self.addPermanentWidget(self.backend)
        self.addPermanentWidget(ActionButton(actions.set_name, self._as_button_text(author), "quiet"))
        session.backends_changed.connect(self._show_backend)
        desk.panel_changed.connect(self._show_backend)
        self._show_backend()

    @property
    def shows_a_job(self) -> bool:
        return not all(strip.isHidden() for strip in self._strips)

    def _show_backend(self) -> None:
        task = Task.CATALOGUE if self._desk.panel is self._desk.series else Task.VERDICT
        backend = self._session.backends.for_task(task)
        self.backend.setText(self._as_button_text(backend.name) if backend else tr("No backend"))

    def _as_button_text(self, name: str) -> str:
        return (
            self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _NAME_WIDTH).replace("&", "&&")
        )

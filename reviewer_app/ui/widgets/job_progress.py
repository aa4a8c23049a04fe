"""Shows a running job's progress and time left, with Pause and Cancel buttons."""

import time

from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import JobQueue
from reviewer_app.ui.widgets.basic import ElidedLabel, button, label, named, row


class JobProgress(QFrame):
    def __init__(self, jobs: JobQueue, *, counts_calls: bool, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._counts_calls = counts_calls
        self._title, self.figures = label(), ElidedLabel("muted")
        self._bar = named(QProgressBar(), tr("Progress"))
        self._bar.setTextVisible(False)
        self._bar.setRange(0, 1000)
        self._bar.setFixedWidth(120)
        self.pause = button(tr("Pause"), self._toggle_pause, role="quiet")
        self.cancel = button(tr("Cancel"), jobs.cancel_current, role="quiet")
        self.setLayout(row(self._title, self._bar, self.pause, self.cancel, self.figures, spacing=6))
        for signal in (jobs.started, jobs.ended):
            signal.connect(self._restart)
        jobs.progressed.connect(self._show_progress)
        self._restart()

    def _restart(self) -> None:
        job = self._jobs.current
        self.setVisible(job is not None)
        self._title.setText(translate(job.title) if job and job.title else "")
        self.figures.setText("")
        self._bar.setValue(0)
        self._reset_rate()
        if job and job.progress:
            self._show_progress(*job.progress)

    def _reset_rate(self) -> None:
        """The rate does not count the time before the first progress report, or any pause."""
        job = self._jobs.current
        self.pause.setText(tr("Resume") if job and job.token.paused else tr("Pause"))
        self._since: tuple[float, int] | None = None

    def _toggle_pause(self) -> None:
        if job := self._jobs.current:
            job.token.paused = not job.token.paused
            self._reset_rate()

    def _show_progress(self, done: int, total: int, tokens: int) -> None:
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

"""The status bar: the running job, and who is deciding."""

import time

from PySide6.QtWidgets import QProgressBar, QStatusBar

from reviewer_app.ui.actions import Actions
from reviewer_app.ui.i18n import say, tr
from reviewer_app.ui.jobs import JobQueue
from reviewer_app.ui.widgets import ActionButton, ElidedLabel, button, frame, label, row, styled


class StatusBar(QStatusBar):
    def __init__(self, jobs: JobQueue, actions: Actions) -> None:
        super().__init__()
        self.setSizeGripEnabled(False)
        self._jobs = jobs
        self._began = time.monotonic()
        self._title, self._left = label(), label(role="muted")
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setFixedWidth(180)
        self._bar.setAccessibleName(tr("Progress"))
        self.cancel = button(tr("Cancel"), jobs.cancel, role="quiet")
        self._job = frame(row(self._title, self._bar, self._left, self.cancel))
        self.news = ElidedLabel("muted")
        self._name = styled(ActionButton(actions.set_name), "quiet")
        self.setContentsMargins(10, 0, 6, 0)
        self.addWidget(self._job)
        self.addWidget(self.news, 1)
        self.addPermanentWidget(self._name)
        jobs.started.connect(self._restart)
        jobs.ended.connect(self._restart)
        jobs.progressed.connect(self._advance)
        self._restart()

    def show_author(self, name: str) -> None:
        self._name.setText(name.replace("&", "&&"))

    def _restart(self) -> None:
        job = self._jobs.current
        self._job.setVisible(job is not None)
        self._title.setText(say(job.title) if job and job.title else "")
        self._left.clear()
        self._bar.setRange(0, 1000)
        self._bar.setValue(0)
        self._began = time.monotonic()

    def _advance(self, done: int, total: int) -> None:
        share = min(1.0, done / total) if total else 0.0
        self._bar.setValue(round(share * 1000))
        elapsed = time.monotonic() - self._began
        if share and elapsed > 1:
            minutes, seconds = divmod(round(elapsed * (1 - share) / share), 60)
            self._left.setText(tr("{time} left", time=f"{minutes}:{seconds:02}"))

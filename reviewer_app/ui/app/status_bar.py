"""The status bar: running jobs, the backend, and who is deciding."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QStatusBar

from reviewer_app.llm.backends import Task
from reviewer_app.ui.app.context import Session
from reviewer_app.ui.app.panel_area import Desk
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.widgets.basic import ActionButton, ElidedLabel, row
from reviewer_app.ui.widgets.job_progress import JobStrip

if TYPE_CHECKING:
    from reviewer_app.ui.series.controller import SeriesController

_NAME_WIDTH = 160


class StatusBar(QStatusBar):
    def __init__(self, session: Session, desk: Desk) -> None:
        super().__init__()
        self._session, self._desk = session, desk
        actions, author = desk.commands, session.author
        self.setSizeGripEnabled(False)
        self.job = JobStrip(session.jobs, counts_calls=False, parent=self)
        self.model_job = JobStrip(session.model_jobs, counts_calls=True, parent=self)
        self._strips = [self.model_job, self.job]
        self.news = ElidedLabel("muted")
        self.backend = ActionButton(actions.backends, role="quiet")
        self.setContentsMargins(10, 0, 6, 0)
        self._row = layout = row(*self._strips, self.news, spacing=16)
        layout.setStretch(len(self._strips), 1)
        strips = QFrame()
        strips.setLayout(layout)
        self.addWidget(strips, 1)
        self.addPermanentWidget(self.backend)
        self.addPermanentWidget(ActionButton(actions.set_name, self._as_button_text(author), "quiet"))
        session.backends_changed.connect(self._show_backend)
        session.reported.connect(self._drop_old_news)
        desk.panel_changed.connect(self._show_backend)
        self._show_backend()

    def show_jobs_of(self, series_controller: "SeriesController") -> None:
        for queue in (series_controller.runs, series_controller.jobs):
            self._strips.append(strip := JobStrip(queue, counts_calls=False, parent=self))
            self._row.insertWidget(self._row.count() - 1, strip)

    @property
    def shows_a_job(self) -> bool:
        return not all(strip.isHidden() for strip in self._strips)

    def _drop_old_news(self) -> None:
        self.news.setText("")

    def _show_backend(self) -> None:
        task = Task.CATALOGUE if self._desk.shows_series else Task.VERDICT
        backend = self._session.backends.for_task(task)
        self.backend.setText(self._as_button_text(backend.name) if backend else tr("No backend"))

    def _as_button_text(self, name: str) -> str:
        return (
            self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _NAME_WIDTH).replace("&", "&&")
        )

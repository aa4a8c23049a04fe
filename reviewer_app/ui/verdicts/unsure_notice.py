"""Says how many verdicts are unsure, and what would settle them."""

from functools import partial

from reviewer_app.stageb.entities.metrics import Metrics
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.guidance.teaching import OpenQuestion, open_questions
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.state import TicketState
from reviewer_app.ui.widgets.basic import Banner


class UnsureNotice(Banner):
    def __init__(self, shell: Shell) -> None:
        super().__init__(closable=False)
        self._shell, self._state = shell, shell.context.state(TicketState)
        self._shown_for: object = None

    def show_for(self, mission_id: int | None, *, hidden: bool = False) -> None:
        metrics = self._state.metrics_of(mission_id)
        # The runs change whenever the verdicts do. A tag changes neither, so it starts no job here.
        counted, self._shown_for = self._shown_for, (mission_id, metrics.not_understood, metrics.runs, hidden)
        if hidden or not metrics.not_understood:
            job_queue(self).cancel()
            self.hide()
        elif counted != self._shown_for:
            mission = self._state.most_unsure_mission(mission_id)
            work = self._shell.context.connected(lambda workspace, *_: open_questions(workspace, mission))
            run_job(self, work, partial(self._show, mission, metrics))

    def _show(self, mission: Mission, metrics: Metrics, questions: list[OpenQuestion]) -> None:
        text = tr(
            "Unsure verdicts: {count:,} of {total:,}. To settle them, teach words such as {words},"
            " or let a model judge them with Run.",
            count=metrics.not_understood,
            total=metrics.tickets,
            words=wording.quoted([str(one.wording)[:24] for one in questions[:2]] or ["…"], 2),
        )
        self.show_message(text, warning=True, action=(tr("Teach…"), partial(self._teach, mission)))

    def _teach(self, mission: Mission) -> None:
        from reviewer_app.ui.guidance.teaching_dialog import TeachingDialog

        TeachingDialog(self._shell, mission).open()

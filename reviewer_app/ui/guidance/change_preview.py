"""Shows which verdicts would change while the user edits G0 or the checklist."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.guidance.preview import Effect, Preview, preview
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.widgets.basic import column, label
from reviewer_app.ui.widgets.tables import TextTable

_TYPING_PAUSE_MS = 200


class ChangePreview(QWidget):
    def __init__(self, context: AppContext, mission: Mission) -> None:
        super().__init__()
        self._context, self._mission, self._edited = context, mission, mission
        self.counts = label(wrap=True)
        headings = (tr("Ticket"), tr("Verdict"), tr("Queue"), tr("Reason"))
        self.table = TextTable(tr("What would change"), headings, stretched=(3,))
        title = label(tr("What would change, under the built-in rules"), "heading")
        self.setLayout(column(title, self.counts, self.table))
        self._typing_timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing_timer.timeout.connect(self._compute)
        self._compute()

    def show_for(self, edited: Mission) -> None:
        self._edited = edited
        self._typing_timer.start()

    def _compute(self) -> None:
        mission, edited = self._mission, self._edited
        if (edited.checklist, set(edited.ignored)) == (mission.checklist, set(mission.ignored)):
            job_queue(self).cancel()
            self.counts.setText(tr("Nothing yet. The checklist and the phrases to ignore have not changed."))
            self.table.show_rows([])
        else:
            work = self._context.connected(
                lambda workspace, _, cancel: preview(workspace, mission, edited, cancel)
            )
            run_job(self, work, on_item=self._show)

    def _show(self, found: Preview) -> None:
        text = tr(
            "Would now pass: {passes:,}. Would now fail: {fails:,}."
            " Would enter the queue: {enter:,}. Would leave it: {leave:,}.",
            passes=found.now_pass,
            fails=found.now_fail,
            enter=found.enter_queue,
            leave=found.leave_queue,
        )
        so_far = tr("Checked so far: {read:,} of {count:,}.", read=found.read, count=found.tickets)
        self.counts.setText(f"{text} {so_far}" if found.read < found.tickets else text)
        if (rows := list(map(_row, found.effects))) != self.table.rows:
            self.table.show_rows(rows)


def _row(effect: Effect) -> tuple[str, ...]:
    verdict = queue = ""
    if effect.before != effect.after:
        verdict = f"{wording.outcome(effect.before)} → {wording.outcome(effect.after)}"
    if effect.was_queued != effect.is_queued:
        queue = tr("enters") if effect.is_queued else tr("leaves")
    return effect.key, verdict, queue, effect.reason

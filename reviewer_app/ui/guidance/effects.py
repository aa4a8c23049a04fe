"""Shows, as G0 or the checklist is edited, what that would change."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.guidance.preview import Effect, Preview, preview
from reviewer_app.ui.app.context import Session
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.jobs import JobQueue
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.widgets.basic import column, label
from reviewer_app.ui.widgets.tables import TextTable

_TYPING_PAUSE_MS = 200


class Effects(QWidget):
    def __init__(self, session: Session, mission: Mission) -> None:
        super().__init__()
        self._session, self._mission, self._edited = session, mission, mission
        self.counts = label(wrap=True)
        self.table = TextTable(
            tr("What would change"), (tr("Ticket"), tr("Verdict"), tr("Queue"), tr("Reason")), stretched=(3,)
        )
        self.setLayout(
            column(
                label(tr("What would change, under the built-in rules"), "heading"), self.counts, self.table
            )
        )
        self._working = JobQueue(self)
        self._working.produced.connect(self._show)
        self._working.failed.connect(session.failed)
        self._soon = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._soon.timeout.connect(self._work_out)
        self._work_out()

    def follow(self, edited: Mission) -> None:
        self._edited = edited
        self._soon.start()

    def stop(self) -> None:
        self._soon.stop()

    def _work_out(self) -> None:
        mission, edited = self._mission, self._edited
        if (edited.checklist, set(edited.ignored)) == (mission.checklist, set(mission.ignored)):
            self._working.cancel()
            self.counts.setText(tr("Nothing yet: the points and the phrases to ignore are as they were."))
            self.table.show_rows([])
        else:
            self._working.replace(
                self._session.stream(
                    lambda own, cancel: preview(own, mission, edited, cancel), lambda _: None
                )
            )

    def _show(self, found: Preview) -> None:
        text = tr(
            "Would now pass: {passes:,}. Would now fail: {fails:,}."
            " Would enter the queue: {enter:,}. Would leave it: {leave:,}.",
            passes=found.now_pass,
            fails=found.now_fail,
            enter=found.enter_queue,
            leave=found.leave_queue,
        )
        so_far = tr("So far, of {read:,} in {count:,}.", read=found.read, count=found.tickets)
        self.counts.setText(f"{text} {so_far}" if found.read < found.tickets else text)
        if (rows := list(map(_row, found.effects))) != self.table.rows:
            self.table.show_rows(rows)


def _row(effect: Effect) -> tuple[str, ...]:
    verdict = (
        f"{wording.outcome(effect.before)} → {wording.outcome(effect.after)}"
        if effect.before != effect.after
        else ""
    )
    queue = (
        "" if effect.was_queued == effect.is_queued else tr("enters") if effect.is_queued else tr("leaves")
    )
    return effect.key, verdict, queue, effect.reason

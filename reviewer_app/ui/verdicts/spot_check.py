"""The spot check of a batch: the auditor judges random tickets from their photos, and then signs off."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from reviewer_app.core.errors import UserError
from reviewer_app.core.reports import Changed, Report
from reviewer_app.stageb.decisions.undo import can_redo, can_undo
from reviewer_app.stageb.details import Detail, load_detail
from reviewer_app.stageb.entities.batches import Batch
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.queue import spot_checks
from reviewer_app.stageb.queue.sign_offs import signing
from reviewer_app.stageb.queue.spot_checks import Outcome, SpotCheck
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.panel import Panel
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import Mode, job_queue, run_job
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.operations import decide, undo_or_redo
from reviewer_app.ui.tickets.photo_pane import PhotoPane
from reviewer_app.ui.widgets.basic import (
    STRETCH,
    ActionButton,
    Banner,
    EmptyState,
    button,
    column,
    frame,
    label,
    named,
    number_box,
    row,
    scrolling,
    splitter,
    stack,
    tool_button,
)
from reviewer_app.ui.widgets.dialogs import confirm
from reviewer_app.ui.widgets.photo_viewer import PhotoViewer


class SpotCheckPage(Panel):
    def __init__(self, shell: Shell, batch: Batch, mission: Mission) -> None:
        super().__init__(shell.context)
        self._shell, self._batch, self._mission = shell, batch, mission
        context, actions = shell.context, shell.commands
        self.check: SpotCheck | None = None
        self.detail: Detail | None = None
        self.seen = label(role="muted")
        tools = [self.seen, *map(tool_button, (actions.rotate_right, actions.brighter, actions.full_screen))]
        self.photos = PhotoPane(context, actions, tools=tools, hides_summaries=True)
        self.done = EmptyState("done", tr("Drawing the sample…"))
        self._pages = stack(self.done, self.photos)
        self.reason = named(QLineEdit(placeholderText=tr("Reason, or what the crew must do")), tr("Reason"))
        names = {"pass": tr("Pass"), "fail": tr("Fail"), "unknown": tr("The photos are not enough")}
        answers = [
            ActionButton(action, f"{actions.keys_of(action)}  {names[key]}", "choice")
            for key, action in actions.spot_answer.items()
        ]
        self.last, self.bound = label(role="muted", wrap=True), Banner(closable=False)
        self.limit = number_box(tr("Limit"), 1, 50, round(100 * spot_checks.limit_of(context.workspace)), "%")
        self.limit.setKeyboardTracking(False)
        self.sign_off = button(tr("Sign off"), self._sign_off, "done", "primary")
        points = "\n".join(f"· {point.title}" for point in mission.checklist)
        asked = scrolling(
            column(label(tr("G0"), "heading"), label(f"{mission.g0}\n\n{points}", wrap=True), STRETCH)
        )
        side = column(
            label(tr("Spot check of {name}", name=batch.name), "title", wrap=True),
            label(mission.name, "muted", wrap=True),
            asked,
            self.reason,
            row(*answers[:2], spacing=4),
            answers[2],
            self.last,
            self.bound,
            row(
                label(tr("Limit")),
                self.limit,
                STRETCH,
                button(tr("Back"), self._leave),
                self.sign_off,
                spacing=6,
            ),
            margin=10,
            spacing=6,
            grow=asked,
        )
        self.setLayout(
            column(
                splitter(
                    "spot_check", Qt.Orientation.Horizontal, (self._pages, 71), (frame(side, "card"), 29)
                )
            )
        )
        for key, action in actions.spot_answer.items():
            self._on(action, partial(self._answer, None if key == "unknown" else key))
        self._on(actions.spot_reason, self.reason.setFocus)
        self._on(actions.previous_photo, partial(self.photos.step_image, -1))
        self._on(actions.next_photo, partial(self.photos.step_image, 1))
        self.reason.returnPressed.connect(self.take_focus)
        self.limit.valueChanged.connect(self._set_limit)
        self.photos.located.connect(self._show_seen)
        self.photos.seen_changed.connect(self._show_seen)
        context.controller.changed.connect(self._on_changed)
        self._read(draws=True)

    @property
    def viewer(self) -> PhotoViewer:
        return self.photos.viewer

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.reason.hasFocus():
            self.take_focus()
        else:
            self._leave()

    def update_actions(self) -> None:
        if self._shell.current is not self:
            return
        actions, workspace = self._shell.commands, self.context.workspace
        is_ready = bool(self.detail and self.photos.photos and not job_queue(self).busy)
        for action in (*actions.spot_answer.values(), actions.spot_reason):
            action.setEnabled(is_ready)
        for action in (*actions.needing_viewer, actions.previous_photo, actions.next_photo):
            action.setEnabled(bool(self.detail))
        actions.undo.setEnabled(can_undo(workspace, self.context.author))
        actions.redo.setEnabled(can_redo(workspace, self.context.author))
        self.sign_off.setEnabled(bool(self.check and self.check.answers and not self.check.uncovered))

    def undo(self) -> None:
        undo_or_redo(self.context, Kind.UNDO)

    def redo(self) -> None:
        undo_or_redo(self.context, Kind.REDO)

    def save_edits(self) -> bool:
        """A reason with no answer is kept as the ticket's note."""
        if not (self.detail and (typed := self.reason.text().strip())):
            return True
        self.reason.clear()
        return decide(
            self.context, NewDecision(self.detail.seen, Kind.NOTE, note=f"{self.detail.note} {typed}".strip())
        )

    def _on(self, action: QAction, handler: Callable[[], object]) -> None:
        """The page is deleted when it is left, and its connections with it."""
        relay = QAction(self)
        action.triggered.connect(relay.trigger)
        Actions.on(relay, handler)

    def _on_changed(self, report: Report) -> None:
        if report.changed & Changed.WORKSPACE and not report.unfinished:
            self._read()

    def _read(self, *, draws: bool = False) -> None:
        def read(workspace: Workspace, *_: object) -> SpotCheck | None:
            is_first = draws and spot_checks.read(workspace, batch, mission_id) is None
            if is_first:
                spot_checks.start(workspace, batch, mission_id)
            return spot_checks.read(workspace, batch, mission_id)

        batch, mission_id = self._batch, self._mission.id
        run_job(
            self,
            self.context.connected(read),
            self._show,
            mode=Mode.AFTER_CURRENT,
            on_error=lambda problem: self.done.set_text(translate(problem), ""),
            on_end=lambda _: self.update_actions(),
        )
        if self.parent():
            self.update_actions()

    def _draw_again(self) -> None:
        batch, mission_id = self._batch, self._mission.id
        work = self.context.connected(lambda workspace, *_: spot_checks.start(workspace, batch, mission_id))
        run_job(self, work, mode=Mode.QUEUE, on_end=lambda _: self._read())

    def _show(self, check: SpotCheck | None) -> None:
        if check is None:
            return
        self.check, before = check, self.detail
        is_open = check.next and not check.uncovered and check.outcome is Outcome.OPEN
        if before and (not is_open or before.seen != check.next):
            self.save_edits()
        self.detail = (
            load_detail(self.context.workspace, check.next.ticket_id) if check.next and is_open else None
        )
        self._pages.setCurrentWidget(self.photos if self.detail else self.done)
        if self.detail and check.next:
            self.detail = replace(self.detail, seen=check.next)
            self.photos.show_detail(self.detail, bool(before and before.seen == check.next))
        else:
            self.viewer.leave_full_screen()
        self._show_bound(check)

    def _show_bound(self, check: SpotCheck) -> None:
        text = tr(
            "Passes checked: {checked:,}. Not confirmed: {wrong:,}."
            " Up to {most:,} of the {passes:,} automatic passes ({share:.1%}) may be wrong.",
            checked=len(check.answers),
            wrong=sum(check.wrong),
            most=check.most_wrong,
            passes=check.passes,
            share=check.most_wrong / check.passes,
        )
        action = None
        if check.uncovered:
            state = tr("Passes that have come or changed since the draw: {count:,}.", count=check.uncovered)
            action = (tr("Draw again"), self._draw_again)
        elif check.outcome is Outcome.OPEN and check.wrong.count(True) <= check.allowed:
            state = tr("{count:,} more are needed, if none of them is wrong.", count=check.more_needed)
        elif check.outcome is Outcome.MEETS:
            state = tr("The batch meets the limit.")
        else:
            state = tr("The batch cannot meet the limit.")
        self.bound.show_message(
            f"{text} {state}", warning=bool(action) or check.outcome is Outcome.CANNOT, action=action
        )
        self.done.set_text(state, text)

    def _show_seen(self) -> None:
        if self.detail:
            self.seen.setText(wording.photos_seen_count(self.photos.photos_seen()))
        self.update_actions()

    def _answer(self, verdict: str | None) -> None:
        if not (detail := self.detail):
            return
        try:
            decision = spot_checks.answering(
                detail.seen, verdict, self.reason.text().strip(), self.photos.photos_seen()
            )
        except UserError as error:
            self.last.setText(translate(error.message))
            self.viewer.title.setText(translate(error.message))
            return
        typed = self.reason.text()
        self.reason.clear()
        if decide(self.context, decision):
            self.take_focus()
            self.last.setText(
                tr(
                    "{group}: you said {own}, and the machine said {verdict}.",
                    group=detail.row.group_id,
                    own=wording.outcome(verdict) if verdict else tr("“The photos are not enough”"),
                    verdict=wording.outcome(detail.row.verdict),
                )
            )
        else:
            self.reason.setText(typed)

    def _set_limit(self, percent: int) -> None:
        with self.context.controller.showing_errors():
            spot_checks.set_limit(self.context.workspace, percent / 100)
        self._read()

    def _sign_off(self) -> None:
        def sign() -> None:
            workspace = self.context.workspace
            with self.context.controller.showing_errors():
                check = spot_checks.read(workspace, self._batch, self._mission.id)
                if check and self.save_edits() and decide(self.context, signing(workspace, check)):
                    self._leave()

        if self.check and self.check.outcome is Outcome.MEETS:
            sign()
        else:
            confirm(
                self,
                tr("The sample does not show that the batch meets the limit. The sign-off will say so."),
                tr("Sign off"),
                sign,
            )

    def _leave(self) -> None:
        self._shell.show_panel("verdicts")

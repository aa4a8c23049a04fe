"""The need-review queue, worked by keyboard."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QProgressBar, QStackedWidget

from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.entities.queries import Condition, Order, Query
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.reports.metrics import DISPUTED
from reviewer_app.stageb.store.listing import first_open, next_open
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import Session
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.review.decision_pane import DecisionPane
from reviewer_app.ui.review.patterns import PatternList
from reviewer_app.ui.review.sample_bar import SampleBar
from reviewer_app.ui.review.stage import Stage
from reviewer_app.ui.tickets.panel import TicketPanel
from reviewer_app.ui.tickets.table import Cell, Column, TicketTable, review_cell
from reviewer_app.ui.widgets.basic import (
    ActionButton,
    Choices,
    EmptyState,
    column,
    frame,
    label,
    row,
    splitter,
)


class ReviewPanel(TicketPanel):
    def __init__(self, session: Session, actions: Actions) -> None:
        columns = [
            Column(tr("Group"), lambda item: Cell(item.group_id), Order.GROUP),
            Column(tr("Review"), review_cell, Order.REVIEW, "MM " + tr("Stage-A noise")),
        ]
        super().__init__(session, TicketTable(session, tr("Need review"), columns))
        self._actions = actions
        self.showing = Choices(tr("Show"))
        self.order = Choices(
            tr("Order"), [(Order.IMPORTED, tr("As imported")), (Order.DOUBT, tr("Doubt first"))]
        )
        self.order.setToolTip(tr("Doubt first: the labels that are likeliest to be wrong"))
        self.patterns = PatternList(session)
        self.sample = SampleBar(session, actions)
        self._offer_views(())
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.progress, self.progress_text = QProgressBar(), label(role="muted")
        self.progress.setTextVisible(False)
        self.progress.setAccessibleName(tr("Progress"))
        self.stage, self.pane = Stage(session, actions), DecisionPane(session, actions)
        self._item = splitter("review_item", Qt.Orientation.Horizontal, (self.stage, 61), (self.pane, 39))
        self._offers = [ActionButton(actions.export, role="primary"), ActionButton(actions.show_verdicts)]
        self.nothing = EmptyState("done", "", "", *self._offers)
        self._item_or_nothing = QStackedWidget()
        self._item_or_nothing.addWidget(self.nothing)
        self._item_or_nothing.addWidget(self._item)
        items = frame(
            column(
                row(self.showing, self.order, spacing=6),
                self.progress_text,
                self.progress,
                self.table,
                spacing=6,
            )
        )
        queue = frame(
            column(
                self.mission,
                splitter("review_queue", Qt.Orientation.Vertical, (self.patterns, 45), (items, 55)),
            )
        )
        work = frame(column(self.sample, self._item_or_nothing))
        self.setLayout(column(splitter("review", Qt.Orientation.Horizontal, (queue, 23), (work, 77))))
        self._connect()
        self._show_progress()

    def query(self) -> Query:
        view, pattern, checking = self.showing.value, self.patterns.chosen, self.sample.checking
        if checking is not None:
            return Query(self.mission.value, ids=checking)
        only, assignee = (Condition.QUEUED, view) if isinstance(view, str) else (view, "")
        return Query(
            self.mission.value, only=only, order=self.order.value, assignee=assignee, pattern=pattern
        )

    def return_to(self, query: Query, ticket_id: int | None) -> None:
        self.showing.choose(query.only)
        self.order.choose(query.order)
        self.patterns.wanted = query.pattern
        super().return_to(query, ticket_id)

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self.patterns.set_active(active)
        self._enable_keys()

    def retire(self) -> None:
        super().retire()
        self.patterns.set_active(False)

    def show_disagreements(self) -> None:
        self.patterns.choose(None)
        self.showing.choose(Condition.DISPUTED)

    def save_note(self) -> bool:
        """False if there is a new note and it could not be saved."""
        note = self._new_note()
        return note is None or self._decide(Kind.NOTE, None)

    def _connect(self) -> None:
        actions = self._actions
        for tag, action in actions.tag.items():
            action.triggered.connect(partial(self._tag, tag))
        actions.clear_tag.triggered.connect(lambda: self._decide(Kind.TAG, None))
        actions.write_note.triggered.connect(lambda: self.pane.note.setFocus())
        actions.back.triggered.connect(lambda: self._step(-1))
        actions.skip.triggered.connect(lambda: self._step(1))
        actions.previous_photo.triggered.connect(lambda: self.stage.step_image(-1))
        actions.next_photo.triggered.connect(lambda: self.stage.step_image(1))
        self.pane.grid.image_chosen.connect(self.stage.go_to_image)
        self.pane.note.left.connect(self._leave_note)
        self.pane.note.finished.connect(self.table.setFocus)
        self.pane.related.ticket_wanted.connect(self.ticket_wanted)
        for choices in (self.mission, self.showing, self.order):
            choices.currentIndexChanged.connect(self._refilter)
            choices.activated.connect(lambda: self.table.setFocus())
        self.session.measured.connect(self._show_progress)
        self.mission.currentIndexChanged.connect(lambda: self.patterns.show_mission(self.mission.value))
        self.patterns.changed.connect(self._take_pattern)
        self.patterns.clicked.connect(self.table.setFocus)
        self.patterns.profiled.connect(self._take_profiles)
        self.patterns.assignees_found.connect(self._offer_views)
        self.sample.list_changed.connect(self._start_over)
        self.sample.finished.connect(self.patterns.choose_next)
        actions.next_pattern.triggered.connect(self.patterns.choose_next)
        actions.correct.triggered.connect(self._correct)

    def _offer_views(self, assignees: Sequence[str]) -> None:
        views: list[tuple[Condition | str, str]] = [
            (Condition.QUEUED, tr("All items")),
            (Condition.OPEN, tr("To review")),
            (Condition.TAGGED, tr("Tagged")),
            (Condition.IN_BULK, tr("Tagged in bulk")),
            (Condition.DISPUTED, tr("Disagreements")),
            (Condition.CHANGED, tr("Changed since")),
        ]
        self.showing.offer([*views, *((name, tr("For {name}", name=name[:20])) for name in assignees)])

    def _take_pattern(self) -> None:
        self.sample.show_pattern(self.patterns.chosen)
        self._start_over()

    def _start_over(self) -> None:
        """On the first item that waits in the new list, whichever was shown."""
        for choices in (self.showing, self.order):
            choices.setEnabled(self.sample.checking is None)
        self._show(None)
        self.reload()
        if self.active and not self.patterns.hasFocus():
            self.table.setFocus()

    def _take_profiles(self) -> None:
        if self.order.value is Order.DOUBT:
            self.reload()
        if self.detail:
            self._show(self.shown_id)

    def _correct(self) -> None:
        from reviewer_app.ui.review.correction import CorrectionDialog

        if self.detail and self.save_note():
            dialog = CorrectionDialog(
                self, self.session, self.detail, max(self.stage.strip.currentRow(), 0), self._settling()
            )
            dialog.accepted.connect(partial(self._move_on, self.detail.row.id))
            dialog.open()

    def _present(self, detail: Detail | None, same_ticket: bool) -> None:
        self._item_or_nothing.setCurrentWidget(self._item if detail else self.nothing)
        if detail:
            self.stage.show_detail(detail, same_ticket)
            self.pane.show_detail(detail, same_ticket)
        else:
            self._explain_nothing()
        self._enable_keys()

    def _first_choice(self) -> int | None:
        return self._next_waiting(None) if self._works_through_open_items() else super()._first_choice()

    def _next_waiting(self, after: int | None) -> int | None:
        """Past the end of the list, it goes round to those that were skipped."""
        query, ids = self.query(), self.tickets.ids
        if query == Query(query.mission_id, only=query.only) and query.only is not Condition.DISPUTED:
            return next_open(
                self.session.workspace, query.mission_id, after or 0
            )  # Its list may still be loading.
        start = 0 if after is None else self.table.position + 1
        return first_open(self.session.workspace, ids[start:] + ids[:start], query)

    def _may_leave(self) -> bool:
        return self.save_note()

    def _works_through_open_items(self) -> bool:
        return self.query().only in (None, Condition.QUEUED, Condition.OPEN, Condition.DISPUTED)

    def _tag(self, tag: Tag, _checked: bool = False) -> None:
        if self.detail is None:
            return
        tagged = self.detail.row.id
        self._moving_on = True  # Saves drawing the tagged item again just before the next one.
        saved = self._decide(Kind.TAG, tag)
        self._moving_on = False
        if saved:
            self._move_on(tagged)
        else:
            self._show(tagged)

    def _move_on(self, tagged: int) -> None:
        self.table.setFocus()
        if self._works_through_open_items():
            self.reveal(self._next_waiting(tagged))
        else:
            self._step(1)
        if self.shown_id == tagged:
            self._show(tagged)

    def _decide(self, kind: Kind, value: Tag | None) -> bool:
        """A note that has been typed is saved with the decision."""
        if self.detail is None:
            return False
        note, field = self._new_note(), self.pane.note
        more = self._settling() if kind is Kind.TAG else None
        field.setModified(False)
        saved = self.session.decide(NewDecision(self.detail.seen, kind, value, note, more))
        field.setModified(not saved and note is not None)
        return saved

    def _settling(self) -> dict[str, bool]:
        return {"settles": self.query().only is Condition.DISPUTED}

    def _new_note(self) -> str | None:
        typed = self.pane.note.text().strip()
        return typed if self.detail and self.pane.note.isModified() and typed != self.detail.note else None

    def _step(self, step: int) -> None:
        count = len(self.tickets.ids)
        if count:
            position = self.table.position
            self.table.go_to((position + step) % count if position >= 0 else 0 if step > 0 else count - 1)

    def _leave_note(self) -> None:
        if self.active:
            self.save_note()

    def _enable_keys(self) -> None:
        actions, shown = self._actions, self.active and self.detail is not None
        for action in (
            *actions.tag.values(),
            actions.write_note,
            actions.correct,
            actions.previous_photo,
            actions.next_photo,
        ):
            action.setEnabled(shown)
        actions.clear_tag.setEnabled(shown and bool(self.detail and self.detail.row.tag))
        actions.next_pattern.setEnabled(self.active)
        self.sample.set_active(self.active)
        for action in (actions.back, actions.skip):
            action.setEnabled(self.active and bool(self.tickets.ids))

    def _refilter(self) -> None:
        self._show_progress()
        self.reload()

    def _show_progress(self) -> None:
        queue = self.session.metrics_of(self.mission.value).queue
        total, done = queue.total(), queue.total() - queue[None] - queue[DISPUTED]
        self.progress.setRange(0, max(total, 1))
        self.progress.setValue(done)
        self.progress_text.setText(tr("{done:,} of {total:,} tagged", done=done, total=total))

    def _explain_nothing(self) -> None:
        finished = bool(self.tickets.ids)
        if (
            finished
            and not self.patterns.chosen
            and self.showing.value is not Condition.DISPUTED
            and self.session.metrics_of(self.mission.value).queue[DISPUTED]
        ):
            self.nothing.tell(
                tr("Only disagreements are left"), tr("Choose Disagreements under Show to settle them.")
            )
        elif finished and self.patterns.chosen:
            title = tr("Every item is tagged") if self.sample.checking is None else tr("The sample is tagged")
            self.nothing.tell(title, tr("Take the next step above, or choose an item to look again."))
        elif finished:
            self.nothing.tell(
                tr("Every item is tagged"), tr("Export the result, or choose an item to look again.")
            )
        else:
            self.nothing.tell(
                tr("Nothing to review here"),
                tr(
                    "A run queues the tickets whose label and evidence disagree."
                    " In Verdicts you can queue any by hand."
                ),
            )
        self._offers[0].setVisible(finished and not self.patterns.chosen)
        self._offers[1].setVisible(not finished)

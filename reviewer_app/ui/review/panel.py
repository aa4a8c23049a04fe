"""The need-review queue, worked by keyboard."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QProgressBar

from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.entities.queries import Condition, Order, Query
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.reports.metrics import DISPUTED
from reviewer_app.stageb.store.listing import first_open, next_open
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.review.decision_pane import DecisionPane
from reviewer_app.ui.review.patterns import PatternList
from reviewer_app.ui.review.sample_bar import SampleBar
from reviewer_app.ui.review.stage import Stage
from reviewer_app.ui.tickets.operations import decide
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
    stack,
)


class ReviewPanel(TicketPanel):
    def __init__(self, shell: Shell) -> None:
        context, actions = shell.context, shell.commands
        columns = [
            Column(tr("Group"), lambda item: Cell(item.group_id), Order.GROUP),
            Column(tr("Review"), review_cell, Order.REVIEW, "MM " + tr("Stage-A noise")),
        ]
        super().__init__(shell, TicketTable(context, tr("Need review"), columns))
        self.showing = Choices(tr("Show"))
        self.order = Choices(
            tr("Order"), [(Order.IMPORTED, tr("As imported")), (Order.DOUBT, tr("Doubt first"))]
        )
        self.order.setToolTip(tr("Doubt first: the labels that are likeliest to be wrong"))
        self.patterns = PatternList(context)
        self.sample = SampleBar(context, actions)
        self._offer_views(())
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.progress, self.progress_text = QProgressBar(), label(role="muted")
        self.progress.setTextVisible(False)
        self.progress.setAccessibleName(tr("Progress"))
        self.stage, self.pane = Stage(context, actions), DecisionPane(context, actions)
        self._item = splitter("review_item", Qt.Orientation.Horizontal, (self.stage, 61), (self.pane, 39))
        self._offers = [
            ActionButton(actions.export, role="primary"),
            ActionButton(actions.by_id("show_verdicts")),
        ]
        self.nothing = EmptyState("done", "", "", *self._offers)
        self._item_or_nothing = stack(self.nothing, self._item)
        filters = row(self.showing, self.order, spacing=6)
        items = frame(column(filters, self.progress_text, self.progress, self.table, spacing=6))
        lists = splitter("review_queue", Qt.Orientation.Vertical, (self.patterns, 45), (items, 55))
        queue = frame(column(self.mission, lists))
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

    def show_query(self, query: Query, ticket_id: int | None = None) -> None:
        self.patterns.choose(query.pattern)
        self.showing.choose(query.only)
        self.order.choose(query.order)
        self.patterns.wanted = query.pattern
        super().show_query(query, ticket_id)

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self.patterns.set_active(active)
        self.sample.set_active(active)

    def update_actions(self) -> None:
        super().update_actions()
        if not self.active:
            return
        actions, detail = self.commands, self.detail
        photo_keys = (actions.previous_photo, actions.next_photo)
        for action in (*actions.tag.values(), actions.write_note, actions.correct, *photo_keys):
            action.setEnabled(detail is not None)
        actions.clear_tag.setEnabled(bool(detail and detail.row.tag))
        actions.next_pattern.setEnabled(True)
        for action in (actions.back, actions.skip):
            action.setEnabled(bool(self.tickets.ids))

    def start_search(self) -> None:
        self.shell.show_panel("verdicts").start_search()

    def save_edits(self) -> bool:
        return self._new_note() is None or self._decide(Kind.NOTE, None)

    def _connect(self) -> None:
        actions = self.commands
        for tag, action in actions.tag.items():
            actions.on(action, partial(self._tag, tag))
        actions.on(actions.clear_tag, lambda: self._decide(Kind.TAG, None))
        actions.on(actions.write_note, lambda: self.pane.note.setFocus())
        actions.on(actions.back, lambda: self._step(-1))
        actions.on(actions.skip, lambda: self._step(1))
        actions.on(actions.previous_photo, lambda: self.stage.step_image(-1))
        actions.on(actions.next_photo, lambda: self.stage.step_image(1))
        self.pane.grid.image_chosen.connect(self.stage.go_to_image)
        self.pane.note.left.connect(self._leave_note)
        self.pane.note.finished.connect(self.table.setFocus)
        self.pane.related.ticket_requested.connect(self.open_in_verdicts)
        for choices in (self.mission, self.showing, self.order):
            choices.currentIndexChanged.connect(self._refilter)
            choices.activated.connect(lambda: self.table.setFocus())
        self.state.counted.connect(self._show_progress)
        self.mission.currentIndexChanged.connect(lambda: self.patterns.show_mission(self.mission.value))
        self.patterns.changed.connect(self._take_pattern)
        self.patterns.clicked.connect(self.table.setFocus)
        self.patterns.profiled.connect(self._take_profiles)
        self.patterns.assignees_found.connect(self._offer_views)
        self.sample.list_changed.connect(self._start_over)
        self.sample.finished.connect(self.patterns.choose_next)
        actions.on(actions.next_pattern, self.patterns.choose_next)
        actions.on(actions.correct, self._correct)

    def _offer_views(self, assignees: Sequence[str]) -> None:
        views: list[tuple[Condition | str, str]] = [
            (Condition.QUEUED, tr("All items")),
            (Condition.OPEN, tr("To review")),
            (Condition.TAGGED, tr("Tagged")),
            (Condition.IN_BULK, tr("Tagged in bulk")),
            (Condition.DISPUTED, tr("Disagreements")),
            (Condition.CHANGED, tr("Changed since")),
        ]
        self.showing.set_choices([*views, *((name, tr("For {name}", name=name[:20])) for name in assignees)])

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

        if self.detail and self.save_edits():
            dialog = CorrectionDialog(
                self, self.context, self.detail, max(self.stage.strip.currentRow(), 0), self._settling()
            )
            dialog.accepted.connect(partial(self._move_on, self.detail.row.id))
            dialog.open()

    def _show_detail(self, detail: Detail | None, same_ticket: bool) -> None:
        self._item_or_nothing.setCurrentWidget(self._item if detail else self.nothing)
        if detail:
            self.stage.show_detail(detail, same_ticket)
            self.pane.show_detail(detail, same_ticket)
        else:
            self._explain_nothing()

    def _default_ticket(self) -> int | None:
        return self._next_waiting(None) if self._works_through_open_items() else super()._default_ticket()

    def _next_waiting(self, after: int | None) -> int | None:
        """Past the end of the list, it goes round to those that were skipped."""
        query, ids = self.query(), self.tickets.ids
        if query == Query(query.mission_id, only=query.only) and query.only is not Condition.DISPUTED:
            # Ask the database, since the list may still be loading.
            return next_open(self.context.workspace, query.mission_id, after or 0)
        start = 0 if after is None else self.table.position + 1
        return first_open(self.context.workspace, ids[start:] + ids[:start], query)

    def _works_through_open_items(self) -> bool:
        return self.query().only in (None, Condition.QUEUED, Condition.OPEN, Condition.DISPUTED)

    def _tag(self, tag: Tag) -> None:
        if self.detail is None:
            return
        tagged = self.detail.row.id
        self._moving_to_next = True  # Saves drawing the tagged item again just before the next one.
        saved = self._decide(Kind.TAG, tag)
        self._moving_to_next = False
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
        saved = decide(self.context, NewDecision(self.detail.seen, kind, value, note, more))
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
            self.save_edits()

    def _refilter(self) -> None:
        self._show_progress()
        self.reload()

    def _show_progress(self) -> None:
        queue = self.state.metrics_of(self.mission.value).queue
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
            and self.state.metrics_of(self.mission.value).queue[DISPUTED]
        ):
            self.nothing.set_text(
                tr("Only disagreements are left"), tr("Choose Disagreements under Show to settle them.")
            )
        elif finished and self.patterns.chosen:
            title = tr("Every item is tagged") if self.sample.checking is None else tr("The sample is tagged")
            self.nothing.set_text(title, tr("Take the next step above, or choose an item to look again."))
        elif finished:
            self.nothing.set_text(
                tr("Every item is tagged"), tr("Export the result, or choose an item to look again.")
            )
        else:
            self.nothing.set_text(
                tr("Nothing to review here"),
                tr(
                    "A run queues the tickets whose label and evidence disagree."
                    " In Verdicts you can queue any by hand."
                ),
            )
        self._offers[0].setVisible(finished and not self.patterns.chosen)
        self._offers[1].setVisible(not finished)

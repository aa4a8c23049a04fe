"""The Need review panel: the user works through the queue with the keyboard."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar

from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.entities.metrics import DISPUTED
from reviewer_app.stageb.entities.queries import Condition, Order, Query
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.store.listing import first_open, next_open
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.review.decision_pane import DecisionPane
from reviewer_app.ui.review.patterns import PatternList
from reviewer_app.ui.review.sample_bar import SampleBar
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.operations import decide
from reviewer_app.ui.tickets.panel import TicketPanel
from reviewer_app.ui.tickets.photo_pane import PhotoPane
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

_VIEWS = (
    Condition.QUEUED,
    Condition.OPEN,
    Condition.NOT_UNDERSTOOD,
    Condition.TAGGED,
    Condition.IN_BULK,
    Condition.DISPUTED,
    Condition.CHANGED,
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
            tr("Order"), [(Order.IMPORTED, tr("As imported")), (Order.DOUBT, tr("Most doubtful first"))]
        )
        self.order.setToolTip(tr("Show first the labels that are most likely to be wrong"))
        self.patterns = PatternList(context)
        self.sample = SampleBar(context, actions)
        self._list_views(())
        self.progress, self.progress_text = QProgressBar(), label(role="muted")
        self.progress.setTextVisible(False)
        self.progress.setAccessibleName(tr("Progress"))
        self.photo_pane, self.pane = PhotoPane(context, actions), DecisionPane(context, actions)
        self._item = splitter(
            "review_item", Qt.Orientation.Horizontal, (self.photo_pane, 61), (self.pane, 39)
        )
        self._empty_buttons = [
            ActionButton(actions.export, role="primary"),
            ActionButton(actions.by_id("show_verdicts")),
        ]
        self.nothing = EmptyState("done", "", "", *self._empty_buttons)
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
        view, pattern, listed_sample_ids = (
            self.showing.value,
            self.patterns.chosen,
            self.sample.listed_sample_ids,
        )
        if listed_sample_ids is not None:
            return Query(self.mission.value, ids=listed_sample_ids)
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
        actions.on(actions.previous_photo, lambda: self.photo_pane.step_image(-1))
        actions.on(actions.next_photo, lambda: self.photo_pane.step_image(1))
        self.pane.grid.image_chosen.connect(self.photo_pane.go_to_image)
        self.pane.note.left.connect(self._on_note_left)
        self.pane.note.finished.connect(self.table.setFocus)
        self.pane.related.ticket_requested.connect(self.open_in_verdicts)
        for choices in (self.mission, self.showing, self.order):
            choices.currentIndexChanged.connect(self._refilter)
            choices.activated.connect(lambda: self.table.setFocus())
        self.state.counted.connect(self._show_progress)
        self.mission.currentIndexChanged.connect(lambda: self.patterns.show_mission(self.mission.value))
        self.patterns.changed.connect(self._on_pattern_changed)
        self.patterns.clicked.connect(self.table.setFocus)
        self.patterns.profiled.connect(self._on_profiled)
        self.patterns.assignees_found.connect(self._list_views)
        self.sample.list_changed.connect(self._restart_list)
        self.sample.finished.connect(self.patterns.choose_next)
        actions.on(actions.next_pattern, self.patterns.choose_next)
        actions.on(actions.correct, self._correct)

    def _list_views(self, assignees: Sequence[str]) -> None:
        names = wording.filter_names() | {Condition.QUEUED: tr("All items")}
        views = [(condition, names[condition]) for condition in _VIEWS]
        self.showing.set_choices([*views, *((name, tr("For {name}", name=name[:20])) for name in assignees)])

    def _on_pattern_changed(self) -> None:
        self.sample.show_pattern(self.patterns.chosen)
        self._restart_list()

    def _restart_list(self) -> None:
        """Load the new list, and show its first untagged item."""
        for choices in (self.showing, self.order):
            choices.setEnabled(self.sample.listed_sample_ids is None)
        self._show(None)
        self.reload()
        if self.active and not self.patterns.hasFocus():
            self.table.setFocus()

    def _on_profiled(self) -> None:
        if self.order.value is Order.DOUBT:
            self.reload()
        if self.detail:
            self._show(self.shown_id)

    def _correct(self) -> None:
        from reviewer_app.ui.review.correction import CorrectionDialog

        if self.detail and self.save_edits():
            dialog = CorrectionDialog(
                self,
                self.context,
                self.detail,
                max(self.photo_pane.strip.currentRow(), 0),
                self._tag_extras(),
            )
            dialog.accepted.connect(partial(self._go_to_next, self.detail.row.id))
            dialog.open()

    def _show_detail(self, detail: Detail | None, same_ticket: bool) -> None:
        self._item_or_nothing.setCurrentWidget(self._item if detail else self.nothing)
        if detail:
            self.photo_pane.show_detail(detail, same_ticket)
            self.pane.show_detail(detail, same_ticket)
        else:
            self._show_empty_state()

    def _default_ticket(self) -> int | None:
        return self._next_open_id(None) if self._lists_open_items() else super()._default_ticket()

    def _next_open_id(self, after: int | None) -> int | None:
        """After the end of the list, continue with the items that were skipped."""
        query, ids = self.query(), self.tickets.ids
        if query == Query(query.mission_id, only=query.only) and query.only is not Condition.DISPUTED:
            # Ask the database, since the list may still be loading.
            return next_open(self.context.workspace, query.mission_id, after or 0)
        start = 0 if after is None else self.table.position + 1
        return first_open(self.context.workspace, ids[start:] + ids[:start], query)

    def _lists_open_items(self) -> bool:
        return self.query().only in (None, Condition.QUEUED, Condition.OPEN, Condition.DISPUTED)

    def _tag(self, tag: Tag) -> None:
        if self.detail is None:
            return
        tagged = self.detail.row.id
        self._moving_to_next = True  # This avoids drawing the tagged item again before the next one.
        saved = self._decide(Kind.TAG, tag)
        self._moving_to_next = False
        if saved:
            self._go_to_next(tagged)
        else:
            self._show(tagged)

    def _go_to_next(self, tagged: int) -> None:
        self.table.setFocus()
        if self._lists_open_items():
            self.reveal(self._next_open_id(tagged))
        else:
            self._step(1)
        if self.shown_id == tagged:
            self._show(tagged)

    def _decide(self, kind: Kind, value: Tag | None) -> bool:
        """If the user has typed a note, it is saved with the decision."""
        if self.detail is None:
            return False
        note, field = self._new_note(), self.pane.note
        more = self._tag_extras() if kind is Kind.TAG else None
        field.setModified(False)
        saved = decide(self.context, NewDecision(self.detail.seen, kind, value, note, more))
        field.setModified(not saved and note is not None)
        return saved

    def _tag_extras(self) -> dict[str, bool]:
        return {"settles": self.query().only is Condition.DISPUTED}

    def _new_note(self) -> str | None:
        typed = self.pane.note.text().strip()
        return typed if self.detail and self.pane.note.isModified() and typed != self.detail.note else None

    def _step(self, step: int) -> None:
        count = len(self.tickets.ids)
        if count:
            position = self.table.position
            self.table.go_to((position + step) % count if position >= 0 else 0 if step > 0 else count - 1)

    def _on_note_left(self) -> None:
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

    def _show_empty_state(self) -> None:
        finished, title = bool(self.tickets.ids), tr("Every item is tagged")
        disputed = self.state.metrics_of(self.mission.value).queue[DISPUTED]
        if not finished:
            title = tr("Nothing to review here")
            text = tr(
                "A run adds a ticket to the queue if its label and evidence disagree."
                " You can also add any ticket by hand in Verdicts."
            )
        elif self.patterns.chosen:
            title = title if self.sample.listed_sample_ids is None else tr("The sample is tagged")
            text = tr("Take the next step above, or choose an item to look again.")
        elif disputed and self.showing.value is not Condition.DISPUTED:
            title, text = (
                tr("Only disagreements are left"),
                tr("Choose Disagreements under Show to settle them."),
            )
        else:
            text = tr("Export the result, or choose an item to look again.")
        self.nothing.set_text(title, text)
        self._empty_buttons[0].setVisible(finished and not self.patterns.chosen)
        self._empty_buttons[1].setVisible(not finished)

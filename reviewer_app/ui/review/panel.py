"""The Need review panel: the user works through the queue with the keyboard."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar

from reviewer_app.core.errors import UserError
from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.entities.metrics import DISPUTED
from reviewer_app.stageb.entities.queries import Condition, Order, Query
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.store.listing import first_open, next_open
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.review.correction import CorrectionForm
from reviewer_app.ui.review.holds import Holds
from reviewer_app.ui.review.item import ItemView
from reviewer_app.ui.review.patterns import PatternList
from reviewer_app.ui.review.sample_bar import SampleBar
from reviewer_app.ui.review.spot_form import SpotForm
from reviewer_app.ui.theme import colours, icon
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.operations import decide
from reviewer_app.ui.tickets.panel import TicketPanel
from reviewer_app.ui.tickets.side_form import SideForm
from reviewer_app.ui.tickets.table import Cell, Column, TicketTable, review_cell
from reviewer_app.ui.widgets.basic import (
    ActionButton,
    Choices,
    EmptyState,
    column,
    frame,
    label,
    search_field,
    splitter,
    stack,
)
from reviewer_app.ui.widgets.photo_viewer import PhotoViewer

_VIEWS = (
    Condition.QUEUED,
    Condition.OPEN,
    Condition.NOT_UNDERSTOOD,
    Condition.TAGGED,
    *(Condition[f"TAG_{tag.name}"] for tag in Tag),
    Condition.TAGGED_WITHOUT_PHOTOS,
    Condition.IN_BULK,
    Condition.DISPUTED,
    Condition.CHANGED,
    Condition.CORRECTED_LABEL,
    Condition.PHOTO_FINDING,
    Condition.PHOTOS_FOUND,
    Condition.PHOTOS_MISSING,
)
# In these, a tag moves on to the next item that has none.
_WORKED_THROUGH = (
    *(None, Condition.QUEUED, Condition.OPEN, Condition.DISPUTED),
    *(Condition.PHOTO_FINDING, Condition.PHOTOS_FOUND, Condition.PHOTOS_MISSING),
)
_TYPING_PAUSE_MS = 200
_PREPARING_PAUSE_MS = 50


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
        self.search = search_field(tr("Search"), tr("Search by id or words"))
        self._typing_timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._preparing_timer = QTimer(self, singleShot=True, interval=_PREPARING_PAUSE_MS)
        self.criteria = ActionButton(actions.criteria, role="offer")
        self.criteria.hide()
        self.item = ItemView(context, actions)
        self.photo_pane, self.pane = self.item.photos, self.item.pane
        self.correction = self.add_form(CorrectionForm(context))
        self.spot_form = self.add_form(SpotForm(context, actions, self.photo_pane))
        self.own_verdict_form.extras = self._photos_seen
        self.correction.extras = self._tag_extras
        for form in self.forms:
            self.pane.add_form(form)
        self._empty_buttons = [
            ActionButton(actions.export, role="primary"),
            ActionButton(actions.by_id("show_verdicts")),
        ]
        self.nothing = EmptyState("done", "", "", *self._empty_buttons)
        self._item_or_nothing = stack(self.nothing, self.item)
        filters = (self.showing, self.order, self.scope, self.search)
        items = frame(column(*filters, self.progress_text, self.progress, self.table, spacing=4))
        patterns = frame(column(self.patterns, self.criteria, spacing=2))
        lists = splitter("review_queue", Qt.Orientation.Vertical, (patterns, 40), (items, 60))
        queue = frame(column(self.mission, lists))
        self.holds = Holds(context)
        work = frame(column(self.sample, self.holds, self._item_or_nothing))
        self.setLayout(column(splitter("review_work", Qt.Orientation.Horizontal, (queue, 19), (work, 81))))
        self._connect()
        self._show_progress()

    def query(self) -> Query:
        view, pattern, listed_sample_ids = (
            self.showing.value,
            self.patterns.chosen,
            self.sample.listed_sample_ids,
        )
        if search := self.search.text().strip():
            return Query(self.mission.value, search=search, in_queue=True)
        if listed_sample_ids is not None:
            return Query(self.mission.value, ids=listed_sample_ids)
        only, assignee = (Condition.QUEUED, view) if isinstance(view, str) else (view, "")
        return Query(
            self.mission.value,
            only=only,
            order=self.order.value,
            assignee=assignee,
            pattern=pattern,
            in_queue=True,
            batch_id=self.scope.batch_id,
            column=self.scope.column,
        )

    def show_query(self, query: Query, ticket_id: int | None = None) -> None:
        self.patterns.choose(query.pattern)
        self.showing.choose(query.only)
        self.order.choose(query.order)
        self.search.setText(query.search)
        self.patterns.wanted = query.pattern
        super().show_query(query, ticket_id)

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self.patterns.set_active(active)
        self.sample.set_active(active)
        self.holds.show_item(self.shown_id if active else None)

    def update_actions(self) -> None:
        super().update_actions()
        if not self.active:
            return
        actions, detail, is_typing = self.commands, self.detail, self.open_form is not None
        for action in (*actions.tag.values(), actions.write_note, actions.correct):
            action.setEnabled(detail is not None and not is_typing)
        actions.clear_tag.setEnabled(
            bool(detail and (detail.row.tag or detail.row.reopened_by) and not is_typing)
        )
        actions.next_pattern.setEnabled(True)
        for action in (actions.back, actions.skip):
            action.setEnabled(bool(self.tickets.ids) and not is_typing)
        self.pane.controls.setVisible(not is_typing)
        self._update_item_actions()

    def _update_item_actions(self) -> None:
        if self.active:
            self.item.update_actions(self.detail)

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def save_edits(self) -> bool:
        return super().save_edits() and (self._new_note() is None or self._decide(Kind.NOTE, None))

    @property
    def viewer(self) -> PhotoViewer:
        return self.photo_pane.viewer

    def show_form(self, form: SideForm) -> None:
        self.viewer.uncover_window()
        super().show_form(form)
        self.correction.show_image(self.photo_pane.index)

    def _connect(self) -> None:
        actions = self.commands
        for tag, action in actions.tag.items():
            actions.on(action, partial(self._tag, tag))
        actions.on(actions.clear_tag, lambda: self._decide(Kind.TAG, None))
        actions.on(actions.write_note, self._write_note)
        actions.on(actions.back, lambda: self._step(-1))
        actions.on(actions.skip, lambda: self._step(1))
        self.holds.lost.connect(lambda: self.reveal(self._next_open_id(self.shown_id)))
        self.holds.freed.connect(lambda: self.reveal(self._default_ticket()) if self.active else None)
        self.item.changed.connect(self._update_item_actions)
        self.viewer.main.current_changed.connect(lambda: self.correction.show_image(self.photo_pane.index))
        self.correction.tagged.connect(self._go_to_next)
        self.search.textChanged.connect(lambda: self._typing_timer.start())
        self.search.returnPressed.connect(self.table.setFocus)
        self._typing_timer.timeout.connect(self._refilter)
        self._preparing_timer.timeout.connect(self._prepare_next)
        self.patterns.criteria_counted.connect(self._offer_criteria)
        self.pane.note.left.connect(self._on_note_left)
        self.pane.note.finished.connect(self.table.setFocus)
        self.pane.related.ticket_requested.connect(self.open_in_verdicts)
        for choices in (self.mission, self.showing, self.order):
            choices.currentIndexChanged.connect(self._refilter)
            choices.activated.connect(lambda: self.table.setFocus())
        self.scope.changed.connect(self._refilter)
        self.state.counted.connect(self._show_progress)
        self.mission.currentIndexChanged.connect(lambda: self.patterns.show_mission(self.mission.value))
        self.patterns.changed.connect(self._on_pattern_changed)
        self.patterns.clicked.connect(self.table.setFocus)
        self.patterns.profiled.connect(self._on_profiled)
        self.patterns.assignees_found.connect(self._list_views)
        self.sample.list_changed.connect(self._restart_list)
        self.sample.finished.connect(self.patterns.choose_next)
        actions.on(actions.next_pattern, self.patterns.choose_next)
        actions.on(actions.correct, lambda: self.show_form(self.correction))
        actions.on(actions.mark_spot, lambda: self.show_form(self.spot_form))

    def _list_views(self, assignees: Sequence[str]) -> None:
        names = wording.filter_names() | {Condition.QUEUED: tr("All items")}
        views = [(condition, names[condition]) for condition in _VIEWS]
        self.showing.set_choices([*views, *((name, tr("For {name}", name=name[:20])) for name in assignees)])

    def _on_pattern_changed(self) -> None:
        self.search.clear()
        self.sample.show_pattern(self.patterns.chosen)
        self._restart_list()

    def _restart_list(self) -> None:
        """Load the new list, and show its first untagged item."""
        for choices in (self.showing, self.order, self.scope):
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

    def _write_note(self) -> None:
        self.viewer.uncover_window()
        self.pane.note.setFocus()

    def _offer_criteria(self, count: int) -> None:
        self.criteria.setText(tr("Criteria that G0 lacks: {count}", count=count))
        self.criteria.setIcon(icon("idea", colours().accent))
        self.criteria.setVisible(count > 0)

    def _show_detail(self, detail: Detail | None, same_ticket: bool) -> None:
        self._item_or_nothing.setCurrentWidget(self.item if detail else self.nothing)
        self.holds.show_item(self.shown_id if self.active else None)
        if detail:
            self.item.show_detail(detail, same_ticket)
            self._preparing_timer.start()
        else:
            self.viewer.leave_full_screen()
            self._show_empty_state()

    def _default_ticket(self) -> int | None:
        return self._next_open_id(None) if self._lists_open_items() else super()._default_ticket()

    def _next_open_id(self, after: int | None) -> int | None:
        return self.holds.first_free(partial(self._next_untagged_id, after))

    def _next_untagged_id(self, after: int | None, held: Sequence[int]) -> int | None:
        """After the end of the list, continue with the items that were skipped."""
        query, ids = self.query(), self.tickets.ids
        if query in (
            Query(query.mission_id, only=one, in_queue=True) for one in (Condition.QUEUED, Condition.OPEN)
        ):
            # Ask the database, since the list may still be loading.
            return next_open(self.context.workspace, query.mission_id, after or 0, held)
        start = 0 if after is None else self.table.position + 1
        return first_open(self.context.workspace, ids[start:] + ids[:start], query, held)

    def _prepare_next(self) -> None:
        if self.detail and self.detail.photos.roots and self._lists_open_items():
            with suppress(UserError):  # The user's next decision will report what is wrong.
                following, _ = self.holds.first_not_held(partial(self._next_untagged_id, self.shown_id))
                if following:
                    self.photo_pane.prepare(following)

    def _lists_open_items(self) -> bool:
        return self.query().only in _WORKED_THROUGH and not self.query().search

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

    def _tag_extras(self) -> dict[str, Any]:
        verdict = {"verdict_seen": self.detail.row.verdict} if self.detail and self.detail.row.verdict else {}
        return {"settles": self.query().only is Condition.DISPUTED} | verdict | self._photos_seen()

    def _photos_seen(self) -> dict[str, Any]:
        return {"photos": self.photo_pane.photos_seen()._asdict()}

    def _new_note(self) -> str | None:
        typed = self.pane.note.text().strip()
        return typed if self.detail and self.pane.note.isModified() and typed != self.detail.note else None

    def _step(self, step: int) -> None:
        count = len(self.tickets.ids)
        if count:
            position = self.table.position
            self.table.go_to((position + step) % count if position >= 0 else 0 if step > 0 else count - 1)

    def _on_note_left(self) -> None:
        if self.active and self._new_note() is not None:
            self._decide(Kind.NOTE, None)

    def _refilter(self) -> None:
        self._show_progress()
        self.reload()

    def _show_progress(self) -> None:
        queue = self.state.metrics_of(self.mission.value).queue
        total, done = queue.total(), queue.total() - queue[None] - queue[DISPUTED]
        self.progress.setRange(0, max(total, 1))
        self.progress.setValue(done)
        self.progress_text.setText(tr("{done:,} of {total:,} tagged", done=done, total=total))
        if self.detail is None:
            self._show_empty_state()

    def _show_empty_state(self) -> None:
        finished, queue = bool(self.tickets.ids), self.state.metrics_of(None).queue
        title = tr("Every item in this list is tagged") if queue[None] else tr("Every item is tagged")
        disputed = self.state.metrics_of(self.mission.value).queue[DISPUTED]
        if not finished:
            title = tr("Nothing to review here")
            text = tr(
                "A run adds a ticket to the queue if its label and evidence disagree."
                " You can also add any ticket by hand in Verdicts."
            )
        elif self.holds.only_held_are_left:
            title, text = (
                tr("Colleagues have the other items open"),
                tr("If one becomes free, it is shown here."),
            )
        elif self.patterns.chosen:
            title = title if self.sample.listed_sample_ids is None else tr("The sample is tagged")
            text = tr("Take the next step above, or choose an item to look again.")
        elif queue[None]:
            text = tr("Untagged items that the filters hide: {count:,}", count=queue[None])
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

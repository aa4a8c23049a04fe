"""Every ticket with its verdict: filters, rates, the table and the detail."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QStackedWidget

from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.queries import Condition, Order, Query, TicketRow
from reviewer_app.stageb.guidance.learnable import flag_notices
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import Session
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.theme import colours
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.panel import TicketPanel
from reviewer_app.ui.tickets.table import Cell, Column, TicketTable, outcome_cell, review_cell
from reviewer_app.ui.verdicts.filters import Filters, SavedFilters
from reviewer_app.ui.verdicts.scores import Scores
from reviewer_app.ui.widgets.basic import (
    ActionButton,
    Banner,
    EmptyState,
    button,
    column,
    frame,
    label,
    row,
    splitter,
)

if TYPE_CHECKING:
    from reviewer_app.ui.verdicts.detail import TicketDetail

_MISSION_COLUMN = 1


class VerdictsPanel(TicketPanel):
    rules_wanted = Signal(int)

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session, TicketTable(session, tr("Verdicts"), _columns()))
        self._actions = actions
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.filters, self.scores, self.notice = Filters(self.mission), Scores(), Banner(closable=False)
        self.saved = SavedFilters(session, self.query, lambda query: self.return_to(query, None))
        self.count = label(role="muted")
        self.nothing = EmptyState(
            "search",
            tr("No ticket matches"),
            tr("Try other words, or fewer filters."),
            button(tr("Clear the filters"), self.filters.clear),
        )
        self._detail_or_nothing = QStackedWidget()
        self._detail_or_nothing.addWidget(frame(column(), "card"))
        self._detail_or_nothing.addWidget(self.nothing)
        parts = splitter(
            "verdicts",
            Qt.Orientation.Horizontal,
            (frame(column(self.scores, self.table)), 61),
            (self._detail_or_nothing, 39),
        )
        tools = row(
            self.filters,
            self.saved,
            self.count,
            ActionButton(actions.edit_rules),
            ActionButton(actions.reflect),
            spacing=8,
        )
        tools.setStretch(0, 1)
        work = column(tools, self.notice, parts)
        work.setStretch(2, 1)
        self.welcome = EmptyState(
            "import",
            tr("Drop Stage-A files here"),
            tr(
                "Files or whole folders, with their guidance.json."
                " Verdicts follow at once, and need no model."
            ),
            ActionButton(actions.import_files, role="primary"),
            ActionButton(actions.import_folder),
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(frame(work))
        self.setLayout(column(self._pages))

        header = self.table.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sort)
        self.filters.changed.connect(self._refilter)
        self.filters.search.returnPressed.connect(self.table.setFocus)
        self.scores.cell_chosen.connect(self._filter_by_cell)
        self.tickets.settled.connect(self._show_count)
        self.tickets.rowsInserted.connect(self._show_count)
        for signal in (
            session.measured,
            session.tickets_changed,
            session.jobs.started,
            session.model_jobs.started,
        ):
            signal.connect(self._show_standing)

    @cached_property
    def ticket(self) -> "TicketDetail":
        from reviewer_app.ui.verdicts.detail import TicketDetail

        made = TicketDetail(self.session, self._actions)
        made.related.ticket_wanted.connect(self.ticket_wanted)
        self._detail_or_nothing.addWidget(made)
        return made

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self._show_standing()

    def query(self) -> Query:
        header, filters = self.table.horizontalHeader(), self.filters
        sorted_by = header.sortIndicatorSection()
        return Query(
            mission_id=self.mission.value,
            label=filters.label.value,
            verdict=filters.verdict.value,
            only=filters.flag.value,
            search=filters.search.text().strip(),
            order=self.tickets.columns[sorted_by].order if sorted_by >= 0 else Order.IMPORTED,
            descending=sorted_by >= 0 and header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )

    def return_to(self, query: Query, ticket_id: int | None) -> None:
        self._filter_by_cell(query.label, query.verdict)
        self.filters.flag.choose(query.only)
        self.filters.search.setText(query.search)
        orders = [column_.order for column_ in self.tickets.columns]
        if query.order is Order.IMPORTED:
            self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        elif query.order in orders:
            direction = Qt.SortOrder.DescendingOrder if query.descending else Qt.SortOrder.AscendingOrder
            self.table.horizontalHeader().setSortIndicator(orders.index(query.order), direction)
        super().return_to(query, ticket_id)

    def _present(self, detail: Detail | None, same_ticket: bool) -> None:
        self._detail_or_nothing.setCurrentWidget(self.ticket if detail else self.nothing)
        if detail:
            self.ticket.show_detail(detail, same_ticket)

    def _sort(self) -> None:
        """From the top: following the ticket on show would hide what the sort has brought up."""
        self.detail = None
        self._refilter()

    def _refilter(self) -> None:
        self._show_standing()
        self.reload()
        self._show_count()

    def _filter_by_cell(self, label_: str | None, verdict: str | None) -> None:
        self.filters.label.choose(label_)
        self.filters.verdict.choose(verdict)

    def _show_unanswered(self) -> None:
        self.filters.clear()
        self.filters.flag.choose(Condition.NO_REPLY)

    def _show_count(self) -> None:
        count = len(self.tickets.ids)
        self.count.setText(
            tr("Searching…") if self.tickets.loading else tr("Tickets: {count:,}", count=count)
        )

    def _show_standing(self) -> None:
        if not self.active:
            return
        session, chosen = self.session, self.mission.value
        if session.missions and self._pages.currentWidget() is self.welcome:
            self._pages.setCurrentIndex(1)
            self.table.setFocus()
        self.scores.show_metrics(session.metrics_of(chosen))
        self.scores.mark(self.filters.label.value, self.filters.verdict.value)
        self.table.setColumnHidden(_MISSION_COLUMN, chosen is not None or len(session.missions) < 2)
        missions = [mission for mission in session.missions.values() if chosen in (None, mission.id)]
        for mission in missions:
            if mission.why_not_judgeable:
                offer = tr("Add check points…") if mission.g0 else tr("Type a G0…")
                edit = (offer, lambda id_=mission.id: self.rules_wanted.emit(id_))
                self.notice.announce(translate(mission.why_not_judgeable), warning=True, offer=edit)
                return
        for mission in missions:
            if flags := flag_notices(session.workspace, mission):
                edit = (tr("Guidance…"), lambda id_=mission.id: self.rules_wanted.emit(id_))
                self.notice.announce(translate(flags[0]), warning=True, offer=edit)
                return
        if not session.is_working and (count := sum(map(session.awaiting_a_run, missions))):
            text = tr("Tickets with no verdict under the present rules: {count:,}.", count=count)
            self.notice.announce(text, offer=(tr("Run…"), self._actions.run.trigger))
        elif not session.is_working and (count := session.metrics_of(chosen).without_reply):
            retry = self.filters.flag.value is Condition.NO_REPLY
            offer_ = (
                (tr("Retry…"), self._actions.run.trigger)
                if retry
                else (tr("Show them"), self._show_unanswered)
            )
            text = tr("Tickets with no usable reply from the model: {count:,}.", count=count)
            self.notice.announce(text, warning=True, offer=offer_)
        else:
            self.notice.hide()


def _columns() -> list[Column]:
    outcome = "MM " + max(tr("Pass"), tr("Fail"), key=len)
    return [
        Column(tr("Group"), lambda row_: Cell(row_.group_id), Order.GROUP, "0" * 15),
        Column(
            tr("Mission"), lambda row_: Cell(row_.mission, colour=colours().muted), Order.MISSION, "M" * 9
        ),
        Column(tr("Label"), lambda row_: outcome_cell(row_.label), Order.LABEL, outcome),
        Column(tr("Verdict"), lambda row_: outcome_cell(row_.verdict), Order.VERDICT, outcome),
        Column(tr("Reason"), lambda row_: Cell(row_.reason or ""), Order.REASON),
        Column(tr("Votes"), _votes_cell, Order.VOTES, "100% MMMM"),
        Column(tr("Review"), review_cell, Order.REVIEW, "MM " + tr("Stage-A noise")),
    ]


def _votes_cell(ticket: TicketRow) -> Cell:
    return Cell(wording.votes(ticket), colour=colours().muted)

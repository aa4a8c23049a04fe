"""The Verdicts panel: the filters, the rates, the table of all tickets and the selected ticket."""

from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.metrics import Metrics
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.queries import Condition, Order, Query, TicketRow
from reviewer_app.stageb.entities.results import Flag
from reviewer_app.stageb.guidance.learnable import flag_notices
from reviewer_app.stageb.reports.metrics import measure
from reviewer_app.stageb.store.listing import all_ids
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.controller import Lane
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.theme import colours, icon
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.panel import TicketPanel
from reviewer_app.ui.tickets.table import Cell, Column, TicketTable, outcome_cell, review_cell
from reviewer_app.ui.verdicts.filters import Filters, SavedFilters
from reviewer_app.ui.verdicts.scores import Scores
from reviewer_app.ui.verdicts.unsure_notice import UnsureNotice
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
    stack,
    tool_button,
)

if TYPE_CHECKING:
    from reviewer_app.ui.verdicts.batches import BatchOverview
    from reviewer_app.ui.verdicts.detail import TicketDetail

_MISSION_COLUMN = 1


class VerdictsPanel(TicketPanel):
    def __init__(self, shell: Shell) -> None:
        context, actions = shell.context, shell.commands
        super().__init__(shell, TicketTable(context, tr("Verdicts"), _columns()))
        self.filters, self.scores, self.notice = Filters(self.mission), Scores(), Banner(closable=False)
        self.unsure = UnsureNotice(shell)
        self.saved = SavedFilters(context, self.query, self.show_query)
        self.count = label(role="muted")
        self.nothing = EmptyState(
            "search",
            tr("No ticket matches"),
            tr("Try other words, or fewer filters."),
            button(tr("Clear the filters"), self._clear_filters),
        )
        self._detail_or_nothing = stack(frame(column(), "card"), self.nothing)
        listing = frame(column(self.scores, self.table))
        parts = splitter("verdicts", Qt.Orientation.Horizontal, (listing, 61), (self._detail_or_nothing, 39))
        guidance = ActionButton(actions.edit_rules), tool_button(actions.reflect)
        self.batches_button = ActionButton(actions.batches)
        self.batches_button.setCheckable(True)
        self._list_tools = frame(
            row(self.scope, self.filters, self.saved, self.count, grow=self.filters, spacing=6)
        )
        self._spare = QWidget()
        self._spare.hide()
        tools = row(self.mission, self._list_tools, self._spare, self.batches_button, *guidance, spacing=6)
        for stretched in (self._list_tools, self._spare):
            tools.setStretchFactor(stretched, 1)
        self._views = stack(parts)
        self.welcome = EmptyState(
            "import",
            tr("Drop photos or Stage-A files here"),
            tr(
                "Drop files or whole folders, with their guidance.json. The built-in rules judge summaries "
                "at once, with no model. Photos need a folder for each mission, with one for each group."
            ),
            ActionButton(actions.import_files, role="primary"),
            ActionButton(actions.import_folder),
        )
        self._pages = stack(
            self.welcome, frame(column(tools, self.notice, self.unsure, self._views, grow=self._views))
        )
        self.setLayout(column(self._pages))

        header = self.table.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sort)
        self.filters.changed.connect(self._refilter)
        self.scope.changed.connect(self._refilter)
        self.mission.currentIndexChanged.connect(self._refresh_batches)
        self.state.counted.connect(self._refresh_batches)
        self.state.counted.connect(self._count_filtered)
        self.filters.search.returnPressed.connect(self.table.setFocus)
        self.scores.cell_chosen.connect(self._filter_by_cell)
        self.tickets.list_updated.connect(self._show_count)
        self.tickets.rowsInserted.connect(self._show_count)
        self.state.counted.connect(self._show_scores)
        context.controller.changed.connect(self._show_scores)
        for lane in (Lane.WORKSPACE, Lane.MODEL):
            context.controller.jobs(lane).started.connect(self._show_scores)

    @cached_property
    def ticket(self) -> "TicketDetail":
        from reviewer_app.ui.verdicts.detail import TicketDetail

        made = TicketDetail(self.context, self.commands, self.own_verdict_form)
        made.related.ticket_requested.connect(self.reveal)
        self._detail_or_nothing.addWidget(made)
        return made

    @cached_property
    def overview(self) -> "BatchOverview":
        from reviewer_app.ui.verdicts.batches import BatchOverview

        made = BatchOverview(self.context, self.commands)
        made.query_chosen.connect(self.show_query)
        self._views.addWidget(made)
        return made

    @property
    def shows_batches(self) -> bool:
        return self._views.currentIndex() > 0

    def show_batches(self, shown: bool) -> None:
        self._views.setCurrentIndex(self._views.indexOf(self.overview) if shown else 0)
        self.batches_button.setChecked(shown)
        self._list_tools.setVisible(not shown)
        self._spare.setVisible(shown)
        self._refresh_batches()
        self.unsure.show_for(self.mission.value, hidden=shown)
        self.take_focus()

    def take_focus(self) -> None:
        if self.shows_batches:
            self.overview.table.setFocus()
        else:
            super().take_focus()

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self._show_scores()
        self._refresh_batches()
        self._count_filtered()

    def start_search(self) -> None:
        self.show_batches(False)
        self.filters.search.setFocus()
        self.filters.search.selectAll()

    def query(self) -> Query:
        header, filters = self.table.horizontalHeader(), self.filters
        sorted_by = header.sortIndicatorSection()
        return Query(
            mission_id=self.mission.value,
            label=filters.label.value,
            verdict=filters.verdict.value,
            only=filters.flag.value,
            search=filters.search.text().strip(),
            batch_id=self.scope.batch_id,
            column=self.scope.column,
            order=self.tickets.columns[sorted_by].order if sorted_by >= 0 else Order.IMPORTED,
            descending=sorted_by >= 0 and header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )

    def show_query(self, query: Query, ticket_id: int | None = None) -> None:
        self.show_batches(False)
        self._filter_by_cell(query.label, query.verdict)
        self.filters.flag.choose(query.only)
        self.filters.search.setText(query.search)
        orders = [column_.order for column_ in self.tickets.columns]
        if query.order is Order.IMPORTED:
            self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        elif query.order in orders:
            direction = Qt.SortOrder.DescendingOrder if query.descending else Qt.SortOrder.AscendingOrder
            self.table.horizontalHeader().setSortIndicator(orders.index(query.order), direction)
        super().show_query(query, ticket_id)

    def _show_detail(self, detail: Detail | None, same_ticket: bool) -> None:
        self._detail_or_nothing.setCurrentWidget(self.ticket if detail else self.nothing)
        if detail:
            self.ticket.show_detail(detail, same_ticket)

    def _sort(self) -> None:
        """Go to the top. Staying on the selected ticket would scroll away from the first rows."""
        self.detail = None
        self._refilter()

    def _refilter(self) -> None:
        self._show_scores()
        self._count_filtered()
        self.reload()
        self._show_count()

    def _filter_by_cell(self, label_: str | None, verdict: str | None) -> None:
        self.filters.label.choose(label_)
        self.filters.verdict.choose(verdict)

    def _clear_filters(self) -> None:
        self.filters.clear()
        self.scope.choose(None, None)

    def _show_unanswered(self) -> None:
        self.filters.clear()
        self.filters.flag.choose(Condition.NO_REPLY)

    def _show_count(self) -> None:
        count = len(self.tickets.ids)
        self.count.setText(
            tr("Searching…") if self.tickets.loading else tr("Tickets: {count:,}", count=count)
        )

    def _refresh_batches(self) -> None:
        if self.active and self.shows_batches:
            self.overview.show_mission(self.mission.value)

    def _rated_query(self) -> Query:
        """The rates compare labels with verdicts, so they follow every filter but those two."""
        return replace(self.query(), label=None, verdict=None, order=Order.IMPORTED, descending=False)

    def _count_filtered(self) -> None:
        def count(workspace: Workspace, *_: object) -> Metrics:
            return sum(measure(workspace, all_ids(workspace, query)).values(), Metrics())

        job_queue(self, "rates").cancel()
        if self.active and (query := self._rated_query()).narrows:
            run_job(self, self.context.connected(count), self.scores.show_metrics, key="rates")

    def _show_scores(self) -> None:
        if not self.active:
            return
        state, chosen = self.state, self.mission.value
        if state.missions and self._pages.currentWidget() is self.welcome:
            self._pages.setCurrentIndex(1)
            self.table.setFocus()
        if not self._rated_query().narrows:
            self.scores.show_metrics(state.metrics_of(chosen))
        self.scores.mark(self.filters.label.value, self.filters.verdict.value)
        self.table.setColumnHidden(_MISSION_COLUMN, chosen is not None or len(state.missions) < 2)
        self.unsure.show_for(chosen, hidden=self.shows_batches)
        self._show_notice()

    def _show_notice(self) -> None:
        """Show the most urgent thing that the user should do, if there is one."""
        state, run = self.state, self.commands.run.trigger
        missions = state.chosen_missions(self.mission.value)
        for mission in missions:
            if mission.why_not_judgeable:
                name = tr("Add check points…") if mission.g0 else tr("Type a G0…")
                edit = (name, partial(self._edit_guidance, mission))
                self.notice.show_message(translate(mission.why_not_judgeable), warning=True, action=edit)
                return
        for mission in missions:
            if flags := flag_notices(self.context.workspace, mission):
                edit = (tr("Guidance…"), partial(self._edit_guidance, mission))
                self.notice.show_message(translate(flags[0]), warning=True, action=edit)
                return
        if not state.is_working and (count := state.metrics_of(self.mission.value).waiting):
            text = tr("Tickets that wait for the summaries of their photos: {count:,}.", count=count)
            self.notice.show_message(text, action=(tr("Summarise…"), self.commands.summarise.trigger))
        elif not state.is_working and (count := sum(map(state.count_needing_a_run, missions))):
            text = tr("Tickets with no verdict under the current rules: {count:,}.", count=count)
            self.notice.show_message(text, action=(tr("Run…"), run))
        elif not state.is_working and (count := state.metrics_of(self.mission.value).without_reply):
            are_listed = self.filters.flag.value is Condition.NO_REPLY
            action = (tr("Retry…"), run) if are_listed else (tr("Show them"), self._show_unanswered)
            text = tr("Tickets with no usable reply from the model: {count:,}.", count=count)
            self.notice.show_message(text, warning=True, action=action)
        else:
            self.notice.hide()

    def _edit_guidance(self, mission: Mission) -> None:
        from reviewer_app.ui.guidance.editor import GuidanceEditor

        GuidanceEditor(self.shell, mission).open()


def toggle_batches(shell: Shell) -> None:
    was_elsewhere, panel = shell.current_name != "verdicts", shell.show_panel("verdicts")
    assert isinstance(panel, VerdictsPanel)
    panel.show_batches(was_elsewhere or not panel.shows_batches)


def open_spot_check(shell: Shell) -> None:
    """For the batch that is chosen in the overview. From elsewhere, it opens the overview first."""
    from reviewer_app.ui.verdicts.spot_check import SpotCheckPage

    panel = shell.current
    if not (isinstance(panel, VerdictsPanel) and panel.shows_batches):
        toggle_batches(shell)
    elif chosen := panel.overview.chosen:
        shell.show_page(SpotCheckPage(shell, chosen.batch, chosen.mission))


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
    if ticket.flags & Flag.NOT_UNDERSTOOD:
        return Cell(wording.votes(ticket), icon("warning", colours().warning), colours().warning)
    return Cell(wording.votes(ticket), colour=colours().muted)

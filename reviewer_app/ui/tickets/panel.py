"""What both panels are: a list of tickets, one of which is shown in full."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from reviewer_app.stageb.details import Detail, load_detail
from reviewer_app.stageb.entities.decisions import Decision
from reviewer_app.stageb.entities.queries import Query
from reviewer_app.stageb.store.listing import read_rows
from reviewer_app.ui.app.context import Session
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.tickets.table import TicketTable
from reviewer_app.ui.widgets.basic import Choices


class TicketPanel(QWidget):
    shown_changed = Signal()
    ticket_wanted = Signal(int)
    """A link to another ticket was followed."""

    def __init__(self, session: Session, table: TicketTable) -> None:
        super().__init__()
        self.session = session
        self.table = table
        self.tickets = table.tickets
        self.detail: Detail | None = None
        self.mission = Choices(tr("Mission"))
        self.active = False
        self._stale = True
        self._detail_is_stale = False
        self._retired = False
        self._moving_on = False
        self._sought: int | None = None
        self._scrolled_to = 0
        self._current_was_in_view = True
        self._offer_missions()
        table.selectionModel().currentRowChanged.connect(self._show_current_row)
        self.tickets.modelAboutToBeReset.connect(self._note_scroll)
        self.tickets.settled.connect(self._settle)
        session.tickets_changed.connect(self._tickets_changed)
        session.results_arrived.connect(self._take_results)
        session.critiqued.connect(self._take_results)
        session.decided.connect(self._decided)

    def query(self) -> Query:
        raise NotImplementedError

    def _present(self, detail: Detail | None, same_ticket: bool) -> None:
        raise NotImplementedError

    def _first_choice(self) -> int | None:
        """The ticket to show when none is chosen."""
        return self.tickets.ids[0] if self.tickets.ids else None

    def _may_leave(self) -> bool:
        return True

    @property
    def shown_id(self) -> int | None:
        return self.detail.row.id if self.detail else None

    def set_active(self, active: bool) -> None:
        """A panel out of sight loads nothing until it is looked at."""
        self.active = active
        if active and self._detail_is_stale:
            self._show(self.shown_id)
        if active and self._stale:
            self.reload()

    def retire(self) -> None:
        """The widgets are about to be deleted, and must start no more work."""
        self.active, self._retired = False, True

    def reload(self) -> None:
        self._stale = not self.active
        if self.active:
            self._sought = self._sought or self.shown_id
            self.tickets.load(self.query())

    def return_to(self, query: Query, ticket_id: int | None) -> None:
        self.mission.choose(query.mission_id)
        self._sought = ticket_id
        self.reload()

    def reveal(self, ticket_id: int | None, near: int = 0) -> None:
        """Show a ticket, and select its row if the list has it."""
        position = self.tickets.position_of(ticket_id, near or self.table.position)
        if position is None:
            self.table.selectionModel().clear()
        else:
            self.table.go_to(position)
        if ticket_id != self.shown_id or ticket_id is None:
            self._show(ticket_id)

    def _show_current_row(self) -> None:
        if self.table.position >= 0 and (ticket_id := self.tickets.ids[self.table.position]) != self.shown_id:
            self._show(ticket_id)

    def _show(self, ticket_id: int | None) -> None:
        same_ticket = ticket_id == self.shown_id
        if self._retired or (not same_ticket and not self._may_leave()):
            return
        self._sought, self._detail_is_stale = None, False
        self.detail = load_detail(self.session.workspace, ticket_id) if ticket_id else None
        self._present(self.detail, same_ticket)
        self.shown_changed.emit()

    def _note_scroll(self) -> None:
        table = self.table
        self._scrolled_to = table.verticalScrollBar().value()
        row = table.visualRect(table.currentIndex())
        self._current_was_in_view = table.position < 0 or row.intersects(table.viewport().rect())

    def _settle(self) -> None:
        """Keep to the ticket that was shown. Only a new filter that leaves it out moves on."""
        sought = self._sought or self.shown_id
        position = self.tickets.position_of(sought)
        if position is None:
            if not (self.tickets.is_refresh and self.detail):
                self.reveal(self._first_choice())
            self._sought = sought if self.tickets.loading else None
        elif position != self.table.position:
            self.reveal(sought, position)
            self.table.verticalScrollBar().setValue(self._scrolled_to)
            if self._current_was_in_view:
                self.table.scrollTo(self.table.currentIndex())
        if not self.tickets.loading:
            self._sought = None
            if self._detail_is_stale:
                self._show(self.shown_id)

    def _tickets_changed(self) -> None:
        self._offer_missions()
        self._detail_is_stale = True  # It is shown again when the list has loaded.
        self.reload()

    def _take_results(self) -> None:
        self.tickets.refresh_rows()
        if not self.tickets.loading:
            self.reload()
        shown = None if self._retired else self.detail
        if shown and read_rows(self.session.workspace, [shown.row.id]).get(shown.row.id) != shown.row:
            self._show(shown.row.id)

    def _decided(self, made: list[Decision]) -> None:
        touched = {decision.ticket_id for decision in made}
        self.tickets.refresh_rows(filter(None, touched))
        if (self.shown_id in touched and not self._moving_on) or None in touched:
            self._detail_is_stale = True
            if self.active:
                self._show(self.shown_id)
        self._stale = self._stale or not self.active

    def _offer_missions(self) -> None:
        named = [(mission.id, mission.name) for mission in self.session.missions.values()]
        self.mission.offer([(None, tr("All missions")), *named])

"""The right side of the panel: why the ticket is in the queue, its evidence, and the four tag buttons."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit

from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.queue.routing import suggest
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.facts import Facts, History
from reviewer_app.ui.tickets.grid import PointGrid
from reviewer_app.ui.tickets.related import LookAlikes, Related
from reviewer_app.ui.widgets.basic import (
    STRETCH,
    ActionButton,
    column,
    frame,
    label,
    row,
    scrolling,
    styled,
    tip,
    tool_button,
)


class NoteEdit(QLineEdit):
    left = Signal()
    finished = Signal()

    def event(self, event: QEvent) -> bool:
        # While the note has the focus, a key without a modifier edits the text and runs no command.
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and not _has_modifier(event)
        ):
            event.accept()
            return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.finished.emit()
        else:
            super().keyPressEvent(event)


def _has_modifier(event: QKeyEvent) -> bool:
    modifier = Qt.KeyboardModifier
    return bool(event.modifiers() & (modifier.ControlModifier | modifier.AltModifier | modifier.MetaModifier))


class DecisionPane(QFrame):
    def __init__(self, context: AppContext, actions: Actions) -> None:
        super().__init__()
        self.why, self.suggestion = label(wrap=True), label(role="strong", wrap=True)
        self.facts, self.grid, self.related, self.history = Facts(context), PointGrid(), Related(), History()
        self.look_alikes = LookAlikes()
        self.look_alikes.ticket_requested.connect(self.related.ticket_requested)
        self._related_heading = label(tr("Same group"), "heading")
        why = frame(column(self.why, self.suggestion, margin=8, spacing=3), "banner")
        others = (self.look_alikes, self._related_heading, self.related)
        history = (label(tr("History"), "heading"), self.history)
        self._scroll_area = scrolling(column(why, self.facts, self.grid, *others, *history, STRETCH))
        self.note = NoteEdit()
        key = actions.keys_of(actions.write_note)
        self.note.setPlaceholderText(tr("Note (press {key}; Enter saves)", key=key) if key else tr("Note"))
        self.note.setAccessibleName(tr("Note"))
        self.answers = {tag: ActionButton(action, role="choice") for tag, action in actions.tag.items()}
        answers = QGridLayout()
        answers.setSpacing(6)
        for at, (tag, answer) in enumerate(self.answers.items()):
            answer.setText(f"{actions.keys_of(actions.tag[tag])}   {wording.tag_name(tag)}".strip())
            answer.setToolTip(tip(f"{tag}\n{wording.tag_meaning(tag)}"))
            answer.setCheckable(True)
            answers.addWidget(answer, *divmod(at, 2))
        moves = row(
            ActionButton(actions.back),
            ActionButton(actions.skip),
            STRETCH,
            tool_button(actions.own_verdict),
            ActionButton(actions.correct, tr("Correct…")),
            spacing=6,
        )
        styled(self, "card").setLayout(column(self._scroll_area, self.note, answers, moves, margin=12))

    def show_detail(self, detail: Detail, same_ticket: bool) -> None:
        ticket = detail.row
        queued = wording.why_queued(ticket.route, detail.queued_by_hand)
        self.why.setText(queued if ticket.queued else tr("This ticket is no longer in the queue."))
        suggested = wording.suggestion_name(suggest(ticket.route, ticket.flags))
        self.suggestion.setText(tr("Suggested: {suggestion}", suggestion=suggested))
        self.suggestion.setVisible(bool(ticket.route or detail.queued_by_hand))
        for part in (self.facts, self.grid, self.look_alikes, self.related, self.history):
            part.show_detail(detail)
        self._related_heading.setVisible(bool(detail.related))
        self.related.setVisible(bool(detail.related))
        for tag, answer in self.answers.items():
            answer.setChecked(tag == ticket.tag)
        # Do not replace a note that the user is typing.
        if not same_ticket or not (self.note.isModified() or self.note.hasFocus()):
            self.note.setText(detail.note)
        if not same_ticket:
            self._scroll_area.verticalScrollBar().setValue(0)

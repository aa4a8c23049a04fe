"""Shows which verdicts would change while the user edits G0 or the checklist."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from reviewer_app.stageb.details import Detail, load_detail
from reviewer_app.stageb.entities.metrics import Metrics
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.guidance.preview import Effect, Preview, preview
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.facts import outcome_markup
from reviewer_app.ui.tickets.grid import PointGrid
from reviewer_app.ui.tickets.photo_pane import PhotoPane
from reviewer_app.ui.widgets import markup
from reviewer_app.ui.widgets.basic import (
    STRETCH,
    Html,
    RichLabel,
    column,
    escaped,
    label,
    scrolling,
    splitter,
)
from reviewer_app.ui.widgets.dialogs import Dialog
from reviewer_app.ui.widgets.tables import TextTable

_TYPING_PAUSE_MS = 200


class ChangePreview(QWidget):
    def __init__(self, shell: Shell, mission: Mission) -> None:
        super().__init__()
        self._shell, self._mission, self._edited = shell, mission, mission
        self._effects: list[Effect] = []
        self.rates, self.counts = RichLabel(), label(wrap=True)
        headings = (tr("Ticket"), tr("Verdict"), tr("Queue"), tr("Reason"))
        self.table = TextTable(tr("What would change"), headings, stretched=(3,))
        title = label(tr("What would change, under the built-in rules"), "heading")
        advice = label(tr("Double-click a row to open its ticket."), "muted")
        self.setLayout(column(title, self.rates, self.counts, self.table, advice))
        self.table.activated.connect(lambda index: self._open_ticket(self._effects[index.row()]))
        self._typing_timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing_timer.timeout.connect(self._compute)
        self._compute()

    def show_for(self, edited: Mission) -> None:
        self._edited = edited
        self._typing_timer.start()

    def _compute(self) -> None:
        mission, edited = self._mission, self._edited
        before, after = ((one.checklist, set(one.ignored), one.unread_g0) for one in (mission, edited))
        if before == after:
            job_queue(self).cancel()
            self.counts.setText(tr("Nothing yet. The checklist and the phrases to ignore have not changed."))
            self.rates.hide()
            self.table.show_rows([])
        else:
            work = self._shell.context.connected(
                lambda workspace, _, cancel: preview(workspace, mission, edited, cancel)
            )
            run_job(self, work, on_item=self._show)

    def _show(self, found: Preview) -> None:
        text = tr(
            "Would now pass: {passes:,}. Would now fail: {fails:,}."
            " Would enter the queue: {enter:,}. Would leave it: {leave:,}.",
            passes=found.now_pass,
            fails=found.now_fail,
            enter=found.enter_queue,
            leave=found.leave_queue,
        )
        so_far = tr("Checked so far: {read:,} of {count:,}.", read=found.after.tickets, count=found.tickets)
        self.counts.setText(f"{text} {so_far}" if found.after.tickets < found.tickets else text)
        self.rates.show_html(_rates_table(found.before, found.after))
        self.rates.show()
        self._effects = found.effects
        if (rows := list(map(_row, found.effects))) != self.table.rows:
            self.table.show_rows(rows)

    def _open_ticket(self, effect: Effect) -> None:
        if detail := load_detail(self._shell.context.workspace, effect.ticket_id, self._edited):
            TicketPreview(self, self._shell, detail, effect).open()


class TicketPreview(Dialog):
    """Shows a ticket as the edited guidance reads it. The editor stays open, so no edit is lost."""

    def __init__(self, parent: QWidget, shell: Shell, detail: Detail, effect: Effect) -> None:
        super().__init__(parent, tr("With your changes"))
        self.photos, grid = PhotoPane(shell.context, shell.commands, offers_ignore=False), PointGrid()
        values = {tr("Label"): detail.row.label, tr("Before"): effect.before, tr("After"): effect.after}
        outcomes = (f"{markup.muted(name)} {outcome_markup(value)}" for name, value in values.items())
        parts = [" &nbsp; &nbsp; ".join(outcomes), escaped(effect.reason)]
        if unknown := detail.evidence.not_understood:
            parts.append(markup.warning(wording.why_unsure(unknown)))
        self.facts = RichLabel()
        self.facts.show_html(markup.paragraphs(parts, 8))
        side = scrolling(column(self.facts, grid, STRETCH))
        both = splitter("ticket_preview", Qt.Orientation.Horizontal, (self.photos, 62), (side, 38))
        self.set_content(both, self.button_box(saves=False), size=(1080, 640), grow=both)
        self.photos.show_detail(detail, same_ticket=False)
        grid.show_detail(detail)
        grid.image_chosen.connect(self.photos.go_to_image)


def _rates_table(before: Metrics, after: Metrics) -> Html:
    rows = [[markup.muted(text) for text in ("", tr("Before"), tr("After"))]]
    for name, old, new, higher_is_better in (
        (tr("Label match"), before.label_match, after.label_match, True),
        (tr("False pass"), before.false_pass_rate, after.false_pass_rate, False),
        (tr("False block"), before.false_block_rate, after.false_block_rate, False),
        (tr("Unsure verdicts"), before.unsure_rate, after.unsure_rate, False),
    ):
        cells = [escaped(name), *(Html("–" if rate is None else f"{rate:.1%}") for rate in (old, new))]
        if old is not None and new is not None and old != new:
            is_better = (new > old) == higher_is_better
            cells.append(markup.good(tr("✓ better")) if is_better else markup.bad(tr("✕ worse")))
        rows.append(cells)
    return markup.table(rows)


def _row(effect: Effect) -> tuple[str, ...]:
    verdict = queue = ""
    if effect.before != effect.after:
        verdict = f"{wording.outcome(effect.before)} → {wording.outcome(effect.after)}"
    if effect.was_queued != effect.is_queued:
        queue = tr("enters") if effect.is_queued else tr("leaves")
    return effect.key, verdict, queue, effect.reason

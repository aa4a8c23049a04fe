"""The dialogs that split the queue among auditors and show how well they agree."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.stageb.entities.metrics import DISPUTED
from reviewer_app.stageb.queue import teams
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import run_job
from reviewer_app.ui.tickets.state import TicketState
from reviewer_app.ui.widgets.basic import STRETCH, Banner, button, form, label, named, number_box, row
from reviewer_app.ui.widgets.dialogs import Dialog
from reviewer_app.ui.widgets.tables import TextTable

_DEFAULT_OVERLAP = 10


class SplitDialog(Dialog):
    def __init__(self, parent: QWidget, context: AppContext, mission_id: int | None) -> None:
        super().__init__(parent, tr("Split the queue"))
        self._context, self._mission_id = context, mission_id
        self.names = named(QPlainTextEdit(tabChangesFocus=True), tr("Auditors"))
        self.names.setPlaceholderText(tr("One name per line"))
        self.overlap = number_box(tr("Items given to two auditors"), 0, 100, _DEFAULT_OVERLAP, "%")
        self.effect = Banner(closable=False)
        buttons, self.go = self.action_box(tr("Split"))
        rows = form(
            (tr("Auditors"), self.names), (tr("Items given to two auditors"), row(self.overlap, STRETCH))
        )
        advice = tr(
            "Then export. Each auditor imports that folder, sets their name,"
            " and finds their share in Need review, in the list “All items”."
        )
        self.set_content(rows, self.effect, label(advice, "muted", wrap=True), buttons, size=(560, 380))
        self.names.textChanged.connect(self._show_effect)
        self.overlap.valueChanged.connect(self._show_effect)
        self._show_effect()

    def accept(self) -> None:
        author, mission_id = self._context.author, self._mission_id
        names, overlap = self.names.toPlainText().split("\n"), self.overlap.value() / 100

        def work(workspace: Workspace, progress: Progress, cancel: CancelToken) -> Report:
            counts = teams.split_queue(workspace, author, mission_id, names, overlap, progress, cancel)
            shares = ", ".join(f"{name} {count:,}" for name, count in sorted(counts.items()))
            return Report(
                changed=Changed.DECISIONS, message=Message("The queue is split: {shares}", shares=shares)
            )

        self._context.controller.run_in_background(Message("Saving"), work)
        super().accept()

    def _show_effect(self) -> None:
        waiting, overlap = (
            self._context.state(TicketState).metrics_of(self._mission_id).queue[None],
            self.overlap.value() / 100,
        )
        try:
            shares = teams.shares(200, self.names.toPlainText().split("\n"), overlap)
            auditors = {name for owners in shares for name in owners}
        except UserError as error:
            self.effect.show_message(translate(error.message))
            self.go.setEnabled(False)
            return
        each = round(waiting * (1 + overlap) / len(auditors))
        self.effect.show_message(
            tr("Items to review: {count:,}. Each auditor gets about {each:,}.", count=waiting, each=each)
        )
        self.go.setEnabled(waiting > 0)


class AgreementDialog(Dialog):
    """Accepting this dialog means that the user wants to see the disagreements."""

    def __init__(self, parent: QWidget, context: AppContext, mission_id: int | None) -> None:
        super().__init__(parent, tr("Agreement between auditors"))
        headings = (tr("Auditors"), tr("Both tagged"), tr("Agree"), tr("Cohen's kappa"))
        self.table = TextTable(tr("Agreement between auditors"), headings, stretched=(0,))
        self.table.show_rows([])
        disputed = context.state(TicketState).metrics_of(mission_id).queue[DISPUTED]
        self.settle = button(
            tr("Settle disagreements ({count:,})", count=disputed), self.accept, role="primary"
        )
        self.settle.setEnabled(disputed > 0)
        self.settle.setDefault(True)
        advice = tr(
            "This counts only tickets that two people each tagged one by one. Kappa is 1 for full "
            "agreement and 0 for agreement by chance. It has no value if both people always gave the same"
            " single tag."
        )
        buttons = row(self.settle, STRETCH, self.button_box(saves=False))
        self.set_content(self.table, label(advice, "muted", wrap=True), buttons, size=(640, 380))
        run_job(
            self, context.connected(lambda workspace, *_: teams.agreement(workspace, mission_id)), self._show
        )

    def _show(self, pairs: list[teams.Agreement]) -> None:
        rows = []
        for pair in pairs:
            kappa = "–" if pair.kappa is None else f"{pair.kappa:.2f}"
            rows.append(
                (
                    f"{pair.first} · {pair.second}",
                    f"{pair.tickets:,}",
                    f"{pair.agreed / pair.tickets:.0%}",
                    kappa,
                )
            )
        self.table.show_rows(rows)

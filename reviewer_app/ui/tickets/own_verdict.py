"""The dialog where the user gives their own verdict. The machine's verdict is kept too."""

from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QRadioButton, QWidget

from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.judge.two_line_form import MAX_REASON_LENGTH, two_lines
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.tickets.facts import VerdictBlock
from reviewer_app.ui.tickets.operations import decide
from reviewer_app.ui.widgets.basic import STRETCH, button, label, row
from reviewer_app.ui.widgets.dialogs import Dialog


class OwnVerdictDialog(Dialog):
    def __init__(self, parent: QWidget, context: AppContext, detail: Detail) -> None:
        super().__init__(parent, tr("Own verdict"))
        self._context, self._seen = context, detail.seen
        given = (
            detail.own_verdict.value if detail.own_verdict else {"verdict": detail.row.verdict, "reason": ""}
        )
        self.passes, self.fails = QRadioButton(tr("Pass")), QRadioButton(tr("Fail"))
        self.reason = QLineEdit(given["reason"])
        self.reason.setPlaceholderText(tr("Reason"))
        self.reason.setAccessibleName(tr("Reason"))
        self.preview = VerdictBlock()
        self.buttons = self.button_box(saves=True)
        withdraw = button(tr("Withdraw"), lambda: self._save(None))
        rule = tr(
            "A reason is one line of at most {count} characters. Words that leave the verdict undecided "
            "are removed. The history keeps what you typed.",
            count=MAX_REASON_LENGTH,
        )
        title = label(f"{detail.row.group_id} · {detail.row.mission}", "strong", wrap=True)
        fields = (row(self.passes, self.fails, STRETCH, spacing=18), self.reason, self.preview)
        footer = row(withdraw, self.buttons)
        self.set_content(title, *fields, label(rule, "muted", wrap=True), STRETCH, footer, size=(560, 320))
        withdraw.setVisible(detail.own_verdict is not None)
        (self.passes if given["verdict"] == "pass" else self.fails).setChecked(True)
        self.passes.toggled.connect(self._update_preview)
        self.reason.textChanged.connect(self._update_preview)
        self._update_preview()
        self.reason.setFocus()

    def accept(self) -> None:
        self._save({"verdict": self._verdict(), "reason": self.reason.text().strip()})

    def _verdict(self) -> str:
        return "pass" if self.passes.isChecked() else "fail"

    def _update_preview(self) -> None:
        typed = self.reason.text().strip()
        self.preview.show_verdict(
            tr("It will be shown and exported as"), two_lines(self._verdict(), typed or "…")
        )
        self.buttons.button(QDialogButtonBox.StandardButton.Save).setEnabled(bool(typed))

    def _save(self, value: dict[str, str] | None) -> None:
        if decide(self._context, NewDecision(self._seen, Kind.VERDICT, value)):
            super().accept()

"""The form in which the user gives their own verdict. The machine's verdict is kept too."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.judge.two_line_form import clean_reason
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.side_form import SideForm
from reviewer_app.ui.widgets.basic import Choices, button, label, named, row


class OwnVerdictForm(SideForm):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context, tr("Own verdict"))
        self.verdict = Choices(tr("Verdict"), [(one, wording.outcome(one)) for one in ("pass", "fail")])
        self.reason = named(QLineEdit(placeholderText=tr("Reason, or what the crew must do")), tr("Reason"))
        self.shortened = label(role="muted", wrap=True)
        self.withdraw = button(tr("Withdraw"), self._withdraw)
        self.set_content(
            row(self.verdict, self.reason, spacing=6), self.shortened, beside_buttons=[self.withdraw]
        )
        self.verdict.currentIndexChanged.connect(self._show_effect)
        self.reason.textChanged.connect(self._show_effect)

    def open_for(self, detail: Detail) -> None:
        given = (
            detail.own_verdict.value if detail.own_verdict else {"verdict": detail.row.verdict, "reason": ""}
        )
        self.verdict.choose(given["verdict"] or "fail")
        self.reason.setText(given["reason"])
        self.withdraw.setVisible(detail.own_verdict is not None)
        self._show_effect()
        super().open_for(detail)
        self.reason.setFocus()

    def decisions(self, detail: Detail) -> list[NewDecision]:
        return [NewDecision(detail.seen, Kind.VERDICT, self._value(), more=self.extras())]

    def draft(self, detail: Detail) -> list[NewDecision]:
        is_new = self._value() != (detail.own_verdict and detail.own_verdict.value)
        return self.decisions(detail) if is_new and self.reason.text().strip() else []

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down choose the verdict while the reason is typed."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.verdict.choose("pass" if event.key() == Qt.Key.Key_Up else "fail")
        else:
            super().keyPressEvent(event)

    def _value(self) -> dict[str, str]:
        return {"verdict": self.verdict.value, "reason": self.reason.text().strip()}

    def _withdraw(self) -> None:
        if self.detail:
            self.finish([NewDecision(self.detail.seen, Kind.VERDICT)])

    def _show_effect(self) -> None:
        typed = self.reason.text().strip()
        short = clean_reason(self.verdict.value, typed) if typed else ""
        self.shortened.setText(
            tr(
                "The retake list keeps all of this. As a two-line verdict, its reason is: {reason}",
                reason=short,
            )
        )
        self.shortened.setVisible(short != typed)
        self.save_button.setEnabled(bool(typed))

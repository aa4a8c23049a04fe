"""Edits a mission's G0, its checklist and its phrases to ignore."""

import re
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTableWidget, QTableWidgetItem, QWidget

from reviewer_app.stageb.decisions import Choice
from reviewer_app.stageb.evidence.checklist import Point, derive_checklist
from reviewer_app.stageb.missions import Mission, rule_changes
from reviewer_app.ui.dialogs import Dialog, confirm
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.tickets.session import Session
from reviewer_app.ui.widgets import STRETCH, button, column, label, row

_THING, _STATE, _ALIASES, _CONDITIONAL = range(4)


class RulesEditor(Dialog):
    def __init__(self, parent: QWidget, session: Session, mission: Mission) -> None:
        super().__init__(parent, tr("G0 and checklist"))
        self._session, self._mission = session, mission
        self._derived = derive_checklist(mission.g0)
        self.g0 = _text_box(tr("G0"), mission.g0, lines=3)
        self.g0.setPlaceholderText(tr("Say in Chinese what must be seen, and in what state."))
        self.ignored = _text_box(tr("Phrases to ignore"), "\n".join(mission.ignored), lines=2)
        self.ignored.setPlaceholderText(tr("One a line. A fault that holds one of them fails nothing."))
        self.points = QTableWidget(0, 4)
        self.points.setAccessibleName(tr("Checklist"))
        self.points.setHorizontalHeaderLabels(
            [tr("Thing"), tr("State"), tr("Also called"), tr("Conditional")]
        )
        self.points.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.points.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.points.verticalHeader().hide()
        self.points.setTabKeyNavigation(False)
        self.origin = label(role="muted")
        self._revert = button(
            tr("Back to the imported G0"), lambda: self.g0.setPlainText(mission.imported_g0)
        )
        self._derive = button(tr("Derive from G0"), lambda: self._fill(self._derived))
        edits = row(
            button(tr("Add a point"), self._add_point, "plus"),
            button(tr("Remove"), lambda: self.points.removeRow(self.points.currentRow()), "dash"),
            STRETCH,
            self._derive,
        )
        rule = tr(
            "A group passes if each point has evidence in some image."
            " A conditional point fails only on a negative."
        )
        layout = column(
            label(mission.name, "title", wrap=True),
            row(label(tr("G0"), "heading"), STRETCH, self._revert),
            self.g0,
            row(label(tr("Checklist"), "heading"), STRETCH, self.origin),
            self.points,
            edits,
            label(rule, "muted", wrap=True),
            label(tr("Phrases to ignore"), "heading"),
            self.ignored,
            self.button_box(saves=True),
            margin=16,
        )
        self.setLayout(layout)
        self._fill(mission.checklist)
        self.g0.textChanged.connect(self._follow_g0)
        self.points.itemChanged.connect(self._show_origin)
        self.points.model().rowsRemoved.connect(self._show_origin)
        self.resize(760, 640)
        self.g0.setFocus()

    def checklist(self) -> tuple[Point, ...]:
        def text(at: int, field: int) -> str:
            item = self.points.item(at, field)
            return item.text().strip() if item else ""

        points = []
        for at in range(self.points.rowCount()):
            tick = self.points.item(at, _CONDITIONAL)
            if text(at, _THING) and tick:
                aliases = tuple(
                    name.strip() for name in re.split("[、,，;；]", text(at, _ALIASES)) if name.strip()
                )
                ticked = tick.checkState() == Qt.CheckState.Checked
                points.append(Point(text(at, _THING), text(at, _STATE), ticked, aliases))
        return tuple(points)

    def accept(self) -> None:
        changes = self._changes()
        if not changes or self._session.decide(*changes):
            super().accept()

    def reject(self) -> None:
        if self._changes():
            confirm(self, tr("Discard your changes?"), tr("Discard"), lambda: self.done(0))
        else:
            super().reject()

    def _changes(self) -> list[Choice]:
        self.g0.setFocus()  # Ends the editing of a cell, so that its text counts.
        return rule_changes(
            self._mission, self.g0.toPlainText(), self.checklist(), self.ignored.toPlainText().split("\n")
        )

    def _follow_g0(self) -> None:
        """The checklist follows G0 as it is typed, unless a person has corrected it."""
        was_derived = self.checklist() == self._derived
        self._derived = derive_checklist(self.g0.toPlainText())
        if was_derived:
            self._fill(self._derived)
        self._show_origin()

    def _show_origin(self) -> None:
        corrected = self.checklist() != self._derived
        self.origin.setText(tr("Corrected by hand") if corrected else tr("Derived from G0"))
        self._derive.setEnabled(corrected)
        imported = self._mission.imported_g0
        self._revert.setVisible(bool(imported) and self.g0.toPlainText().strip() != imported)

    def _fill(self, points: Iterable[Point]) -> None:
        self.points.setRowCount(0)
        for point in points:
            self._append(point)
        self._show_origin()

    def _append(self, point: Point) -> None:
        at = self.points.rowCount()
        self.points.insertRow(at)
        for field, text in (
            (_THING, point.subject),
            (_STATE, point.state),
            (_ALIASES, "、".join(point.aliases)),
        ):
            self.points.setItem(at, field, QTableWidgetItem(text))
        tick = QTableWidgetItem()
        tick.setFlags(tick.flags() & ~Qt.ItemFlag.ItemIsEditable)
        tick.setCheckState(Qt.CheckState.Checked if point.conditional else Qt.CheckState.Unchecked)
        self.points.setItem(at, _CONDITIONAL, tick)

    def _add_point(self) -> None:
        self._append(Point(""))
        self.points.setCurrentCell(self.points.rowCount() - 1, _THING)
        self.points.edit(self.points.currentIndex())


def _text_box(name: str, text: str, lines: int) -> QPlainTextEdit:
    box = QPlainTextEdit()
    box.setPlainText(text)
    box.setAccessibleName(name)
    box.setTabChangesFocus(True)
    box.setFixedHeight(box.fontMetrics().lineSpacing() * lines + 24)
    return box

"""Edits a mission's guidance: G0, its checklist, its phrases to ignore, and its rules."""

import re
from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem, QTabWidget, QWidget

from reviewer_app.core.messages import Message
from reviewer_app.stageb.entities.decisions import NewDecision
from reviewer_app.stageb.entities.missions import Mission, is_fixed
from reviewer_app.stageb.evidence.checklist import Point, derive_checklist
from reviewer_app.stageb.guidance.learnable import flagged_rules, trusted_among
from reviewer_app.stageb.guidance.operations import fault_in_text
from reviewer_app.stageb.guidance.snapshots import changes_to, list_snapshots
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.guidance.change_preview import ChangePreview
from reviewer_app.ui.guidance.history import SnapshotList
from reviewer_app.ui.guidance.rule_list import RuleList
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.tickets.operations import decide
from reviewer_app.ui.tickets.panel import ticket_panel
from reviewer_app.ui.widgets.basic import STRETCH, button, column, frame, label, row, splitter, text_box
from reviewer_app.ui.widgets.dialogs import Dialog, confirm_discard, show_error

_ITEM, _STATE, _ALIASES, _CONDITIONAL = range(4)


def open_editor(shell: Shell) -> None:
    GuidanceEditor(shell, shell.context, ticket_panel(shell.current).current_mission()).open()


class GuidanceEditor(Dialog):
    def __init__(self, parent: QWidget, context: AppContext, mission: Mission) -> None:
        super().__init__(parent, tr("Guidance"))
        self._context, self._mission = context, mission
        self._derived = derive_checklist(mission.g0)
        self.g0 = text_box(tr("G0"), mission.g0, lines=3)
        self.g0.setPlaceholderText(tr("Say in Chinese what must be seen, and in what state."))
        self.ignored = text_box(tr("Phrases to ignore"), "\n".join(mission.ignored), lines=2)
        self.ignored.setPlaceholderText(
            tr("One phrase per line. A fault that contains one of these phrases is ignored.")
        )
        self.points = QTableWidget(0, 4)
        self.points.setAccessibleName(tr("Checklist"))
        self.points.setHorizontalHeaderLabels([tr("Item"), tr("State"), tr("Also called"), tr("Conditional")])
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
            "A group passes if each point has evidence in some image. A conditional point fails only if "
            "there is a hard negative."
        )
        points = column(
            row(label(tr("G0"), "heading"), STRETCH, self._revert),
            self.g0,
            row(label(tr("Checklist"), "heading"), STRETCH, self.origin),
            self.points,
            edits,
            label(rule, "muted", wrap=True),
            label(tr("Phrases to ignore"), "heading"),
            self.ignored,
        )
        flagged = flagged_rules(context.workspace, mission)
        self.effects, self.rules = ChangePreview(context, mission), RuleList(mission, flagged)
        self.history = SnapshotList(mission, list_snapshots(context.workspace, mission))
        self.tabs = QTabWidget()
        first = splitter("guidance", Qt.Orientation.Horizontal, (frame(points), 55), (self.effects, 45))
        for page, name in (
            (first, tr("G0 and checklist")),
            (self.rules, tr("Rules") + " ⚠" * bool(flagged)),
            (self.history, tr("History")),
        ):
            page.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(page, name)
        self.reason, self.evidence = QLineEdit(), QLineEdit()
        for line, name in (
            (self.reason, tr("Reason for this change")),
            (self.evidence, tr("Keys of the supporting tickets")),
        ):
            line.setPlaceholderText(name)
            line.setAccessibleName(name)
        footer = row(self.reason, self.evidence, self.button_box(saves=True))
        self.setLayout(column(label(mission.name, "title", wrap=True), self.tabs, footer, margin=16))
        self._fill(mission.checklist)
        self.g0.textChanged.connect(self._on_g0_changed)
        self.points.itemChanged.connect(self._show_origin)
        self.points.model().rowsRemoved.connect(self._show_origin)
        edited = (self.points.itemChanged, self.points.model().rowsRemoved)
        for changed in (self.g0.textChanged, self.ignored.textChanged, *edited):
            changed.connect(self._preview)
        self.history.rollback_requested.connect(self._roll_back)
        self.resize(1160, 660)
        self.g0.setFocus()
        if flagged:
            self.tabs.setCurrentWidget(self.rules)

    def checklist(self) -> tuple[Point, ...]:
        def text(at: int, field: int) -> str:
            item = self.points.item(at, field)
            return item.text().strip() if item else ""

        points = []
        for at in range(self.points.rowCount()):
            tick = self.points.item(at, _CONDITIONAL)
            if text(at, _ITEM) and tick:
                aliases = tuple(
                    name.strip() for name in re.split("[、,，;；]", text(at, _ALIASES)) if name.strip()
                )
                ticked = tick.checkState() == Qt.CheckState.Checked
                points.append(Point(text(at, _ITEM), text(at, _STATE), ticked, aliases))
        return tuple(points)

    def accept(self) -> None:
        changes = self._changes()
        if changes and (problem := self._find_problem()):
            show_error(self, translate(problem))
        elif not changes or decide(self._context, *changes):
            super().accept()

    def reject(self) -> None:
        if self._changes():
            confirm_discard(self)
        else:
            super().reject()

    def _changes(self) -> list[NewDecision]:
        self.g0.setFocus()  # This ends the editing of a cell, so that its text is included.
        return changes_to(self._mission, self._edited(), self.reason.text().strip(), self._cited())

    def _edited(self) -> Mission:
        """The mission with the user's edits. A reworded rule no longer cites tickets tagged as noise."""
        mission = self._mission
        ignored = (phrase.strip() for phrase in self.ignored.toPlainText().split("\n"))
        edited = mission.with_rules(self.rules.changes | {"G0": self.g0.toPlainText()})
        evidence = {
            key: trusted_among(self._context.workspace, mission, mission.evidence.get(key, ()))
            for key in self.rules.changes
        }
        return replace(
            edited, checklist=self.checklist(), ignored=tuple(filter(None, ignored)), evidence=evidence
        )

    def _cited(self) -> list[str]:
        return [key for key in re.split(r"[\s,，;；]+", self.evidence.text()) if key]

    def _find_problem(self) -> Message | None:
        workspace, edited = self._context.workspace, self._edited()
        if unusable := set(self._cited()) - set(trusted_among(workspace, self._mission, self._cited())):
            return Message(
                "{ticket} cannot be used as evidence: it is not in this workspace, has no label, or is in the"
                " queue.",
                ticket=min(unusable),
            )
        for key, text in self.rules.changes.items():
            others = {other: rule for other, rule in edited.rules.items() if other != key}
            if text and not is_fixed(key) and (problem := fault_in_text(workspace, text, others)):
                return Message("{path}: {cause}", path=key, cause=problem)
        return None

    def _preview(self) -> None:
        self.effects.show_for(self._edited())

    def _roll_back(self, number: int, earlier: Mission) -> None:
        def go_back() -> None:
            reason = self.reason.text().strip() or tr("Back to snapshot {number}", number=number)
            if decide(self._context, *changes_to(self._mission, earlier, reason)):
                self.done(1)

        if self._changes():
            confirm_discard(self, go_back)
        else:
            go_back()

    def _on_g0_changed(self) -> None:
        """Derive the checklist again while G0 is typed, unless the user has edited the checklist."""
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
        for field, text in enumerate((point.subject, point.state, "、".join(point.aliases))):
            self.points.setItem(at, field, QTableWidgetItem(text))
        tick = QTableWidgetItem()
        tick.setFlags(tick.flags() & ~Qt.ItemFlag.ItemIsEditable)
        tick.setCheckState(Qt.CheckState.Checked if point.conditional else Qt.CheckState.Unchecked)
        self.points.setItem(at, _CONDITIONAL, tick)

    def _add_point(self) -> None:
        self._append(Point(""))
        self.points.setCurrentCell(self.points.rowCount() - 1, _ITEM)
        self.points.edit(self.points.currentIndex())

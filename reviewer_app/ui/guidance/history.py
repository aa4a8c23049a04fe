"""The snapshots of a mission's guidance, with what each changed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from reviewer_app.stageb.entities.decisions import Kind
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.guidance.snapshots import Snapshot, difference
from reviewer_app.ui.i18n import local_time, tr
from reviewer_app.ui.theme import colours
from reviewer_app.ui.widgets import markup
from reviewer_app.ui.widgets.basic import STRETCH, RichLabel, button, column, escaped, row, scrolling
from reviewer_app.ui.widgets.tables import TextTable


def difference_markup(before: Mission | None, after: Mission) -> list[str]:
    return [
        markup.coloured(line, colours().good if line[0] == "+" else colours().bad)
        for line in difference(before, after)
    ]


class SnapshotList(QWidget):
    rollback_requested = Signal(int, object)
    """A snapshot's number, and the mission as it was then."""

    def __init__(self, mission: Mission, snapshots: list[Snapshot]) -> None:
        super().__init__()
        self._mission, self._snapshots = mission, snapshots
        self.table = TextTable(tr("History"), ("#", tr("Time"), tr("Author"), tr("Reason")), stretched=(3,))
        self.diff = RichLabel()
        self.compare_with_current = QCheckBox(tr("Compare with the current guidance"))
        self.rollback = button(tr("Restore this version"), self._go_back, "undo")
        buttons = row(self.compare_with_current, STRETCH, self.rollback)
        self.setLayout(column(self.table, scrolling(column(self.diff, STRETCH)), buttons))
        plain = {"import": tr("Imported"), Kind.UNDO: tr("Undo"), Kind.REDO: tr("Redo")}
        rows = [
            (str(number), local_time(one.at), one.author, one.reason or plain.get(one.kind, ""))
            for number, one in enumerate(snapshots, 1)
        ]
        self.table.show_rows(rows[::-1])
        self.table.selectionModel().currentRowChanged.connect(self._show)
        self.compare_with_current.toggled.connect(self._show)
        self.rollback.setEnabled(False)
        self.table.selectRow(0)

    @property
    def _index(self) -> int:
        return len(self._snapshots) - 1 - max(self.table.position, 0)

    def _show(self) -> None:
        if not self._snapshots:
            return
        shown = self._snapshots[self._index]
        earlier = self._snapshots[self._index - 1].mission if self._index else None
        parts = difference_markup(
            self._mission if self.compare_with_current.isChecked() else earlier, shown.mission
        )
        parts += [escaped(shown.reason)] if shown.reason else []
        parts += [markup.muted(f"{tr('Based on')} {', '.join(shown.evidence)}")] if shown.evidence else []
        self.diff.show_html(markup.paragraphs(parts))
        self.rollback.setEnabled(bool(difference(self._mission, shown.mission)))

    def _go_back(self) -> None:
        self.rollback_requested.emit(self._index + 1, self._snapshots[self._index].mission)

"""The rates of the chosen mission, and its confusion matrix."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QSizePolicy, QWidget

from reviewer_app.stageb.entities.metrics import FALSE_PASS_LIMIT, Metrics
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.widgets.basic import STRETCH, column, label, row, styled, tip


class Figure(QWidget):
    def __init__(self, name: str, meaning: str) -> None:
        super().__init__()
        self.value, self.basis = label(role="figure"), label(role="muted")
        self.setToolTip(tip(meaning))
        self.clean = label(role="muted")
        self.clean.hide()
        self.setLayout(column(label(name, "muted"), self.value, self.basis, self.clean, STRETCH, spacing=0))

    def show_rate(self, rate: float | None, basis: str) -> None:
        self.value.setText("–" if rate is None else f"{rate:.1%}")
        self.basis.setText(basis)


class Scores(QFrame):
    cell_chosen = Signal(object, object)
    """The label and the verdict of the clicked cell. Both are None when the cell is unchecked."""

    def __init__(self) -> None:
        super().__init__()
        self.match = Figure(
            tr("Label match"), tr("The share of labelled tickets whose verdict matches their label.")
        )
        self.false_pass = Figure(tr("False pass"), tr("Tickets that passed, among those labelled fail."))
        self.false_block = Figure(tr("False block"), tr("Tickets that failed, among those labelled pass."))
        self.queue = Figure(tr("To review"), tr("Queue items that have no tag yet."))
        self.cells: dict[tuple[str, str], QPushButton] = {}
        figures = (self.match, self.false_pass, self.false_block, self.queue)
        layout = row(*(item for figure in figures for item in (figure, STRETCH)), self._matrix(), spacing=6)
        layout.setContentsMargins(14, 8, 10, 8)
        styled(self, "card").setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def show_metrics(self, metrics: Metrics) -> None:
        def among(count: int) -> str:
            return tr("of {count:,}", count=count)

        self.match.show_rate(metrics.label_match, among(metrics.judged("pass") + metrics.judged("fail")))
        self.false_block.show_rate(metrics.false_block_rate, among(metrics.judged("pass")))
        rate = metrics.false_pass_rate
        over = rate is not None and rate > FALSE_PASS_LIMIT
        if over:
            self.false_pass.show_rate(rate, tr("over the {limit:.0%} limit", limit=FALSE_PASS_LIMIT))
        else:
            self.false_pass.show_rate(rate, tr("limit {limit:.0%}", limit=FALSE_PASS_LIMIT))
        for part in (self.false_pass.value, self.false_pass.basis):
            styled(part, tone="bad" if over else "")
        clean = metrics.without_noise()
        for figure, rate in (
            (self.match, clean.label_match),
            (self.false_pass, clean.false_pass_rate),
            (self.false_block, clean.false_block_rate),
        ):
            figure.clean.setText(tr("{rate} without noise", rate="–" if rate is None else f"{rate:.1%}"))
            figure.clean.setVisible(bool(metrics.noise))
        self.queue.value.setText(f"{metrics.queue[None]:,}")
        self.queue.basis.setText(among(metrics.queue.total()))
        for cell, shown in self.cells.items():
            shown.setText(f"{metrics.cells[cell]:,}")

    def mark(self, label_: str | None, verdict: str | None) -> None:
        for cell, shown in self.cells.items():
            shown.setChecked(cell == (label_, verdict))

    def _choose_cell(self, cell: tuple[str, str], *_: object) -> None:
        self.cell_chosen.emit(*cell if self.cells[cell].isChecked() else (None, None))

    def _matrix(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(3)
        labels = {"pass": tr("Label: pass"), "fail": tr("Label: fail")}
        verdicts = {"pass": tr("Verdict: pass"), "fail": tr("Verdict: fail")}
        for column_index, text in enumerate(verdicts.values(), 1):
            grid.addWidget(label(text, "muted"), 0, column_index, Qt.AlignmentFlag.AlignCenter)
            grid.setColumnMinimumWidth(column_index, 80)
        for row_index, (label_, text) in enumerate(labels.items(), 1):
            grid.addWidget(label(text, "muted"), row_index, 0)
            for column_index, verdict in enumerate(verdicts, 1):
                shown = styled(QPushButton(), "cell", "good" if label_ == verdict else "bad")
                shown.setCheckable(True)
                shown.setAccessibleName(f"{text}, {verdicts[verdict]}")
                shown.setToolTip(tr("Show only these"))
                shown.clicked.connect(partial(self._choose_cell, (label_, verdict)))
                self.cells[label_, verdict] = shown
                grid.addWidget(shown, row_index, column_index)
        return grid

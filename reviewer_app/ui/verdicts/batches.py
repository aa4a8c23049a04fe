"""The overview of the batches: charts of their rates, a table of them, and their alerts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.batches import Batch
from reviewer_app.stageb.entities.metrics import RATE_NAMES, Metrics, Rate
from reviewer_app.stageb.entities.queries import Condition, Query
from reviewer_app.stageb.reports.batches import BatchRow, list_batches, with_alerts
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import run_job
from reviewer_app.ui.tickets.state import TicketState
from reviewer_app.ui.widgets import markup
from reviewer_app.ui.widgets.basic import (
    ActionButton,
    Banner,
    Choices,
    Html,
    RichLabel,
    column,
    frame,
    row,
    splitter,
)
from reviewer_app.ui.widgets.chart import Chart, Value, legend_markup
from reviewer_app.ui.widgets.tables import TextTable

_MOST_CHARTED = 60
_MOST_VALUES_LISTED = 30
_TICKETS_OF: dict[Rate | None, Query] = {
    None: Query(),
    Rate.PASS: Query(verdict="pass"),
    Rate.FALSE_PASS: Query(label="fail", verdict="pass"),
    Rate.FALSE_BLOCK: Query(label="pass", verdict="fail"),
    Rate.QUEUE: Query(only=Condition.QUEUED),
    Rate.UNSURE: Query(only=Condition.NOT_UNDERSTOOD),
}


class BatchOverview(QWidget):
    query_chosen = Signal(object)

    def __init__(self, context: AppContext, actions: Actions) -> None:
        super().__init__()
        self._context = context
        self._mission_id: int | None = None
        self.rows: list[BatchRow] = []
        self._listed: list[tuple[BatchRow, str | None]] = []
        self._charted: tuple[list[Batch], list[str | None]] = ([], [])
        self.column, self.legend, self.alerts = (
            Choices(tr("Break down by")),
            RichLabel(),
            Banner(closable=False),
        )
        self.charts: dict[Rate | None, Chart] = {None: Chart(tr("Tickets"), is_share=False)}
        self.charts |= {rate: Chart(translate(RATE_NAMES[rate]), is_share=True) for rate in Rate}
        charts = QGridLayout()
        charts.setSpacing(6)
        for at, (rate, chart) in enumerate(self.charts.items()):
            charts.addWidget(chart, *divmod(at, 3))
            chart.chosen.connect(partial(self._open_point, rate))
        headings = [
            tr("Batch"),
            tr("Mission"),
            tr("Tickets"),
            *(translate(RATE_NAMES[rate]) for rate in Rate),
        ]
        self.table = TextTable(
            tr("Batches"), [*headings, tr("Sign-off"), tr("Alerts")], stretched=(len(headings) + 1,)
        )
        tools = row(
            self.column, self.legend, ActionButton(actions.spot_check, role="primary"), grow=self.legend
        )
        parts = splitter("batches", Qt.Orientation.Vertical, (frame(charts), 56), (self.table, 44))
        self.setLayout(column(tools, parts, self.alerts, spacing=6, grow=parts))
        self.column.currentIndexChanged.connect(self.refresh)
        self.table.activated.connect(self._open_row)
        self.table.selectionModel().currentRowChanged.connect(self._show_alerts)

    @property
    def chosen(self) -> BatchRow | None:
        return self._listed[self.table.position][0] if self.table.position >= 0 else None

    def show_mission(self, mission_id: int | None) -> None:
        self._mission_id = mission_id
        self.refresh()

    def refresh(self) -> None:
        def read(
            workspace: Workspace, _: Progress, cancel: CancelToken
        ) -> Iterator[tuple[list[BatchRow], list[str]]]:
            rows = list_batches(workspace, missions, by)
            yield rows, store.columns.names(workspace)
            store.columns.catch_up(workspace, cancel)
            yield with_alerts(workspace, rows, cancel), store.columns.names(workspace)

        missions, by = (
            self._context.state(TicketState).chosen_missions(self._mission_id),
            self.column.value or "",
        )
        run_job(self, self._context.connected(read), on_item=lambda found: self._show(*found))

    def _show(self, rows: list[BatchRow], columns: list[str]) -> None:
        before, self.rows = self.chosen, rows
        names = [(name, tr("Broken down by {name}", name=name[:20])) for name in columns]
        self.column.set_choices([("", tr("Not broken down")), *names])
        self._listed = [
            (one, value)
            for one in reversed(rows)
            for value in (None, *filter(None, one.by_value))[:_MOST_VALUES_LISTED]
        ]
        self.table.show_rows([_cells(*listed) for listed in self._listed])
        keys = [(one.batch, one.mission.id) for one, _ in self._listed]
        wanted = (before.batch, before.mission.id) if before else None
        self.table.selectRow(keys.index(wanted) if wanted and wanted in keys else 0)
        self._show_charts()
        self._show_alerts()

    def _show_charts(self) -> None:
        batches = list(dict.fromkeys(one.batch for one in self.rows))[-_MOST_CHARTED:]
        totals: dict[tuple[Batch, str | None], Metrics] = defaultdict(Metrics)
        sizes: Counter[str | None] = Counter()
        for one in (one for one in self.rows if one.batch in batches):
            for value, metrics in (one.by_value or {None: one.metrics}).items():
                totals[one.batch, value] += metrics
                sizes[value] += metrics.tickets if value or not one.by_value else 0
        values = sorted((value for value, _ in (+sizes).most_common(Chart.MOST_LINES)), key=str)
        self._charted = batches, values

        def steps(is_marked: Callable[[BatchRow], object]) -> set[int]:
            return {batches.index(one.batch) for one in self.rows if one.batch in batches and is_marked(one)}

        changes = steps(lambda one: one.guidance_changed)
        for rate, chart in self.charts.items():
            lines = [
                [_value(batch, value, totals.get((batch, value)), rate) for batch in batches]
                for value in values
            ]
            alerts = steps(partial(_has_alert, rate))
            chart.show_lines([batch.name for batch in batches], lines, changes, alerts)
        key = markup.muted(tr("Bars are 95% intervals. A dashed line is a change of guidance."))
        self.legend.show_html(Html(f"{legend_markup(list(filter(None, values)))} &nbsp; {key}"))

    def _show_alerts(self) -> None:
        row_ = self.chosen
        alerts = [translate(alert.text) for alert in row_.alerts] if row_ else []
        signed = row_.sign_off if row_ else None
        lines = [" ".join(map(translate, [signed.bound, *signed.changes]))] if signed else []
        self.alerts.show_message(
            "\n".join([*lines, *alerts[:4]]), warning=bool(alerts or (signed and signed.changes))
        )
        self.alerts.setVisible(bool(alerts or lines))

    def _open_point(self, rate: Rate | None, line: int, step: int) -> None:
        self._open(_TICKETS_OF[rate], self._mission_id, self._charted[0][step], self._charted[1][line])

    def _open_row(self, index: QModelIndex) -> None:
        one, value = self._listed[index.row()]
        rate = dict(enumerate(Rate, 3)).get(index.column())
        self._open(_TICKETS_OF[rate], one.mission.id, one.batch, value)

    def _open(self, query: Query, mission_id: int | None, batch: Batch, value: str | None) -> None:
        by = (self.column.value, value) if value else None
        self.query_chosen.emit(replace(query, mission_id=mission_id, batch_id=batch.id, column=by))


def _has_alert(rate: Rate | None, row_: BatchRow) -> bool:
    """The chart of the counts shows the alerts that are about no rate."""
    return any(alert.subject == rate if alert.kind == "rate" else rate is None for alert in row_.alerts)


def _value(batch: Batch, value: str | None, metrics: Metrics | None, rate: Rate | None) -> Value | None:
    name = f"{batch.name} · {value}" if value else batch.name
    if metrics is None:
        return None
    if rate is None:
        return Value(metrics.tickets, metrics.tickets, metrics.tickets, f"{name}\n{metrics.tickets:,}")
    share = metrics.share(rate)
    low, high = share.interval
    text = tr(
        "{part:,} of {whole:,}; 95% interval {low:.1%} to {high:.1%}",
        part=share.part,
        whole=share.whole,
        low=low,
        high=high,
    )
    return None if share.rate is None else Value(share.rate, low, high, f"{name}\n{text}")


def _cells(row_: BatchRow, value: str | None) -> list[str]:
    metrics = row_.by_value[value] if value else row_.metrics
    rates = ["–" if (one := metrics.share(rate).rate) is None else f"{one:.1%}" for rate in Rate]
    if value:
        return ["", f"    {value}", f"{metrics.tickets:,}", *rates, "", ""]
    alerts = " ".join(["⚠"] * bool(row_.alerts) + [translate(alert.text) for alert in row_.alerts])
    signed = translate(row_.sign_off.state) if row_.sign_off else ""
    return [row_.batch.name, row_.mission.name, f"{metrics.tickets:,}", *rates, signed, alerts]

"""The dialog that starts a run. It shows how many calls the run needs before anything is sent."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QCheckBox

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.core.reports import Report
from reviewer_app.llm.backends import Task
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.queries import Condition, Query
from reviewer_app.stageb.judge.model_run import (
    DEFAULT_CANDIDATES,
    MAX_CANDIDATES,
    ModelSetup,
    plan_mission,
    run_model,
)
from reviewer_app.stageb.judge.rules_run import run_rules
from reviewer_app.stageb.missions import all_missions
from reviewer_app.stageb.store.listing import all_ids, find_ids
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.controller import Lane
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.backends.choice import BackendChoice, with_consent
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import run_job
from reviewer_app.ui.tickets.state import TicketState
from reviewer_app.ui.widgets.basic import STRETCH, Banner, Choices, form, number_box, row
from reviewer_app.ui.widgets.dialogs import Dialog


@dataclass(frozen=True)
class _Estimate:
    ids: Sequence[int] | None
    tickets: int
    calls: int


class RunDialog(Dialog):
    def __init__(self, shell: Shell, query: Query, selected: Sequence[int]) -> None:
        super().__init__(shell, tr("Run"))
        self._context, self._query, self._selected = shell.context, query, selected
        self._estimate: _Estimate | None = None
        mission = shell.context.state(TicketState).missions.get(query.mission_id or 0)
        scopes = [("mission", mission.name if mission else tr("All missions"))]
        if query.narrows:
            scopes.append(("filter", tr("The current filter")))
        if selected:
            scopes.append(("selection", tr("The selection ({count:,})", count=len(selected))))
        self.judge = BackendChoice(shell, Task.VERDICT, tr("The built-in rules"))
        self.scope = Choices(tr("Tickets"), scopes)
        if len(selected) > 1:
            self.scope.choose("selection")
        elif query.only is not Condition.QUEUED:
            self.scope.choose("filter")
        remembered = shell.context.workspace.get("run_options", {})
        self.candidates = number_box(
            tr("Candidates per ticket"), 1, MAX_CANDIDATES, remembered.get("candidates", DEFAULT_CANDIDATES)
        )
        self.require_evidence = QCheckBox(tr("Change a pass to fail if a G0 point has no evidence"))
        self.require_evidence.setChecked(remembered.get("require_evidence", False))
        self.rules_first = QCheckBox(tr("Send only the tickets that the built-in rules do not understand"))
        self.rules_first.setChecked(remembered.get("rules_first", False))
        self.cost = Banner(closable=False)
        buttons, self.start = self.action_box(tr("Run"))
        rows = form(
            (tr("Judged by"), self.judge),
            (tr("Tickets"), self.scope),
            (tr("Candidates per ticket"), row(self.candidates, STRETCH)),
            ("", self.rules_first),
            ("", self.require_evidence),
        )
        self.set_content(rows, self.cost, STRETCH, buttons, size=(620, 350))

        for changed in (self.judge.changed, self.scope.currentIndexChanged, self.candidates.valueChanged):
            changed.connect(self._count)
        self.rules_first.toggled.connect(self._count)
        self._count()

    def accept(self) -> None:
        if self._estimate is None:
            return
        uses = {Task.VERDICT: self.judge.chosen()} if self._estimate.calls else {}
        with_consent(self, self._context, uses, self._start)

    def _setup(self) -> ModelSetup | None:
        backends = self.judge.chosen()
        options = self.candidates.value(), self.require_evidence.isChecked(), self.rules_first.isChecked()
        return ModelSetup(backends, *options) if backends else None

    def _count(self) -> None:
        how, scope, query, selected = self._setup(), self.scope.value, self._query, self._selected

        def count(workspace: Workspace, progress: Progress, cancel: CancelToken) -> _Estimate:
            ids = (
                all_ids(workspace, query) if scope == "filter" else selected if scope == "selection" else None
            )
            if how is None:
                whole = find_ids(workspace, Query(query.mission_id))
                return _Estimate(ids, sum(map(len, whole)) if ids is None else len(ids), 0)
            missions = [one for one in _missions(workspace, query) if not one.why_not_judgeable]
            plans = [plan_mission(workspace, mission, how, ids, cancel) for mission in missions]
            return _Estimate(ids, sum(plan.tickets for plan in plans), sum(plan.calls for plan in plans))

        self._estimate = None
        self.start.setEnabled(False)
        for option in (self.candidates, self.rules_first, self.require_evidence):
            option.setEnabled(how is not None)
        self.cost.show_message(tr("Counting…"))
        run_job(self, self._context.connected(count), self._show_cost, on_error=self._show_error)

    def _show_cost(self, estimate: _Estimate) -> None:
        self._estimate = estimate
        how = self._setup()
        self.start.setEnabled(estimate.tickets > 0 or bool(how and how.rules_first))
        if how is None:
            self.cost.show_message(tr("Tickets: {count:,}. No model is called.", count=estimate.tickets))
            return
        text = tr(
            "Tickets: {tickets:,}. Calls to make: {calls:,}. Replies already stored: {stored:,}.",
            tickets=estimate.tickets,
            calls=estimate.calls,
            stored=estimate.tickets * self.candidates.value() - estimate.calls,
        )
        self.cost.show_message(text)

    def _show_error(self, problem: Message) -> None:
        self.cost.show_message(translate(problem), warning=True)

    def _start(self) -> None:
        assert self._estimate is not None
        controller, how, query, ids = self._context.controller, self._setup(), self._query, self._estimate.ids

        def operation(workspace: Workspace, progress: Progress, cancel: CancelToken) -> Report:
            if how:
                return run_model(workspace, _missions(workspace, query), how, progress, cancel, ids=ids)
            return run_rules(workspace, _missions(workspace, query), progress, cancel, ids=ids)

        if how:
            options = {name: getattr(how, name) for name in ("candidates", "require_evidence", "rules_first")}
            with controller.showing_errors():
                self._context.workspace.put("run_options", options)
            title = Message("Asking {backend}", backend=how.backends[0].name[:24])
            controller.run_in_background(title, operation, lane=Lane.MODEL)
        else:
            controller.run_in_background(Message("Judging"), operation)
        super().accept()


def _missions(workspace: Workspace, query: Query) -> list[Mission]:
    return [mission for mission in all_missions(workspace) if query.mission_id in (None, mission.id)]

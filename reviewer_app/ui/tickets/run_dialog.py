"""Chooses who judges which tickets, and shows what that will cost before anything is sent."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from reviewer_app.llm.backends import Task, save_backends
from reviewer_app.stageb.listing import Only, Query, find_ids
from reviewer_app.stageb.missions import all_missions
from reviewer_app.stageb.model_run import DEFAULT_CANDIDATES, MAX_CANDIDATES, ModelSetup, plan_mission
from reviewer_app.stageb.verdict_prompt import disclosure
from reviewer_app.storage.errors import Message, UserError
from reviewer_app.storage.tasks import CancelToken, Progress
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.actions import Actions
from reviewer_app.ui.dialogs import Dialog, confirm
from reviewer_app.ui.i18n import say, tr
from reviewer_app.ui.jobs import JobQueue
from reviewer_app.ui.tickets.session import Session
from reviewer_app.ui.widgets import STRETCH, ActionButton, Banner, Choices, column, label, row


@dataclass(frozen=True)
class _Estimate:
    ids: Sequence[int] | None
    tickets: int
    calls: int


class RunDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, actions: Actions, query: Query, selected: Sequence[int]
    ) -> None:
        super().__init__(parent, tr("Run"))
        self._session, self._query, self._selected = session, query, selected
        self._estimate: _Estimate | None = None
        mission = session.missions.get(query.mission_id or 0)
        scopes = [("mission", mission.name if mission else tr("All missions"))]
        if query.narrows:
            scopes.append(("filter", tr("The current filter")))
        if selected:
            scopes.append(("selection", tr("The selection ({count:,})", count=len(selected))))
        self.judge, self.scope = Choices(tr("Judged by")), Choices(tr("Tickets"), scopes)
        if len(selected) > 1:
            self.scope.choose("selection")
        elif query.only is not Only.QUEUED:
            self.scope.choose("filter")
        remembered = session.workspace.get("run_options", {})
        self.candidates = QSpinBox()
        self.candidates.setRange(1, MAX_CANDIDATES)
        self.candidates.setValue(remembered.get("candidates", DEFAULT_CANDIDATES))
        self.candidates.setAccessibleName(tr("Candidates a ticket"))
        self.require_evidence = QCheckBox(tr("Fail a pass if a G0 point has no evidence"))
        self.require_evidence.setChecked(remembered.get("require_evidence", False))
        self.cost = Banner(closable=False)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.start = buttons.addButton(tr("Run"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.start.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        set_up = ActionButton(actions.backends, tr("Backends…"))
        set_up.setAutoDefault(False)
        judge = row(self.judge, set_up)
        judge.setStretch(0, 1)
        form = QFormLayout()
        form.setHorizontalSpacing(16)
        form.addRow(label(tr("Judged by")), judge)
        form.addRow(label(tr("Tickets")), self.scope)
        form.addRow(label(tr("Candidates a ticket")), row(self.candidates, STRETCH))
        form.addRow(label(), self.require_evidence)
        self.setLayout(column(form, self.cost, STRETCH, buttons, margin=16, spacing=12))
        self.resize(580, 320)

        self._counting = JobQueue(self)
        self._counting.failed.connect(self._complain)
        for changed in (
            self.judge.currentIndexChanged,
            self.scope.currentIndexChanged,
            self.candidates.valueChanged,
        ):
            changed.connect(self._count)
        session.backends_changed.connect(self._offer_judges)
        self._offer_judges()

    def accept(self) -> None:
        if self._estimate is None:
            return
        how = self._setup()
        hosts = self._session.backends.undisclosed_hosts(Task.VERDICT, list(how.backends)) if how else []
        if hosts and self._estimate.calls:
            confirm(self, say(disclosure(hosts)), tr("Send"), lambda: self._agree(hosts))
        else:
            self._begin()

    def _setup(self) -> ModelSetup | None:
        book = self._session.backends
        backend = book.by_id(self.judge.value)
        if backend is None:
            return None
        return ModelSetup(
            book.with_fallback(backend), self.candidates.value(), self.require_evidence.isChecked()
        )

    def _offer_judges(self) -> None:
        book = self._session.backends
        named = [(backend.id, f"{backend.name} · {backend.model}") for backend in book.backends]
        had_none = self.judge.count() <= 1
        self.judge.offer([*named, ("", tr("The built-in rules"))])
        if had_none and (usual := book.for_task(Task.VERDICT)):
            self.judge.choose(usual.id)
        self._count()

    def _count(self) -> None:
        how, scope, query, selected = self._setup(), self.scope.value, self._query, self._selected

        def count(own: Workspace, progress: Progress, cancel: CancelToken) -> _Estimate:
            ids = selected if scope == "selection" else None
            if scope == "filter":
                ids = array("q")
                for part in find_ids(own, query):
                    ids += part
            if how is None:
                whole = find_ids(own, Query(query.mission_id))
                return _Estimate(ids, sum(map(len, whole)) if ids is None else len(ids), 0)
            missions = [
                one for one in all_missions(own) if query.mission_id in (None, one.id) and not one.obstacle
            ]
            plans = [plan_mission(own, mission, how, ids, cancel) for mission in missions]
            return _Estimate(ids, sum(plan.tickets for plan in plans), sum(plan.calls for plan in plans))

        self._estimate = None
        self.start.setEnabled(False)
        self.candidates.setEnabled(how is not None)
        self.require_evidence.setEnabled(how is not None)
        self.cost.announce(tr("Counting…"))
        self._counting.replace(self._session.job(count, then=self._show_cost))

    def _show_cost(self, estimate: _Estimate) -> None:
        self._estimate = estimate
        self.start.setEnabled(estimate.tickets > 0)
        if self._setup() is None:
            self.cost.announce(tr("Tickets: {count:,}. No model is called.", count=estimate.tickets))
            return
        text = tr(
            "Tickets: {tickets:,}. Calls to make: {calls:,}. Replies already stored: {stored:,}.",
            tickets=estimate.tickets,
            calls=estimate.calls,
            stored=estimate.tickets * self.candidates.value() - estimate.calls,
        )
        self.cost.announce(text)

    def _complain(self, problem: Message) -> None:
        self.cost.announce(say(problem), warning=True)

    def _agree(self, hosts: list[str]) -> None:
        self._session.backends.note_disclosed(Task.VERDICT, hosts)
        self._attempt(lambda: save_backends(self._session.backends))
        self._begin()

    def _begin(self) -> None:
        assert self._estimate is not None
        session, how = self._session, self._setup()
        if how:
            options = {"candidates": how.candidates, "require_evidence": how.require_evidence}
            self._attempt(lambda: session.workspace.put("run_options", options))
            session.run_model(self._query.mission_id, self._estimate.ids, how)
        else:
            session.run_rules(self._query.mission_id, self._estimate.ids)
        super().accept()

    def _attempt(self, remember: Callable[[], None]) -> None:
        try:
            remember()
        except UserError as error:
            self._session.failed.emit(error.message)

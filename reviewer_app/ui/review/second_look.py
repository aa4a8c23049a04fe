"""Asks a model about photos again: for a second look at one item or at many, or for a new summary."""

from collections.abc import Sequence
from functools import partial

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.core.reports import Report
from reviewer_app.llm.backends import Backend, Task
from reviewer_app.stageb.entities.queries import Condition, Query
from reviewer_app.stageb.photos.second_look import LookPlan, look_again, plan_looks
from reviewer_app.stageb.photos.summarising import summarise_again
from reviewer_app.stageb.store.listing import all_ids
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.app.controller import Display, Lane
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.backends.choice import BackendChoice, with_consent
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.jobs import run_job
from reviewer_app.ui.tickets.panel import ticket_panel
from reviewer_app.ui.widgets.basic import STRETCH, Banner, Choices, form, label
from reviewer_app.ui.widgets.dialogs import Dialog


def look_at_item(shell: Shell) -> None:
    context, ticket_id = shell.context, ticket_panel(shell.current).shown_id
    if ticket_id and (backend := context.backends.for_task(Task.LOOK)):
        backends = context.backends.with_fallback(backend)
        with_consent(shell, context, {Task.LOOK: backends}, partial(_start, context, [ticket_id], backends))
    else:
        open_second_looks(shell)


def summarise_photo_again(shell: Shell) -> None:
    def operation(workspace: Workspace, progress: Progress, cancel: CancelToken) -> Report:
        assert detail
        return summarise_again(workspace, detail.seen, index, backends, progress, cancel)

    context, panel = shell.context, ticket_panel(shell.current)
    if not (backend := context.backends.for_task(Task.SUMMARY)):
        context.controller.show_error(Message("Set up a backend that sees images first, in Edit → Backends."))
    elif panel.save_edits() and panel.viewer:
        detail, index, backends = (
            panel.detail,
            panel.viewer.main.index,
            context.backends.with_fallback(backend),
        )
        start = partial(
            context.controller.run_in_background,
            Message("Summarising"),
            operation,
            None,
            Lane.MODEL,
            Display.STATUS_BAR,
        )
        with_consent(shell, context, {Task.SUMMARY: backends}, start)


def open_second_looks(shell: Shell) -> None:
    panel = ticket_panel(shell.current)
    SecondLookDialog(shell, panel.query(), panel.table.selected_ids()).open()


def _start(context: AppContext, ids: Sequence[int], backends: Sequence[Backend]) -> None:
    def operation(workspace: Workspace, progress: Progress, cancel: CancelToken) -> Report:
        return look_again(workspace, plan_looks(workspace, ids, cancel), backends, progress, cancel)

    display = Display.STATUS_BAR if len(ids) == 1 else Display.BANNER
    context.controller.run_in_background(Message("Second look"), operation, lane=Lane.MODEL, display=display)


class SecondLookDialog(Dialog):
    def __init__(self, shell: Shell, query: Query, selected: Sequence[int]) -> None:
        super().__init__(shell, tr("Second look"))
        self._context = shell.context
        self._ids: Sequence[int] = ()
        self._plan: LookPlan | None = None
        scopes = [
            (Query(query.mission_id, only=Condition.OPEN), tr("The queue's untagged items")),
            (query, tr("The current filter")),
            (Query(ids=tuple(selected)), tr("The selection ({count:,})", count=len(selected))),
        ]
        self.backend = BackendChoice(shell, Task.LOOK, tr("None that sees images"))
        self.scope = Choices(tr("Tickets"), scopes if selected else scopes[:-1])
        self.cost = Banner(closable=False)
        buttons, self.go = self.action_box(tr("Ask"))
        advice = tr(
            "The model is asked about the disputed points, one photo at a time. It is not told the label,"
            " and it tags nothing."
        )
        rows = form((tr("Backend"), self.backend), (tr("Tickets"), self.scope))
        self.set_content(
            rows, label(advice, "muted", wrap=True), self.cost, STRETCH, buttons, size=(620, 300)
        )
        self.scope.currentIndexChanged.connect(self._count)
        self.backend.changed.connect(self._enable)
        self._count()

    def accept(self) -> None:
        def start() -> None:
            _start(self._context, self._ids, self.backend.chosen())
            self.done(1)

        with_consent(self, self._context, {Task.LOOK: self.backend.chosen()}, start)

    def _count(self) -> None:
        def count(workspace: Workspace, _: Progress, cancel: CancelToken) -> tuple[Sequence[int], LookPlan]:
            return (ids := all_ids(workspace, query)), plan_looks(workspace, ids, cancel)

        query, self._plan = self.scope.value, None
        self._enable()
        self.cost.show_message(tr("Counting…"))
        run_job(self, self._context.connected(count), lambda found: self._show_cost(*found))

    def _show_cost(self, ids: Sequence[int], plan: LookPlan) -> None:
        self._ids, self._plan = ids, plan
        self._enable()
        self.cost.show_message(
            tr(
                "Tickets: {tickets:,}, of which {without:,} have no photo. Calls to make: {calls:,}.",
                tickets=plan.tickets,
                without=plan.without_photos,
                calls=len(plan.asks),
            )
        )

    def _enable(self) -> None:
        self.go.setEnabled(bool(self._plan and self._plan.asks and self.backend.chosen()))

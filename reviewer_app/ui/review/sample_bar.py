"""Leads through a pattern: draw a sample, see how it agrees, tag the rest."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from reviewer_app.core.reports import Changed, Report
from reviewer_app.stageb.entities.patterns import Pattern
from reviewer_app.stageb.entities.queries import Condition, Query
from reviewer_app.stageb.queue import sampling
from reviewer_app.stageb.queue.sampling import Finding, Sample
from reviewer_app.stageb.statistics import size_to_reach
from reviewer_app.stageb.store.listing import all_ids
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.widgets.basic import Banner


class SampleBar(Banner):
    list_changed = Signal()
    """The panel should now list the sample, or no longer."""
    finished = Signal()
    """Nothing of the pattern is open, and the next is wanted."""

    def __init__(self, context: AppContext, actions: Actions) -> None:
        super().__init__(closable=False)
        self._context, self._action = context, actions.pattern_step
        self._pattern: Pattern | None = None
        self._active = False
        self._step: Callable[[], object] | None = None
        self.sample: Sample | None = None
        self.checking: tuple[int, ...] | None = None
        """The sample's tickets, while it is those that are listed."""
        self._reading, self._drawing = job_queue(self, "read"), job_queue(self, "draw")
        self._action.triggered.connect(self._take_step)
        context.controller.changed.connect(self._on_changed)

    def set_active(self, active: bool) -> None:
        self._active = active
        self._action.setEnabled(active and self._step is not None)

    def show_pattern(self, pattern: Pattern | None) -> None:
        self._pattern, self.sample, self.checking = pattern, None, None
        self._drawing.cancel()
        self._offer("", None)
        self.refresh()

    def refresh(self) -> None:
        pattern, bound = self._pattern, self._context.settings.sample_agreement
        if pattern is None:
            self._reading.cancel()
            return

        def read(workspace: Workspace, *_: object) -> tuple[Sample | None, int]:
            waiting = len(all_ids(workspace, Query(only=Condition.OPEN, pattern=pattern)))
            return sampling.read_sample(workspace, pattern, bound), waiting

        run_job(self, self._context.connected(read), lambda found: self._show_sample(*found), key="read")

    def _on_changed(self, report: Report) -> None:
        if report.changed & (Changed.WORKSPACE | Changed.SETTINGS) and not report.unfinished:
            self.refresh()

    def _take_step(self) -> None:
        if self._step and not (self._reading.busy or self._drawing.busy):
            self._step()

    def _show_sample(self, sample: Sample | None, waiting: int) -> None:
        bound = self._context.settings.sample_agreement
        needed, self.sample = size_to_reach(bound), sample
        if not (sample and sample.has_rest):
            if not waiting:
                self._offer(tr("Nothing of this pattern is open."), (tr("Next pattern"), self.finished.emit))
            elif waiting <= needed:
                self._offer(tr("Too few are open for a sample to save work. Tag them one by one."), None)
            else:
                text = tr(
                    "Tag a random {count} one by one. If they agree, the rest can be tagged at once.",
                    count=needed,
                )
                self._offer(text, (tr("Check a sample"), self._draw))
            self._list(None)
            return
        lower, upper = sample.agreement.interval
        text = tr("Sample: {done} of {size} tagged.", done=len(sample.tags), size=len(sample.ids))
        if sample.leading:
            text += " " + tr(
                "{agreed} say “{tag}”; 95% interval {lower:.1%} to {upper:.1%}, and {bound:.0%} is needed.",
                agreed=sample.agreement.part,
                tag=wording.tag_name(sample.leading),
                lower=lower,
                upper=upper,
                bound=bound,
            )
        if self.checking is not None:
            self._list(sample.ids)
        match sample.finding:
            case Finding.AGREES:
                self._offer(text, (tr("Tag the rest…"), self._tag_the_rest))
            case Finding.UNDECIDED:
                more = min(waiting, max(1, sample.size_wanted - len(sample.ids)))
                self._offer(text, (tr("Draw {count} more", count=more), self._draw))
            case Finding.DISAGREES:
                text += " " + tr("The sample disagrees, so this pattern must be tagged one by one.")
                show_all = (tr("Show all of it"), partial(self._list, None))
                self._offer(text, show_all if self.checking else None, warning=True)
            case Finding.UNFINISHED:
                resume = (tr("Go on with the sample"), partial(self._list, sample.ids))
                self._offer(text, None if self.checking else resume)

    def _offer(
        self, text: str, step: tuple[str, Callable[[], object]] | None, *, warning: bool = False
    ) -> None:
        self._step = step[1] if step else None
        keys = self._action.shortcut().toString()
        if text:
            self.show_message(text, warning=warning, action=step and (f"{keys}   {step[0]}", self._take_step))
        self.setVisible(bool(text))
        self.set_active(self._active)

    def _list(self, ids: tuple[int, ...] | None) -> None:
        if ids != self.checking:
            self.checking = ids
            self.list_changed.emit()
            self.refresh()

    def _draw(self) -> None:
        pattern, bound = self._pattern, self._context.settings.sample_agreement
        assert pattern

        def drawn(_: object) -> None:
            self.checking = ()
            self.refresh()

        work = self._context.connected(lambda workspace, *_: sampling.draw(workspace, pattern, bound))
        run_job(self, work, drawn, key="draw")

    def _tag_the_rest(self) -> None:
        from reviewer_app.ui.tickets.bulk_dialog import RestDialog

        if self._pattern and self.sample:
            RestDialog(self, self._context, self._pattern, self.sample).open()

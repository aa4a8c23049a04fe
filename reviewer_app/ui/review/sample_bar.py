"""Guides the user through a pattern: draw a sample, check that its tags agree, then tag the rest."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from reviewer_app.core.reports import Changed, Report
from reviewer_app.stageb.entities.patterns import Pattern
from reviewer_app.stageb.entities.queries import Condition, Query
from reviewer_app.stageb.queue import sampling
from reviewer_app.stageb.queue.sampling import Finding, Sample
from reviewer_app.stageb.statistics import allowed_wrong, size_to_reach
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
    """The panel should start or stop listing only the sample."""
    finished = Signal()
    """Every item of this pattern is tagged, and the user wants the next pattern."""

    def __init__(self, context: AppContext, actions: Actions) -> None:
        super().__init__(closable=False)
        self._context, self._action = context, actions.pattern_step
        self._pattern: Pattern | None = None
        self._active = False
        self._step: Callable[[], object] | None = None
        self.sample: Sample | None = None
        self.listed_sample_ids: tuple[int, ...] | None = None
        """The ids of the sample's tickets while the panel lists only those. Otherwise None."""
        self._read_jobs, self._draw_jobs = job_queue(self, "read"), job_queue(self, "draw")
        self._action.triggered.connect(self._run_step)
        context.controller.changed.connect(self._on_changed)

    def set_active(self, active: bool) -> None:
        self._active = active
        self._action.setEnabled(active and self._step is not None)

    def show_pattern(self, pattern: Pattern | None) -> None:
        self._pattern, self.sample, self.listed_sample_ids = pattern, None, None
        self._draw_jobs.cancel()
        self._show_step("", None)
        self.refresh()

    def refresh(self) -> None:
        pattern, bound = self._pattern, self._context.settings.sample_agreement
        if pattern is None:
            self._read_jobs.cancel()
            return

        def read(workspace: Workspace, *_: object) -> tuple[Sample | None, int]:
            open_count = len(all_ids(workspace, Query(only=Condition.OPEN, pattern=pattern)))
            return sampling.read_sample(workspace, pattern, bound), open_count

        run_job(self, self._context.connected(read), lambda found: self._show_sample(*found), key="read")

    def _on_changed(self, report: Report) -> None:
        if report.changed & (Changed.WORKSPACE | Changed.SETTINGS) and not report.unfinished:
            self.refresh()

    def _run_step(self) -> None:
        if self._step and not (self._read_jobs.busy or self._draw_jobs.busy):
            self._step()

    def _show_sample(self, sample: Sample | None, open_count: int) -> None:
        bound = self._context.settings.sample_agreement
        needed, self.sample = size_to_reach(1 - bound, open_count), sample
        if not (sample and sample.has_rest):
            if not open_count:
                self._show_step(
                    tr("Nothing is left to review in this pattern."), (tr("Next pattern"), self.finished.emit)
                )
            elif open_count < 2 * needed:
                self._show_step(
                    tr("Too few items are left for a sample to save work. Tag them one by one."), None
                )
            else:
                text = tr(
                    "Tag {count} random items one by one. If their tags agree, you can tag the rest at once.",
                    count=needed,
                )
                self._show_step(text, (tr("Check a sample"), self._draw))
            self._list_only(None)
            return
        text = tr("Sample: {done} of {size} tagged.", done=sample.tagged, size=len(sample.ids))
        if sample.leading:
            text += " " + tr(
                "{agreed} say “{tag}”. Up to {wrong:,} of the other {count:,} may need another tag,"
                " and {allowed:,} are allowed.",
                agreed=sample.agreed,
                tag=wording.tag_name(sample.leading),
                wrong=sample.most_wrong,
                count=sample.unsampled,
                allowed=allowed_wrong(1 - bound, sample.unsampled),
            )
        if self.listed_sample_ids is not None:
            self._list_only(sample.ids)
        match sample.finding:
            case Finding.AGREES:
                self._show_step(text, (tr("Tag the rest…"), self._tag_the_rest))
            case Finding.UNDECIDED:
                more = min(open_count, max(1, sample.size_wanted - len(sample.ids)))
                self._show_step(text, (tr("Draw {count} more", count=more), self._draw))
            case Finding.DISAGREES:
                text += " " + tr("The sample disagrees, so this pattern must be tagged one by one.")
                show_all = (tr("Show the whole pattern"), partial(self._list_only, None))
                self._show_step(text, show_all if self.listed_sample_ids else None, warning=True)
            case Finding.UNFINISHED:
                resume = (tr("Continue the sample"), partial(self._list_only, sample.ids))
                self._show_step(text, None if self.listed_sample_ids else resume)

    def _show_step(
        self, text: str, step: tuple[str, Callable[[], object]] | None, *, warning: bool = False
    ) -> None:
        self._step = step[1] if step else None
        keys = self._action.shortcut().toString()
        if text:
            self.show_message(text, warning=warning, action=step and (f"{keys}   {step[0]}", self._run_step))
        self.setVisible(bool(text))
        self.set_active(self._active)

    def _list_only(self, ids: tuple[int, ...] | None) -> None:
        if ids != self.listed_sample_ids:
            self.listed_sample_ids = ids
            self.list_changed.emit()
            self.refresh()

    def _draw(self) -> None:
        pattern, bound = self._pattern, self._context.settings.sample_agreement
        assert pattern

        def drawn(_: object) -> None:
            self.listed_sample_ids = ()
            self.refresh()

        work = self._context.connected(lambda workspace, *_: sampling.draw(workspace, pattern, bound))
        run_job(self, work, drawn, key="draw")

    def _tag_the_rest(self) -> None:
        from reviewer_app.ui.tickets.bulk_dialog import RestDialog

        if self._pattern and self.sample:
            RestDialog(self, self._context, self._pattern, self.sample).open()

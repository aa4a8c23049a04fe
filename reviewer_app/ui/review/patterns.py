"""The list of the queue's patterns, largest first."""

from collections.abc import Generator
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QListView, QListWidget

from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.stageb.entities.patterns import Pattern, PatternCount
from reviewer_app.stageb.queue.patterns import profile, recurring_criteria
from reviewer_app.stageb.store.patterns import count_likenesses, find_patterns
from reviewer_app.stageb.store.tickets import assignees
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.jobs import Mode, job_queue, run_job
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.operations import DecisionReport
from reviewer_app.ui.tickets.state import TicketState
from reviewer_app.ui.widgets.basic import styled

_MAX_LISTED = 300
_COUNT_AFTER_MS = 400


class _Found(NamedTuple):
    patterns: list[PatternCount]
    assignees: list[str]


class PatternList(QListWidget):
    changed = Signal()
    """Another pattern was chosen, or the choice was cleared."""
    profiled = Signal()
    """The tickets with the same evidence have been found."""
    assignees_found = Signal(list)
    criteria_counted = Signal(int)

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self._all: list[PatternCount] = []
        self._mission_id: int | None = None
        self._active = False
        self._stale = True
        self._name = cache(wording.pattern_name)
        self.listed: list[PatternCount] = []
        self.wanted: Pattern | None = None
        """This pattern is selected as soon as it appears in the list."""
        styled(self, "patterns").setAccessibleName(tr("Patterns"))
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._profiling = job_queue(self, "profile")
        self._count_soon = QTimer(self, singleShot=True, interval=_COUNT_AFTER_MS)
        self._count_soon.timeout.connect(self._count)
        context.controller.changed.connect(self._on_changed)
        self.currentRowChanged.connect(self._on_row_changed)
        self._fill()

    @property
    def chosen(self) -> Pattern | None:
        return self.listed[self.currentRow() - 1].pattern if self.currentRow() > 0 else None

    def set_active(self, active: bool) -> None:
        """Patterns are computed only while the panel is visible."""
        self._active = active
        if not active:
            self._stale = self._stale or self._profiling.busy or self._count_soon.isActive()
            self._count_soon.stop()
            self._profiling.cancel()
        elif self._stale:
            self._profile()

    def show_mission(self, mission_id: int | None) -> None:
        self._mission_id = mission_id
        self._fill()

    def choose(self, pattern: Pattern | None) -> None:
        patterns = [one.pattern for one in self.listed]
        self.setCurrentRow(patterns.index(pattern) + 1 if pattern and pattern in patterns else 0)

    def choose_next(self) -> None:
        """Choose the next pattern that has untagged items. If there is none, clear the choice."""
        at = max(self.currentRow(), 0)
        others = self.listed[at:] + self.listed[: max(at - 1, 0)]
        self.choose(next((one.pattern for one in others if one.open), None))

    def _on_row_changed(self) -> None:
        self.wanted = self.chosen
        self.changed.emit()

    def _on_changed(self, report: Report) -> None:
        if self._active and isinstance(report, DecisionReport):
            self._count_soon.start()
        elif report.changed & Changed.WORKSPACE and not report.unfinished:
            self._profile()

    def _profile(self) -> None:
        def work(workspace: Workspace, _: Progress, cancel: CancelToken) -> Generator[_Found, None, None]:
            yield _find(workspace, cancel)
            if not workspace.why_read_only:
                profile(workspace, cancel)
                count_likenesses(workspace)

        self._stale = not self._active
        if self._active:
            connected = self._context.connected(work)
            run_job(self, connected, lambda _: self.profiled.emit(), key="profile", on_item=self._show_found)

    def _count(self) -> None:
        work = self._context.connected(lambda workspace, _, cancel: _find(workspace, cancel))
        run_job(self, work, self._show_found, key="count", mode=Mode.AFTER_CURRENT)

    def _show_found(self, found: _Found) -> None:
        self._all = found.patterns
        self._fill()
        self.assignees_found.emit(found.assignees)
        self.criteria_counted.emit(len(recurring_criteria(found.patterns)))

    def _fill(self) -> None:
        before, missions = self.chosen, self._context.state(TicketState).missions
        in_mission = [one for one in self._all if self._mission_id in (None, one.pattern.mission_id)]
        self.listed = in_mission[:_MAX_LISTED]
        texts = [tr("All patterns ({count:,})", count=len(in_mission))]
        if self._context.workspace.why_read_only and not in_mission:
            texts[0] += "\n" + tr("Patterns cannot be found in a read-only workspace.")
        for one in self.listed:
            counts = tr("✓ All {size:,} tagged", size=one.size)
            if one.open or one.disputed:
                counts = tr("{open:,} of {size:,} left", open=one.open, size=one.size)
                counts += ", " + tr("{count:,} in dispute", count=one.disputed) if one.disputed else ""
            if (
                self._mission_id is None
                and len(missions) > 1
                and (mission := missions.get(one.pattern.mission_id))
            ):
                counts += f" · {mission.name[:30]}"
            texts.append(f"{counts}\n{self._name(one.pattern)}")
        with QSignalBlocker(self):
            while self.count() > len(texts):
                self.takeItem(self.count() - 1)
            self.addItems(texts[self.count() :])
            for image_index, text in enumerate(texts):
                self.item(image_index).setText(text)
            self.choose(self.wanted)
        if self.chosen != before:
            self._on_row_changed()


def _find(workspace: Workspace, cancel: CancelToken) -> _Found:
    if not workspace.why_read_only:
        profile(workspace, cancel, queue_only=True)
    return _Found(find_patterns(workspace), assignees(workspace))

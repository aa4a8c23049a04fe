"""The right side of the panel: the forms, and the buttons that save them."""

from functools import cached_property

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabWidget

from reviewer_app.matchbox.collection.model import Entry, Series
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.series import wording
from reviewer_app.ui.series.consensus_form import ConsensusForm, JsonView
from reviewer_app.ui.series.record_form import RecordForm
from reviewer_app.ui.series.state import SeriesState
from reviewer_app.ui.widgets.basic import (
    STRETCH,
    ActionButton,
    ElidedLabel,
    EmptyState,
    button,
    column,
    row,
    styled,
    tool_button,
)

_CONSENSUS, _OBJECT, _JSON = range(3)
_CONSENSUS_AFTER_MS, _FORM_AFTER_MS = 50, 300


class Inspector(QFrame):
    exemption_requested = Signal(object)
    outliers_requested = Signal()

    def __init__(self, state: SeriesState, actions: Actions) -> None:
        super().__init__()
        self._state, self._actions = state, actions
        self._series: Series | None = None
        self._with_consensus: Series | None = None
        self._entry: Entry | None = None
        self._selected = 0
        self.title = ElidedLabel("title")
        self.raw = JsonView(state)
        self.tabs = QTabWidget()
        self._pages: list[tuple[QStackedWidget, EmptyState]] = []
        for name in (tr("Consensus"), tr("Object"), tr("JSON")):
            stack, nothing = QStackedWidget(), EmptyState("info")
            nothing.title.hide()
            stack.addWidget(nothing)
            stack.setContentsMargins(0, 8, 0, 0)
            self._pages.append((stack, nothing))
            self.tabs.addTab(stack, name)
        self._pages[_JSON][0].addWidget(self.raw)
        self.discard = button(tr("Discard"), self._discard)
        self.save = ActionButton(actions.save, tr("Save"), "primary")
        self.vote, self.approve = ActionButton(actions.vote, tr("Vote")), ActionButton(actions.approve)
        actions.approve.changed.connect(lambda: self.approve.setText(actions.approve.iconText()))
        buttons = row(self.vote, self.approve, STRETCH, self.discard, self.save, spacing=6)
        heading = row(self.title, tool_button(actions.second_opinion))
        heading.setStretch(0, 1)
        styled(self, "card").setLayout(column(heading, self.tabs, buttons, margin=10, spacing=6))
        self.tabs.currentChanged.connect(self._show_pages)
        state.edited.connect(self._show_state)
        self._form_timer = QTimer(self, singleShot=True, interval=_FORM_AFTER_MS)
        self._form_timer.timeout.connect(lambda: self._begun_record)
        QTimer.singleShot(_CONSENSUS_AFTER_MS, self, lambda: self.consensus)

    @cached_property
    def consensus(self) -> ConsensusForm:
        """It is made just after the panel, since the two together would hold up the window."""
        form = ConsensusForm(self._state, self._actions)
        form.outliers_requested.connect(self.outliers_requested)
        self._pages[_CONSENSUS][0].addWidget(form)
        form.set_tab_order(self.tabs.tabBar())
        return form

    @cached_property
    def record(self) -> RecordForm:
        self._begun_record.make_remaining_editors()
        self._begun_record.set_tab_order(self.tabs.tabBar())
        return self._begun_record

    @cached_property
    def _begun_record(self) -> RecordForm:
        """It has more widgets than the rest of the panel, so it is begun after the first objects show."""
        form = RecordForm(self._state, self._actions)
        form.exemption_requested.connect(self.exemption_requested)
        self._pages[_OBJECT][0].addWidget(form)
        return form

    def show_page(self, *, object_tab: bool) -> None:
        if object_tab or self.tabs.currentIndex() == _OBJECT:
            takes_consensus = self._series is not None and self._series.takes_consensus
            self.tabs.setCurrentIndex(_CONSENSUS if takes_consensus and not object_tab else _OBJECT)

    def show_targets(self, series: Series | None, entry: Entry | None, selected: int) -> None:
        entry = entry and self._state.edits.editable(entry)
        with_consensus = (
            series if series and (series.takes_consensus or self._state.edits.is_unsaved(series)) else None
        )
        if with_consensus is not self._with_consensus:
            self._with_consensus = with_consensus
            self.consensus.show_target(with_consensus)
            self.raw.show_target(with_consensus)
        if entry and not self._entry:
            self._form_timer.start()
        self._series, self._entry, self._selected = series, entry, selected
        self._show_pages()

    def _show_pages(self) -> None:
        series, entry = self._with_consensus, self._entry
        if self.tabs.currentIndex() == _OBJECT:
            if entry is not self.record.target:
                self.record.show_target(entry)
            self.record.show_selection(self._selected)
        for (stack, nothing), shown in zip(self._pages, (series, entry, series), strict=True):
            stack.setCurrentIndex(1 if shown else 0)
            nothing.set_text("", self._empty_reason(object_tab=stack is self._pages[_OBJECT][0]))
        self._show_state()

    def _empty_reason(self, *, object_tab: bool) -> str:
        if not self._state.edits.has_records:
            return tr("Reading the records…")
        if object_tab or self._series is None:
            return tr("Choose an object.")
        if self._series.folder.is_series:
            return tr("This folder is marked as mixed, so each object keeps its own values.")
        return tr("Loose images belong to no series, so each keeps its own values.")

    def visible_target(self) -> Series | Entry | None:
        return self._entry if self.tabs.currentIndex() == _OBJECT else self._with_consensus

    def _show_state(self) -> None:
        series, entry, object_tab = self._series, self._entry, self.tabs.currentIndex() == _OBJECT
        name = wording.series_name(series) if series else ""
        self.title.setText(entry.item.id if object_tab and entry else name)
        shown, unsaved = self.visible_target(), len(self._state.edits.unsaved())
        self.discard.setVisible(bool(shown and self._state.edits.is_unsaved(shown)))
        self.save.setText(tr("Save all {count:,}", count=unsaved) if unsaved > 1 else tr("Save"))
        self.vote.setVisible(not object_tab and self.discard.isHidden())
        self.approve.setVisible(not object_tab)
        for index, text, one in ((_CONSENSUS, tr("Consensus"), series), (_OBJECT, tr("Object"), entry)):
            self.tabs.setTabText(index, text + (" •" if one and self._state.edits.is_unsaved(one) else ""))

    def _discard(self) -> None:
        if shown := self.visible_target():
            self._state.set_edit(shown, None)

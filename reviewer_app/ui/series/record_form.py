"""The form for one object's record."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from reviewer_app.matchbox.collection import records
from reviewer_app.matchbox.collection.fields import (
    PERSONAL_FIELDS,
    SERIES_FIELDS,
    SIZE,
    TITLES,
    Body,
    as_text,
    own_fields,
    own_name,
    text_of,
    value_of,
)
from reviewer_app.matchbox.collection.model import Entry, Status
from reviewer_app.matchbox.collection.scanning import Item
from reviewer_app.matchbox.collection.sizes import scanned_size
from reviewer_app.matchbox.collection.vocabulary import from_shown
from reviewer_app.matchbox.edit import editing
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import Mode, run_job
from reviewer_app.ui.series import wording
from reviewer_app.ui.series.field_list import FieldList
from reviewer_app.ui.series.field_text import all_fields, completions, shown
from reviewer_app.ui.series.form import Form
from reviewer_app.ui.series.read_lines import ReadLines
from reviewer_app.ui.series.state import SeriesState
from reviewer_app.ui.series.suggestions import Suggestion
from reviewer_app.ui.widgets.basic import STRETCH, Banner, breakable, column, label

_DESCRIPTION_FIELDS = [field for field in TITLES if field not in (*SERIES_FIELDS, *PERSONAL_FIELDS)]
_EDITOR_EVERY_MS = 10


class RecordForm(Form[Entry]):
    exemption_requested = Signal(object)

    def __init__(self, state: SeriesState, actions: Actions) -> None:
        super().__init__(state, actions, ())
        self.read_lines, self.field_list = ReadLines(), FieldList(state)
        self._own_box = column(spacing=8)
        self._listed: list[str] = []
        self._measured: Item | None = None
        self._size: str | None = None
        self._filled_from: tuple[object, ...] = ()
        self.origin = label(role="muted", wrap=True)
        self.problem, self.outliers, self.several, self.proposed = (Banner(closable=False) for _ in range(4))
        described, shared, personal = (column(spacing=8) for _ in range(3))
        described.addWidget(self.proposed)
        described.addWidget(self.read_lines)
        page = column(described, spacing=8)
        for title, box in ((tr("Series fields"), shared), (tr("Fields that only you fill in"), personal)):
            page.addSpacing(6)
            page.addWidget(label(title, "strong"))
            page.addLayout(box)
        page.addLayout(column(self._own_box, self.field_list, self.origin, STRETCH))
        banners = (self.several, self.problem, self.conflict, self.outliers)
        self.setLayout(column(*banners, self._scrolling(page), spacing=6))
        self.read_lines.chosen.connect(lambda field, text: self._set(field, from_shown(field, text)))
        self.field_list.added.connect(self._go_to)
        state.values_counted.connect(self._list_fields)
        self._list_fields()
        # Making all the editors at once would hold up the window.
        sections = ((described, _DESCRIPTION_FIELDS), (shared, SERIES_FIELDS), (personal, PERSONAL_FIELDS))
        self._unmade = [(box, field) for box, fields in sections for field in fields]
        self._editor_timer = QTimer(self, interval=_EDITOR_EVERY_MS)
        self._editor_timer.timeout.connect(self._make_editor)
        self._editor_timer.start()

    def make_remaining_editors(self) -> None:
        while self._unmade:
            self._make_editor()

    def _make_editor(self) -> None:
        box, field = self._unmade.pop(0)
        # The first field stands above the banner that proposes a value for it.
        box.insertWidget(-1 if self.editors else 0, editor := self._new_editor(field))
        self.editors[field] = editor
        editor.focused.connect(self.read_lines.aim_at)
        editor.set_choices(completions(self.state, field))
        editor.ensurePolished()
        if not self._unmade:
            self._editor_timer.stop()

    def show_target(self, shown: Entry | None) -> None:
        self._filled_from = ()
        super().show_target(shown)

    def show_selection(self, count: int) -> None:
        offer = (self._actions.edit_together.text(), self._actions.edit_together.trigger)
        self.several.show_message(
            tr("Selected: {count:,}. This form edits only one of them.", count=count),
            action=offer,
            only_if=count > 1,
        )

    def _fill(self, entry: Entry) -> None:
        assert self.state.collection
        series = self.state.collection.series.get(entry.series_key)
        edit, shared = (
            self.state.edits.current_edit(entry),
            series.consensus_values if series and entry.uses_consensus else {},
        )
        # A save asks twice: for the new record, and for the edit that is gone.
        if self._filled_from == (sources := (entry, series, edit, self._listed)):
            return
        self._filled_from = sources
        self._show_own_fields([*self._listed, *own_fields(edit.base), *own_fields(edit.body)])
        guessed = records.prefilled(edit.body)
        for field, editor in self.editors.items():
            if field in shared and text_of(edit.body, field) != as_text(field, shared[field]):
                remark = tr("The consensus has “{value}”", value=shown(field, shared[field]))
                editor.show_value(edit, remark, "warning")
            elif field in shared:
                editor.show_value(edit, tr("From the consensus"))
            else:
                editor.show_value(edit, tr("Pre-filled") if field in guessed else "")
        self._offer_size(entry)
        described = records.outcome(edit.base).get("status") == "success"
        self.read_lines.show_text("" if described else text_of(edit.body, "text_content"))
        # The lines must not move from under the pointer when a click on one replaces the title.
        policy = self.proposed.sizePolicy()
        policy.setRetainSizeWhenHidden("title" in records.prefilled(edit.base))
        self.proposed.setSizePolicy(policy)
        if "title" in guessed and text_of(edit.body, "title") == text_of(edit.base, "title"):
            accept = partial(editing.accept_titles, [entry], self.state.context.author)
            self.proposed.show_message(
                tr("The title was proposed from the printed text."),
                action=(tr("Accept it"), partial(self.state.run_edit, accept)),
            )
        else:
            self.proposed.hide()
        problem = translate(entry.record.problem) if entry.record.problem else _failure(entry)
        self.problem.show_message(breakable(problem), warning=True, only_if=bool(problem))
        fields = series.outliers.get(entry.item.key, []) if series else []
        readings = "\n".join(
            f"{translate(TITLES[field])}: {shown(field, entry.reading[field])}" for field in fields
        )
        self.outliers.show_message(
            breakable(
                tr(
                    "This object may be in the wrong series. Its own scans give:\n{readings}",
                    readings=readings,
                )
            ),
            warning=True,
            action=None
            if entry.item.is_cover
            else (tr("Exempt it"), lambda: self.exemption_requested.emit(entry)),
            only_if=bool(fields),
        )
        self.origin.setText(
            breakable(f"{_origin(self.state.edits.saved_body(entry))}\n{entry.record.path.name}")
        )

    def _offer_size(self, entry: Entry) -> None:
        item = entry.item
        if item != self._measured:
            self._measured, self._size = item, None
            on_result = partial(self._on_measured, item)
            run_job(self, lambda *_: scanned_size(item), on_result, mode=Mode.AFTER_CURRENT)
        offered = [Suggestion(self._size, tr("from the scan's resolution"))] if self._size else []
        self.editors[SIZE].show_suggestions(
            offered, value_of(self.state.edits.current_edit(entry).body, SIZE)
        )

    def _on_measured(self, item: Item, size: str | None) -> None:
        if item == self._measured:
            self._size = size
            if self.target:
                self._offer_size(self.target)

    def _list_fields(self) -> None:
        self._listed = [field for field in all_fields(self.state) if own_name(field)]
        self.refresh()

    def _show_own_fields(self, fields: list[str]) -> None:
        if set(fields) == self.editors.keys() - TITLES.keys():
            return
        for field in self.editors.keys() - {*TITLES, *fields}:
            self.editors[field].hide()
            self.editors.pop(field).deleteLater()
        for field in fields:
            if field not in self.editors:
                self.editors[field] = editor = self._new_editor(field)
                editor.removal_requested.connect(self.field_list.remove)
                editor.set_choices(completions(self.state, field))
                self._own_box.addWidget(editor)
                editor.show()
        self.set_tab_order()

    def _tab_stops(self) -> list[QWidget]:
        fields = dict.fromkeys([*_DESCRIPTION_FIELDS, *SERIES_FIELDS, *PERSONAL_FIELDS, *self.editors])
        others = (self.field_list.name, self.proposed.button, self.read_lines.field, self.read_lines.lines)
        return [*(self.editors[field].input for field in fields), *others]

    def _go_to(self, field: str) -> None:
        if field in self.editors:
            self.editors[field].input.setFocus()


def _failure(entry: Entry) -> str:
    if entry.status is not Status.FAILED:
        return ""
    cause = as_text("", records.outcome(entry.body).get("error"))
    return tr("The last attempt failed, and the next run tries again. {cause}", cause=cause)


def _origin(body: Body) -> str:
    meta = records.outcome(body)
    if meta.get("status") == "success":
        signed = {"by": meta.get("llm_model"), "at": meta.get("executed_at")}
        return tr("Catalogued by {who}", who=wording.author_and_time(signed))
    if records.is_finished(body):
        return tr("This record has a title, so cataloguing will skip it.")
    if "title" in records.prefilled(body):
        return tr("Accept or change the proposed title to finish this record.")
    return tr("This record needs a title to be finished. Cataloguing fills in what you have not typed.")

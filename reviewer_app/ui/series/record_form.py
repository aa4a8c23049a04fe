"""The form for one object's record."""

from PySide6.QtCore import Signal

from reviewer_app.matchbox.collection import records
from reviewer_app.matchbox.collection.fields import (
    PERSONAL_FIELDS,
    SERIES_FIELDS,
    TITLES,
    Body,
    as_text,
    text_of,
)
from reviewer_app.matchbox.collection.model import Entry, Status
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.series import wording
from reviewer_app.ui.series.form import Form
from reviewer_app.ui.series.state import SeriesState
from reviewer_app.ui.widgets.basic import STRETCH, Banner, breakable, column, label, scrolling

_OWN_FIELDS = [field for field in TITLES if field not in (*SERIES_FIELDS, *PERSONAL_FIELDS)]


class RecordForm(Form[Entry]):
    exemption_requested = Signal(object)

    def __init__(self, state: SeriesState, actions: Actions) -> None:
        super().__init__(state, TITLES)
        self._actions = actions
        self.origin = label(role="muted", wrap=True)
        self.problem, self.outliers, self.several = (Banner(closable=False) for _ in range(3))
        page = column(spacing=8)
        for title, fields in (
            ("", _OWN_FIELDS),
            (tr("Series fields"), SERIES_FIELDS),
            (tr("Fields that only you fill in"), PERSONAL_FIELDS),
        ):
            if title:
                page.addSpacing(6)
                page.addWidget(label(title, "strong"))
            for field in fields:
                page.addWidget(self.editors[field])
        page.addLayout(column(self.origin, STRETCH))
        page.setContentsMargins(0, 0, 4, 0)
        self.setLayout(
            column(self.several, self.problem, self.conflict, self.outliers, scrolling(page), spacing=6)
        )

    def show_selection(self, count: int) -> None:
        offer = (self._actions.edit_together.text(), self._actions.edit_together.trigger)
        self.several.show_message(
            tr("Selected: {count:,}. This form edits only one of them.", count=count), action=offer
        )
        self.several.setVisible(count > 1)

    def _fill(self, entry: Entry) -> None:
        assert self.state.collection
        series = self.state.collection.series.get(entry.series_key)
        edit, shared = (
            self.state.edits.current_edit(entry),
            series.consensus_values if series and entry.uses_consensus else {},
        )
        for field, editor in self.editors.items():
            if field in shared and text_of(edit.body, field) != as_text(field, shared[field]):
                remark = tr("The consensus has “{value}”", value=as_text(field, shared[field]))
                editor.show_value(edit, remark, "warning")
            elif field in shared:
                editor.show_value(edit, tr("From the consensus"))
            else:
                editor.show_value(edit, tr("Pre-filled") if field in records.prefilled(edit.body) else "")
        problem = translate(entry.record.problem) if entry.record.problem else _failure(entry)
        self.problem.show_message(breakable(problem), warning=True)
        self.problem.setVisible(bool(problem))
        fields = series.outliers.get(entry.item.key, []) if series else []
        readings = "\n".join(
            f"{translate(TITLES[field])}: {as_text(field, entry.reading[field])}" for field in fields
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
        )
        self.outliers.setVisible(bool(fields))
        self.origin.setText(
            breakable(f"{_origin(self.state.edits.saved_body(entry))}\n{entry.record.path.name}")
        )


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
    return tr("This record needs a title to be finished. Cataloguing fills in what you have not typed.")

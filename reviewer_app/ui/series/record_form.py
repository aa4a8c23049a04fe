"""An object's own record."""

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
from reviewer_app.matchbox.collection.reading import Entry, Status
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.series import wording
from reviewer_app.ui.series.archive import Archive
from reviewer_app.ui.series.form import Form
from reviewer_app.ui.widgets.basic import STRETCH, Banner, breakable, column, label, scrolling

_OWN_FIELDS = [field for field in TITLES if field not in (*SERIES_FIELDS, *PERSONAL_FIELDS)]


class RecordForm(Form[Entry]):
    exemption_wanted = Signal(object)

    def __init__(self, archive: Archive, actions: Actions) -> None:
        super().__init__(archive, TITLES)
        self._actions = actions
        self.origin = label(role="muted", wrap=True)
        self.problem, self.dissent, self.several = (Banner(closable=False) for _ in range(3))
        page = column(spacing=8)
        for title, fields in (
            ("", _OWN_FIELDS),
            (tr("Of the series"), SERIES_FIELDS),
            (tr("What only a person knows"), PERSONAL_FIELDS),
        ):
            if title:
                page.addSpacing(6)
                page.addWidget(label(title, "strong"))
            for field in fields:
                page.addWidget(self.editors[field])
        page.addLayout(column(self.origin, STRETCH))
        page.setContentsMargins(0, 0, 4, 0)
        self.setLayout(
            column(self.several, self.problem, self.outdated, self.dissent, scrolling(page), spacing=6)
        )

    def show_selection(self, count: int) -> None:
        offer = (self._actions.edit_together.text(), self._actions.edit_together.trigger)
        self.several.announce(tr("Selected: {count:,}. This form is for one.", count=count), offer=offer)
        self.several.setVisible(count > 1)

    def _present(self, entry: Entry) -> None:
        assert self.archive.collection
        series = self.archive.collection.series.get(entry.series_key)
        edit, shared = self.archive.shown(entry), series.shared if series and entry.bound else {}
        for field, editor in self.editors.items():
            if field in shared and text_of(edit.body, field) != as_text(field, shared[field]):
                remark = tr("The consensus has “{value}”", value=as_text(field, shared[field]))
                editor.show_value(edit, remark, "warning")
            elif field in shared:
                editor.show_value(edit, tr("From the consensus"))
            else:
                editor.show_value(edit, tr("Pre-filled") if field in records.prefilled(edit.body) else "")
        problem = translate(entry.record.problem) if entry.record.problem else _failure(entry)
        self.problem.announce(breakable(problem), warning=True)
        self.problem.setVisible(bool(problem))
        odd = series.dissent.get(entry.item.key, []) if series else []
        readings = "\n".join(
            f"{translate(TITLES[field])}: {as_text(field, entry.reading[field])}" for field in odd
        )
        self.dissent.announce(
            breakable(tr("It may be misfiled. By itself it reads:\n{readings}", readings=readings)),
            warning=True,
            offer=None
            if entry.item.is_cover
            else (tr("Exempt it"), lambda: self.exemption_wanted.emit(entry)),
        )
        self.dissent.setVisible(bool(odd))
        self.origin.setText(breakable(f"{_origin(self.archive.stored(entry))}\n{entry.record.path.name}"))


def _failure(entry: Entry) -> str:
    if entry.status is not Status.FAILED:
        return ""
    cause = as_text("", records.outcome(entry.body).get("error"))
    return tr("The last attempt failed, and the next run tries again. {cause}", cause=cause)


def _origin(body: Body) -> str:
    meta = records.outcome(body)
    if meta.get("status") == "success":
        signed = {"by": meta.get("llm_model"), "at": meta.get("executed_at")}
        return tr("Catalogued by {who}", who=wording.signature(signed))
    if records.is_finished(body):
        return tr("It has a title, so a model's run leaves it alone.")
    return tr("Not finished until it has a title. A model's run fills in what you have not typed.")

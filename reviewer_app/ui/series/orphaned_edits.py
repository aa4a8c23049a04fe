"""A banner for unsaved edits whose object was renamed or removed, so that the user can still read them."""

from reviewer_app.matchbox.collection.fields import fields_of, text_of, title_of
from reviewer_app.matchbox.collection.provenance import changed_fields
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.series.state import SeriesState
from reviewer_app.ui.widgets.basic import Banner, button
from reviewer_app.ui.widgets.dialogs import confirm, show_text


class OrphanedEditsBanner(Banner):
    def __init__(self, state: SeriesState) -> None:
        super().__init__(closable=False)
        self._state = state
        if layout := self.layout():
            layout.addWidget(button(tr("Discard"), self._discard))
        state.changed.connect(self._count)
        state.edited.connect(self._count)

    def _count(self) -> None:
        if count := len(self._state.edits.orphaned()):
            text = tr("Unsaved edits to objects that are no longer there: {count:,}", count=count)
            self.show_message(text, warning=True, action=(tr("Show"), self._show))
        else:
            self.hide()

    def _show(self) -> None:
        lines = [
            f"{'/'.join(filter(None, key))} · {translate(title_of(field))}\n{text_of(edit.body, field)}"
            for key, edit in self._state.edits.orphaned().items()
            for field in changed_fields(edit.base, edit.body, fields_of([edit.base, edit.body]))
        ]
        show_text(self, tr("Unsaved"), "\n\n".join(lines))

    def _discard(self) -> None:
        confirm(self, tr("Discard your changes?"), tr("Discard"), self._state.discard_orphaned)

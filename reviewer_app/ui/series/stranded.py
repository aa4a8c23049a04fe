"""Tells of unsaved edits whose object was renamed or removed, so that they are never lost unseen."""

from reviewer_app.matchbox.collection.fields import TITLES, text_of
from reviewer_app.matchbox.collection.provenance import changed_fields
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.series.archive import Archive
from reviewer_app.ui.widgets.basic import Banner, button
from reviewer_app.ui.widgets.dialogs import confirm, show_text


class StrandedEdits(Banner):
    def __init__(self, archive: Archive) -> None:
        super().__init__(closable=False)
        self._archive = archive
        if layout := self.layout():
            layout.addWidget(button(tr("Discard"), self._discard))
        archive.changed.connect(self._count)
        archive.edited.connect(self._count)

    def _count(self) -> None:
        if count := len(self._archive.stranded()):
            text = tr("Unsaved edits to objects that are no longer there: {count:,}", count=count)
            self.announce(text, warning=True, offer=(tr("Show"), self._show))
        else:
            self.hide()

    def _show(self) -> None:
        lines = [
            f"{'/'.join(filter(None, about))} · {translate(TITLES[field])}\n{text_of(edit.body, field)}"
            for about, edit in self._archive.stranded().items()
            for field in changed_fields(edit.base, edit.body, TITLES)
        ]
        show_text(self, tr("Unsaved"), "\n\n".join(lines))

    def _discard(self) -> None:
        def drop() -> None:
            for about in self._archive.stranded():
                self._archive.drop(about)

        confirm(self, tr("Discard your changes?"), tr("Discard"), drop)

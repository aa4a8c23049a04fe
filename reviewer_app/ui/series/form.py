"""What the consensus form and the object's form have in common."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QWidget

from reviewer_app.matchbox.collection.fields import as_text, text_of, value_of, with_value
from reviewer_app.matchbox.collection.reading import Entry, Series
from reviewer_app.matchbox.store import subject
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.series.archive import Archive
from reviewer_app.ui.series.field_editor import FieldEditor
from reviewer_app.ui.widgets.basic import Banner

_Subject = TypeVar("_Subject", Series, Entry)
_MOST_OFFERED = 500


class Form(QWidget, Generic[_Subject]):
    def __init__(self, archive: Archive, fields: Iterable[str]) -> None:
        super().__init__()
        self.archive = archive
        self.subject: _Subject | None = None
        self.editors = {field: FieldEditor(field) for field in fields}
        self.outdated = Banner(closable=False)
        for editor in self.editors.values():
            editor.typed.connect(lambda field, value: self._set(field, value, typing=True))
            editor.replaced.connect(self._set)
        archive.edited.connect(self.refresh)
        archive.counted.connect(self._offer_values)
        self._offer_values()

    def show_subject(self, shown: _Subject | None) -> None:
        if not (shown and self.subject and subject(shown) == subject(self.subject)):
            for editor in self.editors.values():
                editor.forget_typing()
        self.subject = shown
        self.refresh()

    def refresh(self) -> None:
        if self.subject and self.archive.collection and self.archive.has_records:
            self.outdated.announce(
                tr("Something else has changed a field that you are editing. Saving will ask."),
                warning=True,
            )
            self.outdated.setVisible(
                self.archive.shown(self.subject).base != self.archive.stored(self.subject)
            )
            self._present(self.subject)

    def _present(self, shown: _Subject) -> None:
        raise NotImplementedError

    def _set(self, field: str, value: Any, *, typing: bool = False) -> None:
        if self.subject is None:
            return
        edit = self.archive.shown(self.subject)
        # Back at the saved text, it is the saved value too, in whatever form that has.
        value = value_of(edit.base, field) if as_text(field, value) == text_of(edit.base, field) else value
        body = with_value(edit.body, field, value)
        if all(text_of(body, name) == text_of(edit.base, name) for name in self.editors) and isinstance(
            self.subject, Entry
        ):
            body = edit.base
        self.archive.type(self.subject, edit._replace(body=body, raw=None), field if typing else "")

    def _offer_values(self) -> None:
        for field, editor in self.editors.items():
            counts = self.archive.used.get(field)
            editor.offer([value for value, _ in counts.most_common(_MOST_OFFERED)] if counts else [])

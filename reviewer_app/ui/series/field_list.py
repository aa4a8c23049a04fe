"""Adds a field of the user's own to every object's form, and removes one that is not used."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from reviewer_app.core.errors import UserError
from reviewer_app.matchbox.collection import fields
from reviewer_app.matchbox.edit import own_fields
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.series.field_text import all_fields
from reviewer_app.ui.series.state import SeriesState
from reviewer_app.ui.widgets.basic import Banner, breakable, button, column, named, row


class FieldList(QWidget):
    added = Signal(str)

    def __init__(self, state: SeriesState) -> None:
        super().__init__()
        self._state = state
        hint = tr("Name of a new field")
        self.name = named(QLineEdit(placeholderText=hint, maxLength=own_fields.MAX_NAME), hint)
        self.name.returnPressed.connect(self._add)
        self.add = button(tr("Add the field"), self._add, "plus")
        self.add.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.problem = Banner(closable=False)
        self.name.textChanged.connect(self.problem.hide)
        self.setLayout(column(self.problem, row(self.name, self.add, spacing=6), spacing=4))
        self.setContentsMargins(0, 6, 0, 0)

    def remove(self, field: str) -> None:
        """Values are never removed with their field."""
        edits = self._state.edits
        unsaved = any(fields.text_of(edits.current_edit(one).body, field) for one in edits.unsaved())
        try:
            if unsaved or field in self._state.value_counts:
                raise UserError(
                    "“{name}” still has values. Empty it with Edit together first.",
                    name=fields.own_name(field),
                )
            own_fields.forget(self._state.context.workspace, field)
        except UserError as error:
            self._state.context.controller.show_error(error.message)
        else:
            self._state.values_counted.emit()

    def _add(self) -> None:
        titles = [fields.title_of(field) for field in all_fields(self._state)]
        taken = [*map(str, titles), *map(translate, titles)]
        try:
            field = own_fields.add(self._state.context.workspace, self.name.text(), taken)
        except UserError as error:
            self.problem.show_message(breakable(translate(error.message)), warning=True)
        else:
            self.name.clear()
            self._state.values_counted.emit()
            self.added.emit(field)

"""What the consensus form and the object's form have in common."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QScrollArea, QWidget

from reviewer_app.matchbox.collection.fields import as_text, text_of, value_of, with_value
from reviewer_app.matchbox.collection.model import Entry, Series
from reviewer_app.matchbox.store import edit_key
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.series.field_editor import FieldEditor
from reviewer_app.ui.series.field_text import completions
from reviewer_app.ui.series.state import SeriesState
from reviewer_app.ui.widgets.basic import Banner, scrolling

_Target = TypeVar("_Target", Series, Entry)


class Form(QWidget, Generic[_Target]):
    def __init__(self, state: SeriesState, actions: Actions, fields: Iterable[str]) -> None:
        super().__init__()
        self.state, self._actions = state, actions
        self.target: _Target | None = None
        self.editors = {field: self._new_editor(field) for field in fields}
        self.conflict = Banner(closable=False)
        actions.field_menu.triggered.connect(self._open_field_menu)
        state.edited.connect(self.refresh)
        state.values_counted.connect(self._update_completions)
        self._update_completions()

    def show_target(self, shown: _Target | None) -> None:
        if not (shown and self.target and edit_key(shown) == edit_key(self.target)):
            for editor in self.editors.values():
                editor.clear()
        self.target = shown
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        """A form on a tab that is not chosen is filled when it is shown."""
        if self.target and self.state.collection and self.isVisible():
            self.conflict.show_message(
                tr("Another program changed a field that you are editing. Save to choose a value."),
                warning=True,
                only_if=self.state.edits.current_edit(self.target).base
                != self.state.edits.saved_body(self.target),
            )
            self._fill(self.target)

    def set_tab_order(self, *before: QWidget) -> None:
        """Tab goes through all the fields before it stops anywhere else in the form."""
        stops = [*before, *self._tab_stops(), *(banner.button for banner in self.findChildren(Banner))]
        for one, following in pairwise(dict.fromkeys(stops)):
            self.setTabOrder(one, following)

    def _tab_stops(self) -> list[QWidget]:
        return [editor.input for editor in self.editors.values()]

    def _fill(self, shown: _Target) -> None:
        raise NotImplementedError

    def _new_editor(self, field: str) -> FieldEditor:
        editor = FieldEditor(field, self._actions.field_menu.toolTip())
        editor.typed.connect(lambda field, value: self._set(field, value, typing=True))
        editor.replaced.connect(self._set)
        return editor

    def _scrolling(self, page: QBoxLayout) -> QScrollArea:
        page.setContentsMargins(0, 0, 4, 0)
        area = scrolling(page)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return area

    def _open_field_menu(self) -> None:
        """Opens the menu of the field that has the keyboard, or had it last."""
        if self.isVisible():
            last = self.focusWidget()
            editors = [editor for editor in self.editors.values() if editor.isEnabled()]
            for editor in ([editor for editor in editors if editor.input is last] or editors)[:1]:
                editor.open_menu()

    def _set(self, field: str, value: Any, *, typing: bool = False) -> None:
        if self.target is None:
            return
        edit = self.state.edits.current_edit(self.target)
        # If the text equals the saved text again, use the saved value, whose JSON type may differ.
        value = value_of(edit.base, field) if as_text(field, value) == text_of(edit.base, field) else value
        body = with_value(edit.body, field, value)
        if all(text_of(body, name) == text_of(edit.base, name) for name in self.editors) and isinstance(
            self.target, Entry
        ):
            body = edit.base
        self.state.set_edit(self.target, edit._replace(body=body, raw=None), field if typing else "")

    def _update_completions(self) -> None:
        for field, editor in self.editors.items():
            editor.set_choices(completions(self.state, field))

"""The dialogs that change many files in one step. Each one first shows what it will do."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from reviewer_app.matchbox.collection import consensus_file
from reviewer_app.matchbox.collection.fields import (
    LIST_FIELDS,
    TITLES,
    as_text,
    from_text,
    text_of,
    title_of,
    value_of,
)
from reviewer_app.matchbox.collection.model import Entry, Series
from reviewer_app.matchbox.collection.vocabulary import from_shown
from reviewer_app.matchbox.edit import editing, spellings
from reviewer_app.matchbox.edit.own_fields import MAX_NAME
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.series.field_editor import ValueEdit
from reviewer_app.ui.series.field_text import all_fields, completions, shown
from reviewer_app.ui.series.state import SeriesState
from reviewer_app.ui.widgets.basic import STRETCH, Banner, Choices, button, form, label, row
from reviewer_app.ui.widgets.dialogs import Dialog
from reviewer_app.ui.widgets.tables import TextTable


class ApplyDialog(Dialog):
    def __init__(self, parent: QWidget, state: SeriesState, series: Series) -> None:
        super().__init__(parent, tr("Apply the consensus"))
        self._state, self._differences = state, series.differences
        headings = (tr("Object"), tr("Field"), tr("Now"), tr("After"), "")
        self.table = TextTable(tr("Changes"), headings, stretched=(2, 3))
        buttons, self.go = self.action_box(tr("Apply"))
        self.table.ticks_changed.connect(lambda: self.go.setEnabled(bool(self.table.ticked())))
        self.table.show_rows(
            [
                (
                    one.entry.item.id,
                    translate(TITLES[one.field]),
                    shown(one.field, value_of(one.entry.body, one.field)),
                    shown(one.field, one.wanted),
                    tr("Typed by a person") if one.is_typed else "",
                )
                for one in self._differences
            ],
            [not one.is_typed for one in self._differences],
        )
        advice = label(
            tr("The ticked values are replaced. Each record keeps its own reading. You can undo this."),
            wrap=True,
        )
        self.set_content(advice, self.table, buttons, size=(820, 480))

    def accept(self) -> None:
        chosen = [self._differences[index] for index in self.table.ticked()]
        self._state.run_edit(partial(editing.apply_consensus, chosen, self._state.context.author))
        super().accept()


class EditTogetherDialog(Dialog):
    def __init__(self, parent: QWidget, state: SeriesState, entries: list[Entry]) -> None:
        super().__init__(parent, tr("Edit together"))
        self._state, self._entries = state, entries
        self.field = Choices(
            tr("Field"), [(field, translate(title_of(field))[:MAX_NAME]) for field in all_fields(state)]
        )
        self.value = ValueEdit("rights")
        self.add = QCheckBox(tr("Add to the existing values"))
        self.effect = Banner(closable=False)
        buttons, self.go = self.action_box(tr("Apply"))
        rows = form((tr("Field"), self.field), (tr("Value"), self.value), ("", self.add))
        self.set_content(rows, self.effect, STRETCH, buttons, size=(540, 260))
        self.field.choose("rights")
        self.field.currentIndexChanged.connect(self._on_field_changed)
        self.add.toggled.connect(self._show_effect)
        self.value.textChanged.connect(self._show_effect)
        self._on_field_changed()
        self.value.setFocus()

    def accept(self) -> None:
        state, field = self._state, self.field.value
        assert state.collection
        value, author = from_shown(field, self.value.text()), state.context.author
        state.run_edit(
            partial(
                editing.edit_together,
                state.collection,
                self._entries,
                field,
                value,
                author,
                add=self.add.isChecked(),
            )
        )
        super().accept()

    def _on_field_changed(self) -> None:
        field = self.field.value
        self._existing = [text for entry in self._entries if (text := text_of(entry.body, field))]
        self.value.set_field(field)
        self.value.set_choices(completions(self._state, field))
        self.add.setEnabled(field in LIST_FIELDS)
        self.add.setChecked(field in LIST_FIELDS)
        self._show_effect()

    def _show_effect(self) -> None:
        new = as_text(self.field.value, from_shown(self.field.value, self.value.text()))
        replaced = 0 if self.add.isChecked() else sum(text != new for text in self._existing)
        text = tr(
            "Objects: {count:,}. Values that this replaces: {replaced:,}.",
            count=len(self._entries),
            replaced=replaced,
        )
        self.effect.show_message(text, warning=bool(replaced))
        error_message = (
            consensus_file.style_error(from_text("art_style", new))
            if self.field.value == "art_style"
            else None
        )
        if error_message:
            self.effect.show_message(translate(error_message), warning=True)
        self.go.setEnabled(bool(new or replaced) and not error_message)


class SpellingsDialog(Dialog):
    def __init__(self, parent: QWidget, state: SeriesState) -> None:
        super().__init__(parent, tr("Merge spellings"))
        self._state = state
        self._groups: list[spellings.Variants] = []
        self.group, self.kept = Choices(tr("Name")), Choices(tr("Merge as"))
        self.table = TextTable(tr("Spellings"), (tr("Spelling"), tr("Files")), stretched=(0,))
        self.merge = button(tr("Merge the ticked spellings"), self._merge, "join", "primary")
        self.none = label(
            tr("No manufacturer or country is spelled in more than one way."), "muted", wrap=True
        )
        rows = form((tr("Name"), self.group), (tr("Merge as"), self.kept))
        buttons = row(self.merge, STRETCH, self.button_box(saves=False))
        self.set_content(rows, self.table, self.none, buttons, size=(560, 400))
        self.group.currentIndexChanged.connect(self._show_group)
        state.values_counted.connect(self._list_groups)
        self._list_groups()

    def _list_groups(self) -> None:
        self._groups = spellings.variants(self._state.value_counts)
        self.group.set_choices(
            enumerate(f"{translate(TITLES[one.field])}: {next(iter(one.uses))[:40]}" for one in self._groups)
        )
        self.none.setVisible(not self._groups)
        self._show_group()

    def _show_group(self) -> None:
        uses = self._groups[self.group.value].uses if self._groups else {}
        self.kept.set_choices((text, text[:60]) for text in uses)
        self.table.show_rows([(text, f"{count:,}") for text, count in uses.items()], [True] * len(uses))
        self.merge.setEnabled(bool(uses))

    def _merge(self) -> None:
        state, ticked = self._state, [self.table.rows[index][0] for index in self.table.ticked()]
        if state.collection and set(ticked) - {self.kept.value}:
            field, author = self._groups[self.group.value].field, state.context.author
            self.merge.setEnabled(False)
            state.run_edit(partial(spellings.merge, state.collection, field, ticked, self.kept.value, author))

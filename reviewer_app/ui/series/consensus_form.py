"""A series' consensus, as a form and as JSON."""

import json
from collections import defaultdict
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontDatabase, QIcon, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QSizePolicy, QWidget

from reviewer_app.core.messages import Message
from reviewer_app.files.json_records import parse_json
from reviewer_app.matchbox.collection import consensus_file
from reviewer_app.matchbox.collection.fields import SERIES_FIELDS, Body, as_text, text_of
from reviewer_app.matchbox.collection.provenance import noted_map
from reviewer_app.matchbox.collection.reading import Entry, Series
from reviewer_app.matchbox.collection.vocabulary import disagree
from reviewer_app.matchbox.edit.editing import consensus_fault
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.series import wording
from reviewer_app.ui.series.archive import Archive
from reviewer_app.ui.series.form import Form
from reviewer_app.ui.theme import colours, icon
from reviewer_app.ui.widgets.basic import STRETCH, Banner, breakable, column, label, scrolling, styled, tip

_MOST_OFFERS = 8


class _Choice(NamedTuple):
    value: Any
    givers: str


class Offer(QPushButton):
    """A value that one click adopts."""

    def __init__(self) -> None:
        super().__init__()
        self.value: Any = None
        self._words = ""
        styled(self, "offer").setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_choice(self, field: str, choice: _Choice, adopted: bool) -> None:
        self.value, text = choice.value, as_text(field, choice.value)
        self._words = f"{text or tr('(unknown)')}  ·  {choice.givers}".replace("\n", " ")
        self.setIcon(icon("pass", colours().good) if adopted else icon("up") if text else QIcon())
        self.setEnabled(bool(text))
        self.setToolTip(tip(self._words))
        self.setAccessibleName(tr("Adopt {value}", value=self._words))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        shown = self.fontMetrics().elidedText(self._words, Qt.TextElideMode.ElideMiddle, self.width() - 40)
        self.setText(shown.replace("&", "&&"))


class ConsensusForm(Form[Series]):
    dissent_wanted = Signal()

    def __init__(self, archive: Archive, actions: Actions) -> None:
        super().__init__(archive, SERIES_FIELDS)
        self._actions = actions
        self.origin = label(role="muted", wrap=True)
        self.problem, self.differing, self.dissent = (Banner(closable=False) for _ in range(3))
        self.offers = {field: [Offer() for _ in range(_MOST_OFFERS)] for field in SERIES_FIELDS}
        self.reasons = {field: label(role="muted", wrap=True) for field in SERIES_FIELDS}
        for field, editor in self.editors.items():
            for offer in self.offers[field]:
                offer.clicked.connect(lambda _=False, field=field, offer=offer: self._set(field, offer.value))
            editor.body.addLayout(column(*self.offers[field], self.reasons[field], spacing=1))
        banners = (self.problem, self.outdated, self.differing, self.dissent)
        page = column(*self.editors.values(), self.origin, STRETCH, spacing=10)
        page.setContentsMargins(0, 0, 4, 0)
        self.setLayout(column(scrolling(page), *banners, spacing=6))

    def _present(self, series: Series) -> None:
        edit = self.archive.shown(series)
        samples = series.voters(edit.body)
        for field, editor in self.editors.items():
            given = [entry.reading[field] for entry in samples]
            known = [value for value in given if value is not None]
            if any(disagree(field, known[0], other) for other in known):
                editor.show_value(edit, tr("The samples disagree"), "warning")
            else:
                editor.show_value(edit, tr("The samples agree") if len(known) > 1 else "")
            editor.setEnabled(edit.raw is None)
            choices = _choices(series, edit.body, field, samples)
            for place, offer in enumerate(self.offers[field]):
                offer.setVisible(place < len(choices))
                if place < len(choices):
                    adopted = text_of(edit.body, field) == as_text(field, choices[place].value) != ""
                    offer.show_choice(field, choices[place], adopted)
            self.reasons[field].setText(breakable(consensus_file.reasoning(edit.body, field)))
            self.reasons[field].setVisible(bool(self.reasons[field].text()))
        self.origin.setText(self._origin(series))
        fault = consensus_fault(edit.base, edit.body) or series.consensus.problem
        if edit.raw is not None:
            fault = Message("The JSON is not valid yet. Mend it, or discard the edit.")
        self.problem.announce(breakable(translate(fault)) if fault else "", warning=True)
        self.problem.setVisible(fault is not None)
        self.differing.announce(
            tr("Records that differ from it: {count:,}", count=len(series.differing)),
            offer=(tr("Preview…"), self._actions.apply_consensus.trigger),
        )
        self.differing.setVisible(bool(series.differing) and not self.archive.is_unsaved(series))
        self.dissent.announce(
            tr("Objects that read otherwise: {count:,}", count=len(series.dissent)),
            warning=True,
            offer=(tr("Show"), self.dissent_wanted.emit),
        )
        self.dissent.setVisible(bool(series.dissent))

    def _origin(self, series: Series) -> str:
        stored = self.archive.stored(series)
        if series.consensus.body is None and not consensus_file.meta(stored):
            return tr(
                "There is no consensus yet. Catalogue the series, vote over its records, or fill in the form."
            )
        approval = consensus_file.approval(stored)
        approved = [tr("Approved by {who}", who=wording.signature(approval))] if approval else []
        return breakable("\n".join([wording.origin(stored), *approved]))


class RawView(QWidget):
    def __init__(self, archive: Archive) -> None:
        super().__init__()
        self._archive = archive
        self._series: Series | None = None
        self._showing = False
        self.text = QPlainTextEdit()
        self.text.setAccessibleName(tr("JSON"))
        self.text.setTabChangesFocus(True)
        font = self.font()
        font.setFamilies(
            [QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family(), *font.families()]
        )
        self.text.setFont(font)
        self.problem = Banner(closable=False)
        self.setLayout(column(self.text, self.problem))
        self.text.textChanged.connect(self._take_typing)
        archive.edited.connect(self.refresh)

    def show_subject(self, series: Series | None) -> None:
        if not (series and self._series and series.key == self._series.key):
            self._set_text("")
        self._series = series
        self.refresh()

    def refresh(self) -> None:
        if self._series is None:
            return
        edit, typed = self._archive.shown(self._series), self.text.toPlainText()
        if edit.raw is None and parse_json(typed) != edit.body:
            self._set_text(json.dumps(edit.body, ensure_ascii=False, indent=2))
        elif edit.raw not in (None, typed):
            self._set_text(edit.raw or "")
        parsed = None if edit.raw is None else _parsed(edit.raw, edit.base)
        self.problem.announce(translate(parsed) if isinstance(parsed, Message) else "", warning=True)
        self.problem.setVisible(isinstance(parsed, Message))

    def _set_text(self, text: str) -> None:
        self._showing = True
        place, scrolled = self.text.textCursor().position(), self.text.verticalScrollBar().value()
        self.text.setPlainText(text)
        cursor = self.text.textCursor()
        cursor.setPosition(min(place, self.text.document().characterCount() - 1))
        self.text.setTextCursor(cursor)
        self.text.verticalScrollBar().setValue(scrolled)
        self._showing = False

    def _take_typing(self) -> None:
        if self._series and not self._showing:
            edit, text = self._archive.shown(self._series), self.text.toPlainText()
            parsed = _parsed(text, edit.base)
            edit = (
                edit._replace(raw=text)
                if isinstance(parsed, Message)
                else edit._replace(body=parsed, raw=None)
            )
            self._archive.type(self._series, edit, "json")


def _parsed(text: str, base: Body) -> Body | Message:
    value = parse_json(text)
    if isinstance(value, dict):
        return consensus_fault(base, value) or value
    return value if isinstance(value, Message) else Message("not a JSON object")


def _choices(series: Series, body: Body, field: str, samples: list[Entry]) -> list[_Choice]:
    values: dict[str, Any] = {}
    givers = defaultdict(list)
    named = [(entry.reading[field], entry.item.id) for entry in samples]
    if field == "series_name" and series.cover and series.cover.reading[field]:
        named.insert(0, (series.cover.reading[field], "series/"))
    if (voted := noted_map(body, "voted").get(field)) and all(
        as_text(field, voted) != as_text(field, one) for one, _ in named
    ):
        named.append((voted, tr("the vote")))
    if field == "series_name" and not any(value for value, _ in named):
        named.append((series.name.rpartition("/")[2], tr("the folder")))
    for value, giver in named:
        values.setdefault(as_text(field, value), value)
        givers[as_text(field, value)].append(giver)
    ranked = sorted(values, key=lambda text: (not text, -len(givers[text])))
    return [_Choice(values[text], wording.some_ids(givers[text])) for text in ranked[:_MOST_OFFERS]]

"""The form that marks a spot on the current photo, with a note."""

from PySide6.QtWidgets import QLineEdit

from reviewer_app.imaging.places import turned
from reviewer_app.stageb.decisions.marks import marking
from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.tickets.photo_pane import PhotoPane
from reviewer_app.ui.tickets.side_form import SideForm
from reviewer_app.ui.widgets.basic import label, named

_KEY_STEP = 0.03


class SpotForm(SideForm):
    def __init__(self, context: AppContext, actions: Actions, pane: PhotoPane) -> None:
        super().__init__(context, tr("Mark a spot on the photo"))
        self._pane = pane
        self.note = named(QLineEdit(placeholderText=tr("What is wrong there")), tr("Note"))
        advice = tr(
            "To move the ring, click the photo or use keys such as {key}.",
            key=actions.keys_of(actions.pan["left"]),
        )
        self.set_content(self.note, label(advice, "muted", wrap=True))
        pane.viewer.main.photo.clicked.connect(self._move_to)
        pane.viewer.pan_requested.connect(self._move_by)
        self.closed.connect(lambda: pane.show_draft_spot(None))

    def open_for(self, detail: Detail) -> None:
        self.note.clear()
        super().open_for(detail)
        self._move_to(*self._pane.viewer.main.photo.place_of_interest())
        self.note.setFocus()

    def decisions(self, detail: Detail) -> list[NewDecision]:
        file, slide, place = self._pane.current_file, self._pane.viewer.main.current, self._pane.draft_spot
        if not (file and slide and place):
            return [NewDecision(detail.seen, Kind.NOTE, note=f"{detail.note} {self.note.text()}".strip())]
        x, y = turned(*place, -slide.rotation)
        return [marking(detail.seen, file.name, file.size, x, y, self.note.text().strip())]

    def draft(self, detail: Detail) -> list[NewDecision]:
        return self.decisions(detail) if self.note.text().strip() else []

    def _move_to(self, x: float, y: float) -> None:
        if self.detail:
            self._pane.show_draft_spot((min(max(x, 0), 1), min(max(y, 0), 1)))
            self.note.setFocus()

    def _move_by(self, right: int, down: int) -> None:
        if place := self._pane.draft_spot:
            step = _KEY_STEP / self._pane.viewer.main.photo.zoom
            self._move_to(place[0] + right * step, place[1] + down * step)

"""A ticket's summaries, marked up, each beside its photo where that is wanted."""

import json

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFrame, QWidget

from reviewer_app.stageb.details import Detail, ImageDetail
from reviewer_app.stageb.missions import ignoring
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.theme import colours
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.operations import decide
from reviewer_app.ui.tickets.summary_markup import MAX_LINES, summary_markup
from reviewer_app.ui.widgets import markup
from reviewer_app.ui.widgets.basic import Html, RichLabel, column, escaped, row, styled
from reviewer_app.ui.widgets.dialogs import show_text
from reviewer_app.ui.widgets.photo_view import PhotoView
from reviewer_app.ui.widgets.pictures import Picture

MAX_IMAGES = 100


def show_picture(view: PhotoView, picture: Picture) -> None:
    if isinstance(picture, QImage):
        view.show_image(picture)
    else:
        view.show_message(translate(picture))


def original_text(summary: object) -> str:
    return summary if isinstance(summary, str) else json.dumps(summary, ensure_ascii=False, indent=2)


class SummaryCard(QFrame):
    zoomed_in = Signal(int)

    def __init__(self, place: int) -> None:
        super().__init__()
        self._place = place
        self.photo: PhotoView | None = None
        self.text = RichLabel()
        self._row = row(self.text, spacing=12, grow=self.text)
        self._row.setAlignment(self.text, Qt.AlignmentFlag.AlignTop)
        self._row.setContentsMargins(0, 8, 0, 5)
        styled(self, "entry").setLayout(self._row)

    def photo_view(self) -> PhotoView:
        """Made on first use: many workspaces have no photos at all."""
        if self.photo is None:
            self.photo = PhotoView(wheel_zooms=False)
            self.photo.setFixedHeight(210)
            self.photo.zoomed_in.connect(lambda: self.zoomed_in.emit(self._place))
            self._row.insertWidget(0, self.photo, 1, Qt.AlignmentFlag.AlignTop)
        return self.photo


class Summaries(QWidget):
    zoomed_in = Signal(int)

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self._detail: Detail | None = None
        self._pool: list[SummaryCard] = []
        self.cards: list[SummaryCard] = []
        self._rest = RichLabel()
        self._column = column(self._rest, spacing=0)
        self.setLayout(self._column)

    def show_detail(self, detail: Detail) -> None:
        if detail.has_same_evidence(self._detail):
            return
        self._detail = detail
        images = detail.images[:MAX_IMAGES]
        while len(self._pool) < len(images):
            card = SummaryCard(len(self._pool))
            card.text.linkActivated.connect(self._follow)
            card.zoomed_in.connect(self.zoomed_in)
            self._column.insertWidget(len(self._pool), card)
            self._pool.append(card)
        # Each card that appears in sight would have the whole page laid out again.
        if len(images) > len(self.cards):
            self.hide()
        self.cards = self._pool[: len(images)]
        for place, card in enumerate(self._pool):
            if place < len(images):
                card.text.show_html(_image_markup(place, images[place]))
            card.setVisible(place < len(images))
        unshown = len(detail.images) - len(images)
        self._rest.show_html(escaped(tr("… and {count:,} more images, which count too", count=unshown)))
        self._rest.setVisible(unshown > 0)
        self.show()

    def _follow(self, target: str) -> None:
        if self._detail is None:
            return
        command, argument = markup.parse_link(target)
        if command == "original":
            image = self._detail.images[int(argument)]
            show_text(self, tr("Image {number}", number=image.number), original_text(image.summary))
        else:
            decide(self._context, ignoring(self._detail.mission.id, argument, command == "ignore"))


def _image_markup(place: int, image: ImageDetail) -> Html:
    heading = [f"<b>{markup.coloured(tr('Image {number}', number=image.number), colours().muted)}</b>"]
    if image.suspicions:
        names = ", ".join(map(wording.suspicion_name, image.suspicions))
        heading.append(markup.coloured(tr("Suspect: {what}", what=names), colours().warning))
    # The lines of a JSON summary are a reading of it, and long ones are cut.
    as_written = isinstance(image.summary, str) and all(
        line.text in image.summary for line in image.lines[:3]
    )
    if image.summary and (image.suspicions or not as_written or len(image.lines) > MAX_LINES):
        heading.append(markup.link("original", place, tr("Original text")))
    return Html(markup.paragraphs([" &nbsp; ".join(heading)]) + summary_markup(image.lines))

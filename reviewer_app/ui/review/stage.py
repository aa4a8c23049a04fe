"""The middle of the panel: a large photo, the film strip, and the summaries."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QFrame, QListView, QListWidget, QListWidgetItem

from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.photos.finding import PhotoQuery, Photos
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.theme import colours, icon
from reviewer_app.ui.tickets.facts import PhotoNote
from reviewer_app.ui.tickets.gallery import Gallery
from reviewer_app.ui.tickets.summaries import MAX_IMAGES, Summaries, show_picture
from reviewer_app.ui.tickets.summary_markup import legend
from reviewer_app.ui.widgets.basic import (
    STRETCH,
    ElidedLabel,
    column,
    frame,
    named,
    row,
    scrolling,
    splitter,
    styled,
)
from reviewer_app.ui.widgets.photo_view import PhotoView
from reviewer_app.ui.widgets.pictures import FULL, LARGE, Picture

_THUMBNAIL = QSize(64, 48)


class Stage(QFrame):
    def __init__(self, context: AppContext, actions: Actions) -> None:
        super().__init__()
        self._photo_query: PhotoQuery | None = None
        self._shown_width = 0
        self._first_place = 0
        self.title, self._mission = ElidedLabel("title"), ElidedLabel("muted")
        self.photo = PhotoView(wheel_zooms=True)
        self.photo.setMinimumHeight(120)
        self.strip = _film_strip()
        self._pictures = frame(column(self.photo, self.strip, spacing=4))
        self._pictures.hide()
        self.summaries, self.photo_note = Summaries(context), PhotoNote(actions)
        self._reading = scrolling(column(self.summaries, STRETCH))
        words = frame(column(self.photo_note, legend(), self._reading, spacing=6))
        parts = splitter("review_stage", Qt.Orientation.Vertical, (self._pictures, 64), (words, 36))
        layout = column(row(self.title, self._mission, STRETCH, spacing=12), parts, margin=12, grow=parts)
        styled(self, "card").setLayout(layout)

        self.gallery = Gallery(self)
        self.gallery.located.connect(self._lay_out_photos)
        self.gallery.loaded.connect(self._take_picture)
        self.strip.currentRowChanged.connect(self._show_image)
        self.photo.zoomed_in.connect(lambda: self.gallery.enlarge(self.strip.currentRow(), FULL))

    def show_detail(self, detail: Detail, same_ticket: bool) -> None:
        self.title.setText(detail.row.group_id)
        self._mission.setText(detail.row.mission)
        self.summaries.show_detail(detail)
        if not same_ticket:
            self._reading.verticalScrollBar().setValue(0)
        looks_no_further = any(self.gallery.photos.paths) or not detail.photos.roots
        if same_ticket and detail.photos == self._photo_query and looks_no_further:
            return
        self._photo_query = detail.photos
        # Open on the image that holds the hard negative, if one does.
        self._first_place = detail.evidence.negatives[0][0] if detail.evidence.negatives else 0
        self.photo.show_message("")
        self.strip.clear()
        for image in detail.images[:MAX_IMAGES]:
            item = QListWidgetItem(icon("photo", colours().disabled, _THUMBNAIL.height()), str(image.number))
            item.setSizeHint(_THUMBNAIL + QSize(12, self.fontMetrics().height() + 10))
            self.strip.addItem(item)
        self.gallery.show(detail.photos)

    def go_to_image(self, place: int) -> None:
        self.strip.setCurrentRow(max(0, min(place, self.strip.count() - 1)))

    def step_image(self, step: int) -> None:
        self.go_to_image(self.strip.currentRow() + step)

    def _lay_out_photos(self, photos: Photos) -> None:
        self.photo_note.show_photos(photos)
        self._pictures.setVisible(any(photos.paths))
        if any(photos.paths):
            self.strip.setCurrentRow(-1)
            self.go_to_image(self._first_place)

    def _show_image(self, place: int) -> None:
        if place < 0:
            return
        paths = self.gallery.photos.paths
        self._shown_width = 0
        self.photo.show_message(tr("No photo") if place < len(paths) and not paths[place] else "")
        if preview := self.gallery.previews.get(place):
            self._take_picture(place, preview)
        self.gallery.enlarge(place, LARGE)
        if place < len(self.summaries.cards):
            self._reading.verticalScrollBar().setValue(self.summaries.cards[place].y())

    def _take_picture(self, place: int, picture: Picture) -> None:
        width = picture.width() if isinstance(picture, QImage) else 1
        if (
            isinstance(picture, QImage)
            and picture is self.gallery.previews.get(place)
            and place < self.strip.count()
        ):
            thumbnail = QIcon(pixmap := QPixmap.fromImage(picture))
            thumbnail.addPixmap(pixmap, QIcon.Mode.Selected)
            self.strip.item(place).setIcon(thumbnail)
        # The preview may come after the large picture, and must not replace it.
        if place == self.strip.currentRow() and width > self._shown_width:
            self._shown_width = width
            show_picture(self.photo, picture)


def _film_strip() -> QListWidget:
    strip = named(styled(QListWidget(), "strip"), tr("Photos"))
    strip.setViewMode(QListView.ViewMode.IconMode)
    strip.setMovement(QListView.Movement.Static)
    strip.setWrapping(False)
    strip.setIconSize(_THUMBNAIL)
    strip.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    strip.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    strip.setFixedHeight(_THUMBNAIL.height() + strip.fontMetrics().height() + 22)
    return strip

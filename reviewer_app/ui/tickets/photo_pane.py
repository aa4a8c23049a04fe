"""A large photo, the row of thumbnails, and the summaries."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QFrame, QListView, QListWidget, QListWidgetItem

from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.evidence.unknowns import Wording
from reviewer_app.stageb.photos.finding import PhotoQuery, Photos
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.theme import colours, icon
from reviewer_app.ui.tickets.facts import PhotoNote
from reviewer_app.ui.tickets.photo_loader import PhotoLoader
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


class PhotoPane(QFrame):
    def __init__(self, context: AppContext, actions: Actions, *, offers_ignore: bool = True) -> None:
        super().__init__()
        self._photo_query: PhotoQuery | None = None
        self._shown_width = 0
        self._first_index = 0
        self._scrolled_to: int | None = None
        """The image whose summary is kept in view, until the user scrolls."""
        self.title, self._mission = ElidedLabel("title"), ElidedLabel("muted")
        self.photo = PhotoView(wheel_zooms=True)
        self.photo.setMinimumHeight(120)
        self.strip = _thumbnail_strip()
        self._pictures = frame(column(self.photo, self.strip, spacing=4))
        self._pictures.hide()
        self.summaries, self.photo_note = Summaries(context, offers_ignore=offers_ignore), PhotoNote(actions)
        self._scroll_area = scrolling(column(self.summaries, STRETCH))
        texts = frame(column(self.photo_note, legend(), self._scroll_area, spacing=6))
        parts = splitter("review_stage", Qt.Orientation.Vertical, (self._pictures, 64), (texts, 36))
        layout = column(row(self.title, self._mission, STRETCH, spacing=12), parts, margin=12, grow=parts)
        styled(self, "card").setLayout(layout)

        self.photo_loader = PhotoLoader(self)
        self.photo_loader.located.connect(self._lay_out_photos)
        self.photo_loader.loaded.connect(self._show_picture)
        bar = self._scroll_area.verticalScrollBar()
        bar.rangeChanged.connect(self._keep_scroll_position, Qt.ConnectionType.QueuedConnection)
        bar.actionTriggered.connect(lambda: setattr(self, "_scrolled_to", None))
        self.strip.currentRowChanged.connect(self._show_image)
        self.photo.zoomed_in.connect(lambda: self.photo_loader.enlarge(self.strip.currentRow(), FULL))

    def show_detail(self, detail: Detail, same_ticket: bool, wording: Wording | None = None) -> None:
        """It starts on the image that has the wording, or else on what most likely decides the verdict."""
        self.title.setText(detail.row.group_id)
        self._mission.setText(detail.row.mission)
        self.summaries.show_detail(detail)
        if not same_ticket:
            self._scroll_to(0)
        search_is_done = any(self.photo_loader.photos.paths) or not detail.photos.roots
        if same_ticket and detail.photos == self._photo_query and search_is_done:
            return
        self._photo_query = detail.photos
        negatives, wording = (
            detail.evidence.negatives,
            wording or next(iter(detail.evidence.not_understood), None),
        )
        self._first_index = detail.image_with(wording) if wording else negatives[0][0] if negatives else 0
        self.photo.show_message("")
        self.strip.clear()
        for image in detail.images[:MAX_IMAGES]:
            item = QListWidgetItem(icon("photo", colours().disabled, _THUMBNAIL.height()), str(image.number))
            item.setSizeHint(_THUMBNAIL + QSize(12, self.fontMetrics().height() + 10))
            self.strip.addItem(item)
        self.photo_loader.show(detail.photos)

    def go_to_image(self, image_index: int) -> None:
        self.strip.setCurrentRow(max(0, min(image_index, self.strip.count() - 1)))

    def step_image(self, step: int) -> None:
        self.go_to_image(self.strip.currentRow() + step)

    def _lay_out_photos(self, photos: Photos) -> None:
        self.photo_note.show_photos(photos)
        self._pictures.setVisible(any(photos.paths))
        if any(photos.paths):
            self.strip.setCurrentRow(-1)
            self.go_to_image(self._first_index)
        elif self._first_index:
            self._scroll_to(self._first_index)

    def _show_image(self, image_index: int) -> None:
        if image_index < 0:
            return
        paths = self.photo_loader.photos.paths
        self._shown_width = 0
        self.photo.show_message(tr("No photo") if image_index < len(paths) and not paths[image_index] else "")
        if preview := self.photo_loader.previews.get(image_index):
            self._show_picture(image_index, preview)
        self.photo_loader.enlarge(image_index, LARGE)
        self._scroll_to(image_index)

    def _scroll_to(self, image_index: int) -> None:
        self._scrolled_to = image_index
        self._keep_scroll_position()

    def _keep_scroll_position(self) -> None:
        """New summaries get their heights later, so this is called again whenever the range changes."""
        if self._scrolled_to is not None and self._scrolled_to < len(cards := self.summaries.cards):
            self._scroll_area.verticalScrollBar().setValue(
                cards[self._scrolled_to].y() if self._scrolled_to else 0
            )

    def _show_picture(self, image_index: int, picture: Picture) -> None:
        width = picture.width() if isinstance(picture, QImage) else 1
        if (
            isinstance(picture, QImage)
            and picture is self.photo_loader.previews.get(image_index)
            and image_index < self.strip.count()
        ):
            thumbnail = QIcon(pixmap := QPixmap.fromImage(picture))
            thumbnail.addPixmap(pixmap, QIcon.Mode.Selected)
            self.strip.item(image_index).setIcon(thumbnail)
        # The preview may arrive after the large picture. It must not replace that picture.
        if image_index == self.strip.currentRow() and width > self._shown_width:
            self._shown_width = width
            show_picture(self.photo, picture)


def _thumbnail_strip() -> QListWidget:
    strip = named(styled(QListWidget(), "strip"), tr("Photos"))
    strip.setViewMode(QListView.ViewMode.IconMode)
    strip.setMovement(QListView.Movement.Static)
    strip.setWrapping(False)
    strip.setIconSize(_THUMBNAIL)
    strip.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    strip.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    strip.setFixedHeight(_THUMBNAIL.height() + strip.fontMetrics().height() + 22)
    return strip

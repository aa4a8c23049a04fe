"""Shows a ticket's summaries with their highlights. Each summary can have its photo beside it."""

import json

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFrame, QWidget

from reviewer_app.stageb.details import Detail, ImageDetail
from reviewer_app.stageb.entities.photos import Sight
from reviewer_app.stageb.missions import ignoring
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr, translate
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

    def __init__(self, index: int) -> None:
        super().__init__()
        self._index = index
        self.photo: PhotoView | None = None
        self.text = RichLabel()
        self._row = row(self.text, spacing=12, grow=self.text)
        self._row.setAlignment(self.text, Qt.AlignmentFlag.AlignTop)
        self._row.setContentsMargins(5, 6, 2, 4)
        styled(self, "entry").setLayout(self._row)

    def photo_view(self) -> PhotoView:
        """It is made on first use, because many workspaces have no photos."""
        if self.photo is None:
            self.photo = PhotoView(wheel_zooms=False)
            self.photo.setFixedHeight(210)
            self.photo.zoomed_in.connect(lambda: self.zoomed_in.emit(self._index))
            self._row.insertWidget(0, self.photo, 1, Qt.AlignmentFlag.AlignTop)
        return self.photo


class Summaries(QWidget):
    zoomed_in = Signal(int)

    def __init__(self, context: AppContext, *, offers_ignore: bool = True) -> None:
        super().__init__()
        self._context, self._offers_ignore = context, offers_ignore
        self._detail: Detail | None = None
        self._pool: list[SummaryCard] = []
        self.cards: list[SummaryCard] = []
        self._rest = RichLabel()
        self._column = column(self._rest, spacing=0)
        self.setLayout(self._column)

    def show_detail(self, detail: Detail) -> None:
        if (
            detail.has_same_evidence(self._detail)
            and self._detail
            and detail.diagnosis == self._detail.diagnosis
        ):
            return
        self._detail = detail
        images = (detail.images or list(map(_without_summary, detail.photos.numbers)))[:MAX_IMAGES]
        while len(self._pool) < len(images):
            card = SummaryCard(len(self._pool))
            card.text.linkActivated.connect(self._open_link)
            card.zoomed_in.connect(self.zoomed_in)
            self._column.insertWidget(len(self._pool), card)
            self._pool.append(card)
        # Hide the widget first, or Qt lays out the whole page again for each card that appears.
        if len(images) > len(self.cards):
            self.hide()
        self.cards = self._pool[: len(images)]
        for index, card in enumerate(self._pool):
            if index < len(images):
                card.text.show_html(
                    Html(
                        _image_markup(index, images[index], self._offers_ignore) + _look_markup(detail, index)
                    )
                )
            card.setVisible(index < len(images))
        hidden_count = len(detail.photos.numbers) - len(images)
        self._rest.show_html(
            escaped(
                tr("… and {count:,} more images, which are also used for the verdict", count=hidden_count)
            )
        )
        self._rest.setVisible(hidden_count > 0)
        self.show()

    def highlight(self, index: int) -> None:
        for at, card in enumerate(self._pool):
            styled(card, tone="accent" if at == index else "")

    def _open_link(self, target: str) -> None:
        if self._detail is None:
            return
        command, argument = markup.parse_link(target)
        if command == "original":
            image = self._detail.images[int(argument)]
            show_text(self, tr("Image {number}", number=image.number), original_text(image.summary))
        else:
            decide(self._context, ignoring(self._detail.mission.id, argument, command == "ignore"))


def _without_summary(number: int) -> ImageDetail:
    return ImageDetail(number, None, [], [], 0, 0, 0)


def _image_markup(index: int, image: ImageDetail, offers_ignore: bool) -> Html:
    heading = [f"<b>{markup.muted(tr('Image {number}', number=image.number))}</b>"]
    if image.suspicions:
        names = ", ".join(map(wording.suspicion_name, image.suspicions))
        heading.append(markup.warning(tr("Suspect: {what}", what=names)))
    # Link to the original if the lines differ from it: JSON is reformatted, and long lists are cut.
    as_written = isinstance(image.summary, str) and all(
        line.text in image.summary for line in image.lines[:3]
    )
    if image.summary and (image.suspicions or not as_written or len(image.lines) > MAX_LINES):
        heading.append(markup.link("original", index, tr("Original text")))
    return Html(markup.paragraphs([" &nbsp; ".join(heading)]) + summary_markup(image.lines, offers_ignore))


def _look_markup(detail: Detail, index: int) -> Html:
    looks = [look for look in detail.diagnosis.looks if look.image == detail.photos.numbers[index]]
    if not looks:
        return Html("")
    heading = f"<b>{markup.muted(tr('Second look by {model}', model=looks[0].model))}</b>"
    lines = [f"{sight_markup(one.answer)} {escaped(one.point)} {markup.muted(one.remark)}" for one in looks]
    return markup.paragraphs([heading, *lines])


def sight_markup(sight: Sight | None) -> Html:
    return {
        Sight.GOOD: markup.good(tr("✓ seen good:")),
        Sight.BAD: markup.bad(tr("✕ seen bad:")),
        Sight.NOT_VISIBLE: markup.warning(tr("? not visible:")),
        None: markup.muted(tr("not every photo was looked at:")),
    }[sight]

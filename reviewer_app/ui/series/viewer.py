"""Shows one view of an object in large, with a strip of its other views."""

from collections.abc import Generator
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QFrame, QListView, QListWidget, QListWidgetItem

from reviewer_app.core.progress import CancelToken, Progress, wait_or_cancel
from reviewer_app.imaging.thumbnails import SIDES
from reviewer_app.matchbox.collection.scanning import Item, View
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.series.thumbnails import load_thumbnail
from reviewer_app.ui.theme import colours, icon
from reviewer_app.ui.widgets.basic import ElidedLabel, column, named, row, styled, tip, tool_button
from reviewer_app.ui.widgets.photo_view import PhotoView
from reviewer_app.ui.widgets.pictures import FULL, LARGE, Picture, decode

_STRIP_SIDE = 60


class Viewer(QFrame):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._item: Item | None = None
        self.photo = PhotoView(wheel_zooms=True)
        self.caption = ElidedLabel("muted")
        self.strip = named(styled(QListWidget(), "strip"), tr("Views"))
        self.strip.setViewMode(QListView.ViewMode.IconMode)
        self.strip.setMovement(QListView.Movement.Static)
        self.strip.setIconSize(QSize(_STRIP_SIDE, _STRIP_SIDE))
        self.strip.setFixedWidth(_STRIP_SIDE + 24)
        self.strip.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        tools = (actions.rotate_left, actions.rotate_right, actions.detach, actions.enlarge)
        heading = row(self.caption, *map(tool_button, tools), spacing=2, grow=self.caption)
        styled(self, "card").setLayout(
            column(heading, row(self.strip, self.photo, spacing=4), margin=8, spacing=4)
        )
        self._has_large_image = False
        self.strip.currentRowChanged.connect(lambda: self._show_view())
        self.photo.zoomed_in.connect(lambda: self._load(FULL))

    @property
    def view(self) -> View | None:
        return self._item.views[max(self.strip.currentRow(), 0)] if self._item else None

    def show_item(self, item: Item | None) -> None:
        if item == self._item:
            return
        index = self.strip.currentRow() if item and self._item and item.key == self._item.key else 0
        self._item, views = item, item.views if item else ()
        with QSignalBlocker(self.strip):
            self.strip.clear()
            for view in views:
                tile = QListWidgetItem(self.strip)
                tile.setSizeHint(QSize(_STRIP_SIDE + 8, _STRIP_SIDE + 8))
                tile.setToolTip(tip(view.name))
                tile.setData(Qt.ItemDataRole.AccessibleTextRole, view.name)
            self.strip.setCurrentRow(min(index, len(views) - 1))
        self.strip.setVisible(len(views) > 1)
        run_job(self, partial(_load_thumbnails, views), key="small", on_item=self._show_small)
        self._show_view()

    def next_view(self) -> None:
        if self.strip.count():
            self.strip.setCurrentRow((self.strip.currentRow() + 1) % self.strip.count())

    def _show_view(self) -> None:
        self._has_large_image = False
        self.photo.show_message("")
        self.caption.setText(self.view.name if self.view else "")
        self._load(LARGE)

    def _load(self, side: int) -> None:
        job_queue(self, "large").cancel()
        if view := self.view:
            work = partial(decode, view.path, side, view.rotation)
            run_job(self, lambda _, cancel: wait_or_cancel(work, cancel), self._show_large, key="large")

    def _show_large(self, picture: Picture) -> None:
        self._has_large_image = True
        if isinstance(picture, QImage):
            self.photo.show_image(picture)
        else:
            self.photo.show_message(translate(picture))

    def _show_small(self, made: tuple[int, Picture]) -> None:
        index, picture = made
        if not isinstance(picture, QImage):
            self.strip.item(index).setIcon(icon("warning", colours().bad, 24))
            return
        shown = QIcon(pixmap := QPixmap.fromImage(picture))
        shown.addPixmap(pixmap, QIcon.Mode.Selected)
        self.strip.item(index).setIcon(shown)
        if index == self.strip.currentRow() and not self._has_large_image:
            self.photo.show_image(picture)


def _load_thumbnails(
    views: tuple[View, ...], _: Progress, cancel: CancelToken
) -> Generator[tuple[int, Picture], None, None]:
    for index, view in enumerate(views):
        yield index, load_thumbnail(view, SIDES[0], cancel)

"""One view of an object, large, beside its other views."""

import threading
from collections.abc import Generator
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QFrame, QListView, QListWidget, QListWidgetItem

from reviewer_app.core.progress import CancelToken, Progress, wait_or_cancel
from reviewer_app.matchbox.collection.scanning import Item, View
from reviewer_app.matchbox.collection.thumbnails import SIDES
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import Job, JobQueue
from reviewer_app.ui.series.thumbnails import let_thumbnails_go_first, small_picture
from reviewer_app.ui.theme import colours, icon
from reviewer_app.ui.widgets.basic import ElidedLabel, column, row, styled, tip, tool_button
from reviewer_app.ui.widgets.photo_view import PhotoView
from reviewer_app.ui.widgets.pictures import FULL, LARGE, Picture, decode

_STRIP_SIDE = 60


class Viewer(QFrame):
    view_changed = Signal()

    def __init__(self, actions: Actions, thumbnails_done: threading.Event) -> None:
        super().__init__()
        self._thumbnails_done = thumbnails_done
        self._item: Item | None = None
        self.photo = PhotoView(wheel_zooms=True)
        self.caption = ElidedLabel("muted")
        self.strip = styled(QListWidget(), "strip")
        self.strip.setAccessibleName(tr("Views"))
        self.strip.setViewMode(QListView.ViewMode.IconMode)
        self.strip.setMovement(QListView.Movement.Static)
        self.strip.setIconSize(QSize(_STRIP_SIDE, _STRIP_SIDE))
        self.strip.setFixedWidth(_STRIP_SIDE + 24)
        self.strip.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        tools = (actions.rotate_left, actions.rotate_right, actions.detach, actions.enlarge)
        heading = row(self.caption, *map(tool_button, tools), spacing=2)
        heading.setStretch(0, 1)
        styled(self, "card").setLayout(
            column(heading, row(self.strip, self.photo, spacing=4), margin=8, spacing=4)
        )
        self._small, self._large = JobQueue(self), JobQueue(self)
        self._small.produced.connect(self._take_small)
        self._is_sharp = False
        self.strip.currentRowChanged.connect(lambda: self._show_view())
        self.photo.zoomed_in.connect(lambda: self._load(FULL))

    @property
    def view(self) -> View | None:
        return self._item.views[max(self.strip.currentRow(), 0)] if self._item else None

    def show_item(self, item: Item | None) -> None:
        if item == self._item:
            return
        place = self.strip.currentRow() if item and self._item and item.key == self._item.key else 0
        is_first, self._item, views = self._item is None, item, item.views if item else ()
        self.strip.blockSignals(True)
        self.strip.clear()
        for view in views:
            tile = QListWidgetItem(self.strip)
            tile.setSizeHint(QSize(_STRIP_SIDE + 8, _STRIP_SIDE + 8))
            tile.setToolTip(tip(view.name))
            tile.setData(Qt.ItemDataRole.AccessibleTextRole, view.name)
        self.strip.setCurrentRow(min(place, len(views) - 1))
        self.strip.blockSignals(False)
        self.strip.setVisible(len(views) > 1)
        self._small.replace(Job(partial(_small_pictures, views)))
        self._show_view(after_thumbnails=is_first)

    def next_view(self) -> None:
        if self.strip.count():
            self.strip.setCurrentRow((self.strip.currentRow() + 1) % self.strip.count())

    def _show_view(self, *, after_thumbnails: bool = False) -> None:
        self._is_sharp = False
        self.photo.show_message("")
        self.caption.setText(self.view.name if self.view else "")
        self._load(LARGE, after_thumbnails)
        self.view_changed.emit()

    def _load(self, side: int, after_thumbnails: bool = False) -> None:
        view, done = self.view, self._thumbnails_done

        def work() -> Picture:
            assert view
            if after_thumbnails:
                let_thumbnails_go_first(done)
            return decode(view.path, side, view.rotation)

        self._large.cancel()
        if view:
            self._large.add(Job(lambda _, cancel: wait_or_cancel(work, cancel), on_result=self._take_large))

    def _take_large(self, picture: Picture) -> None:
        self._is_sharp = True
        if isinstance(picture, QImage):
            self.photo.show_image(picture)
        else:
            self.photo.show_message(translate(picture))

    def _take_small(self, made: tuple[int, Picture]) -> None:
        place, picture = made
        if not isinstance(picture, QImage):
            self.strip.item(place).setIcon(icon("warning", colours().bad, 24))
            return
        shown = QIcon(pixmap := QPixmap.fromImage(picture))
        shown.addPixmap(pixmap, QIcon.Mode.Selected)
        self.strip.item(place).setIcon(shown)
        if place == self.strip.currentRow() and not self._is_sharp:
            self.photo.show_image(picture)


def _small_pictures(
    views: tuple[View, ...], _: Progress, cancel: CancelToken
) -> Generator[tuple[int, Picture], None, None]:
    for place, view in enumerate(views):
        yield place, small_picture(view, SIDES[0], cancel)

"""Passes the Photo menu's commands to the viewer of the current panel, wherever the focus is."""

from collections.abc import Callable

from PySide6.QtGui import QAction

from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.widgets.photo_view import PhotoView
from reviewer_app.ui.widgets.photo_viewer import PhotoViewer


def connect_photo_commands(actions: Actions, current: Callable[[], PhotoViewer | None]) -> None:
    def on(action: QAction, act: Callable[[PhotoViewer], object]) -> None:
        actions.on(action, lambda: (viewer := current()) and act(viewer))

    def on_each(action: QAction, act: Callable[[PhotoView], object]) -> None:
        on(action, lambda viewer: viewer.each_photo(act))

    on_each(actions.zoom_in, lambda photo: photo.step_zoom(1))
    on_each(actions.zoom_out, lambda photo: photo.step_zoom(-1))
    on_each(actions.reset_photo, PhotoView.reset)
    on_each(actions.brighter, lambda photo: photo.brighten(1))
    on_each(actions.darker, lambda photo: photo.brighten(-1))
    on(actions.pan["left"], lambda viewer: viewer.pan(-1, 0))
    on(actions.pan["right"], lambda viewer: viewer.pan(1, 0))
    on(actions.pan["up"], lambda viewer: viewer.pan(0, -1))
    on(actions.pan["down"], lambda viewer: viewer.pan(0, 1))
    on(actions.rotate_left, lambda viewer: viewer.rotation_requested.emit(-90))
    on(actions.rotate_right, lambda viewer: viewer.rotation_requested.emit(90))
    on(actions.compare_photos, PhotoViewer.toggle_comparing)
    on(actions.next_compared, lambda viewer: viewer.other.step(1, wraps=True))
    on(
        actions.full_screen,
        lambda viewer: viewer.toggle_full_screen([one.action for one in actions.commands]),
    )

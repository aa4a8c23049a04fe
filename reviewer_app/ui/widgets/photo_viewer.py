"""The panels' viewer: one picture or two side by side, in the window or on a whole screen."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QLayout, QSizePolicy, QWidget

from reviewer_app.ui.i18n import tr
from reviewer_app.ui.widgets.basic import ElidedLabel, column, frame, label, row
from reviewer_app.ui.widgets.photo_view import PhotoView
from reviewer_app.ui.widgets.slides import Slide, Slides

_BESIDE = 8


class PhotoViewer(QWidget):
    rotation_requested = Signal(int)
    """The owner stores the rotation, and then shows the slides again."""
    pan_requested = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.main, self.other = Slides(), Slides()
        self.other.hide()
        for side in (self.main, self.other):  # The two sides are equally wide, whatever they show.
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.title = ElidedLabel("strong")
        """It is shown on the whole screen, where the panel's own titles are not."""
        self.title.hide()
        self.pans = True
        """While it is False, the owner uses the keys that would pan."""
        self._stage = frame(column(self.title, row(self.main, self.other, spacing=_BESIDE), spacing=4))
        self._away = label(tr("The photos are on the whole screen."), "muted", wrap=True)
        self._away.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._away.hide()
        self._home = column(self._stage, self._away)
        self.setLayout(self._home)
        self.full_screen: QWidget | None = None

    @property
    def is_comparing(self) -> bool:
        return not self.other.isHidden()

    def compare_with(self, slides: Sequence[Slide], index: int = 0) -> None:
        """With no slides, the second side is closed."""
        self.other.setVisible(bool(slides))
        self.other.show_slides(slides, index)

    def toggle_comparing(self) -> None:
        slides = () if self.is_comparing else self.main.slides
        self.compare_with(slides, (self.main.index + 1) % max(1, len(slides)))

    def each_photo(self, act: Callable[[PhotoView], object]) -> None:
        for side in (self.main, self.other):
            act(side.photo)

    def pan(self, right: int, down: int) -> None:
        if self.pans:
            self.each_photo(lambda photo: photo.pan(right, down))
        else:
            self.pan_requested.emit(right, down)

    def toggle_full_screen(self, commands: Sequence[QAction]) -> None:
        """It takes a second monitor if there is one. The commands go on working there."""
        if self.full_screen:
            self.full_screen.close()
            return
        own = self.screen()
        screen = next((one for one in QApplication.screens() if one is not own), own)
        self.full_screen = window = _FullScreen(self, column(self._stage, margin=6))
        window.addActions(commands)
        window.closed.connect(self._come_back)
        window.setScreen(screen)
        window.setGeometry(screen.geometry())
        self.title.show()
        self._away.show()
        window.showFullScreen()
        (window if screen is own else self.window()).activateWindow()

    def leave_full_screen(self) -> None:
        if self.full_screen:
            self.full_screen.close()

    def uncover_window(self) -> None:
        """Call this before asking for something that is typed in the main window."""
        if self.full_screen and self.full_screen.screen() is self.screen():
            self.full_screen.close()
        elif self.full_screen:
            self.window().activateWindow()

    def _come_back(self) -> None:
        self.full_screen = None
        self._home.insertWidget(0, self._stage)
        self.title.hide()
        self._away.hide()
        self.window().activateWindow()


class _FullScreen(QWidget):
    closed = Signal()

    def __init__(self, viewer: PhotoViewer, layout: QLayout) -> None:
        super().__init__(viewer, Qt.WindowType.Window)
        self.setWindowTitle(tr("Photos"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setLayout(layout)
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self).activated.connect(self.close)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

"""Shows one picture, with zoom and pan."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from reviewer_app.ui.i18n import tr
from reviewer_app.ui.theme import colours
from reviewer_app.ui.widgets.basic import STRETCH, column, frame, icon_button, row

_STEP = 1.4
_MAX_ZOOM = 24.0
_SCENE_WIDTH = 1000


class PhotoView(QGraphicsView):
    zoomed_in = Signal()
    """The user zoomed in for the first time, so a larger picture is now useful."""

    def __init__(self, *, wheel_zooms: bool) -> None:
        """If `wheel_zooms` is False, the wheel zooms only with Ctrl or after a click on the picture."""
        super().__init__()
        self.zoom = 1.0
        self._wheel_zooms = wheel_zooms
        self._was_zoomed = False
        self.message = ""
        self.setScene(QGraphicsScene(self))
        self._picture = self.scene().addPixmap(QPixmap())
        self._picture.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.setAcceptDrops(False)  # The main window handles dropped files.
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setBackgroundBrush(QColor(colours().window))
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName(tr("Photo"))
        buttons = [
            icon_button("dash", tr("Zoom out"), lambda: self.zoom_to(self.zoom / _STEP, centred=True)),
            icon_button("plus", tr("Zoom in"), lambda: self.zoom_to(self.zoom * _STEP, centred=True)),
            icon_button("fit", tr("Fit"), lambda: self.zoom_to(1)),
        ]
        for one in buttons:
            one.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._controls = frame(row(*buttons, margin=1, spacing=0), "card")
        self.setLayout(column(STRETCH, row(STRETCH, self._controls), margin=6))
        self.show_message("")

    @property
    def has_picture(self) -> bool:
        return not self._picture.pixmap().isNull()

    def show_message(self, text: str) -> None:
        self.message, self.zoom, self._was_zoomed = text, 1.0, False
        self._picture.setPixmap(QPixmap())
        self._controls.hide()
        self.viewport().update()

    def show_image(self, image: QImage) -> None:
        """The zoom and the position are kept, so a larger copy can replace the picture."""
        self.message = ""
        self._picture.setPixmap(QPixmap.fromImage(image))
        self._picture.setScale(_SCENE_WIDTH / image.width())
        self.setSceneRect(self._picture.sceneBoundingRect())
        self._controls.show()
        if self.zoom == 1:
            self.zoom_to(1)

    def zoom_to(self, zoom: float, *, centred: bool = False) -> None:
        """A zoom of 1 fits the whole picture in the view."""
        if not self.has_picture:
            return
        self.zoom = min(max(zoom, 1.0), _MAX_ZOOM)
        whole, room = self.sceneRect(), self.viewport().rect()
        middle = self.mapToScene(room.center())
        fitting = min(max(room.width(), 1) / whole.width(), max(room.height(), 1) / whole.height())
        factor = fitting * self.zoom / self.transform().m11()
        self.scale(factor, factor)
        if centred:
            self.centerOn(middle)
        if self.zoom > 1 and not self._was_zoomed:
            self._was_zoomed = True
            self.zoomed_in.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._wheel_zooms or self.hasFocus() or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_to(self.zoom * _STEP ** (event.angleDelta().y() / 120))
        else:
            event.ignore()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom_to(1 if self.zoom > 1 else 3)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ("+", "=", "-"):
            self.zoom_to(self.zoom / _STEP if event.text() == "-" else self.zoom * _STEP, centred=True)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.zoom_to(self.zoom, centred=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.message:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colours().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(12, 12, -12, -12), flags, self.message)

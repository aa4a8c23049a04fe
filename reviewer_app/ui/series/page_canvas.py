"""Shows an album page, and lets a person move, size, turn, add and remove its boxes."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from reviewer_app.matchbox.pages.boxes import Box, Point, in_reading_order
from reviewer_app.ui.theme import colours

# In pixels of the screen.
_MARGIN, _GRIP, _KNOB_DISTANCE = 20, 7, 16
# In shares of the page.
_LEAST_SIDE, _KEY_STEP = 0.01, 0.001
_KEY_DEGREES = 0.2
_MOST_ZOOM = 8
_GRIPS = [(across, down) for across in (-1, 1, 0) for down in (-1, 1, 0) if across or down]
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
# The boxes lie on a scan, so their colours do not follow the theme.
_BOX, _CHOSEN, _CUT = QColor("#3d8bff"), QColor("#ffb020"), QColor("#b8b8b8")


class PageBoxes:
    """The boxes of one page, with the chosen one and the earlier states."""

    def __init__(self, boxes: Sequence[Box] = (), cut_before: Sequence[Box] = ()) -> None:
        self.boxes, self.cut_before = list(boxes), cut_before
        self.chosen = self.boxes[0] if boxes else None
        self.history: list[tuple[list[Box], Box | None]] = []

    def remember(self) -> None:
        self.history.append((self.boxes, self.chosen))

    def replace(self, old: Box | None, new: Box | None) -> None:
        kept = [box for box in self.boxes if box is not old]
        self.boxes, self.chosen = in_reading_order([*kept, new] if new else kept), new

    def mark_as_cut(self, done: Sequence[Box]) -> None:
        if done:
            self.boxes = [box for box in self.boxes if box not in done]
            self.cut_before, self.chosen, self.history = [*self.cut_before, *done], None, []

    def step(self, by: int) -> None:
        if self.boxes:
            at = self.boxes.index(self.chosen) + by if self.chosen else 0
            self.chosen = self.boxes[at % len(self.boxes)]


class PageCanvas(QWidget):
    changed = Signal()
    """The boxes changed, or another one was chosen."""

    def __init__(self) -> None:
        super().__init__()
        self.page, self.image = PageBoxes(), QImage()
        self._zoom, self._shift = 1.0, QPointF()
        self._drag: Callable[[Point], Box | None] | None = None
        self._pressed: QPointF | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMinimumSize(320, 320)

    def show_page(self, page: PageBoxes, image: QImage) -> None:
        self.page, self.image, self._drag = page, image, None
        self._zoom, self._shift = 1.0, QPointF()
        self._announce()

    def add(self) -> None:
        """The new box has the size of the chosen one, and lies on the first free place."""
        if self.image.isNull():
            return
        area, like = self._area(), self.page.chosen or Box(0, 0, 0.12, 0.18)
        free = (
            box
            for down in range(2, 19)
            for across in range(2, 19)
            for box in [Box(area.width() * across / 20, area.height() * down / 20, like.width, like.height)]
            if not any(map(box.overlaps, [*self.page.boxes, *self.page.cut_before]))
        )
        self._edit(None, next(free, like._replace(x=area.center().x(), y=area.center().y())))

    def remove(self) -> None:
        if box := self.page.chosen:
            at = self.page.boxes.index(box)
            self._edit(box, None)
            self.page.chosen = next(iter(self.page.boxes[at:] or self.page.boxes[-1:]), None)
            self._announce()

    def turn_a_quarter(self) -> None:
        """The label turns clockwise, so its top is the box's next side the other way."""
        if box := self.page.chosen:
            self._edit(box, box.quarter_turned().quarter_turned().quarter_turned())

    def undo(self) -> None:
        if self.page.history:
            self.page.boxes, self.page.chosen = self.page.history.pop()
            self._announce()

    def to_screen(self) -> QTransform:
        area = self._area()
        room = (self.width() - 2 * _MARGIN) / area.width(), (self.height() - 2 * _MARGIN) / area.height()
        scale = min(room) * self._zoom
        origin = QRectF(self.rect()).center() + self._shift - area.center() * scale
        return QTransform(scale, 0, 0, scale, origin.x(), origin.y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, box = Qt.Key(event.key()), self.page.chosen
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if key == Qt.Key.Key_Space:
            self.page.step(-1 if shift else 1)
            self._zoom, self._shift = 1.0, QPointF()
            self._announce()
        elif key in _ARROWS and box:
            across, down = _ARROWS[key]
            # A key that is held down goes faster, and is undone in one step.
            speed = 4 if event.isAutoRepeat() else 1
            step = _KEY_STEP * speed
            if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                new = box._replace(angle=box.angle + (across + down) * _KEY_DEGREES * speed)
            elif shift:
                corner = box.on_page(box.width / 2 + across * step, box.height / 2 + down * step)
                new = _sized(box, (1, 1), corner)
            else:
                new = self._moved(box, (0, 0), (across * step, down * step))
            self._edit(box, new, remember=not event.isAutoRepeat())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.image.isNull() or event.button() != Qt.MouseButton.LeftButton:
            return
        self._pressed, start = event.position(), self._on_page(event.position())
        self._drag = self._grip_at(event.position())
        if not self._drag:
            under = [box for box in self.page.boxes if box.contains(*start)]
            self.page.chosen = box = min(under, key=lambda box: box.area, default=None)
            self._drag = partial(self._moved, box, start) if box else partial(self._drawn, start)
        self._announce()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        # A click with an unsteady hand changes nothing.
        if not self._drag or (
            self._pressed is not None and (event.position() - self._pressed).manhattanLength() < 3
        ):
            return
        if box := self._drag(self._on_page(event.position())):
            self._edit(self.page.chosen, box, remember=self._pressed is not None)
            self._pressed = None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Zooms about the pointer."""
        zoom = min(max(self._zoom * 1.0015 ** event.angleDelta().y(), 1.0), _MOST_ZOOM)
        pointer = event.position() - QRectF(self.rect()).center()
        self._shift = pointer + (self._shift - pointer) * (zoom / self._zoom) if zoom > 1 else QPointF()
        self._zoom = zoom
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.fillRect(self.rect(), QColor(colours().hover))
            if not self.image.isNull():
                painter.drawImage(self.to_screen().mapRect(self._area()), self.image)
                for box in self.page.cut_before:
                    self._paint_box(painter, box, QPen(_CUT, 2, Qt.PenStyle.DashLine), "✓")
                for number, box in enumerate(self.page.boxes, 1):
                    colour = _CHOSEN if box is self.page.chosen else _BOX
                    self._paint_box(painter, box, QPen(colour, 1.5), str(number))
                if self.page.chosen:
                    self._paint_grips(painter, self.page.chosen)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(colours().accent if self.hasFocus() else colours().border), 2))
            painter.drawRect(self.rect())

    def _paint_box(self, painter: QPainter, box: Box, pen: QPen, text: str) -> None:
        painter.setPen(pen)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolygon(QPolygonF([self._on_screen(corner) for corner in box.corners]))
        badge = QRectF(0, 0, 22, 22)
        badge.moveCenter(self._on_screen((box.x, box.y)))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(pen.color())
        painter.drawEllipse(badge)
        painter.setPen(Qt.GlobalColor.black)
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)

    def _paint_grips(self, painter: QPainter, box: Box) -> None:
        painter.setPen(QPen(_CHOSEN, 1.5))
        painter.drawLine(self._grip(box, (0, -1)), self._knob(box))
        painter.setPen(Qt.GlobalColor.black)
        painter.setBrush(_CHOSEN)
        painter.drawEllipse(self._knob(box), 5, 5)
        for grip in _GRIPS:
            painter.drawRect(QRectF(-3, -3, 6, 6).translated(self._grip(box, grip)))

    def _grip_at(self, place: QPointF) -> Callable[[Point], Box] | None:
        if box := self.page.chosen:
            grips = [(self._grip(box, grip), partial(_sized, box, grip)) for grip in _GRIPS]
            for centre, drag in [(self._knob(box), partial(_turned, box)), *grips]:
                if math.hypot(centre.x() - place.x(), centre.y() - place.y()) <= _GRIP:
                    return drag
        return None

    def _grip(self, box: Box, grip: tuple[int, int]) -> QPointF:
        return self._on_screen(box.on_page(grip[0] * box.width / 2, grip[1] * box.height / 2))

    def _knob(self, box: Box) -> QPointF:
        return self._on_screen(box.on_page(0, -box.height / 2 - _KNOB_DISTANCE / self.to_screen().m11()))

    def _moved(self, box: Box, start: Point, end: Point) -> Box:
        x, y = self._within_page((box.x + end[0] - start[0], box.y + end[1] - start[1]))
        return box._replace(x=x, y=y)

    def _drawn(self, start: Point, end: Point) -> Box | None:
        box = Box(0, 0, 0, 0).with_sides(*self._within_page(start), *self._within_page(end))
        return box if min(box.width, box.height) >= _LEAST_SIDE else None

    def _within_page(self, point: Point) -> Point:
        area = self._area()
        return min(max(point[0], 0), area.width()), min(max(point[1], 0), area.height())

    def _area(self) -> QRectF:
        width, height = max(1, self.image.width()), max(1, self.image.height())
        return QRectF(0, 0, width / max(width, height), height / max(width, height))

    def _on_screen(self, point: Point) -> QPointF:
        return self.to_screen().map(QPointF(*point))

    def _on_page(self, place: QPointF) -> Point:
        point = self.to_screen().inverted()[0].map(place)
        return point.x(), point.y()

    def _edit(self, old: Box | None, new: Box | None, *, remember: bool = True) -> None:
        if remember:
            self.page.remember()
        self.page.replace(old, new)
        self._announce()

    def _announce(self) -> None:
        self.update()
        self.changed.emit()


def _sized(box: Box, grip: tuple[int, int], to: Point) -> Box:
    """The sides that the grip is on follow it, and the others stay."""
    across, down = box.from_page(*to)
    right, bottom = box.width / 2, box.height / 2
    return box.with_sides(
        min(across, right - _LEAST_SIDE) if grip[0] < 0 else -right,
        min(down, bottom - _LEAST_SIDE) if grip[1] < 0 else -bottom,
        max(across, _LEAST_SIDE - right) if grip[0] > 0 else right,
        max(down, _LEAST_SIDE - bottom) if grip[1] > 0 else bottom,
    )


def _turned(box: Box, to: Point) -> Box:
    return box._replace(angle=math.degrees(math.atan2(to[0] - box.x, box.y - to[1])))


class LabelPreview(QWidget):
    """The chosen box as it will be written."""

    def __init__(self, canvas: PageCanvas) -> None:
        super().__init__()
        self._canvas = canvas
        self.setMinimumHeight(120)
        canvas.changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, image = self._canvas.page.chosen, self._canvas.image
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().hover))
            if not box or image.isNull():
                return
            box = box.scaled(max(image.width(), image.height()))
            scale = min((self.width() - _MARGIN) / box.width, (self.height() - _MARGIN) / box.height)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(QRectF(self.rect()).center())
            painter.scale(scale, scale)
            painter.setClipRect(QRectF(-box.width / 2, -box.height / 2, box.width, box.height))
            painter.rotate(-box.angle)
            painter.drawImage(QPointF(-box.x, -box.y), image)

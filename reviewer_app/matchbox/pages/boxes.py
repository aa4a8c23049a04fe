"""A turned rectangle on a page."""

import math
from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    """`x` and `y` are the centre. Lengths are in shares of the page's longer side, or in pixels if scaled."""

    x: float
    y: float
    width: float
    height: float
    angle: float = 0.0
    """In degrees clockwise."""

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def corners(self) -> list[Point]:
        """Clockwise from the top left."""
        signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        return [self.on_page(across * self.width / 2, down * self.height / 2) for across, down in signs]

    def on_page(self, across: float, down: float) -> Point:
        """Where a point lies that is measured from the centre, along the box's own sides."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return self.x + across * cos - down * sin, self.y + across * sin + down * cos

    def from_page(self, x: float, y: float) -> Point:
        return Box(0, 0, 0, 0, -self.angle).on_page(x - self.x, y - self.y)

    def contains(self, x: float, y: float) -> bool:
        across, down = self.from_page(x, y)
        return abs(across) <= self.width / 2 and abs(down) <= self.height / 2

    def overlaps(self, other: "Box") -> bool:
        """True if one has the other's centre. Neighbours that only touch do not overlap."""
        return self.contains(other.x, other.y) or other.contains(self.x, self.y)

    def scaled(self, factor: float) -> "Box":
        return Box(self.x * factor, self.y * factor, self.width * factor, self.height * factor, self.angle)

    def with_sides(self, left: float, top: float, right: float, bottom: float) -> "Box":
        """The sides are measured from the present centre."""
        x, y = self.on_page((left + right) / 2, (top + bottom) / 2)
        return Box(x, y, abs(right - left), abs(bottom - top), self.angle)

    def quarter_turned(self) -> "Box":
        """The same part of the page, with the next side clockwise as its top."""
        return Box(self.x, self.y, self.height, self.width, (self.angle + 270) % 360 - 180)


def in_reading_order(boxes: Iterable[Box]) -> list[Box]:
    rows: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: box.y):
        if rows and box.y < max(y for _, y in rows[-1][0].corners):
            rows[-1].append(box)
        else:
            rows.append([box])
    return [box for row in rows for box in sorted(row)]

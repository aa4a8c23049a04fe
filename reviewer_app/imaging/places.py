"""Places in a picture, as shares of its width and height."""


def turned(x: float, y: float, degrees: int) -> tuple[float, float]:
    """Where a place ends up when the picture is turned clockwise by a multiple of 90 degrees."""
    for _ in range(degrees // 90 % 4):
        x, y = 1 - y, x
    return x, y

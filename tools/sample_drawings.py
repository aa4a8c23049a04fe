"""Draws the sample's stand-ins for photos."""

from PIL import Image, ImageDraw, ImageFont

_WIDTH, _HEIGHT, _SCALE = 800, 600, 2
_UPRIGHT = (175, 0, 625, 600)


class Canvas:
    def __init__(self, background: str) -> None:
        self._image = Image.new("RGB", (_WIDTH * _SCALE, _HEIGHT * _SCALE), background)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, x: int, y: int, width: int, height: int, colour: str, radius: int = 4) -> None:
        self._draw.rounded_rectangle(_scaled(x, y, x + width, y + height), radius * _SCALE, colour)

    def disc(self, x: int, y: int, radius: int, colour: str) -> None:
        self._draw.ellipse(_scaled(x - radius, y - radius, x + radius, y + radius), colour)

    def arc(self, x: int, y: int, radius: int, angles: tuple[int, int], colour: str, width: int) -> None:
        bounds = _scaled(x - radius, y - radius, x + radius, y + radius)
        self._draw.arc(bounds, *angles, colour, width * _SCALE)

    def line(self, colour: str, width: int, *points: int) -> None:
        self._draw.line(_scaled(*points), colour, width * _SCALE, joint="curve")

    def shape(self, colour: str, *points: int) -> None:
        self._draw.polygon(_scaled(*points), colour)

    def finish(self, part: tuple[int, int, int, int] = (0, 0, _WIDTH, _HEIGHT)) -> Image.Image:
        """A part that is taller than it is wide gives a portrait picture, as a phone does."""
        image = self._image.crop(_scaled(*part))
        size = (_HEIGHT, _WIDTH) if image.height > image.width else (_WIDTH, _HEIGHT)
        image = image.resize(size, Image.Resampling.LANCZOS)
        draw = ImageDraw.Draw(image)
        draw.rounded_rectangle((12, size[1] - 34, 186, size[1] - 10), 5, "#20242b")
        draw.text((22, size[1] - 30), "DRAWN, NOT A PHOTO", "white", ImageFont.load_default(14))
        return image.quantize(48, dither=Image.Dither.NONE)


def rack(
    hood: str = "fitted", loose: bool = False, scratched: bool = False, cropped: bool = False
) -> Image.Image:
    canvas = Canvas("#2c323b")
    for x in (60, 700):
        canvas.box(x, 0, 40, 600, "#7b8593", 0)
        for y in range(14, 600, 36):
            canvas.box(x + 14, y, 12, 12, "#2c323b", 1)
    canvas.box(64, 150, 672, 170, "#b9c1cc")
    canvas.box(108, 158, 584, 154, "#e3e7ec")
    canvas.box(124, 172, 96, 34, "#2f6fc4")
    if scratched:
        canvas.line("#e3e7ec", 7, 120, 200, 160, 178, 180, 202, 226, 174)
    for index in range(6):
        canvas.disc(500 + index * 30, 188, 6, "#3fb56b" if index % 3 else "#e8b23a")
    for index in range(20):
        canvas.box(128 + index % 10 * 55, 226 + index // 10 * 40, 40, 26, "#49515d", 2)
    for x, y in ((82, 176), (82, 294), (718, 176), (718, 294)):
        if loose and (x, y) == (718, 294):
            canvas.disc(x, y, 9, "#14171c")
            canvas.line("#d9dde2", 9, x, y, x + 36, y + 26)
            x, y = x + 38, y + 28
        canvas.disc(x, y, 13, "#f4f6f8")
        canvas.line("#59616d", 3, x - 8, y, x + 8, y)
        canvas.line("#59616d", 3, x, y - 8, x, y + 8)
    if hood != "absent":
        canvas.box(64, 336, 672, 92, "#5d87a8")
        tip = 28 if hood == "fitted" else -28
        for x in range(150, 680, 72):
            canvas.line("#eef4f8", 7, x, 358, x + tip, 382, x, 406)
    return canvas.finish((350, 0, 800, 600)) if cropped else canvas.finish()


def patch_cords(frame: bool = False, sleeved: bool = True, tight: bool = False) -> Image.Image:
    canvas = Canvas("#343a44")
    canvas.box(50, 60, 700, 130, "#ece5d3" if frame else "#dfe4ea")
    for index in range(5):
        x = 150 + index * 110
        canvas.box(x - 26, 100, 52, 56, "#49515d")
        canvas.line("#f0c93c", 7, x, 170, x, 250, 370 + index * 12, 350, 370 + index * 12, 600)
        canvas.box(x - 13, 118, 26, 76, "#38a169" if frame else "#3d86e0")
    if tight:
        canvas.arc(604, 262, 24, (0, 360), "#f0c93c", 7)
    if sleeved:
        canvas.box(352, 350, 86, 260, "#aeb6c0", 10)
        for y in range(364, 600, 16):
            canvas.line("#7f8894", 4, 352, y, 438, y)
    return canvas.finish()


def extinguisher(low: bool = False, sealed: bool = True, dented: bool = False) -> Image.Image:
    canvas = Canvas("#e9e4da")
    canvas.box(0, 520, 800, 80, "#a39c90", 0)
    canvas.box(310, 200, 180, 350, "#cf3730", 56)
    canvas.box(310, 320, 180, 110, "#f7f3ea", 0)
    for y in (346, 374, 402):
        canvas.line("#8d877c", 6, 336, y, 464, y)
    canvas.box(378, 130, 44, 80, "#8b929b")
    canvas.line("#24282e", 14, 390, 130, 520, 84)
    canvas.line("#24282e", 14, 400, 148, 520, 150)
    canvas.line("#24282e", 16, 380, 168, 290, 190, 262, 290, 268, 440)
    canvas.disc(430, 190, 42, "#5c636c")
    canvas.disc(430, 190, 36, "white")
    for angles, colour in (((180, 240), "#cf3730"), ((240, 300), "#2f9e5b"), ((300, 360), "#e8b23a")):
        canvas.arc(430, 190, 32, angles, colour, 11)
    canvas.line("#24282e", 4, 430, 194, *((402, 180) if low else (430, 162)))
    if sealed:
        canvas.arc(362, 126, 18, (0, 360), "#e8b23a", 6)
    if dented:
        canvas.line("#5f1713", 6, 450, 450, 426, 474, 456, 492, 430, 524)
    return canvas.finish(_UPRIGHT)


def corridor(blocked: bool = False, lamp: str = "absent") -> Image.Image:
    canvas = Canvas("#dcdfe2")
    canvas.shape("#9ba3a8", 0, 600, 290, 400, 510, 400, 800, 600)
    canvas.shape("#f1f2f3", 0, 0, 290, 130, 510, 130, 800, 0)
    canvas.box(290, 130, 220, 270, "#c7ccd0", 0)
    canvas.box(345, 210, 110, 190, "#3c8c68", 0)
    canvas.line("#e6ebe8", 6, 358, 310, 442, 310)
    canvas.line("#e8c63a", 7, 70, 600, 312, 400)
    canvas.line("#e8c63a", 7, 730, 600, 488, 400)
    if lamp != "absent":
        canvas.box(365, 166, 70, 28, "white")
        canvas.disc(378, 158, 12, "#ffe98a")
        canvas.disc(
            *((422, 158) if lamp == "sound" else (440, 196)), 12, "#ffe98a" if lamp == "sound" else "#555"
        )
    if blocked:
        for x, y, size in ((280, 390, 130), (416, 410, 116), (330, 290, 100)):
            canvas.box(x, y, size, size, "#bd8d55")
            canvas.line("#e2c79c", 12, x + size // 2, y, x + size // 2, y + size)
    return canvas.finish(_UPRIGHT)


def floor() -> Image.Image:
    canvas = Canvas("#b5b0a6")
    for offset in range(-200, 1000, 160):
        canvas.line("#969187", 4, offset, 0, offset + 120, 600)
        canvas.line("#969187", 4, 0, offset, 800, offset - 110)
    canvas.box(300, 440, 96, 220, "#3a3f47", 46)
    return canvas.finish()


def _scaled(*values: int) -> tuple[int, ...]:
    return tuple(value * _SCALE for value in values)

"""Names a picture's dominant colours, in the language of the records."""

from collections import Counter

from PIL import Image

_SIDE = 64
_MIN_SHARE = 0.06
_MAX_COLOURS = 5
# Each hue's upper end, in degrees.
_HUES = (
    (15, "红色"),
    (42, "橙色"),
    (68, "黄色"),
    (165, "绿色"),
    (195, "青色"),
    (258, "蓝色"),
    (325, "紫色"),
    (361, "红色"),
)


def dominant_colours(image: Image.Image) -> list[str]:
    # Sample the pixels. Averaging red ink with white paper would give pink.
    pixels = image.resize((_SIDE, _SIDE), Image.Resampling.NEAREST).convert("HSV").tobytes()
    shares = Counter(
        _name(hue * 360 / 255, saturation / 255, value / 255)
        for hue, saturation, value in zip(pixels[::3], pixels[1::3], pixels[2::3], strict=True)
    )
    return [name for name, count in shares.most_common(_MAX_COLOURS) if count >= _MIN_SHARE * _SIDE**2]


def _name(hue: float, saturation: float, value: float) -> str:
    if value < 0.2:
        return "黑色"
    if saturation < 0.12 or (value < 0.4 and saturation < 0.3):
        return "白色" if value > 0.82 else "灰色" if value > 0.3 else "黑色"
    name = next(name for end, name in _HUES if hue < end)
    if name in ("橙色", "黄色"):
        return "棕色" if value < 0.62 else "米色" if saturation < 0.35 else name
    return "粉色" if name == "红色" and saturation < 0.45 and value > 0.7 else name

"""Draws the sample's matchbox labels, and writes the made-up records of some.

Run as `python -m tools.make_sample_collection FONT`, with a font that has Chinese (WenQuanYi Micro Hei).
"""

import json
import math
import shutil
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

OUT = Path(__file__).parent.parent / "resources" / "sample" / "collection"
WIDTH, HEIGHT, SCALE = 300, 420, 3
PAPER, INK = "#f4ead2", "#2b2622"
COLOURS = {"红色": "#c2392b", "绿色": "#3c7a52", "蓝色": "#2d5f94", "橙色": "#dd8530", "紫色": "#73508f"}


class Label:
    def __init__(self, font: str, colour: str, plain: bool = False) -> None:
        self.font, self.colour = font, COLOURS[colour]
        self.image = Image.new("RGB", (WIDTH * SCALE, HEIGHT * SCALE), PAPER)
        self.draw = ImageDraw.Draw(self.image)
        self.draw.rectangle(scaled(10, 10, 290, 410), outline=self.colour, width=(1 if plain else 5) * SCALE)
        if not plain:
            self.draw.rectangle(scaled(10, 346, 290, 410), self.colour)

    def write(self, y: int, text: str, size: int, colour: str) -> None:
        font = ImageFont.truetype(self.font, size * SCALE)
        self.draw.text(scaled(WIDTH / 2, y), text, colour, font, anchor="mm")

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self.draw.ellipse(scaled(x - radius, y - radius, x + radius, y + radius), colour)

    def shape(self, colour: str, *points: float) -> None:
        self.draw.polygon(scaled(*points), colour)

    def save(self, name: str) -> None:
        path = OUT / "labels" / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        small = self.image.resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS)
        small.quantize(32, dither=Image.Dither.NONE).save(path, optimize=True)


def scaled(*numbers: float) -> list[float]:
    return [number * SCALE for number in numbers]


def flower(label: Label, variant: int) -> None:
    label.shape(COLOURS["绿色"], 146, 200, 154, 200, 154, 346, 146, 346)
    label.shape(COLOURS["绿色"], 150, 325, 190, 280, 235, 275, 200, 315)
    petals = 5 + variant
    for petal in range(petals):
        angle = 2 * math.pi * petal / petals - math.pi / 2
        label.disc(150 + 52 * math.cos(angle), 185 + 52 * math.sin(angle), 150 / petals + 4, label.colour)
    label.disc(150, 185, 30, "#efc04a")


def peaks(label: Label, variant: int) -> None:
    label.disc(70 + 40 * variant, 130, 26, COLOURS["红色"])
    label.shape(label.colour, 14, 310, 90 + 12 * variant, 160, 170, 260, 225 - 8 * variant, 190, 286, 310)
    for y in (318, 330):
        label.shape(INK, 30 + 6 * variant, y, 260, y, 260, y + 3, 30 + 6 * variant, y + 3)


def boat(label: Label, variant: int) -> None:
    sails = 1 + variant % 3
    for sail in range(sails):
        left, width = 70 + 160 * sail / sails, 150 / sails
        label.shape(label.colour, left, 268, left + width, 268, left + width * 0.8, 105 + 18 * sail)
    label.shape(INK, 50, 278, 250, 278, 218, 314, 82, 314)


# Folder, series name, drawing, style; then each object's title, colour, factory, country and number of views.
SERIES = [
    ("S1", "四季花卉", flower, "剪纸艺术", [
        ("梅花", "红色", "青溪火柴厂", "中国", 2),
        ("海棠", "橙色", "青溪火柴廠", "中国", 2),
        ("鸢尾", "紫色", "青溪火柴厂", "China", 2),
        ("山茶", "红色", "青溪火柴厂", "中国", 2),
        ("雏菊", "蓝色", "青溪火柴厂", "中国", 1),
        ("金盏", "橙色", "青溪火柴厂", "中国", 1),
    ]),
    ("S2", "山水小景", peaks, "木刻版画", [
        ("晨峰", "绿色", "青溪市火柴厂", "中国", 1),
        ("远山", "蓝色", "青溪市火柴厂", "中国", 1),
        ("秋岭", "橙色", "青溪市火柴厂", "中国", 1),
        ("暮色", "紫色", "青溪市火柴厂", "中国", 1),
    ]),
    ("S3", "江上帆影", boat, "图形海报风格", [
        ("孤帆", "蓝色", "白沙火柴厂", "中国", 2),
        ("双帆", "绿色", "白沙火柴厂", "中国", 2),
        ("三帆", "红色", "白沙火柴厂", "中国", 2),
    ]),
]  # fmt: skip
UNCATALOGUED = "S3"


def draw_object(font: str, name: str, series: tuple, number: int) -> dict:
    _, series_name, drawing, style, objects = series
    title, colour, factory, country, views = objects[number - 1]
    front = Label(font, colour)
    drawing(front, number - 1)
    front.write(52, title, 40, INK)
    front.write(368, factory, 21, PAPER)
    front.write(394, f"安全火柴  {len(objects)}-{number}", 14, PAPER)
    front.save(f"{name}-1" if views > 1 else name)
    if views > 1:
        back = Label(font, colour, plain=True)
        for y, text, size in ((120, series_name, 34), (190, f"第 {number} 枚", 22), (300, factory, 22)):
            back.write(y, text, size, INK)
        back.write(380, "DRAWN, NOT A SCAN", 13, back.colour)
        back.save(f"{name}-2")
    return {
        "id": name.rpartition("/")[2],
        "title": title,
        "description": f"米色底，{colour}边框，中绘{title}，下方印厂名。",
        "series": {"name": series_name, "no": str(number)},
        "manufacturer": factory,
        "country": country,
        "art_style": style,
        "function_type": "艺术",
        "dominant_colors": ["米色", colour],
        "text_content": f"{title}\n{factory}\n安全火柴 {len(objects)}-{number}",
    }


def add_donation() -> None:
    """An album page that holds the label which S1 lacks, and a second scan of another label."""
    labels, page = OUT / "labels", Image.new("RGB", (1180, 1080), "#26221f")
    names = ("S1/A005", "S1/A006", "S2/B002", "S2/B004", "S3/C001-1", "S3/C003-1")
    for at, (name, angle) in enumerate(zip(names, (2, -3, 1, -2, 4, -1), strict=True)):
        label = Image.open(labels / f"{name}.png").convert("RGBA")
        label = label.rotate(angle, Image.Resampling.BICUBIC, expand=True)
        page.paste(label, (50 + at % 3 * 380, 60 + at // 3 * 510), label)
    (labels / "UNSORTED").mkdir()
    page.save(labels / "UNSORTED" / "PAGE1.jpg", quality=80)
    (labels / "S1" / "A005.png").unlink()
    (OUT / "records" / "A005.json").unlink()
    again = Image.open(labels / "S2" / "B001.png").convert("RGB").crop((5, 6, 296, 415)).resize((350, 492))
    again.point(lambda value: value * 0.9).save(labels / "D002.jpg", quality=80)


def main(font: str) -> None:
    shutil.rmtree(OUT, ignore_errors=True)
    records = []
    for letter, series in zip("ABC", SERIES, strict=True):
        for number in range(1, len(series[4]) + 1):
            record = draw_object(font, f"{series[0]}/{letter}{number:03}", series, number)
            records += [] if series[0] == UNCATALOGUED else [record]
    records.append(draw_object(font, "S2/B005", SERIES[2], 2))  # Misfiled on purpose.
    draw_object(font, "D001", SERIES[1], 3)
    cover = Label(font, "红色")
    cover.write(150, SERIES[0][1], 52, cover.colour)
    cover.write(230, "全套六枚", 24, INK)
    cover.write(378, SERIES[0][4][0][2], 21, PAPER)
    cover.save("S1/series/cover")
    records.append({"id": "cover", "title": "全套封面", "description": "", "series": {"name": SERIES[0][1]}})
    (OUT / "records").mkdir()
    for record in records:
        text = json.dumps(record, ensure_ascii=False, indent=2) + "\n"
        (OUT / "records" / f"{record['id']}.json").write_text(text, "utf-8")
    add_donation()


if __name__ == "__main__":
    main(sys.argv[1])

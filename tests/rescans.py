"""Made-up labels, and what scanning one again does to it. `chance` is a seeded `random.Random`."""

from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont

from tests import pictures

INKS = ((190, 35, 35), (30, 70, 165), (25, 115, 60), (205, 115, 15), (110, 40, 130))
WORDS = ("SAFETY", "MATCHES", "TIGER", "HARBOUR", "STAR", "WORKS", "CRANE", "BEST", "LOTUS", "EXPORT")


def label(series, motif, number=None, ink=0):
    """The labels of a series share their shape, paper, inks, frame and heading."""
    style, own = Random(f"series {series}"), Random(f"motif {series} {motif}")
    width, height = style.choice([(420, 600), (600, 420), (380, 620), (500, 500)])
    first = style.randrange(len(INKS))
    inks = [INKS[(first + ink + step) % len(INKS)] for step in (0, style.randrange(1, 5))]
    paper = style.choice([(240, 232, 210), (245, 243, 236), (238, 215, 130)])
    picture = Image.new("RGB", (width, height), paper)
    draw, edge = ImageDraw.Draw(picture), style.randrange(14, 34)
    draw.rectangle((edge, edge, width - edge, height - edge), outline=inks[0], width=style.randrange(3, 14))
    for x in range(edge + 20, width - edge - 30, style.randrange(22, 60)):
        draw.ellipse((x, height - edge - 34, x + 12, height - edge - 22), inks[1])
    heading, font = " ".join(style.sample(WORDS, 2)), ImageFont.load_default(style.randrange(26, 36))
    draw.text((width / 2, edge + style.randrange(36, 56)), heading, inks[0], font, "mm", stroke_width=1)
    for _ in range(14):
        x, y = own.uniform(0.27, 0.73) * width, own.uniform(0.36, 0.66) * height
        corners = [(x + own.uniform(-70, 70), y + own.uniform(-55, 55)) for _ in range(own.randrange(3, 6))]
        draw.polygon(corners, own.choice([*inks, paper]), (30, 30, 30), 2)
    text = f"No. {motif if number is None else number}"
    draw.text((edge + 26, height - edge - 74), text, (30, 30, 30), ImageFont.load_default(28))
    return picture.filter(ImageFilter.GaussianBlur(0.7))


def relit(picture, chance):
    values = (np.asarray(picture) / 255) ** chance.uniform(0.75, 1.3) * chance.uniform(0.7, 1.15)
    values *= [chance.uniform(0.92, 1.08) for _ in range(3)]
    values *= np.linspace(1, chance.uniform(0.8, 1.1), picture.width)[:, None]
    lit = Image.fromarray((values * 255).clip(0, 255).astype(np.uint8))
    return pictures.exposed(ImageEnhance.Color(lit).enhance(chance.uniform(0.8, 1.2)), 1, chance)


def trimmed(picture, chance):
    left, top, right, bottom = (chance.uniform(0, 0.08) for _ in range(4))
    width, height = picture.size
    return picture.crop((width * left, height * top, width * (1 - right), height * (1 - bottom)))


def on_a_bed(picture, chance):
    left, top, right, bottom = (round(chance.uniform(0.02, 0.25) * min(picture.size)) for _ in range(4))
    size = picture.width + left + right, picture.height + top + bottom
    bed = Image.new("RGB", size, chance.choice(["white", (25, 25, 28)]))
    bed.paste(picture, (left, top))
    return bed


def dusty(picture, chance):
    picture = picture.copy()
    for _ in range(4):
        place = chance.uniform(0, picture.width), chance.uniform(0, picture.height)
        ImageDraw.Draw(picture).circle(place, max(picture.size) / 500, (90, 80, 70))
    return picture


CHANGES = (pictures.tilted, trimmed, relit, pictures.turned, pictures.resized, pictures.recompressed)


def rescanned(picture, chance, count=6):
    for change in sorted(chance.sample(CHANGES, count), key=CHANGES.index):
        picture = change(picture, chance)
    return picture


def save(folder, scans):
    for name, picture in scans.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        picture.save(folder / name)
    return folder

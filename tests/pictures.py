"""Made-up photos, and what people and cameras do to a photo. `chance` is a seeded `random.Random`."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont


def scene(chance, size=(530, 730)):
    """Boxes and cables on an unevenly lit wall."""
    wall = Image.frombytes("L", (3, 3), bytes(chance.randrange(70, 200) for _ in range(9)))
    picture = wall.resize(size, Image.Resampling.BILINEAR).convert("RGB")
    draw = ImageDraw.Draw(picture)
    for number in range(90):
        x, y, colour = (
            chance.uniform(-0.1, 1) * size[0],
            chance.uniform(-0.1, 1) * size[1],
            chance.randbytes(3),
        )
        width, height = (chance.uniform(0.1, 1) * max(size) / (2.5 + number / 6) for _ in range(2))
        if number % 3:
            draw.rectangle((x, y, x + width, y + height), tuple(colour), "black")
        else:
            draw.arc((x, y, x + 3 * width, y + 3 * height), 0, 200, tuple(colour), 4)
    return picture


def form(chance, size=(720, 1000)):
    """Always the same printed form, with other handwriting."""
    picture = Image.new("RGB", size, (238, 236, 230))
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(20)
    for row in range(10):
        top = 110 + 80 * row
        draw.rectangle((60, top, size[0] - 60, top + 80), outline=(40, 40, 40), width=2)
        draw.text((75, top + 28), f"Item {row * 37} checked by", (30, 30, 30), font)
        strokes = [
            (330 + 9 * step, top + chance.randrange(22, 58)) for step in range(chance.randrange(8, 25))
        ]
        draw.line(strokes, (30, 40, 110), 2)
    return picture


def stamped(picture, chance):
    picture, height = picture.copy(), min(picture.size) // 26
    text = f"2026-{chance.randrange(1, 13):02}-{chance.randrange(1, 29):02} {chance.randrange(24):02}:15\n"
    text += f"{chance.uniform(20, 40):.4f}N {chance.uniform(100, 120):.4f}E\nCrew {chance.randrange(999)}"
    place, font = (height, picture.height - 5 * height), ImageFont.load_default(height)
    ImageDraw.Draw(picture).text(place, text, "white", font, stroke_width=1, stroke_fill="black")
    return picture


def trimmed(picture, chance):
    left, top, right, bottom = chance.choice([[0.05] * 4, [0.025] * 4, chance.sample([0.05, 0, 0, 0], 4)])
    width, height = picture.size
    return picture.crop((width * left, height * top, width * (1 - right), height * (1 - bottom)))


def resized(picture, chance):
    scale = chance.uniform(0.5, 1.2)
    return picture.resize((round(picture.width * scale), round(picture.height * scale)))


def turned(picture, chance):
    return picture.rotate(chance.choice([90, 180, 270]), expand=True)


def tilted(picture, chance):
    degrees, fill = chance.choice([-1, 1]) * chance.uniform(1, 5), chance.choice(["black", "white"])
    return picture.rotate(degrees, Image.Resampling.BICUBIC, chance.random() < 0.5, fillcolor=fill)


def recompressed(picture, chance):
    picture.save(encoded := io.BytesIO(), "JPEG", quality=chance.randrange(35, 75))
    return Image.open(encoded)


CHANGES = (stamped, trimmed, tilted, turned, resized, recompressed)


def shot_again(picture, chance):
    """Two views of a flat scene, which is the hardest case: there is no parallax to tell them apart."""
    width, height = picture.size
    views = []
    for wobble in (0, 0.015):
        shift = [chance.uniform(-2, 2) * wobble for _ in range(2)]
        corners = [
            (share + moved + chance.uniform(-wobble, wobble)) * length
            for corner in ((0.05, 0.05), (0.05, 0.95), (0.95, 0.95), (0.95, 0.05))
            for share, moved, length in zip(corner, shift, (width, height), strict=True)
        ]
        view = picture.transform(picture.size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC)
        views.append(exposed(view, chance.uniform(0.9, 1.1), chance))
    return views


def exposed(picture, gain, chance):
    noise = np.random.default_rng(chance.randrange(10**9)).normal(0, 2, (picture.height, picture.width, 1))
    return Image.fromarray((np.asarray(picture) * gain + noise).clip(0, 255).astype(np.uint8))


def defocused(picture, chance):
    return picture.filter(ImageFilter.GaussianBlur(chance.uniform(0.003, 0.01) * max(picture.size)))


def shaken(picture, chance):
    length, angle = chance.uniform(0.015, 0.04) * max(picture.size), chance.uniform(0, np.pi)
    steps = np.linspace(-length / 2, length / 2, round(length))
    padded = np.pad(np.asarray(picture), ((60, 60), (60, 60), (0, 0)), "edge")
    total = np.zeros((picture.height, picture.width, 3), np.uint16)
    for step in steps:
        x, y = 60 + round(step * np.cos(angle)), 60 + round(step * np.sin(angle))
        total += padded[y : y + picture.height, x : x + picture.width]
    return Image.fromarray((total // len(steps)).astype(np.uint8))

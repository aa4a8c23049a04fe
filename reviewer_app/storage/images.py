"""Decodes photos to upright 8-bit RGB."""

import io
from pathlib import Path

from PIL import Image, ImageCms, ImageOps

from reviewer_app.storage.errors import UserError


def load_image(path: Path, longest_side: int) -> Image.Image:
    try:
        with Image.open(path) as stored:
            stored.draft("RGB", (longest_side, longest_side))
            image = _to_rgb(ImageOps.exif_transpose(stored))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise UserError("{path} cannot be shown: {cause}", path=path.name, cause=error) from error
    image.thumbnail((longest_side, longest_side))
    return image


def _to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # `convert` clips 16-bit values to white instead of scaling them.
        image = image.convert("I").point(lambda value: value * (1 / 257))
    elif image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        try:
            converted = ImageCms.profileToProfile(
                image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
            )
        except ImageCms.PyCMSError:
            converted = None
        image = converted or image
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")

import pytest
from PIL import Image

from reviewer_app.storage.errors import UserError
from reviewer_app.storage.images import load_image


def test_a_photo_is_turned_upright_and_scaled_down(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (400, 200)).save(tmp_path / "a.jpg", exif=exif)
    assert load_image(tmp_path / "a.jpg", 100).size == (50, 100)


@pytest.mark.parametrize(
    ("mode", "colour", "shown"),
    [
        ("I;16", 128 * 257, (128, 128, 128)),
        ("RGBA", (0, 0, 0, 0), (255, 255, 255)),
        ("CMYK", (0, 255, 255, 0), (255, 0, 0)),
    ],
)
def test_colours_come_out_right(tmp_path, mode, colour, shown):
    Image.new(mode, (4, 4), colour).save(tmp_path / "a.tif")
    assert load_image(tmp_path / "a.tif", 100).getpixel((0, 0)) == shown


def test_a_broken_file_is_named(tmp_path):
    (tmp_path / "broken.jpg").write_bytes(b"\xff\xd8 and no more")
    with pytest.raises(UserError, match=r"broken\.jpg cannot be shown"):
        load_image(tmp_path / "broken.jpg", 100)

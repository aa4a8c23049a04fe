import pytest
from PIL import Image, ImageCms

from reviewer_app.core.errors import UserError
from reviewer_app.imaging.decoding import load_image


@pytest.mark.parametrize("suffix", ["jpg", "tif", "png", "webp", "avif"])
def test_a_photo_is_turned_upright_once_and_scaled_down(tmp_path, suffix):
    exif = Image.Exif()
    exif[0x0112] = 6
    image = Image.new("RGB", (400, 200))
    image.paste("white", (0, 0, 200, 200))
    image.save(tmp_path / f"a.{suffix}", exif=exif)
    upright, turned = (load_image(tmp_path / f"a.{suffix}", 100, degrees).convert("L") for degrees in (0, 90))
    assert (upright.size, upright.getpixel((25, 10)) > 200) == ((50, 100), True)
    assert (turned.size, turned.getpixel((90, 25)) > 200) == ((100, 50), True)


def test_a_200_megapixel_scan_is_no_bomb(tmp_path):
    giant = Image.new("1", (16_000, 12_500))
    giant.paste(1, (0, 6250, 16_000, 12_500))
    giant.save(tmp_path / "a.tif", compression="group4")
    small = load_image(tmp_path / "a.tif", 256)
    assert (small.size, small.getpixel((9, 9)), small.getpixel((9, 190))) == (
        (256, 200),
        (0, 0, 0),
        (255, 255, 255),
    )


@pytest.mark.parametrize(
    "profile", [b"damaged", ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()]
)
def test_a_profile_that_does_not_fit_is_passed_over(tmp_path, profile):
    Image.new("CMYK", (4, 4), (0, 255, 255, 0)).save(tmp_path / "a.tif", icc_profile=profile)
    assert load_image(tmp_path / "a.tif", 100).getpixel((0, 0)) == (255, 0, 0)


@pytest.mark.parametrize(
    ("mode", "colour", "shown"),
    [
        ("I;16", 128 * 257, (128, 128, 128)),
        ("I;16B", 128 * 257, (128, 128, 128)),
        ("F", 0.5, (127, 127, 127)),
        ("LA", (0, 0), (255, 255, 255)),
        ("RGBA", (0, 0, 0, 0), (255, 255, 255)),
        ("CMYK", (0, 255, 255, 0), (255, 0, 0)),
    ],
)
def test_colours_come_out_right(tmp_path, mode, colour, shown):
    Image.new(mode, (4, 4), colour).save(tmp_path / "a.tif")
    assert load_image(tmp_path / "a.tif", 100).getpixel((0, 0)) == shown


def test_a_broken_file_is_named(tmp_path):
    (tmp_path / "broken.jpg").write_bytes(b"\xff\xd8 and no more")
    with pytest.raises(UserError, match=r"broken\.jpg is not an image, or is damaged"):
        load_image(tmp_path / "broken.jpg", 100)

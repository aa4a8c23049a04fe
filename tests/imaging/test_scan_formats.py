import io
import random
import struct
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image
from PIL.TiffImagePlugin import AppendingTiffWriter

from reviewer_app.core.errors import UserError
from reviewer_app.imaging.decoding import load_grey, load_image, size_in_mm
from reviewer_app.imaging.paging import count_pages
from tests.pictures import scene

COLOURS = [(255, 0, 0), (0, 255, 0), (0, 0, 255)]
JPEG_KINDS = [{}, {"progressive": True}, {"restart_marker_rows": 1}, {"optimize": True, "subsampling": 0}]


def save_pages(path, **options):
    first, *rest = (Image.new("RGB", (300, 150), colour) for colour in COLOURS)
    first.save(path, save_all=True, append_images=rest, **options)
    return path


def colour_of(path):
    return pytest.approx(load_image(Path(path), 64).getpixel((5, 5)), abs=4)


def jpeg(**options):
    scene(random.Random(1), (320, 240)).save(encoded := io.BytesIO(), "JPEG", **options)
    return encoded.getvalue()


def raw_tiff(path, order, bits, bands, pixels, zero_is_white=False):
    """Two pixels in a row, in a layout that Pillow cannot write."""
    tags = {256: 2, 257: 1, 258: bits, 259: 1, 262: 1 + (bands > 1), 273: 8, 277: bands, 279: len(pixels)}
    tags[262] -= zero_is_white
    entries = b"".join(struct.pack(f"{order}HHIH2x", tag, 3, 1, value) for tag, value in tags.items())
    head = (b"II*\0" if order == "<" else b"MM\0*") + struct.pack(f"{order}I", 8 + len(pixels))
    path.write_bytes(head + pixels + struct.pack(f"{order}H", len(tags)) + entries + bytes(4))
    return path


@pytest.mark.parametrize(
    ("name", "options"),
    [("a.pdf", {}), ("a.TIF", {}), ("a.tiff", {"compression": "tiff_lzw"}), ("a.tif", {"big_tiff": True})],
)
def test_each_page_is_read(tmp_path, name, options):
    path = save_pages(tmp_path / name, **options)
    assert count_pages(str(path)) == 3
    assert [colour_of(f"{path}{page}") for page in ("", "#2", "#3")] == COLOURS
    with pytest.raises(UserError, match="#4"):
        load_grey(Path(f"{path}#4"), 64)


def test_a_preview_in_a_tiff_is_no_page(tmp_path):
    with AppendingTiffWriter(tmp_path / "a.tif", new=True) as file:
        for colour, kind in zip(COLOURS, (0, 1, 2), strict=True):
            Image.new("RGB", (20, 20), colour).save(file, "TIFF", tiffinfo={254: kind})
            file.newFrame()
    assert (count_pages(str(tmp_path / "a.tif")), colour_of(tmp_path / "a.tif#2")) == (2, COLOURS[2])


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_a_tiff_that_lost_its_last_pages_says_so(tmp_path):
    path = save_pages(tmp_path / "a.tif")
    path.write_bytes(path.read_bytes()[:140_000])
    assert (count_pages(str(path)), colour_of(path)) == (3, COLOURS[0])
    for page in (2, 3):
        with pytest.raises(UserError, match=f"a.tif#{page}"):
            load_image(Path(f"{path}#{page}"), 64)


def test_a_pdf_is_drawn_at_the_size_of_its_scan_from_many_threads(tmp_path):
    path = save_pages(tmp_path / "火花.pdf", resolution=600)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: load_image(path, 6000).size, range(20))) == {(300, 150)}


def test_a_damaged_pdf_is_named(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(b"%PDF-1.4 and no more")
    assert (count_pages(str(path)), size_in_mm(path)) == (1, None)
    with pytest.raises(UserError, match=r"a\.pdf cannot be shown: it is not a PDF, or is damaged"):
        load_image(path, 64)


@pytest.mark.parametrize("options", JPEG_KINDS)
@pytest.mark.parametrize("lost", [1, 2])
def test_a_jpeg_without_its_end_marker_is_whole(options, lost):
    data = jpeg(**options)
    for load in (load_image, load_grey):
        whole, mended = (load(Path("a.jpg"), 400, content=one) for one in (data, data[:-lost]))
        assert whole.tobytes() == mended.tobytes()


@pytest.mark.parametrize("options", JPEG_KINDS)
def test_a_jpeg_that_is_cut_short_is_damaged(options):
    data = jpeg(**options)
    last_table = data.rfind(b"\xff\xc4")  # In a progressive file, this is between two scans.
    for length in (len(data) - 40, len(data) * 9 // 10, len(data) // 2, last_table):
        with pytest.raises(UserError, match=r"a\.jpg"):
            load_grey(Path("a.jpg"), 40, data[:length])


@pytest.mark.parametrize("options", JPEG_KINDS[:2])
def test_data_after_the_end_of_a_jpeg_does_no_harm(options):
    assert load_image(Path("a.jpg"), 400, content=jpeg(**options) + b"a phone's video").size == (320, 240)


@pytest.mark.parametrize("options", [{}, {"num_resolutions": 1}, {"tile_size": (128, 128)}])
def test_jpeg_2000_is_read_at_a_smaller_size_and_fails_when_cut(options):
    picture = scene(random.Random(1), (321, 241))
    picture.save(encoded := io.BytesIO(), "JPEG2000", **options)
    small = load_image(Path("a.jp2"), 80, content=encoded.getvalue())
    assert np.abs(np.asarray(small, int) - np.asarray(picture.resize(small.size))).mean() < 15
    assert 40 <= load_grey(Path("a.jp2"), 40, encoded.getvalue()).width < 80
    with pytest.raises(UserError, match=r"a\.jp2"):
        load_grey(Path("a.jp2"), 40, encoded.getvalue()[:9000])


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("bands", [1, 3])
@pytest.mark.parametrize("kind", ["packed", "12 in 16", "16"])
def test_a_deep_tiff_has_its_true_brightness(tmp_path, order, bands, kind):
    samples = np.repeat([0x648, 0xFFF], bands)
    if kind == "packed":
        bits, pixels = 12, bytes.fromhex("".join(f"{sample:03x}" for sample in samples))
    else:
        bits, pixels = 16, (samples * (16 if kind == "16" else 1)).astype(f"{order}u2").tobytes()
    image = load_image(raw_tiff(tmp_path / "a.tif", order, bits, bands, pixels), 64)
    assert list(image.tobytes()) == pytest.approx([100] * 3 + [255] * 3, abs=1)


def test_a_deep_tiff_whose_zero_is_white_is_no_negative(tmp_path):
    path = raw_tiff(tmp_path / "a.tif", "<", 16, 1, struct.pack("<HH", 0, 4095), zero_is_white=True)
    assert list(load_grey(path, 64).tobytes()) == [255, 0]


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.tif", "a.bmp", "a.pdf"])
def test_a_scans_size_comes_from_its_resolution(tmp_path, name):
    for dpi, size in ((300, pytest.approx((50.8, 25.4), abs=0.05)), (72, None), (96, None), (1200, None)):
        Image.new("RGB", (600, 300)).save(tmp_path / name, dpi=(dpi, dpi))
        assert size_in_mm(tmp_path / name) == size


@pytest.mark.parametrize("name", ["a.jpg", "a.tif"])
def test_the_size_is_upright(tmp_path, name):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (600, 300)).save(tmp_path / name, dpi=(300, 600), exif=exif)
    assert size_in_mm(tmp_path / name) == pytest.approx((12.7, 50.8))


def test_a_photo_and_a_file_that_does_not_tell_have_no_size(tmp_path):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.FNumber] = 2.8
    Image.new("RGB", (600, 300)).save(tmp_path / "photo.jpg", dpi=(300, 300), exif=exif)
    Image.new("RGB", (600, 300)).save(tmp_path / "bare.tif")
    assert [size_in_mm(tmp_path / name) for name in ("photo.jpg", "bare.tif", "gone.png")] == [None] * 3

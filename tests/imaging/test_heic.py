from pathlib import Path

import pytest

from reviewer_app.core.errors import UserError
from reviewer_app.imaging.decoding import load_grey, load_image

# Stored as a phone stores it: 96 by 64, red on the left and blue on the right, to be turned clockwise.
HEIC = Path(__file__).with_name("sideways.heic")


def test_heic_is_read_upright_whatever_its_name():
    image = load_image(Path("photo.jpg"), 200, content=HEIC.read_bytes())
    assert image.size == load_grey(HEIC, 200).size == (64, 96)
    assert image.getpixel((32, 10)) == pytest.approx((255, 0, 0), abs=8)


def test_a_cut_heic_fails_by_name():
    with pytest.raises(UserError, match=r"cut\.heic"):
        load_grey(Path("cut.heic"), 200, HEIC.read_bytes()[:-40])

"""What a draft proposes from the print on made-up objects, and what becomes of the proposals."""

import pytest
from PIL import Image, ImageDraw, ImageFont

from reviewer_app.core.progress import Cancelled, CancelToken
from reviewer_app.matchbox.catalogue import cyrillic, ocr
from reviewer_app.matchbox.catalogue.drafting import draft
from reviewer_app.matchbox.catalogue.layout import Line
from reviewer_app.matchbox.catalogue.planning import Options
from reviewer_app.matchbox.catalogue.printed_numbers import number_in
from reviewer_app.matchbox.catalogue.printed_text import in_reading_order
from reviewer_app.matchbox.catalogue.proposals import propose
from reviewer_app.matchbox.collection.fields import SIZE, text_of
from reviewer_app.matchbox.collection.model import Status
from reviewer_app.matchbox.edit import editing
from reviewer_app.matchbox.edit.steps import revert

BIRDS = ["KINGFISHER", "SONG THRUSH", "BARN OWL"]


def face(*rows, view=0):
    """Each row is a text, its top and the size of its type."""
    return [Line(text, 1, 0, top, 300, top + size, size, size, view) for text, top, size in rows]


def bird(number):
    return face(
        ("BIRDS OF", 0, 30),
        ("THE FOREST", 32, 30),
        (BIRDS[number - 1] + ".", 300, 22),
        (f"No. {number}", 350, 14),
        ("AVERAGE CONTENTS 50", 380, 12),
        ("J. & B. HOLT", 410, 16),
        ("LEEDS & YORK", 428, 14),
        ("HOLT'S SAFETY MATCHES", 470, 14),
    )


def proposed(field, *objects):
    return [propose(one, [other for other in objects if other is not one], {})[field] for one in objects]


@pytest.fixture
def birds(album, monkeypatch):
    faces = map(bird, (1, 2, 3))
    monkeypatch.setattr(ocr, "is_installed", lambda: True)
    monkeypatch.setattr(cyrillic, "is_installed", lambda: False)
    monkeypatch.setattr(ocr, "load", object)
    monkeypatch.setattr(ocr, "read_lines", lambda image: next(faces))
    return album.series("S", 3)


def test_what_repeats_names_the_series_and_what_differs_is_the_title():
    assert propose(bird(2), [bird(1), bird(3)], {}) == {
        "manufacturer": "J. & B. HOLT",
        "country": None,
        "series_no": "2",
        "series_name": "BIRDS OF THE FOREST",
        "title": "SONG THRUSH",
    }


def test_chinese_labels_printed_from_right_to_left():
    labels = [
        in_reading_order(
            face(("景十湖西", 0, 30), (name, 200, 24), ("廠柴火州杭", 300, 16), (number, 340, 12))
        )
        for name, number in (("雪殘橋斷", "10-1"), ("月秋湖平", "10-2"))
    ]
    assert proposed("title", *labels) == ["斷橋殘雪", "平湖秋月"]
    assert proposed("series_name", *labels) == ["西湖十景"] * 2
    assert proposed("series_no", *labels) == ["1", "2"]


def test_one_object_alone_gives_no_series_and_no_title():
    assert (proposed("series_name", bird(1)), proposed("title", bird(1))) == ([None], [None])


def test_a_second_copy_keeps_its_title():
    assert proposed("title", bird(1), bird(1), bird(2)) == ["KINGFISHER", "KINGFISHER", "SONG THRUSH"]


def test_two_equal_candidates_give_no_title():
    assert propose(bird(1) + face(("ALCEDO", 200, 21)), [bird(2)], {})["title"] is None


@pytest.mark.parametrize("repeated", ["No. 5", "50"])
def test_a_number_that_every_object_has_is_not_its_number(repeated):
    labels = [face((name, 0, 30), (repeated, 100, 20)) for name in BIRDS]
    assert proposed("series_no", *labels) == [None] * 3


def test_an_advertiser_is_not_the_maker():
    assert proposed("manufacturer", face(("SMITH & SONS LTD", 0, 30), ("FINE ALES", 99, 20))) == [None]


def test_the_heading_of_a_paragraph_is_the_title_without_its_first_line():
    rows = [("Lord Nelson", 0, 22), ("Horatio Nelson was Vice-Admiral", 24, 20), ("of the fleet", 46, 20)]
    assert propose(face(*rows, view=1), [bird(1)], {})["title"] == "Lord Nelson"


def test_cyrillic_that_was_read_as_latin_gives_no_title():
    labels = [face((name, 0, 30), ("1820-56", 100, 12)) for name in ("COPOKA", "BOPOHA")]
    assert proposed("title", *labels) == [None, None]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[("No.14", "14"), ("№ 7", "7"), ("Nr. 03", "3"), ("A SERIES OF 25 No. 9", "9"), ("3 of 12", "3")],
        *[("第２枚", "2"), ("第二十一号", "21"), ("西湖之十", "10"), ("(12-3)", "3"), ("3/12", "3")],
        *[("Nos. 27, 28 and 29", None), ("A SERIES OF 50", None), ("1916", None), ("第一火柴厂", None)],
    ],
)
def test_printed_numbers(text, number):
    assert number_in(text) == number


def test_a_proposed_title_finishes_a_record_only_when_it_is_accepted(birds):
    draft(birds.read(), Options())
    assert (birds.record("A1")["title"], birds.entry("S/A1").status) == ("KINGFISHER", Status.DRAFT)
    assert birds.consensus()["series_name"] == "BIRDS OF THE FOREST"
    editing.accept_titles([birds.entry("S/A1")], "archivist")
    assert birds.entry("S/A1").status is Status.FINISHED
    birds.catalogue()
    assert [birds.record(id_)["title"] for id_ in ("A1", "A2")] == ["KINGFISHER", "S/A2"]


def test_a_cancel_keeps_what_was_read(birds):
    cancel = CancelToken()
    with pytest.raises(Cancelled):
        draft(birds.read(), Options(), lambda done, total: done == 2 and cancel.cancel(), cancel)
    assert [entry.body.get("title") for entry in birds.read().entries()] == [*BIRDS[:2], None]


def test_one_drafts_maker_does_not_spread_over_a_mixed_folder(birds, monkeypatch):
    makers = ["南京火柴厂", "北京火柴厂", "天津火柴厂"]
    waiting = iter(makers)
    monkeypatch.setattr(ocr, "read_lines", lambda image: [Line(next(waiting))])
    draft(birds.read(), Options())
    assert [entry.body["manufacturer"] for entry in birds.read().entries()] == makers


def test_a_saved_consensus_fills_drafts_in_one_step_and_keeps_peoples_work(birds):
    draft(birds.read(), Options())
    editing.edit_together(birds.read(), [birds.entry("S/A2")], "manufacturer", "Typed", "archivist")
    editing.accept_titles([birds.entry("S/A3")], "archivist")

    def values():
        return [(entry.body["manufacturer"], entry.body["country"]) for entry in birds.read().entries()]

    before, base = values(), birds.consensus()
    mine = base | {"manufacturer": "Holt", "country": "英国"}
    step = editing.save_consensus(birds.read().series["S"], base, mine, "archivist")
    assert values() == [("Holt", "英国"), ("Typed", "英国"), ("J. & B. HOLT", None)]
    revert(step)
    assert (values(), birds.consensus()["country"]) == (before, None)


def test_a_run_says_how_to_get_ocr_and_names_a_view_that_it_cannot_read(album, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    (album.add("S/A-1").root / "S/A-2.png").write_bytes(b"broken")
    said = " ".join(map(str, draft(album.read(), Options()).notices))
    assert all(words in said for words in ("pip install", "bundle", "A-2.png"))


def test_tesseract_reads_russian_and_leaves_other_scripts_alone():
    if not cyrillic.is_installed():
        pytest.skip("Tesseract with Russian is not installed")
    try:
        font = ImageFont.truetype("DejaVuSans.ttf", 32)
    except OSError:
        pytest.skip("the font DejaVu Sans is not installed")

    def reread(text):
        image = Image.new("RGB", (500, 200), "ivory")
        ImageDraw.Draw(image).text((40, 80), text, "black", font)
        return [line.text for line in cyrillic.reread(image, [Line("first", 0.6, 0.1, 0.16, 0.6, 0.24)])]

    assert (reread("ЛЕСНЫЕ ПТИЦЫ"), reread("FOREST BIRDS")) == (["ЛЕСНЫЕ ПТИЦЫ"], ["first"])


def test_a_draft_has_the_size_of_its_scan_and_survives_a_broken_front(album):
    album.add("S/A", "S/B-2")
    Image.new("RGB", (350, 500)).save(album.root / "S/A.png", dpi=(254, 254))
    (album.root / "S/B-1.png").write_bytes(b"broken")
    assert draft(album.read(), Options(use_ocr=False)).drafted == 2
    assert [text_of(album.record(id_), SIZE) for id_ in "AB"] == ["35 × 50", ""]

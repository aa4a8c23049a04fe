import shutil

import pytest
from PIL import Image

from reviewer_app.core.folders import shipped
from reviewer_app.matchbox.catalogue import ocr, printed_text
from reviewer_app.matchbox.catalogue.colours import dominant_colours
from reviewer_app.matchbox.catalogue.drafting import draft
from reviewer_app.matchbox.catalogue.layout import Line
from reviewer_app.matchbox.catalogue.planning import Options
from reviewer_app.matchbox.collection.model import Status
from reviewer_app.matchbox.edit import editing
from tests.labels import AGREED, write


def test_dominant_colours():
    image = Image.new("RGB", (100, 100), "#f4ead2")
    image.paste("#c2392b", (0, 0, 100, 60))
    image.paste("#2d5f94", (0, 0, 100, 2))
    assert dominant_colours(image) == ["红色", "米色"]


def test_with_no_model_the_records_that_exist_vote(album):
    album.series("S", 5)
    for id_, country in (("A2", "日本"), ("A4", "China"), ("A5", "中国")):
        album.old_record(id_, country=country)
    report = draft(album.read(), Options(use_ocr=False))
    agreed = album.consensus()
    assert (agreed["country"], agreed["consensus_source"]) == ("中国", ["A2", "A4", "A5"])
    assert (report.drafted, agreed["consensus_meta"]["consensus_strategy"]) == (2, "plain_vote")
    assert (album.record("A1")["dominant_colors"], album.record("A2")["country"]) == (["蓝色"], "日本")
    assert "fact_meta" not in album.record("A1")


def test_drafts_and_their_vote_give_way_to_a_model_but_typed_values_stay(album, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: True)
    monkeypatch.setattr(ocr, "load", object)
    monkeypatch.setattr(ocr, "read_lines", lambda image: [Line("廠柴火京南")])
    draft(album.series("S", 3).read(), Options())
    assert (album.record("A1")["text_content"], album.consensus()["manufacturer"]) == (
        "南京火柴廠",
        "南京火柴廠",
    )
    editing.edit_together(album.read(), [album.entry("S/A1")], "accession_number", "2026.1", "archivist")
    assert album.entry("S/A1").status is Status.DRAFT
    album.replies["S/A1"] = {"dominant_colors": ["金色"]}
    album.catalogue()
    record = album.record("A1")
    assert album.asked == ["S/A1", "S/A2", "S/A3", "vote"]
    assert (record["manufacturer"], record["dominant_colors"], record["accession_number"]) == (
        *(AGREED["manufacturer"], ["金色"], "2026.1"),
    )


@pytest.mark.parametrize(
    ("lines", "manufacturer", "country"),
    [
        (["安全火柴", "国营 天津火柴厂 出品"], "国营天津火柴厂", "中国"),
        (["柴火全安", "司公柴火華中大"], "大中華火柴公司", None),
        (["Made by Solo Match Works", "MADE IN CZECHOSLOVAKIA"], "Solo Match Works", "捷克斯洛伐克"),
        (["和平饭店", "日本富士山"], None, None),
        (["W.D.&H.O.WILLS"], "W.D. & H.O. Wills", "英国"),
    ],
)
def test_what_the_printed_text_proposes(lines, manufacturer, country):
    in_order = printed_text.in_reading_order([Line(text) for text in lines])
    proposed = printed_text.propose([line.text for line in in_order], {"W.D. & H.O. Wills": "英国"})
    assert proposed == {"manufacturer": manufacturer, "country": country}


@pytest.mark.skipif(not ocr.is_installed(), reason="the ocr extra is not installed")
def test_real_text_recognition_prefills_a_drawn_label(album):
    album.root.mkdir()
    shutil.copy(shipped("resources", "sample", "collection", "labels", "S3", "C001-1.png"), album.root)
    draft(album.read(), Options())
    record = album.record("C001")
    assert (record["manufacturer"], record["country"], "安全火柴" in record["text_content"]) == (
        "白沙火柴厂",
        "中国",
        True,
    )


def test_what_is_typed_into_a_draft_in_a_text_editor_is_a_persons(album):
    draft(album.series("S", 3).read(), Options(use_ocr=False))
    write(album.out / "A1.json", album.record("A1") | {"manufacturer": "手填厂", "dominant_colors": ["银色"]})
    album.replies["S/A1"] = {"dominant_colors": ["金色"]}
    album.catalogue()
    assert (album.record("A1")["manufacturer"], album.record("A1")["dominant_colors"]) == ("手填厂", ["银色"])
    assert [one.is_typed for one in album.read().series["S"].differences] == [True]


def test_a_vote_over_a_sparse_manual_record_does_not_keep_a_model_from_voting(album):
    for field, value in (("title", "手写"), ("country", "中国")):
        editing.edit_together(album.series("S", 4).read(), [album.entry("S/A4")], field, value, "archivist")
    draft(album.read(), Options(use_ocr=False))
    album.catalogue()
    assert album.record("A1")["manufacturer"] == AGREED["manufacturer"]

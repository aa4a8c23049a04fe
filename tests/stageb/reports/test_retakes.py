import csv
import io

import openpyxl
import pytest
from PIL import Image

from reviewer_app.core.errors import UserError
from reviewer_app.stageb import store
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.decisions.marks import marking
from reviewer_app.stageb.entities.decisions import Kind, NewDecision
from reviewer_app.stageb.entities.queries import Condition, Query
from reviewer_app.stageb.reports.retake_list import write_retakes
from reviewer_app.stageb.reports.ticket_list import write_list
from reviewer_app.stageb.store.listing import all_ids
from tests.material import (
    FAULTY,
    INCOMPLETE,
    MISSION,
    SOUND,
    exported,
    listed,
    load,
    put_photo,
    reviewer,
    seen,
    tag,
    ticket,
)

INSTRUCTION = "图3模糊，证据不足，需复核重拍"


def give_verdict(workspace, key, verdict, reason):
    value = {"verdict": verdict, "reason": reason}
    log.record(workspace, "auditor", [NewDecision(seen(workspace, key), Kind.VERDICT, value)])


def sheet_of(path):
    return openpyxl.load_workbook(path).active


def test_who_must_go_back(workspace):
    load(
        workspace,
        *(ticket(group, "fail") for group in "ABCD"),
        ticket("D", "pass", SOUND, SOUND),
        *(ticket(group, "pass", FAULTY) for group in "EFG"),
        ticket("H", None, FAULTY),
        ticket("I", None, "灭火器/压力正常×1，托架×1"),
    )
    for key, value in (("B", "label_noise"), ("E", "label_noise"), ("F", "insufficient_evidence")):
        tag(workspace, key, value)
    give_verdict(workspace, "C", "pass", "没有问题")
    assert (listed(workspace, Condition.GOES_BACK), listed(workspace, Condition.GOES_BACK_DECIDED)) == (
        "AEFH",
        "EF",
    )


def test_the_list_has_the_columns_the_whole_instruction_and_the_marked_photo(workspace, tmp_path):
    load(workspace, ticket("A", "pass", INCOMPLETE, site="=1+1", crew="<一班>"))
    photo = put_photo(workspace, "A::pass", size=(400, 600), colour="white")
    give_verdict(workspace, "A", "fail", INSTRUCTION)
    tag(workspace, "A", "insufficient_evidence", "白天再去")
    spot = marking(seen(workspace, "A"), photo.name, photo.stat().st_size, 0.25, 0.25, "这里有裂纹")
    log.record(workspace, "auditor", [spot])
    store.photos.set_rotation(workspace, photo.name, photo.stat().st_size, 90)
    assert reviewer("-w", workspace.folder, "retakes", tmp_path / "list").returncode == 0

    sheet = sheet_of(tmp_path / "list" / "retakes.xlsx")
    faults = f"{INSTRUCTION}\n(1) 这里有裂纹\nTake a photo that shows: 挂架"
    assert list(sheet.values)[1][:7] == ("A", MISSION, "=1+1", "<一班>", faults, "白天再去", "auditor")
    assert sheet["C2"].data_type == "s"
    picture = Image.open(io.BytesIO(sheet._images[0]._data()))
    left, top, right, bottom = picture.getchannel("G").point(lambda value: value < 100).getbbox()
    assert picture.size == (600, 400)
    assert left < 450 < right and top < 100 < bottom < 200
    page = (tmp_path / "list" / "retakes.html").read_text("utf-8")
    assert all(text in page for text in (INSTRUCTION, "crew: &lt;一班&gt;", "data:image/jpeg"))
    assert exported(workspace, "need_review_queue.jsonl")[0]["human"]["as_typed"] == INSTRUCTION


def test_it_is_split_by_a_column(workspace, tmp_path):
    crews = {"A": {"班组": "一班"}, "B": {"班组": "../二班"}, "C": {"班组": "一班"}, "D": {}}
    load(workspace, *(ticket(group, "fail", FAULTY, **crew) for group, crew in crews.items()))
    ids = all_ids(workspace, Query())
    write_retakes(workspace, ids, tmp_path / "list", "班组")
    found = {
        path.stem: [row[0] for row in sheet_of(path).values][1:] for path in tmp_path.glob("list/*.xlsx")
    }
    assert found == {"retakes-一班": ["A", "C"], "retakes-.._二班": ["B"], "retakes": ["D"]}
    assert len(list(tmp_path.glob("list/*.html"))) == 3
    with pytest.raises(UserError, match=r"no column crew\. They have: 班组"):
        write_retakes(workspace, ids, tmp_path / "list", "crew")


def test_an_unreadable_photo_is_named_and_its_ticket_stays(workspace, tmp_path):
    load(workspace, ticket("A", "fail", FAULTY))
    put_photo(workspace, "A::fail").write_bytes(b"no picture")
    (problem,) = write_retakes(workspace, [1], tmp_path).problems
    assert "A::fail: image_1.jpg" in str(problem)
    assert list(sheet_of(tmp_path / "retakes.xlsx").values)[1][2].startswith("Photo 1: ")


def test_any_list_is_exported_in_its_order(workspace, tmp_path):
    load(workspace, ticket("A", "fail", site="=A1"), ticket("B", "fail", gt_fail_reason_text="拍" * 40_000))
    (cut,) = write_list(workspace, [2, 1], tmp_path / "list.xlsx").notices
    assert "Row 2, column 6" in str(cut)
    assert [(row[0], row[-1]) for row in sheet_of(tmp_path / "list.xlsx").values][::2] == [
        ("Group", "site"),
        ("A", "=A1"),
    ]
    write_list(workspace, [1], tmp_path / "list.csv")
    assert list(csv.reader((tmp_path / "list.csv").read_text("utf-8-sig").splitlines()))[1][-1] == "'=A1"

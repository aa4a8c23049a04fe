import csv
import io

import openpyxl
import pytest

from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.exchange.sheet_import import Hints
from reviewer_app.stageb.exchange.sheet_layout import Role
from tests.material import FAULTY, MISSION, SOUND, detail, exported, load, ticket

WIDE = [
    ["十二月审核记录"],
    [],
    ["序号", "工单号", "任务", "审核结果", "图1", "图2", "不通过原因", "站点"],
    [1, 1001, MISSION, "不通过", SOUND, FAULTY, "贴纸\n破了", "某站"],
    [2, "B", MISSION, "", SOUND, "", "", ""],
]
WANTED = [
    ticket("1001", "fail", SOUND, FAULTY, gt_fail_reason_text="贴纸\n破了", 站点="某站"),
    ticket("B", None),
]


def save(path, rows, encoding="utf-8", delimiter=","):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        book.active.append(["说明：请勿改动表头"])
        sheet = book.create_sheet("数据")
        for row in rows:
            sheet.append(row)
        book.save(path)
    else:
        csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
        path.write_bytes(text.getvalue().encode(encoding))
    return path


@pytest.mark.parametrize(
    ("name", "encoding", "delimiter"),
    [("a.csv", "utf-8-sig", ","), ("a.CSV", "gbk", ";"), ("a.tsv", "utf-16", "\t"), ("a.xlsx", "", "")],
)
def test_a_row_a_ticket_as_spreadsheets_save_it(workspace, tmp_path, name, encoding, delimiter):
    assert not import_paths(workspace, [save(tmp_path / name, WIDE, encoding, delimiter)]).problems
    assert exported(workspace, "stage_a.jsonl") == WANTED


def test_a_row_an_image_with_merged_cells(workspace, tmp_path):
    rows = [
        ["Group ID", "Label", "文件名", "摘要"],
        ["A", "pass", "a.jpg", SOUND],
        ["", "", "b.jpg", FAULTY],
        ["B", "", "c.jpg", SOUND],
    ]
    assert not import_paths(workspace, [save(tmp_path / f"{MISSION}_stage_a.csv", rows)]).problems
    assert exported(workspace, "stage_a.jsonl") == [
        ticket("A", "pass", SOUND, FAULTY, images=["a.jpg", "b.jpg"]),
        ticket("B", None, images=["c.jpg"]),
    ]


def test_labels_alone_go_to_the_tickets_that_have_none(workspace, tmp_path):
    load(workspace, ticket("A", None), ticket("B", "pass"), ticket("C", "pass"))
    rows = [
        ["工单编号", "人工结论"],
        ["A", "审核不通过"],
        ["B", "通过"],
        ["C", "fail"],
        ["Z", "pass"],
        ["1.23457E+17", "pass"],
    ]
    report = import_paths(workspace, [save(tmp_path / "labels.csv", rows)])
    assert (report.labelled, report.unchanged, detail(workspace, "A::fail").row.queued) == (1, 1, True)
    assert [str(problem).partition(", ")[2][:30] for problem in report.problems] == [
        "row 4: C has the other label a",
        "row 5: there is no ticket Z he",
        "row 6: the group id 1.23457E+1",
    ]


@pytest.mark.parametrize(
    ("headings", "cause", "hints"),
    [
        (
            ["甲", "任务", "标签", "图1"],
            "no column of group ids was recognised",
            Hints(columns={"甲": Role.GROUP}),
        ),
        (
            ["工单号", "任务", "标签", "图1", "审核结果"],
            "could be label: 标签, 审核结果",
            Hints(columns={"标签": Role.LABEL}),
        ),
        (["工单号", "区域", "标签", "图1"], "which mission", Hints(mission=MISSION)),
    ],
)
def test_what_is_ambiguous_is_asked_and_never_guessed(workspace, tmp_path, headings, cause, hints):
    path = save(tmp_path / "a.csv", [headings, ["A", MISSION, "pass", SOUND, "fail"][: len(headings)]])
    report = import_paths(workspace, [path])
    assert (report.new, len(report.unclear), cause in str(report.problems[0])) == (0, 1, True)
    assert not import_paths(workspace, [path], hints=hints).problems
    assert detail(workspace, "A::pass").content["per_image"] == {"image_1": SOUND}


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\xd0\xcf\x11\xe0", "Save it as"), (b"PK\x03\x04cut", "not a workbook"), (b"", "holds no tickets")],
)
def test_a_file_that_is_no_spreadsheet_is_named(workspace, tmp_path, content, cause):
    (tmp_path / "a.xlsx").write_bytes(content)
    (problem,) = map(str, import_paths(workspace, [tmp_path / "a.xlsx"]).problems)
    assert "a.xlsx" in problem
    assert cause in problem


@pytest.mark.parametrize(
    "rows",
    [
        [["工单号", "图片1", "摘要1", "图片2", "摘要2"], ["A", "a.jpg", SOUND, "b.jpg", FAULTY]],
        [["工单号", "图片序号", "文件名", "摘要"], ["A", 2, "b.jpg", FAULTY], ["A", 1, "a.jpg", SOUND]],
    ],
)
def test_each_summary_goes_with_its_photo(workspace, tmp_path, rows):
    import_paths(workspace, [save(tmp_path / "a.csv", rows)], hints=Hints(MISSION))
    assert exported(workspace, "stage_a.jsonl") == [
        ticket("A", None, SOUND, FAULTY, images=["a.jpg", "b.jpg"])
    ]


def test_a_label_merged_over_rows_holds_for_each(workspace, tmp_path):
    path = save(tmp_path / "a.xlsx", [["工单号", "标签", "图1"], ["A", "通过", SOUND], ["B", None, SOUND]])
    book = openpyxl.load_workbook(path)
    book["数据"].merge_cells("B2:B3")
    book.save(path)
    import_paths(workspace, [path], hints=Hints(MISSION))
    assert exported(workspace, "stage_a.jsonl") == [ticket("A"), ticket("B")]

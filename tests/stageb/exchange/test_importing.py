import json

import pytest
from opencc import OpenCC

from reviewer_app.core.progress import Cancelled, CancelToken
from reviewer_app.files.encoding import read_text
from reviewer_app.files.json_records import MAX_RECORD_CHARS
from reviewer_app.stageb.exchange.exporting import export
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.judge.rules_run import run_rules
from reviewer_app.stageb.missions import all_missions
from reviewer_app.storage.workspace import Workspace
from tests.material import (
    FAULTY,
    MISSION,
    SOUND,
    as_jsonl,
    detail,
    exported,
    load,
    mixed_tickets,
    ticket,
    write_guidance,
    write_tickets,
)

RECORDS = [*mixed_tickets(), ticket("1024", "fail", FAULTY)]
CLEAN = as_jsonl(RECORDS)
ARRAY = json.dumps(RECORDS, ensure_ascii=False)
TRADITIONAL = OpenCC("s2tw").convert(CLEAN)

SPELLINGS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-be, no bom": CLEAN.encode("utf-16-be"),
    "gb18030": CLEAN.encode("gb18030"),
    "blank lines": ("\n \n" + CLEAN.replace("\n", "\n\n")).encode(),
    "files joined, a bom each": "".join("\ufeff" + line for line in CLEAN.splitlines(True)).encode(),
    "escaped": "\n".join(map(json.dumps, RECORDS)).encode(),
    "upper-case labels": CLEAN.replace('"pass"', '"PASS"').replace('"fail"', '" Fail "').encode(),
    "chinese labels": CLEAN.replace('"pass"', '"審核通過"').replace('"fail"', '"不通过"').encode(),
    "gt_label": CLEAN.replace('"label"', '"gt_label"').encode(),
    "other keys": CLEAN.replace('"group_id"', '"Group ID"').replace('"per_image"', '"perImage"').encode(),
    "numeric id": CLEAN.replace('"1024"', "1024").encode(),
    "spreadsheet id": CLEAN.replace('"1024"', "1024.0").encode(),
    "traditional": TRADITIONAL.encode(),
    "big5": TRADITIONAL.encode("cp950"),
    "array": ARRAY.encode(),
    "indented array, utf-16": json.dumps(RECORDS, ensure_ascii=False, indent=2).encode("utf-16"),
    "array in an object": f'{{"tickets": {ARRAY}}}'.encode(),
    "indented objects": "\n".join(json.dumps(record, indent=2) for record in RECORDS).encode(),
}


def import_bytes(workspace, data):
    source = workspace.folder.parent / "other.json"
    source.write_bytes(data)
    report = import_paths(workspace, [source], write_guidance(workspace.folder.parent / "guidance.json"))
    run_rules(workspace, all_missions(workspace))
    return report


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_clean_result_and_is_the_same_ticket(workspace, tmp_path, spelling):
    with Workspace.open(tmp_path / "clean" / "workspace") as clean:
        load(clean, *RECORDS)
        expected = [exported(clean, name) for name in ("selections.jsonl", "need_review_queue.jsonl")]

    report = import_bytes(workspace, SPELLINGS[spelling])
    assert (report.new, report.problems) == (len(RECORDS), [])
    assert [exported(workspace, name) for name in ("selections.jsonl", "need_review_queue.jsonl")] == expected
    assert load(workspace, *RECORDS).unchanged == len(RECORDS)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"group_id": "X", "per_im', "not valid JSON"),
        (b"[1, 2]", "must be a JSON object"),
        (b'{"group_id": "X", "mission": "M", "per_image": {"image_1": "\xff\xfe"}}', "not text"),
        (b'{"group_id": "X", "mission": "M", "per_image": {"image_1": "\\ud800"}}', "not valid JSON"),
        (b'{"mission": "M", "per_image": {}}', "group_id is missing"),
        (b'{"group_id": "X", "per_image": {}}', "mission is missing"),
        (b'{"group_id": "X\\nY", "mission": "M", "per_image": {}}', "one short line"),
        (b'{"group_id": true, "mission": "M", "per_image": {}}', "one short line"),
        (b'{"group_id": "X", "mission": "M"}', "per_image is missing"),
        (b'{"group_id": "X", "mission": "M", "per_image": {"image_1": 5}}', "must be text or JSON"),
        (b'{"group_id": "X", "mission": "M", "label": "maybe", "per_image": {}}', '"maybe" is neither'),
        (b'{"group_id": "X", "mission": "M", "label": "pass", "gt_label": "fail"}', "disagree"),
        pytest.param(b'{"a":' * 100_000, "nested deeper", id="deep"),
        pytest.param(b'{"a": "' + b"x" * MAX_RECORD_CHARS + b'"}', "longer than the limit", id="long"),
    ],
)
@pytest.mark.parametrize("place", [0, 2])
def test_a_bad_line_is_reported_and_the_rest_comes_in(workspace, line, cause, place):
    lines = CLEAN.encode().splitlines()
    lines.insert(place, line)
    report = import_bytes(workspace, b"\n".join(lines))
    (problem,) = map(str, report.problems)
    assert f"other.json, line {place + 1}: " in problem
    assert cause in problem
    assert report.new == len(RECORDS)


@pytest.mark.parametrize("indent", [None, 1])
def test_a_broken_element_of_an_array_costs_only_itself(workspace, indent):
    text = json.dumps(RECORDS, ensure_ascii=False, indent=indent).replace('"B",', '"B" ]]')
    report = import_bytes(workspace, text.encode())
    line = text[: text.index('"B"')].count("\n") or 1
    assert [f"line {line}: not valid JSON" in str(problem) for problem in report.problems] == [True]
    assert report.new == len(RECORDS) - 1


@pytest.mark.parametrize(("cut", "kept"), [(1, 7), (30, 6)])
def test_an_array_that_is_cut_short_says_so(workspace, cut, kept):
    report = import_bytes(workspace, ARRAY[:-cut].encode())
    assert (report.new, report.problem_count) == (kept, 1)


def test_an_array_longer_than_the_readers_window_comes_in_whole(workspace):
    report = import_bytes(workspace, json.dumps([ticket(str(number)) for number in range(4000)]).encode())
    assert (report.new, report.problems) == (4000, [])


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "holds no tickets"), (b"[]", "holds no tickets"), (b"PK\x03\x04\x14\0\0\0\x08", "not a JSON")],
)
def test_a_file_of_no_use_is_named(workspace, data, cause):
    (problem,) = map(str, import_bytes(workspace, data).problems)
    assert "other.json" in problem
    assert cause in problem


def test_every_field_is_kept_and_images_are_in_natural_order(workspace):
    more = {"images": ["a.jpeg"], "gt_fail_reason_text": "图1模糊", "site": {"id": 2**70}}
    load(workspace, ticket("A", "fail", **more) | {"per_image": {"image_10": FAULTY, "image_2": SOUND}})
    (back,) = exported(workspace, "stage_a.jsonl")
    assert list(back["per_image"]) == ["image_2", "image_10"]
    assert more.items() <= back.items()
    assert detail(workspace, "A::fail").row.reason.startswith("图10 ")


def test_a_folder_gives_its_tickets_guidance_and_photos_and_nothing_else(workspace, tmp_path):
    folder = tmp_path / "delivery"
    unnamed = {key: value for key, value in ticket("A").items() if key != "mission"}
    write_tickets(folder / "deep" / f"{MISSION}_stage_a.jsonl", [unnamed])
    write_tickets(folder / "scores.jsonl", [{"group_id": "A", "score": 1}])
    (folder / "._junk.jsonl").write_bytes(b"\0\5")
    write_guidance(folder / "guidance.json")
    (folder / "photos" / MISSION / "审核通过" / "A").mkdir(parents=True)
    report = import_paths(workspace, [folder])
    assert (report.new, report.guidance, report.problems) == (1, 1, [])
    assert ["scores.jsonl was left out" in str(notice) for notice in report.notices] == [True, False]
    assert "all their photos: 0 of 1" in str(report.notices[1])
    assert detail(workspace, "A").photos.roots == (folder / "photos",)


def test_our_own_export_gives_back_the_same_tickets(workspace, tmp_path):
    load(workspace, *RECORDS)
    export(workspace, tmp_path / "out")
    report = import_paths(workspace, [tmp_path / "out"])
    assert (report.unchanged, report.new, report.updated, report.problems) == (len(RECORDS), 0, 0, [])


def test_a_cancelled_import_is_finished_by_the_next(tmp_path):
    source = write_tickets(tmp_path / "in.jsonl", [ticket(str(number)) for number in range(1000)])
    cancel = CancelToken()
    with Workspace.open(tmp_path / "workspace", batch_size=100) as workspace:
        with pytest.raises(Cancelled):
            import_paths(workspace, [source], progress=lambda *_: cancel.cancel(), cancel=cancel)
        report = import_paths(workspace, [source])
    assert (report.unchanged, report.new) == (100, 900)


@pytest.mark.parametrize(
    ("text", "encoding"), [(CLEAN, "gb18030"), (TRADITIONAL, "cp950")], ids=["gb", "big5"]
)
def test_a_file_whose_damage_hides_its_encoding_is_not_misread(workspace, text, encoding):
    first, rest = text.encode(encoding).split(b"\n", 1)
    report = import_bytes(workspace, b"\n".join([first, b'{"group_id": "\xff\xff"}', rest]))
    assert report.new == 0
    assert "line 2: holds bytes that are not text, or is in an unknown encoding" in str(report.problems[1])


@pytest.mark.parametrize("encoding", ["gb18030", "cp950"])
def test_a_few_words_are_enough_to_tell_big5_from_gb(tmp_path, encoding):
    (tmp_path / "short.txt").write_text('{"a": "安全"}', encoding)
    assert read_text(tmp_path / "short.txt", 100) == '{"a": "安全"}'


def test_lines_are_numbered_alike_whatever_ends_them(workspace, tmp_path):
    good = [json.dumps(ticket(name), ensure_ascii=False) for name in "ABCD"]
    text = f"{good[0]}\n{good[1]}\r{{broken\r\n\n{good[2]},\r\nalso broken\n{good[3]}"
    (tmp_path / "mixed.jsonl").write_bytes(text.encode())
    report = import_paths(workspace, [tmp_path / "mixed.jsonl"])
    assert (report.new, [problem.values["line"] for problem in report.problems]) == (4, [3, 6])

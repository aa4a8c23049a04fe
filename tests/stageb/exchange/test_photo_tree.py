from pathlib import Path

from PIL import Image

from reviewer_app.stageb.entities.queries import Condition
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.judge.rules_run import run_rules
from reviewer_app.stageb.missions import all_missions
from reviewer_app.stageb.photos.finding import find_photos
from reviewer_app.stageb.reports.metrics import measure
from tests.material import MISSION, detail, exported, listed, load, tag, ticket, write_guidance, write_tickets


def put(root, *paths, size=(40, 60)):
    for path in map(root.joinpath, paths):
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", size, "grey").save(path, "JPEG")
    return root


def keys(workspace):
    return workspace.column(
        "SELECT name || ' ' || group_id || ' ' || ifnull(label, '-')"
        " FROM tickets JOIN missions m ON m.id = mission_id"
    )


def test_each_group_folder_becomes_a_ticket_that_waits(workspace, tmp_path):
    tree = put(
        tmp_path / "night",
        f"{MISSION}/审核通过/A/10.jpg",
        f"{MISSION}/审核通过/A/2.JPG",
        f"{MISSION}/審核不通過/A/1.png",
        "别的/B/1.jpeg",
    )
    write_guidance(tree / "guidance.json")
    report = import_paths(workspace, [tree], batch="夜班")
    assert (report.new, report.waiting, report.problems) == (3, 3, [])
    assert sorted(keys(workspace)) == ["别的 B -", f"{MISSION} A fail", f"{MISSION} A pass"]
    run_rules(workspace, all_missions(workspace))
    shown = detail(workspace, "A::pass")
    assert (shown.row.verdict, shown.row.queued) == (None, False)
    assert [file.name for file in find_photos(shown.photos).files] == ["2.JPG", "10.jpg"]
    assert (exported(workspace, "stage_a.jsonl"), measure(workspace)[1].waiting) == ([], 2)
    again = import_paths(workspace, [tree])
    assert (again.new, again.updated, again.unchanged) == (0, 0, 3)
    assert workspace.column("SELECT name FROM batches") == ["夜班"]


def test_what_is_passed_over_is_named(workspace, tmp_path):
    load(workspace, ticket("KNOWN"))
    tree = put(
        tmp_path / "night",
        "loose.jpg",
        f"{MISSION}/A/1.jpg",
        f"{MISSION}/A/more/2.jpg",
        f"{MISSION}/审核通过/3.jpg",
    )
    for name in ("clip.mp4", "Thumbs.db"):
        (tree / MISSION / "A" / name).touch()
    report = import_paths(workspace, [tree])
    left_out = [
        Path(str(one).split(" was left")[0].split(": its")[0]).name
        for one in report.notices
        if "left out" in str(one)
    ]
    assert (report.new, sorted(left_out)) == (1, ["clip.mp4", "more", "night", "审核通过"])


def test_photos_that_come_with_their_summaries_make_no_further_ticket(workspace, tmp_path):
    tree = put(
        tmp_path / "in", f"photos/{MISSION}/审核通过/A/1.jpg", f"photos/{MISSION}/B/1.jpg", "docs/shots/1.png"
    )
    write_tickets(tree / "stage_a.jsonl", [ticket("A"), ticket("B", "fail")])
    report = import_paths(workspace, [tree])
    assert (report.new, report.waiting, report.unchanged, listed(workspace, Condition.PHOTOS_FOUND)) == (
        2,
        0,
        0,
        "AB",
    )


def test_summaries_from_elsewhere_end_the_wait(workspace, tmp_path):
    tree = put(tmp_path / "night", f"{MISSION}/A/1.jpg")
    import_paths(workspace, [tree])
    load(workspace, ticket("A", None))
    import_paths(workspace, [tree])
    assert (detail(workspace, "A").row.verdict, listed(workspace, Condition.WAITING)) == ("pass", "")


def test_a_label_keeps_the_summaries_and_a_retake_waits_again(workspace, tmp_path):
    tree = put(tmp_path / "night", f"{MISSION}/A/1.jpg")
    import_paths(workspace, [tree])
    load(workspace, ticket("A", None))
    (tree / MISSION / "审核不通过").mkdir()
    (tree / MISSION / "A").rename(tree / MISSION / "审核不通过" / "A")
    assert import_paths(workspace, [tree]).labelled == 1
    assert (keys(workspace), detail(workspace, "A").row.verdict) == ([f"{MISSION} A fail"], "pass")
    tag(workspace, "A", "insufficient_evidence")
    put(tree, f"{MISSION}/审核不通过/A/1.jpg", size=(300, 400))
    assert import_paths(workspace, [tree]).waiting == 1
    assert (detail(workspace, "A").row.verdict, detail(workspace, "A").row.reopened_by) == (None, "summaries")

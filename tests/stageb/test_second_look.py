import io
import json

import pytest
from PIL import Image

from reviewer_app.stageb import store
from reviewer_app.stageb.entities.queries import Order, Query
from reviewer_app.stageb.photos.second_look import look_again, plan_looks
from reviewer_app.stageb.photos.survey import survey
from reviewer_app.stageb.queue.patterns import profile
from reviewer_app.stageb.store.listing import all_ids
from tests.material import FAULTY, SOUND, detail, exported, load, put_photo, reviewer, ticket

ANSWERS = {"red": "seen_bad", "green": "seen_good", "blue": "not_visible"}


def by_colour(request):
    """A photo's colour says what the model sees in it."""
    pixel = Image.open(io.BytesIO(request.pictures[0])).getpixel((0, 0))
    answer, count = list(ANSWERS.values())[pixel.index(max(pixel))], len(request.user.splitlines())
    return json.dumps(
        {"points": [{"number": n, "answer": answer, "remark": "左下"} for n in range(1, count + 1)]}
    )


def with_photos(workspace, key, *colours):
    for number, colour in enumerate(colours, 1):
        put_photo(workspace, key, f"image_{number}.jpg", colour=colour)


def look(workspace, server):
    return look_again(
        workspace, plan_looks(workspace, all_ids(workspace, Query())), [server.backend(vision=True)]
    )


@pytest.mark.parametrize(
    ("label", "summary", "colours", "answer", "causes", "suggested"),
    [
        ("fail", SOUND, ("green", "red"), ("seen_bad", [2]), ["missed_defect"], "stageA_noise_suspect"),
        ("fail", SOUND, ("blue", "blue"), ("not_visible", []), ["retake"], "insufficient_evidence"),
        ("fail", SOUND, ("green", "blue"), ("seen_good", [1]), ["wrong_label"], "label_noise_suspect"),
        ("pass", FAULTY, ("blue", "green"), ("seen_good", [2]), ["wrong_summary"], "stageA_noise_suspect"),
        ("pass", FAULTY, ("red", "blue"), ("seen_bad", [1]), ["wrong_label"], "label_noise_suspect"),
    ],
)
def test_it_changes_the_suggestion_and_never_tags(
    workspace, server, label, summary, colours, answer, causes, suggested
):
    load(workspace, ticket("A", label, summary, summary))
    with_photos(workspace, f"A::{label}", *colours)
    server.script = by_colour
    assert look(workspace, server).answered == 2
    (item,) = exported(workspace, "need_review_queue.jsonl")
    first = item["second_look"][0]
    assert ((first["answer"], first["images"]), item["causes"], item["tag"]) == (answer, causes, suggested)
    assert len(item["second_look"]) == (2 if label == "fail" else 1)
    assert not store.decisions.exist(workspace)


def test_the_request_is_the_same_under_either_label(workspace, server):
    load(workspace, ticket("A", "fail", gt_fail_reason_text="锈蚀"), ticket("B", "pass"))
    with_photos(workspace, "A::fail", "red")
    with_photos(workspace, "B::pass", "red")
    server.script = by_colour
    look(workspace, server)
    assert server.requests[0].body == server.requests[1].body


def test_a_photo_is_paid_for_once_unless_it_is_replaced(workspace, server):
    load(workspace, ticket("A", "fail", SOUND, SOUND), ticket("B", "fail"))
    with_photos(workspace, "A::fail", "green", "green")
    server.script, server.first = by_colour, ['{"points": [{"number": 1, "answer": "seen_good"}]}']
    report = look(workspace, server)
    assert (report.answered, report.without_photos) == (1, 1)
    assert "A::fail, image_1.jpg: The reply does not answer each point once" in str(report.problems[0])
    assert [one["answer"] for one in exported(workspace, "need_review_queue.jsonl")[0]["second_look"]] == [
        None
    ] * 2
    assert [look(workspace, server).answered for _ in range(2)] == [1, 0]
    put_photo(workspace, "A::fail", "image_2.jpg", (200, 300), "red")
    survey(workspace)
    assert {one.image for one in detail(workspace, "A").diagnosis.looks} == {1}
    assert look(workspace, server).answered == 1


def test_it_changes_the_order_from_the_command_line(workspace, server):
    load(workspace, *(ticket(group, "fail") for group in "ABC"))
    with_photos(workspace, "A::fail", "red")
    with_photos(workspace, "C::fail", "green")
    server.script = by_colour
    done = reviewer("-w", workspace.folder, "second-look", "--base-url", server.url, "--model", "m")
    assert (done.returncode, "Calls to make: 2" in done.stderr) == (0, True)
    profile(workspace)
    assert list(all_ids(workspace, Query(order=Order.DOUBT))) == [3, 2, 1]

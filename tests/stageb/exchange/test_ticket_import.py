from reviewer_app.stageb.entities.tickets import content_digest
from tests.material import FAULTY, INCOMPLETE, SOUND, detail, exported, load, tag, ticket


def keys(workspace):
    return [line["ticket_key"] for line in exported(workspace, "selections.jsonl")]


def test_a_group_may_have_both_labels_and_several_missions(workspace):
    report = load(workspace, ticket("A", "fail", FAULTY), ticket("A", "pass"), ticket("A", mission="其他"))
    assert report.new == 3
    related = detail(workspace, "A::fail").related
    assert sorted((other.mission, other.label) for other in related) == [
        ("其他", "pass"),
        ("灭火器检查", "pass"),
    ]


def test_a_decision_points_at_the_version_that_was_seen(workspace):
    load(workspace, ticket("A", "fail"))
    (decision,) = tag(workspace, "A::fail", "label_noise")
    assert load(workspace, ticket("A", "fail", FAULTY), run=False).updated == 1
    assert detail(workspace, "A::fail").row.verdict is None

    load(workspace, ticket("A", "fail", FAULTY))
    now = detail(workspace, "A::fail")
    assert [version.content["per_image"]["image_1"] for version in now.versions] == [SOUND, FAULTY]
    assert decision.version == content_digest(now.versions[0].content)
    assert (now.row.verdict, now.row.tag, now.row.changed) == ("fail", None, True)
    assert exported(workspace, "need_review_queue.jsonl")[0]["changed_since_review"]

    tag(workspace, "A::fail", "not_noise")
    assert not detail(workspace, "A::fail").row.changed


def test_a_file_with_two_versions_adds_nothing_the_second_time(workspace):
    both = (ticket("A", "fail"), ticket("A", "fail", FAULTY))
    load(workspace, *both)
    again = load(workspace, *both, run=False)
    assert (again.new, again.updated, again.unchanged) == (0, 0, 2)
    assert (len(detail(workspace, "A").versions), detail(workspace, "A").row.verdict) == (2, "fail")


def test_importing_an_earlier_version_puts_it_back_in_force(workspace):
    load(workspace, ticket("A", "fail"))
    tag(workspace, "A::fail", "label_noise")
    load(workspace, ticket("A", "fail", FAULTY))
    assert load(workspace, ticket("A", "fail")).updated == 1
    now = detail(workspace, "A")
    assert (len(now.versions), now.row.verdict, now.row.changed) == (2, "pass", False)


def test_an_unlabelled_ticket_keeps_its_history_when_its_label_arrives(workspace):
    load(workspace, ticket("A", None))
    tag(workspace, "A::unlabelled", "insufficient_evidence", "较暗")
    assert load(workspace, ticket("A", "fail"), run=False).labelled == 1
    now = detail(workspace, "A::fail")
    assert (now.row.tag, now.note, now.row.changed) == ("insufficient_evidence", "较暗", False)
    assert now.row.route == "label_fail_without_negative"

    assert load(workspace, ticket("A", None)).unchanged == 1
    assert keys(workspace) == ["A::fail"]


def test_the_history_goes_to_the_submission_with_the_same_content(workspace):
    load(workspace, ticket("A", None))
    tag(workspace, "A", "not_noise")
    load(workspace, ticket("A", "fail", FAULTY), ticket("A", "pass"))
    assert [detail(workspace, key).row.tag for key in ("A::pass", "A::fail")] == ["not_noise", None]


def test_a_resubmission_that_fails_again_joins_its_ticket(workspace):
    load(workspace, ticket("A", "fail", FAULTY), ticket("A", None, INCOMPLETE))
    tag(workspace, "A::unlabelled", "stageA_noise")
    load(workspace, ticket("A", "fail", INCOMPLETE))
    now = detail(workspace, "A::fail")
    assert keys(workspace) == ["A::fail"]
    assert (len(now.versions), now.row.tag, now.row.changed) == (2, "stageA_noise", False)
    assert load(workspace, ticket("B")).new == 1


def test_a_ticket_stays_in_the_batch_of_the_day_that_it_came(workspace):
    load(workspace, ticket("A"))
    workspace.db.execute("UPDATE batches SET name = '2020-01-01'")
    load(workspace, ticket("A", "pass", FAULTY), ticket("B"))
    names = workspace.column("SELECT name FROM tickets t JOIN batches b ON b.id = batch_id ORDER BY t.id")
    assert names == ["2020-01-01", workspace.scalar("SELECT date('now', 'localtime')")]

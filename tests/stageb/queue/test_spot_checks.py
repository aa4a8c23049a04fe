import random

import pytest

from reviewer_app.core.errors import UserError
from reviewer_app.stageb import store
from reviewer_app.stageb.decisions import log
from reviewer_app.stageb.decisions.undo import undo
from reviewer_app.stageb.entities.decisions import Kind, NewDecision, PhotosSeen, TicketVersion
from reviewer_app.stageb.exchange.exporting import export
from reviewer_app.stageb.exchange.importing import import_paths
from reviewer_app.stageb.judge.rules_run import run_rules
from reviewer_app.stageb.missions import all_missions, load_mission
from reviewer_app.stageb.queue import spot_checks
from reviewer_app.stageb.queue.sign_offs import sign_offs, signing
from reviewer_app.stageb.queue.spot_checks import Outcome
from reviewer_app.stageb.reports.audit_report import write_report
from reviewer_app.storage.workspace import Workspace
from tests.material import FAULTY, G0, SOUND, load, ticket

ALL_SHOWN = PhotosSeen((1,), (), (1000,))


@pytest.fixture
def batch(workspace):
    load(workspace, ticket("EARLIER", None), batch="before")
    new_work = [ticket(f"P{at}", None) for at in range(300)] + [
        ticket(f"F{at}", None, FAULTY) for at in range(50)
    ]
    load(workspace, *new_work, ticket("QUEUED", None, SOUND, ""), batch="night")
    spot_checks.start(workspace, batch := store.batches.named(workspace, "night"), 1, random.Random(2))
    return batch


def work(workspace, batch, answer=lambda number: "pass"):
    """Returns the check when it is decided, and the groups that were shown."""
    shown = []
    with workspace.without_fsync():
        while (check := spot_checks.read(workspace, batch, 1)).outcome is Outcome.OPEN:
            shown.append(store.tickets.get(workspace, check.next.ticket_id).group_id)
            verdict = "fail" if shown[-1][0] == "F" else answer(len(check.answers))
            log.record(workspace, "auditor", [spot_checks.answering(check.next, verdict, "", ALL_SHOWN)])
    return check, shown


def changes(workspace):
    return list(map(str, sign_offs(workspace, load_mission(workspace, 1))["night"].changes))


def test_the_bound_tightens_until_the_batch_meets_the_limit(workspace, batch):
    before = spot_checks.read(workspace, batch, 1)
    check, shown = work(workspace, batch)
    assert (before.passes, before.most_wrong, check.most_wrong, check.outcome) == (
        300,
        300,
        15,
        Outcome.MEETS,
    )
    assert len(check.answers) == before.more_needed < 70
    assert {group[0] for group in shown} == {"P", "F"}


@pytest.mark.parametrize("doubt", ["fail", None])
def test_it_says_when_the_batch_cannot_and_a_sample_is_not_drawn_again(workspace, batch, doubt):
    check, _ = work(workspace, batch, lambda number: "pass" if number % 3 else doubt)
    assert (check.outcome, len(check.answers) < 25) == (Outcome.CANNOT, True)
    spot_checks.start(workspace, batch, 1)
    assert spot_checks.read(workspace, batch, 1) == check
    assert signing(workspace, check).value["meets_limit"] is False


def test_a_pass_needs_every_photo_seen():
    with pytest.raises(UserError, match="every photo"):
        spot_checks.answering(TicketVersion(1, 1), "pass", "", PhotosSeen((1,), (2,), (10, 20)))


def test_a_sign_off_is_on_record_and_shows_later_changes(workspace, batch, tmp_path):
    check, shown = work(workspace, batch)
    log.record(workspace, "lead", [signing(workspace, check)])
    write_report(workspace, all_missions(workspace), tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    for words in ("Signed off", "Up to 15 of 300 (5.0%)", "run 1: The built-in rules", f"✓ {shown[-1]}"):
        assert words in page
    export(workspace, tmp_path / "out")
    with Workspace.open(tmp_path / "other") as other:
        assert not import_paths(other, [tmp_path / "out"], batch="night").problems
        assert sign_offs(other, load_mission(other, 1)).keys() == {"night"}

    assert changes(workspace) == []
    undo(workspace, "auditor")
    assert changes(workspace) == ["An answer of the sample was taken back or changed."]
    work(workspace, batch)
    log.record(workspace, "lead", [NewDecision(1, Kind.G0, G0 + "和喷管")])
    run_rules(workspace, all_missions(workspace))
    assert changes(workspace) == ["Verdicts have changed."]
    undo(workspace, "lead")
    load(workspace, ticket("LATE", None), batch="night")
    assert changes(workspace) == ["Tickets that were added or changed: 1."]
    with pytest.raises(UserError, match="Draw a new sample"):
        signing(workspace, spot_checks.read(workspace, batch, 1))
    spot_checks.start(workspace, batch, 1)
    again = spot_checks.read(workspace, batch, 1)
    assert (again.passes, again.earlier_samples) == (301, 1)

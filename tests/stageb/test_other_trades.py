"""The built-in rules on missions of other trades, with no model and no teaching."""

from tests.material import read_jsonl
from tests.trades import load_cases, outcomes


def test_a_verdict_is_right_or_in_the_queue(workspace, real_tickets):
    cases = read_jsonl(real_tickets.with_name("faults") / "other_trades.jsonl")
    load_cases(workspace, cases)
    counts = outcomes(workspace, cases)
    assert counts.total() == len(cases)
    assert counts["wrong"] <= 0.03 * len(cases)
    assert counts["right"] >= 0.5 * len(cases)

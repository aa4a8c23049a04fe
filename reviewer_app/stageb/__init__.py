"""Tickets, evidence, verdicts and the need-review queue."""

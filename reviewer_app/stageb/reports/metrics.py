"""Counts the tickets of each mission."""

from collections import defaultdict
from collections.abc import Iterable

from reviewer_app.stageb import store
from reviewer_app.stageb.entities.metrics import DISPUTED, Metrics
from reviewer_app.stageb.entities.queue import NOISE_TAGS
from reviewer_app.storage.workspace import Workspace


def measure(workspace: Workspace, ticket_ids: Iterable[int] | None = None) -> dict[int, Metrics]:
    """Each mission's metrics, by its id."""
    measured: dict[int, Metrics] = defaultdict(Metrics)
    for kind, count in store.tickets.count_kinds(workspace, ticket_ids).items():
        metrics = measured[kind.mission_id]
        if kind.superseded:
            metrics.superseded += count
            continue
        metrics.cells[kind.label, kind.verdict] += count
        metrics.runs[kind.run_id] += count
        metrics.not_understood += count * kind.not_understood
        if kind.queued:
            metrics.queue[DISPUTED if kind.disputed else kind.tag] += count
        if kind.tag in NOISE_TAGS:
            metrics.noise[kind.label, kind.verdict] += count
    return measured

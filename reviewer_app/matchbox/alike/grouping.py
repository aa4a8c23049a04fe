"""Sorts a pile of loose labels into groups, and finds the series that each group resembles."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.imaging.measure_cache import MeasureCache
from reviewer_app.imaging.tiles import Array
from reviewer_app.matchbox.alike.resemblance import Resemblance, traits_of
from reviewer_app.matchbox.alike.suggestions import Suggestion, Suggestions
from reviewer_app.matchbox.collection.model import Collection, Entry

MAX_PILE = 1000

_CLOSE = 0.55
_EXAMPLES = 6
_LEAST_TIGHT_GROUP = 3


def suggest_groups(
    collection: Collection,
    pile: Sequence[Entry],
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
) -> Suggestions:
    """The largest group comes first. The folders that the pile lies in are not offered as series."""
    if len(pile) > MAX_PILE:
        raise UserError("Choose at most {limit:,} labels to group at a time.", limit=MAX_PILE)
    found, cache, objects = Suggestions(), MeasureCache(), []
    own = {entry.series_key for entry in pile}
    entries = [*pile, *_examples(collection, own)]
    for done, entry in enumerate(entries):
        progress(done, len(entries))
        cancel.check()
        try:
            objects.append(traits_of(entry, cache))
        except UserError as error:
            name = f"{entry.item.folder}/{entry.item.id}".lstrip("/")
            found.add_problem(Message("{path} was not compared: {cause}", path=name, cause=error.message))
    cache.prune()
    entries = [one.entry for one in objects]
    count = sum(entry.series_key in own for entry in entries)
    if not count:
        return found
    resemblance, series = Resemblance(objects, count), defaultdict(list)
    for at in range(count, len(entries)):
        series[entries[at].series_key].append(at)
    for rows in sorted(_clusters(resemblance.scores[:, :count], cancel), key=len, reverse=True):
        cancel.check()
        members, nearest = [entries[at] for at in rows], _nearest(resemblance.scores[rows], series)
        if len(rows) > 1 or nearest:
            reasons = resemblance.reasons(rows, rows if len(rows) > 1 else nearest)
            found.groups.append(Suggestion(members, reasons, [entries[at] for at in nearest]))
        else:
            found.alone += members
    return found


def _examples(collection: Collection, except_for: set[str]) -> list[Entry]:
    """A few objects from all over each series stand for it."""
    members = (one.members for key, one in collection.series.items() if key not in except_for)
    return [entry for some in members for entry in some[:: max(1, len(some) // _EXAMPLES)][:_EXAMPLES]]


def _nearest(scores: Array, series: dict[str, list[int]]) -> list[int]:
    """The examples of the closest series, or none if no series is close."""
    means = scores.mean(axis=0)
    closeness = {key: np.median(means[columns]) for key, columns in series.items()}
    best = max(closeness, key=closeness.__getitem__, default=None)
    return series[best] if best is not None and closeness[best] >= _CLOSE else []


def _clusters(scores: Array, cancel: CancelToken) -> list[list[int]]:
    """Joins the two groups that are closest on average, until none are close."""
    scores = (scores + scores.T) / 2
    np.fill_diagonal(scores, 0)
    between, groups = scores.copy(), {at: [at] for at in range(len(scores))}

    def spread(group: list[int]) -> float:
        return float(1 - scores[np.ix_(group, group)].sum() / (len(group) * (len(group) - 1)))

    while between.max() >= _CLOSE:
        cancel.check()
        a, b = sorted(divmod(int(between.argmax()), len(between)))
        # A group whose members are very alike does not take in what is only fairly alike.
        spreads = [spread(group) for group in (groups[a], groups[b]) if len(group) >= _LEAST_TIGHT_GROUP]
        if spreads and 1 - between[a, b] > 2 * max(spreads) + 0.05:
            between[a, b] = between[b, a] = 0
            continue
        between[a] = between[:, a] = np.average(between[[a, b]], 0, [len(groups[a]), len(groups[b])])
        between[b] = between[:, b] = between[a, a] = 0
        groups[a] = sorted(groups[a] + groups.pop(b))
    return list(groups.values())

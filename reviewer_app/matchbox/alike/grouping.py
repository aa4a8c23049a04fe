"""Sorts a pile of loose labels into groups, and finds the series that each group resembles."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.imaging.measure_cache import MeasureCache
from reviewer_app.imaging.tiles import Array
from reviewer_app.matchbox.alike.resemblance import Resemblance, Traits, traits_of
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
        members, nearest = [entries[at] for at in rows], _nearest(resemblance.scores[rows], series, objects)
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


def _nearest(scores: Array, series: dict[str, list[int]], objects: list[Traits]) -> list[int]:
    """The examples of the closest series, or none if no series is close."""
    means = scores.mean(axis=0)
    closeness = {key: float(np.median(means[columns])) for key, columns in series.items()}
    best = max(closeness, key=closeness.__getitem__, default=None)
    if best is None or closeness[best] < _CLOSE:
        return []
    examples = [objects[at] for at in series[best]]
    return series[best] if _fits(closeness[best], Resemblance(examples, len(examples)).scores) else []


def _fits(score: float, *groups: Array) -> bool:
    """A group whose members are very alike does not take in what is only fairly alike.

    Each group is given as the scores among its members.
    """
    within = [one[~np.eye(len(one), dtype=bool)].mean() for one in groups if len(one) >= _LEAST_TIGHT_GROUP]
    return not within or bool(1 - score <= 1.5 * (1 - min(within)) + 0.03)


def _clusters(scores: Array, cancel: CancelToken) -> list[list[int]]:
    """Joins the two groups that are closest on average, until none are close."""
    scores = (scores + scores.T) / 2
    np.fill_diagonal(scores, 0)
    between, groups = scores.copy(), {at: [at] for at in range(len(scores))}

    while between.max() >= _CLOSE:
        cancel.check()
        a, b = sorted(divmod(int(between.argmax()), len(between)))
        if not _fits(between[a, b], *(scores[np.ix_(groups[at], groups[at])] for at in (a, b))):
            between[a, b] = between[b, a] = 0
            continue
        between[a] = between[:, a] = np.average(between[[a, b]], 0, [len(groups[a]), len(groups[b])])
        between[b] = between[:, b] = between[a, a] = 0
        groups[a] = sorted(groups[a] + groups.pop(b))
    return list(groups.values())

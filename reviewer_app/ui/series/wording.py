"""How the states of series and objects are named and drawn."""

from typing import NamedTuple

from reviewer_app.matchbox.collection import consensus_file
from reviewer_app.matchbox.collection.consensus_file import Strategy
from reviewer_app.matchbox.collection.fields import Body, as_list, as_text
from reviewer_app.matchbox.collection.reading import Entry, Series, State, Status
from reviewer_app.ui.i18n import local_time, tr
from reviewer_app.ui.theme import colours

_IDS_NAMED = 3


class Look(NamedTuple):
    name: str
    icon: str
    colour: str


class Badge(NamedTuple):
    text: str
    tone: str


def state_look(state: State) -> Look:
    match state:
        case State.NEW:
            return Look(tr("New"), "new", colours().muted)
        case State.ATTENTION:
            return Look(tr("Needs attention"), "warning", colours().warning)
        case State.CATALOGUED:
            return Look(tr("Catalogued"), "pass", colours().muted)
        case State.EDITED:
            return Look(tr("Edited"), "edit", colours().accent)
        case State.APPROVED:
            return Look(tr("Approved"), "done", colours().good)


def series_name(series: Series) -> str:
    return series.name if series.folder.is_series else tr("Loose images")


def badges(series: Series, entry: Entry, unsaved: bool) -> list[Badge]:
    """The most pressing comes first."""
    key, body = entry.item.key, series.consensus.body or {}
    chosen = series.folder.arrangement.samples or body.get("consensus_source") or ()
    is_sample = entry.bound and len(chosen) < len(series.entries) and entry.item.id in chosen
    shown = [
        unsaved and Badge(tr("Unsaved"), "accent"),
        entry.status is Status.FAILED and Badge(tr("Failed"), "bad"),
        key in series.dissent and Badge(tr("Disagrees"), "warning"),
        key in series.differing and Badge(tr("Differs"), "warning"),
        entry.item.is_cover and Badge(tr("Series sample"), "accent"),
        series.takes_consensus and not entry.bound and Badge(tr("Exempt"), "muted"),
        is_sample and not entry.item.is_cover and Badge(tr("Sample"), "muted"),
        entry.status is Status.DRAFT and Badge(tr("Draft"), "muted"),
    ]
    return [badge for badge in shown if badge]


def some_ids(ids: list[str]) -> str:
    more = len(ids) - _IDS_NAMED
    return ", ".join(ids[:_IDS_NAMED]) + (f" +{more}" if more > 0 else "")


def signature(mark: dict[str, object]) -> str:
    return f"{mark.get('by') or '?'}, {when(mark.get('at'))}".removesuffix(", ")


def when(stored: object) -> str:
    """Other programs write these too."""
    try:
        return local_time(as_text("", stored))
    except (ValueError, OverflowError, OSError):
        return as_text("", stored)


def origin(body: Body) -> str:
    """How a consensus came about."""
    meta, ids = consensus_file.meta(body), some_ids(as_list(body.get("consensus_source"))) or "?"
    known: dict[str, str] = {
        Strategy.MODEL: tr("Voted by {model} on {ids}.", model=meta.get("llm_model") or "?", ids=ids),
        Strategy.PLAIN: tr("A plain vote on {ids}.", ids=ids),
        Strategy.SINGLE: tr("Taken from {ids}.", ids=ids),
        Strategy.PAIR: tr("What {ids} agree on, or else the first.", ids=ids),
        Strategy.MANUAL: tr("Written by a person."),
    }
    parts = [known.get(as_text("", meta.get("consensus_strategy")), tr("From another program."))]
    if reason := meta.get("fallback_reason"):
        parts.append(tr("The model's vote was not taken: {cause}", cause=reason))
    if consensus_file.is_provisional(body):
        parts.append(tr("The next vote fills in what no person has set."))
    return " ".join([*parts, when(meta.get("created_at"))]).strip()

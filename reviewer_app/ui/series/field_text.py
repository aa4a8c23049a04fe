"""The fields of the open collection, and their values as the window shows them."""

from typing import Any

from reviewer_app.matchbox.collection.fields import TITLES
from reviewer_app.matchbox.collection.vocabulary import shown_text
from reviewer_app.matchbox.edit import own_fields
from reviewer_app.ui.i18n import current_language
from reviewer_app.ui.series.state import SeriesState

_MAX_COMPLETIONS = 500


def shown(field: str, value: Any) -> str:
    return shown_text(field, value, current_language())


def all_fields(state: SeriesState) -> list[str]:
    """The standard fields, and the user's own. `values_counted` is emitted when they may have changed."""
    return list(
        dict.fromkeys([*TITLES, *own_fields.remembered(state.context.workspace), *state.value_counts])
    )


def completions(state: SeriesState, field: str) -> list[str]:
    counts = state.value_counts.get(field)
    commonest = counts.most_common(_MAX_COMPLETIONS) if counts else []
    return list(dict.fromkeys(shown(field, value) for value, _ in commonest))

"""A drop-down list that chooses which objects a command applies to."""

from reviewer_app.matchbox.collection.model import Collection, Entry
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.series.browser import SeriesBrowser
from reviewer_app.ui.widgets.basic import Choices


class Scope(Choices):
    """Its value is the objects' keys, or None for all."""

    def __init__(self, browser: SeriesBrowser) -> None:
        listed, selected = (
            frozenset(entry.item.key for entry in entries)
            for entries in (browser.grid.entries, browser.grid.selected())
        )
        choices: list[tuple[object, str]] = [(None, tr("The whole collection"))]
        if listed and browser.state.collection and len(listed) < len(browser.state.collection.by_key):
            choices.append((listed, tr("The listed objects ({count:,})", count=len(listed))))
        if selected and selected != listed:
            choices.append((selected, tr("The selection ({count:,})", count=len(selected))))
        super().__init__(tr("Objects"), choices)
        self.choose(selected if len(selected) > 1 else listed)

    def entries(self, collection: Collection) -> list[Entry]:
        keys = self.value
        return [entry for key, entry in collection.by_key.items() if keys is None or key in keys]

"""The values that a field has had, as far as its file records them."""

from typing import Any, NamedTuple

from reviewer_app.matchbox.collection.fields import Body, as_text, value_of
from reviewer_app.matchbox.collection.provenance import curation_dict, curation_list, edits


class Version(NamedTuple):
    value: Any
    how: str = ""
    """Empty if the file does not say where the value came from."""
    by: str = ""
    at: str = ""


def versions(body: Body, field: str) -> list[Version]:
    """The saved value comes first, and then the earlier ones, from the newest to the oldest."""
    found: list[Version] = []

    def add_if_new(value: Any) -> None:
        if not found or as_text(field, found[-1].value) != as_text(field, value):
            found.append(Version(value))

    for line in curation_list(body, "history"):
        if isinstance(line, dict) and line.get("field") == field:
            add_if_new(line.get("from"))
            found.append(
                Version(line.get("to"), *(as_text("", line.get(key)) for key in ("how", "by", "at")))
            )
    add_if_new(value_of(body, field))
    voted = Version(curation_dict(body, "voted").get(field), "voted")
    if voted.value and voted.value == found[0].value:  # The first vote writes no history.
        found[0] = voted
    found.reverse()
    # These may never have been the field's value, or may be from before the history was kept.
    for other in (
        Version(curation_dict(body, "own_reading").get(field), "own_reading"),
        voted,
        Version(edits(body).get(field, {}).get("original")),
    ):
        if as_text(field, other.value) not in ("", *(as_text(field, one.value) for one in found)):
            found.append(other)
    return found

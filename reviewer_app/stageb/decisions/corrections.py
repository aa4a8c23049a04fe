"""A person's corrections of a label or a summary. The imported ticket itself is never changed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from reviewer_app.stageb.decisions import standing_tags
from reviewer_app.stageb.entities.decisions import Decision, Kind, latest
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.entities.tickets import ticket_key


@dataclass(frozen=True)
class Corrections:
    label: str | None = None
    summaries: dict[str, str | None] = field(default_factory=dict)
    """The images whose summary is wrong, each with the right one if that was given."""

    def __bool__(self) -> bool:
        return bool(self.label or self.summaries)


def given(history: Sequence[Decision], version_id: int | None) -> Corrections:
    """Returns the corrections that were made on this version, whatever its tag is now."""
    on_it = [
        made
        for made in history
        if made.version_id == version_id and not standing_tags.is_outranked(made, history)
    ]
    label = latest(on_it, Kind.LABEL)
    summaries: dict[str, str | None] = {}
    # The corrections of everyone whose tag counts are combined. Later ones win.
    authors = {made.author for made in standing_tags.standing(history)}
    each = {made.author: made for made in on_it if made.in_force and made.kind == Kind.SUMMARY}
    for made in sorted(
        [one for one in each.values() if one.author in authors] or each.values(), key=lambda one: one.at
    ):
        summaries |= {
            image: summaries.get(image) if text is None else text
            for image, text in (made.value or {}).items()
        }
    return Corrections(label.value if label else None, summaries)


def in_force(history: Sequence[Decision], tag: str | None) -> Corrections:
    """A correction counts only while the ticket is confirmed as that kind of noise."""
    tagged = standing_tags.agreed(history) if tag else None
    made = given(history, tagged.version_id) if tagged else Corrections()
    return Corrections(
        made.label if tag == Tag.LABEL_NOISE else None, made.summaries if tag == Tag.STAGE_A_NOISE else {}
    )


def applied(line: dict[str, Any], made: Corrections) -> dict[str, Any]:
    """Corrects an exported line, and adds the key, which no longer follows from the label."""
    summaries = line["per_image"]
    wrong = [image for image in summaries if image in made.summaries]
    rewritten = {image: text for image in wrong if (text := made.summaries[image]) is not None}
    return line | {
        **({"label": made.label} if made.label else {}),
        "per_image": summaries | rewritten,
        "ticket_key": ticket_key(line["group_id"], line.get("label")),
        "original": {
            "label": line.get("label"),
            "per_image": {image: summaries[image] for image in rewritten},
        },
        "wrong_images": wrong,
    }

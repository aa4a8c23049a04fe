"""Writes the queue as Label Studio tasks, and reads the tags in its export."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken
from reviewer_app.files.writing import atomic_writer
from reviewer_app.stageb import store
from reviewer_app.stageb.decisions import standing_tags
from reviewer_app.stageb.decisions.lines import foreign_tag
from reviewer_app.stageb.decisions.standing_tags import note_in_force
from reviewer_app.stageb.entities.decisions import Line
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.entities.tickets import checked_name, content_digest, parse_label, ticket_key
from reviewer_app.stageb.evidence.summary import as_text_dialect
from reviewer_app.stageb.queue.causes import Diagnoser
from reviewer_app.storage.workspace import Workspace

TASKS, CONFIGURATION = "label_studio_tasks.json", "label_studio_config.xml"

_CHOICES = "\n".join(f'    <Choice value="{tag}" hotkey="{key}"/>' for key, tag in enumerate(Tag, 1))
_VIEW = f"""<View>
  <Header value="$ticket_key"/>
  <Text name="facts" value="$facts"/>
  <Text name="text" value="$text"/>
  <Choices name="tag" toName="text" choice="single" required="true" showInline="true">
{_CHOICES}
  </Choices>
  <TextArea name="note" toName="text" rows="2" maxSubmissions="1" editable="true"/>
</View>
"""


def export_tasks(
    workspace: Workspace, missions: list[Mission], out: Path, cancel: CancelToken = NEVER_CANCELLED
) -> int:
    count = 0
    with workspace.reading(), atomic_writer(out / TASKS) as stream:
        stream.write(b"[")
        for count, task in enumerate((task for one in missions for task in _tasks(workspace, one)), 1):
            stream.write((b"\n" if count == 1 else b",\n") + to_json(task))
            cancel.check()
        stream.write(b"\n]\n")
    with atomic_writer(out / CONFIGURATION) as stream:
        stream.write(_VIEW.encode())
    return count


def _tasks(workspace: Workspace, mission: Mission) -> Iterator[dict[str, Any]]:
    diagnoser = Diagnoser(workspace, mission)
    for ticket in store.tickets.of_mission(workspace, mission.id, queued=True):
        content, history = ticket.content, store.decisions.of_ticket(workspace, ticket.id)
        tagged, note = standing_tags.agreed(history) if ticket.tag else None, note_in_force(history)
        shown = {
            "mission": mission.name,
            "g0": mission.g0,
            "gt_label": ticket.label or "",
            "verdict": ticket.verdict or "",
            "reason": ticket.reason or "",
            "suggested_tag": str(
                diagnoser.diagnose([ticket])[ticket.id].suggestion(ticket.route, ticket.flags)
            ),
        }
        summaries = (
            f"{image}: {as_text_dialect(summary)[0]}" for image, summary in content["per_image"].items()
        )
        # Flat text only: Label Studio cannot search Chinese inside an object, and it drops a task's id.
        data = shown | {
            "ticket_key": ticket.key,
            "group_id": ticket.group_id,
            "facts": "\n".join(f"{name}: {value}" for name, value in shown.items()),
            "text": "\n".join(summaries),
            "version": content_digest(content),
            "current_tag": tagged.value if tagged else "",
            "current_note": note,
            "seen_tags": " ".join(made.uuid for made in standing_tags.tags(history)),
        }
        results = [_result("tag", "choices", choices=[tagged.value])] if tagged else []
        results += [_result("note", "textarea", text=[note])] if tagged and note else []
        yield {"data": data} | ({"annotations": [{"result": results}]} if results else {})


def _result(name: str, kind: str, **value: list[str]) -> dict[str, Any]:
    return {"from_name": name, "to_name": "text", "type": kind, "value": value}


def is_task(record: Any) -> bool:
    return isinstance(record, dict) and ("data" in record or "annotation_id" in record)


def decisions_in(task: dict[str, Any], saved_at: str) -> list[Line | Message]:
    """Reads one task of a JSON or JSON-MIN export. An unusable annotation gives a message instead."""
    try:
        data = task.get("data", task)
        mission = checked_name(data.get("mission"), "mission")
        key = data.get("ticket_key") or ticket_key(
            checked_name(data.get("group_id"), "group_id"),
            parse_label(data.get("gt_label", data.get("label"))),
        )
        annotations = [one for one in task.get("annotations") or () if not one.get("was_cancelled")]
        given = list(map(_read, annotations))
        # A tag that was exported with the task comes back as an annotation, even if nobody touched it.
        supplied = ([data.get("current_tag")], _listed(data.get("current_note")))
        if len(given) == 1 and given[0][2:] == supplied and not _was_worked_on(annotations[0]):
            return []
        if "data" not in task:
            picked = task["tag"].get("choices") if isinstance(task.get("tag"), dict) else task.get("tag")
            given = [
                (task.get("annotator"), task.get("updated_at"), _listed(picked), _listed(task.get("note")))
            ]
        return [
            _decision(data, mission, key, who, at or saved_at, choices, "\n".join(notes))
            for who, at, choices, notes in given
            if choices
        ]
    except (AttributeError, TypeError, KeyError):
        raise UserError("it is not a task as Label Studio exports them") from None


def _was_worked_on(annotation: dict[str, Any]) -> bool:
    created, updated = (str(annotation.get(key) or "")[:19] for key in ("created_at", "updated_at"))
    return bool(annotation.get("lead_time")) or created != updated


def _read(annotation: dict[str, Any]) -> tuple[Any, Any, list[str], list[str]]:
    results = annotation.get("result") or ()

    def values(name: str, key: str) -> list[str]:
        return [
            one
            for result in results
            if result.get("from_name") == name
            for one in _listed(result["value"].get(key))
        ]

    at = annotation.get("updated_at") or annotation.get("created_at")
    return annotation.get("completed_by"), at, values("tag", "choices"), values("note", "text")


def _listed(value: Any) -> list[str]:
    return [str(one) for one in (value if isinstance(value, list) else [value]) if one]


def _decision(
    data: dict[str, Any], mission: str, key: str, who: Any, at: Any, choices: list[str], note: str
) -> Line | Message:
    if len(choices) > 1 or choices[0] not in tuple(Tag):
        return Message(
            "{ticket}: “{value}” is not one of the four tags", ticket=key, value=", ".join(choices)
        )
    who = (who.get("email") or who.get("id")) if isinstance(who, dict) else who
    author = who if isinstance(who, str) and who else f"Label Studio {who or ''}".strip()
    seen = str(data.get("seen_tags") or "").split()
    return foreign_tag(
        mission, key, Tag(choices[0]), author, at, note=note or None, version=data.get("version"), over=seen
    )

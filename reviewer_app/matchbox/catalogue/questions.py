"""What a model is sent: an object's views, or the samples' readings. No file name or folder name goes."""

import json
import math
from collections.abc import Mapping, Sequence

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.llm.backends import Backend, Task
from reviewer_app.llm.messages import PIXELS_A_TOKEN, Picture, Request
from reviewer_app.llm.prompts import fence, render_prompt
from reviewer_app.matchbox.catalogue.replies import description_schema, vote_schema
from reviewer_app.matchbox.collection import records
from reviewer_app.matchbox.collection.fields import Body, text_of
from reviewer_app.matchbox.collection.scanning import MAX_VIEWS, Item
from reviewer_app.matchbox.collection.vocabulary import art_styles, function_types
from reviewer_app.storage.workspace import Workspace

_LONGEST_SIDE, _SHORTEST_USEFUL_SIDE = 1280, 336
_PIXELS_A_CALL = 3_300_000
_TEXT_AS_EVIDENCE = 200


class Describer:
    """Makes the requests of one run."""

    def __init__(self, workspace: Workspace, backend: Backend) -> None:
        self._backend = backend
        self._prompts = {
            is_cover: render_prompt(
                workspace,
                Task.CATALOGUE,
                is_series_sample=is_cover,
                art_styles=art_styles(),
                function_types=function_types(),
            )
            for is_cover in (False, True)
        }

    def request(self, item: Item) -> tuple[Request, list[Message]]:
        """With the views that were left out, and why. It is an error if none is left."""
        from reviewer_app.imaging.decoding import as_jpeg, load_image

        system, views = self._prompts[item.is_cover], item.views[:MAX_VIEWS]
        pictures, left_out = [], []
        for view in views:
            try:
                image = load_image(view.path, self._side(system, len(views)), view.rotation)
                pictures.append(Picture(view.name, image.size, as_jpeg(image)))
            except UserError as error:
                left_out.append(error.message)
        if not pictures:
            raise UserError("{cause}", cause=left_out[0])
        if len(item.views) > MAX_VIEWS:
            left_out.append(Message("Only its first {count} views were sent.", count=MAX_VIEWS))
        ask = "请读出这份系列样张。" if item.is_cover else f"请著录这件藏品，共 {len(pictures)} 个面。"
        return Request(system, ask, schema=description_schema(), pictures=tuple(pictures)), left_out

    def _side(self, system: str, views: int) -> int:
        pixels, backend = _PIXELS_A_CALL, self._backend
        if backend.context_size:
            room = backend.context_size - backend.reply_tokens - Request(system, "").token_range()[1]
            pixels = min(pixels, max(room, 0) * PIXELS_A_TOKEN)
        return max(_SHORTEST_USEFUL_SIDE, min(_LONGEST_SIDE, math.isqrt(pixels // views)))


def vote_request(workspace: Workspace, samples: Mapping[str, Body], series_name: str | None) -> Request:
    listed = [
        {"sample": number}
        | records.own_reading(body)
        | {"text_content": text_of(body, "text_content")[:_TEXT_AS_EVIDENCE] or None}
        for number, body in enumerate(samples.values(), 1)
    ]
    system = render_prompt(workspace, Task.VOTE, series_name=series_name or "")
    lines = "\n".join(json.dumps(one, ensure_ascii=False) for one in listed)
    return Request(system, fence(lines), schema=vote_schema())


def disclosure(task: Task, hosts: Sequence[str]) -> Message:
    if task is Task.VOTE:
        return Message(
            "The samples' series name, manufacturer, country, art style and text"
            " will leave this computer for {hosts}.",
            hosts=", ".join(hosts),
        )
    return Message(
        "Scaled-down copies of the scans will leave this computer for {hosts}."
        " File names, accession numbers, rights and notes stay here.",
        hosts=", ".join(hosts),
    )

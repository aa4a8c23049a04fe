"""Builds the requests that describe an object or vote on a series. They contain no file or folder names."""

import json
import math
from collections.abc import Mapping

from reviewer_app.llm.backends import Backend, Task
from reviewer_app.llm.chat import Request
from reviewer_app.llm.pictures import PIXELS_PER_TOKEN, Picture
from reviewer_app.llm.prompts import fence, render_prompt
from reviewer_app.llm.reply_schema import reply_schema
from reviewer_app.llm.runner import Question
from reviewer_app.matchbox.catalogue.planning import name_of, reply_cache_key
from reviewer_app.matchbox.catalogue.replies import VoteReply, description_schema
from reviewer_app.matchbox.collection import records
from reviewer_app.matchbox.collection.fields import Body, text_of
from reviewer_app.matchbox.collection.model import Entry, Status
from reviewer_app.matchbox.collection.scanning import MAX_VIEWS
from reviewer_app.matchbox.collection.vocabulary import art_styles, function_types
from reviewer_app.storage.workspace import Workspace

_MAX_SIDE, _MIN_SIDE = 1280, 336
_MAX_PIXELS_PER_CALL = 3_300_000
_MAX_SAMPLE_TEXT = 200


class ObjectQuestions:
    """Builds the question about each object. The prompts are rendered only once."""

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

    def question(self, entry: Entry) -> Question[Entry]:
        system, views = self._prompts[entry.item.is_cover], entry.item.views[:MAX_VIEWS]

        def request(count: int) -> Request:
            user = "请读出这份系列样张。" if entry.item.is_cover else f"请著录这件藏品，共 {count} 个面。"
            return Request(system, user, schema=description_schema())

        side = self._longest_side(system, len(views))
        pictures = [Picture(view.name, view.path, side, view.rotation) for view in views]
        failed_before = entry.status is Status.FAILED
        return Question(
            entry, request, pictures, name_of(entry), reply_cache_key(entry), failed_before=failed_before
        )

    def _longest_side(self, system: str, views: int) -> int:
        """Choose a size at which all the views fit into the model's context."""
        pixels, backend = _MAX_PIXELS_PER_CALL, self._backend
        if backend.context_size:
            room = backend.context_size - backend.reply_tokens - Request(system, "").token_range()[1]
            pixels = min(pixels, max(room, 0) * PIXELS_PER_TOKEN)
        return max(_MIN_SIDE, min(_MAX_SIDE, math.isqrt(pixels // views)))


def vote_request(workspace: Workspace, samples: Mapping[str, Body], series_name: str | None) -> Request:
    listed = [
        {"sample": number}
        | records.own_reading(body)
        | {"text_content": text_of(body, "text_content")[:_MAX_SAMPLE_TEXT] or None}
        for number, body in enumerate(samples.values(), 1)
    ]
    system = render_prompt(workspace, Task.VOTE, series_name=series_name or "")
    lines = "\n".join(json.dumps(one, ensure_ascii=False) for one in listed)
    return Request(system, fence(lines), schema=reply_schema(VoteReply))

"""What a choice is made from: the candidates of a saved page, or those of a request."""

import base64
import gc
import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from reviewer_app.core.errors import UserError, first_validation_error
from reviewer_app.files.json_records import read_json
from reviewer_app.llm.messages import Picture
from reviewer_app.locator.anchors import masked
from reviewer_app.locator.candidates import Candidate, score
from reviewer_app.locator.pages import MAIN, read_page
from reviewer_app.locator.ranking import rank

SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht", ".json")

_LONGEST_PREVIEW, _SCREENSHOT_SIDE = 800, 1600
_Share = Annotated[float, Field(ge=0, le=1)]
_Count = Annotated[int, Field(ge=0)]


@dataclass(frozen=True, eq=False)
class Case:
    path: Path
    candidates: list[Candidate]
    """Best first."""
    anchors: dict[str, int]
    anomaly: str = ""
    screenshot: Picture | None = None
    unsaved_frames: int = 0
    frame_files: set[Path] = field(default_factory=set)

    @property
    def digest(self) -> str:
        """Equal for the same candidates, wherever the file lies."""
        described = [
            (one.xpath, one.frame_key, one.preview, one.stats["textLen"]) for one in self.candidates[:2]
        ]
        return hashlib.sha256(json.dumps([described, self.anomaly]).encode()).hexdigest()


class _Stats(BaseModel):
    coverage: _Share
    anchorCount: _Count = 0
    fieldTypeCount: _Count = 0
    textLen: _Count = 0
    linkDensity: _Share | None = None
    linkTextLen: _Count = 0
    interactiveDensity: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0


class _Given(BaseModel):
    xpath: str = Field(min_length=1)
    frameKey: str | int | None = None
    textPreview: str | None = None
    stats: _Stats
    score: Annotated[float, Field(allow_inf_nan=False)] | None = None
    bbox: dict[str, float] | None = None
    inViewport: bool | None = None


class _Request(BaseModel):
    candidates: list[_Given]
    anchorsSummary: dict[str, int] | None = None
    viewportScreenshot: str | None = None
    screenshotAnomaly: Any = None


def read_case(path: Path, most: int) -> Case:
    if path.suffix.lower() != ".json":
        return _of_a_page(path, most)
    try:
        request = _Request.model_validate(read_json(path))
    except ValidationError as error:
        raise UserError("{path}: {cause}", path=path, cause=first_validation_error(error)) from None
    ranked = sorted(map(_candidate, request.candidates), key=lambda one: -one.score)
    distinct = [
        one
        for place, one in enumerate(ranked[: most * 10])
        if not any(_is_the_same(one, other) for other in ranked[:place])
    ]
    anomaly = masked(str(request.screenshotAnomaly)[:1000])[:300] if request.screenshotAnomaly else ""
    screenshot = (
        _screenshot(path, request.viewportScreenshot) if anomaly and request.viewportScreenshot else None
    )
    return Case(path, distinct[:most], request.anchorsSummary or {}, anomaly, screenshot)


def _of_a_page(path: Path, most: int) -> Case:
    # The collector would go over a large page's objects again and again, and find nothing to free.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        page = read_page(path)
        return Case(path, *rank(page, most), unsaved_frames=page.unsaved_frames, frame_files=page.files)
    finally:
        if was_collecting:
            gc.enable()


def _is_the_same(one: Candidate, other: Candidate) -> bool:
    """A wrapper with the same text counts once.

    A preview is too short to tell, so the stats must agree too.
    """
    inner, outer = sorted((one.xpath, other.xpath), key=len, reverse=True)
    wraps = (
        inner.startswith(outer + "/")
        and (one.preview, one.stats) == (other.preview, other.stats)
        and bool(one.preview)
    )
    return one.frame_key == other.frame_key and (inner == outer or wraps)


def _candidate(given: _Given) -> Candidate:
    stats = given.stats.model_dump(exclude={"linkTextLen"})
    if given.stats.linkDensity is None:
        stats["linkDensity"] = (
            min(1.0, given.stats.linkTextLen / given.stats.textLen) if given.stats.textLen else 0.0
        )
    depth = given.xpath.count("/") - 2 if given.xpath.startswith("/html") else 9
    text = given.textPreview or ""
    return Candidate(
        given.xpath,
        MAIN if given.frameKey is None else str(given.frameKey),
        masked(text[: 4 * _LONGEST_PREVIEW])[:_LONGEST_PREVIEW],
        stats,
        score(stats, depth) if given.score is None else given.score,
        given.model_dump(include={"bbox", "inViewport"}, exclude_none=True),
        text,
    )


def _screenshot(path: Path, encoded: str) -> Picture:
    from reviewer_app.imaging.decoding import as_jpeg, load_image

    try:
        content = base64.b64decode(encoded.rpartition("base64,")[2] + "==")
        image = load_image(Path("viewportScreenshot"), _SCREENSHOT_SIDE, content=content)
    except (ValueError, UserError):
        raise UserError("{path}: viewportScreenshot is not an image in base64.", path=path) from None
    return Picture("viewportScreenshot", image.size, as_jpeg(image))

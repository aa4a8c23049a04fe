"""What a person decided about how scans make up objects. It lies with the records, apart from the scans."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from reviewer_app.matchbox import documents
from reviewer_app.matchbox.fields import Body
from reviewer_app.storage.errors import UserError, first_fault

Grouping = Literal["auto", "together", "apart"]


class FolderArrangement(BaseModel):
    """Files are named by their path within the series' folder."""

    model_config = ConfigDict(extra="allow")

    grouping: Grouping = "auto"
    mixed: bool = False
    exempt: list[str] = []
    samples: list[str] = []
    object_of: dict[str, str] = {}
    rotation: dict[str, Literal[0, 90, 180, 270]] = {}


class Arrangement(BaseModel):
    model_config = ConfigDict(extra="allow")

    consensus_folder: str = ""
    """Absolute, or relative to the records' folder. Empty keeps each consensus with its series."""
    series: dict[str, FolderArrangement] = {}


def _path(out: Path) -> Path:
    return out / ".reviewer" / "arrangement.json"


def read_arrangement(out: Path) -> Arrangement:
    """A damaged one is an error: going on without it would file records under the wrong objects."""
    found = documents.read_document(_path(out))
    if found.problem:
        raise UserError("{cause}", cause=found.problem)
    try:
        return Arrangement.model_validate(found.body or {})
    except ValidationError as error:
        raise UserError("{path}: {cause}", path=found.path, cause=first_fault(error)) from None


def rearrange(out: Path, edit: Callable[[Arrangement], object]) -> documents.Change:
    def edited(_: Body | None) -> Body:
        arrangement = read_arrangement(out)
        edit(arrangement)
        return arrangement.model_dump(exclude_defaults=True)

    return documents.update(_path(out), edited)


def keep_consensus_in(out: Path, folder: Path) -> documents.Change:
    folder = folder.expanduser().absolute()
    place = folder.relative_to(out) if folder.is_relative_to(out) else folder
    return rearrange(out, lambda whole: setattr(whole, "consensus_folder", str(place)))

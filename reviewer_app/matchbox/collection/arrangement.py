"""The user's choices for each series, such as grouping and rotation. They are stored with the records."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from reviewer_app.core.errors import UserError, first_validation_error
from reviewer_app.matchbox.collection import json_files
from reviewer_app.matchbox.collection.fields import Body
from reviewer_app.matchbox.collection.numbering import MAX_SIZE

CONSENSUS_NAME = ".series_consensus.json"

Grouping = Literal["auto", "together", "apart"]


class FolderArrangement(BaseModel):
    """Files are named by their path within the series' folder."""

    model_config = ConfigDict(extra="allow")

    grouping: Grouping = "auto"
    mixed: bool = False
    size: int | None = Field(default=None, ge=1, le=MAX_SIZE)
    """How many objects the whole series has."""
    exempt: list[str] = []
    samples: list[str] = []
    object_of: dict[str, str] = {}
    rotation: dict[str, Literal[0, 90, 180, 270]] = {}


class Arrangement(BaseModel):
    model_config = ConfigDict(extra="allow")

    consensus_folder: str = ""
    """Absolute, or relative to the records' folder. Empty keeps each consensus with its series."""
    series: dict[str, FolderArrangement] = {}
    followed: str = ""
    """The version of the scan index whose moves these choices have followed."""

    def of(self, key: str) -> FolderArrangement:
        return self.series.get(key) or FolderArrangement()


def arrangement_path(out: Path) -> Path:
    return out / ".reviewer" / "arrangement.json"


def read_arrangement(out: Path) -> Arrangement:
    """A damaged file is an error, because without it records would be matched to the wrong objects."""
    found = json_files.read_document(arrangement_path(out))
    if found.problem:
        raise UserError(found.problem)
    try:
        return Arrangement.model_validate(found.body or {})
    except ValidationError as error:
        raise UserError("{path}: {cause}", path=found.path, cause=first_validation_error(error)) from None


def rearrange(out: Path, edit: Callable[[Arrangement], object]) -> json_files.Change:
    def edited(_: Body | None) -> Body:
        arrangement = read_arrangement(out)
        edit(arrangement)
        return arrangement.model_dump(exclude_defaults=True)

    return json_files.update(arrangement_path(out), edited)


def assign_objects(ids: dict[tuple[str, str], str], whole: Arrangement) -> None:
    """`ids` gives an object's id for each series' key and view's name."""
    for (key, name), id_ in ids.items():
        whole.series.setdefault(key, FolderArrangement()).object_of[name] = id_


def keep_consensus_in(out: Path, folder: Path) -> json_files.Change:
    folder = folder.expanduser().absolute()
    place = folder.relative_to(out) if folder.is_relative_to(out) else folder
    return rearrange(out, lambda whole: setattr(whole, "consensus_folder", str(place)))


def follow_renames(out: Path, arrangement: Arrangement, renamed: dict[str, str]) -> bool:
    """Moves the arrangement and consensus of renamed series to their new names. True if any was moved."""
    moved = False
    with suppress(UserError, OSError):  # If the records are read-only, the series counts as new.
        for old, new in renamed.items():
            if old in arrangement.series and new not in arrangement.series:
                rearrange(out, partial(_rename, old, new))
                moved = True
            before, after = (out / arrangement.consensus_folder / key / CONSENSUS_NAME for key in (old, new))
            if (
                arrangement.consensus_folder
                and ".." not in Path(old).parts
                and before.is_file()
                and not after.exists()
            ):
                after.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(before, after)
                moved = True
    return moved


def _rename(old: str, new: str, whole: Arrangement) -> None:
    whole.series = {new if key == old else key: chosen for key, chosen in whole.series.items()}

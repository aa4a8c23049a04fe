"""Puts the made-up collection into a workspace. Its consensus files are voted here, by plain code."""

import shutil
from pathlib import Path

from reviewer_app.core.errors import errors_about
from reviewer_app.core.folders import shipped
from reviewer_app.matchbox import store
from reviewer_app.matchbox.collection.reading import read_collection
from reviewer_app.matchbox.edit.editing import apply_consensus, vote_by_majority
from reviewer_app.storage.workspace import Workspace


def sample_folder(workspace: Workspace) -> Path:
    return workspace.folder / "sample collection"


def install_sample(workspace: Workspace) -> None:
    """What a person did in it is kept: a workspace that has it already is left as it is."""
    folder = sample_folder(workspace)
    if folder.exists():
        return
    making = folder.with_suffix(".tmp")
    with errors_about(folder):
        source = shipped("resources", "sample", "collection")
        for file in filter(Path.is_file, source.rglob("*")):
            (making / file.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, making / file.relative_to(source))
        for series in read_collection(making / "labels", making / "records").series.values():
            if series.takes_consensus and series.finished:
                vote_by_majority(series)
        for series in read_collection(making / "labels", making / "records").series.values():
            apply_consensus(series.differences, "sample")
        making.rename(folder)
    if not store.recent_collections(workspace):
        store.remember(workspace, folder / "labels", folder / "records")

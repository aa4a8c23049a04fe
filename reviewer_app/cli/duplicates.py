"""The command that finds rescans of one design."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from reviewer_app.cli.console import finish, print_json, progress_bar, warn, warn_about
from reviewer_app.core.progress import NEVER_CANCELLED
from reviewer_app.matchbox.collection.arrangement import Arrangement
from reviewer_app.matchbox.collection.scanning import scan

commands = typer.Typer()


class _Format(StrEnum):
    TEXT = "text"
    JSON = "json"


@commands.command()
def duplicates(
    root: Annotated[Path, typer.Argument(help="The folder of scans.")],
    format_: Annotated[_Format, typer.Option("--format")] = _Format.TEXT,
) -> None:
    """List scans of one design, though resized, trimmed, turned or differently lit, and similar ones."""
    from reviewer_app.matchbox.alike.duplicates import find_duplicates  # numpy is slow to import.

    folders, problems = scan(root, Arrangement(), NEVER_CANCELLED)
    with progress_bar("Comparing") as progress:
        found = find_duplicates((item for folder in folders for item in folder.with_cover), progress)
    groups = [(group.kind, [str(root / one.name) for one in group.scans]) for group in found.groups()]
    if format_ is _Format.JSON:
        print_json([{"kind": kind, "files": files} for kind, files in groups])
    else:
        for kind, files in groups:
            print(kind, *files, sep="\t")
        sure = sum(kind == "duplicate" for kind, _ in groups)
        print(
            f"Scans compared: {found.compared:,}. Groups: {sure:,} duplicate, {len(groups) - sure:,} similar."
        )
    warn(*problems, level="error")
    warn_about(found)
    finish(bool(found.compared), bool(problems or found.problems))

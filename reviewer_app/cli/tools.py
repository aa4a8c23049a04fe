"""The commands of the two tools."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from reviewer_app.cli import backend_options as options
from reviewer_app.cli.console import finish, in_any_workspace, print_json, progress_bar, warn
from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.critique import judging, rendering
from reviewer_app.critique.request import read_request
from reviewer_app.llm.backends import Task
from reviewer_app.locator import locating
from reviewer_app.storage.settings import load_settings

commands = typer.Typer()


class Form(StrEnum):
    TEXT = "text"
    JSON = "json"


@commands.command()
def critique(
    context: typer.Context,
    request: Annotated[Path, typer.Argument(metavar="REQUEST.json")],
    form: Annotated[Form, typer.Option("--format")] = Form.TEXT,
    backend: options.SavedName = None,
    base_url: options.BaseUrl = None,
    model: options.Model = None,
    concurrency: options.Concurrency = None,
    deadline: options.Deadline = None,
    key_variable: options.KeyVariable = None,
) -> None:
    """Judge one text or several. Code checks every quote, and works out the score and the verdict."""
    backends = options.chosen_backends(backend, base_url, model, concurrency, deadline, key_variable)
    brief, candidates = read_request(request)
    if not backends:
        raise UserError("Critique needs a model: give --backend, or --base-url and --model.")
    options.disclose(Task.CRITIQUE, backends, judging.disclosure)
    with in_any_workspace(context) as workspace, progress_bar("Judging") as progress:
        result = judging.critique(workspace, brief, candidates, backends, progress)
    warn(
        [
            Message("candidate {name}: {cause}", name=name, cause=cause)
            for name, cause in result.errors.items()
        ],
        "error",
    )
    if result.evaluations and form is Form.JSON:
        print_json(result.as_json())
    elif result.evaluations:
        print(rendering.as_text(result))
    finish(bool(result.evaluations), bool(result.errors))


@commands.command()
def locate(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(metavar="PAGE.html|REQUEST.json|FOLDER")],
    backend: options.SavedName = None,
    base_url: options.BaseUrl = None,
    model: options.Model = None,
    concurrency: options.Concurrency = None,
    deadline: options.Deadline = None,
    key_variable: options.KeyVariable = None,
) -> None:
    """Choose the element of a saved page that holds the résumé.

    A folder gives a line of JSON for each page.
    """
    backends = options.chosen_backends(backend, base_url, model, concurrency, deadline, key_variable)
    if base_url:
        # Nothing says that it can't see, and a screenshot goes only where one is flagged.
        backends[0].vision = True
    options.disclose(Task.LOCATE, backends, locating.disclosure)
    with in_any_workspace(context) as workspace, progress_bar("Locating") as progress:
        found, problems = locating.locate(workspace, path, load_settings().locate, backends, progress)
    warn(problems, "error")
    for one in found:
        print_json(one.as_json(), indent=None if path.is_dir() else 2)
    finish(bool(found), bool(problems))

"""The options by which any command is given a backend."""

from collections.abc import Callable
from typing import Annotated

import typer

from reviewer_app.cli.console import warn
from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.llm.backends import MAX_CONCURRENCY, Backend, Task, load_backends, save_backends

_PANEL = "Backend (with none, no model is called)"

SavedName = Annotated[
    str | None,
    typer.Option("--backend", metavar="NAME", help="One saved in the window.", rich_help_panel=_PANEL),
]
BaseUrl = Annotated[
    str | None,
    typer.Option("--base-url", metavar="URL", help="An OpenAI-compatible API.", rich_help_panel=_PANEL),
]
Model = Annotated[str | None, typer.Option("--model", metavar="NAME", rich_help_panel=_PANEL)]
Concurrency = Annotated[
    int | None, typer.Option("--concurrency", metavar="N", min=1, max=MAX_CONCURRENCY, rich_help_panel=_PANEL)
]
Deadline = Annotated[
    int | None,
    typer.Option("--deadline", metavar="SECONDS", min=1, help="For one try.", rich_help_panel=_PANEL),
]
KeyVariable = Annotated[
    str | None,
    typer.Option(
        "--api-key-env",
        metavar="VARIABLE",
        help="Where the key is. No other is sent.",
        rich_help_panel=_PANEL,
    ),
]


def chosen_backends(
    name: str | None,
    url: str | None,
    model: str | None,
    concurrency: int | None,
    deadline: int | None,
    key_variable: str | None,
) -> list[Backend]:
    """The backend and its fall-back; empty if none was asked for."""
    if name and url:
        raise UserError("Give --backend or --base-url, not both.")
    if not name and not url and not model:
        return []
    if name:
        book = load_backends()
        backends = book.with_fallback(book.named(name))
    elif url and model:
        backends = [Backend(name="", url=url)]
    else:
        raise UserError("--base-url and --model go together.")

    first = backends[0]
    first.model, first.concurrency = model or first.model, concurrency or first.concurrency
    first.deadline = deadline or first.deadline
    if key_variable:
        first.key_source, first.key_variable = "environment", key_variable
    first.check()
    first.name = first.name or first.host
    return backends


def disclose(task: Task, backends: list[Backend], disclosure: Callable[[list[str]], Message]) -> None:
    """Says once what goes to a host. It asks nothing, since scripts run these commands."""
    if all(backend.is_local for backend in backends):
        return
    book = load_backends()
    if hosts := book.undisclosed_hosts(task, backends):
        warn([disclosure(hosts)])
        book.note_disclosed(task, hosts)
        save_backends(book)

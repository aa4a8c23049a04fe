"""The backend options, which every command that can call a model has."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Annotated, Any

import typer

from reviewer_app.cli.console import warn
from reviewer_app.core.errors import UserError
from reviewer_app.llm.backends import MAX_CONCURRENCY, Backend, Task, load_backends, save_backends
from reviewer_app.llm.privacy import privacy_notice

_option = partial(typer.Option, rich_help_panel="Backend (with none, no model is called)")


def _choose_backends(
    backend: Annotated[
        str | None, _option("--backend", metavar="NAME", help="One saved in the window.")
    ] = None,
    base_url: Annotated[
        str | None, _option("--base-url", metavar="URL", help="An OpenAI-compatible API.")
    ] = None,
    model: Annotated[str | None, _option("--model", metavar="NAME")] = None,
    concurrency: Annotated[
        int | None, _option("--concurrency", metavar="N", min=1, max=MAX_CONCURRENCY)
    ] = None,
    deadline: Annotated[
        int | None, _option("--deadline", metavar="SECONDS", min=1, help="For one try.")
    ] = None,
    key_variable: Annotated[
        str | None, _option("--api-key-env", metavar="VARIABLE", help="Where the key is. No other is sent.")
    ] = None,
) -> list[Backend]:
    """Return the backend and its fallback, or an empty list if the options name no backend."""
    if backend and base_url:
        raise UserError("Give --backend or --base-url, not both.")
    if backend:
        saved = load_backends()
        backends = saved.with_fallback(saved.named(backend))
    elif base_url and model:
        # No option says whether the model can see images, so assume that it can.
        backends = [Backend(name="", url=base_url, vision=True)]
    elif base_url or model:
        raise UserError("--base-url and --model go together.")
    else:
        return []

    first = backends[0]
    first.model, first.concurrency = model or first.model, concurrency or first.concurrency
    first.deadline = deadline or first.deadline
    if key_variable:
        first.key_source, first.key_variable = "environment", key_variable
    first.check()
    first.name = first.name or first.host
    return backends


def with_backend_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the backend options to a command. It receives the result in its `backends` parameter."""
    options = inspect.signature(_choose_backends).parameters
    own = [one for one in inspect.signature(command).parameters.values() if one.name != "backends"]

    @wraps(command)
    def run(**arguments: Any) -> None:
        backends = _choose_backends(**{name: arguments.pop(name) for name in options})
        command(backends=backends, **arguments)

    # typer builds the command line from the signature.
    run.__signature__ = inspect.Signature([*own, *options.values()])  # type: ignore[attr-defined]
    return run


def disclose(task: Task, backends: list[Backend]) -> None:
    """Tell the user once what data goes to a remote host. Do not ask, because scripts run commands."""
    if all(backend.is_local for backend in backends):
        return
    saved = load_backends()
    if hosts := saved.undisclosed_hosts(task, backends):
        warn(privacy_notice(task, hosts))
        saved.note_disclosed(task, hosts)
        save_backends(saved)

"""The `reviewer` command."""

import io
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from reviewer_app.cli import guidance, judging, series, teams, tickets, tools
from reviewer_app.cli.console import Exit, warn
from reviewer_app.storage.errors import Message, UserError
from reviewer_app.storage.log import log_bug
from reviewer_app.storage.settings import user_folder

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(tickets.commands)
app.add_typer(judging.commands)
app.add_typer(guidance.commands)
app.add_typer(teams.commands)
app.add_typer(series.commands)
app.add_typer(tools.commands)


@app.callback(invoke_without_command=True)
def window(
    context: typer.Context,
    workspace: Annotated[
        Path | None, typer.Option("--workspace", "-w", metavar="DIR", help="By default, the last one opened.")
    ] = None,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Check what language models decided. With no command, opens the window."""
    context.obj = workspace
    if show_version:
        print(version("reviewer"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        _open_window(workspace, demo=False)


@app.command()
def demo(context: typer.Context) -> None:
    """Open the window on a copy of the made-up sample."""
    _open_window(context.obj or user_folder("data") / "demo", demo=True)


@app.command()
def doctor(
    check: Annotated[bool, typer.Option("--check", help="Also send each saved backend a greeting.")] = False,
) -> None:
    """Report versions, folders, fonts, libraries and backends. Exits with 1 if something needs mending."""
    from reviewer_app.cli.doctor import report

    raise typer.Exit(report(contact_backends=check))


def _open_window(folder: Path | None, demo: bool) -> None:
    try:
        raise typer.Exit(_run_window(folder, demo))
    except UserError as error:
        log_bug(error)  # There may be no terminal to read it in.
        raise


def _run_window(folder: Path | None, demo: bool) -> int:
    try:
        from reviewer_app.ui.application import run_window
    except ImportError as error:
        from reviewer_app.storage.libraries import library_problem

        problem = library_problem() or Message("Qt cannot be loaded: {cause}", cause=error)
        raise UserError("{cause}", cause=problem) from error
    return run_window(folder, demo=demo)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a character must not turn finished work into a failure.
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="reviewer")
    except UserError as error:
        _fail(error.message)
    except Exception as error:
        _fail(Message("Unexpected error: {cause}. Details are in {path}", cause=error, path=log_bug(error)))


def _fail(problem: Message) -> NoReturn:
    from reviewer_app.storage.desktop import show_on_desktop

    warn([problem], "error")
    show_on_desktop(problem)
    sys.exit(Exit.NOTHING_DONE)

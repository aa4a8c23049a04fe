"""The command that finds rescans of one design."""

import typer

commands = typer.Typer()

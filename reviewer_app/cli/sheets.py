"""The command that takes an exported catalogue back."""

import typer

commands = typer.Typer()

"""The command that splits scanned album pages."""

import typer

commands = typer.Typer()

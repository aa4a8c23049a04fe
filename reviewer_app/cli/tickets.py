"""The commands that work on tickets."""

from pathlib import Path
from typing import Annotated

import typer

from reviewer_app.cli.console import finish, opened, progress_bar, warn
from reviewer_app.stageb import decisions, exporting
from reviewer_app.stageb.decisions import Choice, Kind
from reviewer_app.stageb.details import find_ticket
from reviewer_app.stageb.importing import import_paths
from reviewer_app.stageb.metrics import Metrics, measure
from reviewer_app.stageb.missions import all_missions, find_mission
from reviewer_app.stageb.routing import Tag
from reviewer_app.stageb.running import run_rules
from reviewer_app.storage.errors import Message, UserError
from reviewer_app.storage.settings import load_settings

commands = typer.Typer()

_NO_TICKETS = "There are no tickets in this workspace. Import some first."


@commands.command("import")
def import_(
    context: typer.Context,
    paths: Annotated[list[Path] | None, typer.Argument(metavar="PATH...", help="Files or folders.")] = None,
    guidance: Annotated[Path | None, typer.Option(metavar="FILE", help="A guidance.json.")] = None,
    photos: Annotated[Path | None, typer.Option(metavar="DIR", help="The photos' root folder.")] = None,
) -> None:
    """Import Stage-A tickets."""
    if not (paths or guidance or photos):
        raise typer.BadParameter("give a file or folder to import")
    with opened(context, create=True) as workspace, progress_bar("Importing") as progress:
        report = import_paths(workspace, paths or [], guidance, photos, progress)
    warn(report.problems, "error")
    warn(report.notices)
    print(report.summary)
    finish(report.did_something, bool(report.problems))


@commands.command()
def run(
    context: typer.Context,
    mission: Annotated[str | None, typer.Option(metavar="M", help="Only this mission.")] = None,
) -> None:
    """Give each ticket a verdict, and route the doubtful ones to the queue."""
    with opened(context) as workspace:
        missions = [find_mission(workspace, mission)] if mission else all_missions(workspace)
        if not missions:
            raise UserError(_NO_TICKETS)
        with progress_bar("Judging") as progress:
            report = run_rules(workspace, missions, progress)
        measured = measure(workspace)
    warn(report.problems, "error")
    if report.problems:
        warn([Message("Import a guidance file with --guidance, or type a G0 in the window.")])
    warn(report.notices)
    for judged in report.missions:
        print(f"{judged.name}: {_describe(measured[judged.id])} (by rules)")
    finish(bool(report.missions), bool(report.problems))


@commands.command()
def tag(
    context: typer.Context,
    ticket_key: Annotated[
        str, typer.Argument(metavar="TICKET_KEY", help="GROUP_ID::pass or GROUP_ID::fail.")
    ],
    tag: Annotated[Tag, typer.Argument(metavar="TAG", case_sensitive=False, help=", ".join(Tag))],
    mission: Annotated[str, typer.Option(metavar="M")],
    note: Annotated[str | None, typer.Option(metavar="TEXT")] = None,
    reviewer: Annotated[str | None, typer.Option(metavar="NAME", help="Who decided.")] = None,
) -> None:
    """Tag a ticket. One that is not in the queue joins it."""
    with opened(context) as workspace:
        seen = find_ticket(workspace, find_mission(workspace, mission), ticket_key)
        author = reviewer or load_settings().author
        (decision,) = decisions.record(workspace, author, [Choice(seen, Kind.TAG, tag, note)])
    print(f"{decision.ticket_key}: {tag}")


@commands.command()
def export(context: typer.Context, out: Annotated[Path, typer.Argument(metavar="OUT")]) -> None:
    """Write OUT/<mission>/ for each mission, and OUT/decisions.jsonl."""
    with opened(context) as workspace, progress_bar("Exporting") as progress:
        if not all_missions(workspace):
            raise UserError(_NO_TICKETS)
        report = exporting.export(workspace, out, progress)
    warn(report.notices)
    print(report.summary)


def _describe(metrics: Metrics) -> str:
    rates = {
        "label match": metrics.label_match,
        "false pass": metrics.false_pass_rate,
        "false block": metrics.false_block_rate,
    }
    shown = ", ".join(
        f"{name} {'n/a' if rate is None else format(rate, '.1%')}" for name, rate in rates.items()
    )
    return f"{metrics.tickets:,} tickets, {shown}, {metrics.queue[None]:,} to review"

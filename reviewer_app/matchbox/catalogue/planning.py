"""What a cataloguing run would do, and whether it can, before anything is paid for."""

from dataclasses import dataclass, field
from pathlib import Path

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.reports import Changed, Report
from reviewer_app.files.writing import why_unwritable
from reviewer_app.llm.backends import Task
from reviewer_app.llm.held import held, subject_of
from reviewer_app.matchbox.collection import consensus_file
from reviewer_app.matchbox.collection.model import DEFAULT_SAMPLE_SIZE, Collection, Entry, Series, Status
from reviewer_app.matchbox.collection.provenance import curation_value
from reviewer_app.matchbox.collection.scanning import ItemKey
from reviewer_app.matchbox.consensus.voting import FEWEST_FOR_A_MODEL
from reviewer_app.storage.workspace import Workspace


@dataclass(frozen=True)
class Options:
    sample_size: int = DEFAULT_SAMPLE_SIZE
    force_consensus: bool = False
    use_consensus: bool = True
    only: frozenset[ItemKey] | None = None
    """The objects to catalogue; None is all."""
    again: bool = False
    """Finished ones too."""
    use_ocr: bool = True


@dataclass(frozen=True)
class SeriesPlan:
    series: Series
    votes: bool
    first: list[Entry]
    """The cover and the samples, as far as they are still to be read."""
    rest: list[Entry]


@dataclass
class CatalogueReport(Report):
    changed: Changed = field(default=Changed.COLLECTION, kw_only=True)
    catalogued: int = 0
    drafted: int = 0
    failed: int = 0
    votes: int = 0
    already_done: int = 0

    @property
    def summary(self) -> Message:
        return Message(
            "Catalogued: {catalogued:,}. Drafts: {drafted:,}. Failed: {failed:,}."
            " Finished before: {done:,}. Series voted on: {votes:,}.",
            catalogued=self.catalogued,
            drafted=self.drafted,
            failed=self.failed,
            done=self.already_done,
            votes=self.votes,
        )


class ReadOnlySeries(UserError):
    """Another folder for consensus files would get round it."""


def about(subject: Entry | Series, news: Message) -> Message:
    name = subject.name if isinstance(subject, Series) else "/".join(filter(None, subject.item.key))
    return Message("{path}: {cause}", path=name, cause=news)


def split_notices(series: Series) -> list[Message]:
    return [
        Message(
            "{count:,} files are named {prefix}-…, too many for one object."
            " Each is taken as an object of its own.",
            count=count,
            prefix=prefix,
        )
        for prefix, count in series.folder.split.items()
    ]


def plan(collection: Collection, options: Options) -> tuple[list[SeriesPlan], CatalogueReport]:
    if options.force_consensus and not options.use_consensus:
        raise UserError("A consensus cannot be both forced and switched off.")
    plans, report = [], CatalogueReport(problems=list(collection.problems))
    for series in collection.series.values():
        chosen = [
            entry for entry in series.with_cover if options.only is None or entry.item.key in options.only
        ]
        if not chosen:
            continue
        unreadable = series.consensus.problem if not series.consensus.damaged else None
        if unreadable and options.use_consensus and series.takes_consensus:
            report.problems.append(unreadable)
            continue
        plans.append(made := _plan_series(series, chosen, options))
        reading = {entry.item.key for entry in made.first + made.rest}
        report.already_done += sum(not one.item.is_cover and one.item.key not in reading for one in chosen)
        report.notices += [
            about(
                entry,
                Message(
                    "An older record with this id was taken to be that of {name}.", name="/".join(other.key)
                ),
            )
            for entry in made.first + made.rest
            if (other := collection.guessed.get(entry.item.key))
        ]
        report.notices += [about(series, notice) for notice in split_notices(series)]
    return plans, report


def _plan_series(series: Series, chosen: list[Entry], options: Options) -> SeriesPlan:
    body = series.consensus.body
    undecided = body is None or consensus_file.is_provisional(body) or options.force_consensus
    votes = options.use_consensus and bool(series.members) and undecided
    wanted = [entry for entry in chosen if options.again or entry.status is not Status.FINISHED]
    first = series.samples(options.sample_size) if votes else []
    needs_a_name = votes or (not options.use_consensus and any(one is not series.cover for one in wanted))
    if series.cover and series.cover.uses_consensus and needs_a_name:
        first = [series.cover, *first]
    redone = {entry.item.key for entry in wanted}
    first = [entry for entry in first if entry.status is not Status.FINISHED or entry.item.key in redone]
    taken = {entry.item.key for entry in first}
    # A cover is read for its name, so it is worth no call where another program has settled that.
    voted_without_it = bool(curation_value(body or {}, "voted")) and "name_source" not in consensus_file.meta(
        body or {}
    )
    rest = [
        entry
        for entry in wanted
        if entry.item.key not in taken
        if not entry.item.is_cover or options.again or voted_without_it or entry.status is Status.FAILED
    ]
    return SeriesPlan(series, votes, first, rest)


def check_writable(collection: Collection, plans: list[SeriesPlan]) -> None:
    if any(one.first or one.rest for one in plans) and (cause := why_unwritable(collection.out)):
        raise UserError("Records cannot be saved in {path}: {cause}", path=collection.out, cause=cause)
    for one in plans:
        if one.votes:
            check_consensus_place(one.series.consensus_path.parent)


def check_consensus_place(folder: Path) -> None:
    if cause := why_unwritable(folder):
        raise ReadOnlySeries(
            "The consensus cannot be saved in {path}: {cause}. Choose another folder for consensus files.",
            path=folder,
            cause=cause,
        )


def reply_subject(entry: Entry) -> str:
    views = [(view.file, *view.state[:2], view.rotation) for view in entry.item.views]
    return subject_of(Task.CATALOGUE, entry.record.path.parent, views)


def count_calls(workspace: Workspace, plans: list[SeriesPlan], options: Options) -> tuple[int, int]:
    """Vision calls, and votes."""
    entries = [entry for one in plans for entry in one.first + one.rest]
    return (
        sum(held(workspace, reply_subject(entry)) is None for entry in entries),
        sum(
            one.votes and len(one.series.samples(options.sample_size)) >= FEWEST_FOR_A_MODEL for one in plans
        ),
    )

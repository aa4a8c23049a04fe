"""Plans a cataloguing run, and checks that it can write its files, before any call is paid for."""

from dataclasses import dataclass, field
from pathlib import Path

from reviewer_app.core.errors import UserError, file_problem
from reviewer_app.core.messages import Message
from reviewer_app.core.reports import Changed, Report
from reviewer_app.files.writing import why_unwritable
from reviewer_app.imaging.paging import page_name
from reviewer_app.llm.backends import Task
from reviewer_app.llm.store import cached_call, digest_of
from reviewer_app.matchbox.collection import consensus_file
from reviewer_app.matchbox.collection.model import DEFAULT_SAMPLE_SIZE, Collection, Entry, Series, Status
from reviewer_app.matchbox.collection.passed_over import PassedOver
from reviewer_app.matchbox.collection.provenance import curation_value
from reviewer_app.matchbox.collection.scanning import ItemKey
from reviewer_app.matchbox.consensus.voting import MIN_SAMPLES_FOR_MODEL
from reviewer_app.storage.workspace import Workspace


@dataclass(frozen=True)
class Options:
    sample_size: int = DEFAULT_SAMPLE_SIZE
    force_consensus: bool = False
    use_consensus: bool = True
    only: frozenset[ItemKey] | None = None
    """The objects to catalogue. None means all of them."""
    again: bool = False
    """Also catalogue the objects that are already finished."""
    use_ocr: bool = True


@dataclass(frozen=True)
class SeriesPlan:
    series: Series
    votes: bool
    first: list[Entry]
    """The cover and the samples that must be read before the vote."""
    rest: list[Entry]

    @property
    def entries(self) -> list[Entry]:
        return self.first + self.rest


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
    """The user can avoid this error by choosing another folder for consensus files."""


def name_of(entry: Entry) -> str:
    return "/".join(filter(None, entry.item.key))


def about(subject: Entry | Series, message: Message) -> Message:
    """Put the name of the object or series in front of a message."""
    return file_problem(subject.name if isinstance(subject, Series) else name_of(subject), message)


def split_notices(series: Series) -> list[Message]:
    """What the window says about how the series' files were taken."""
    passed_over = series.folder.passed_over
    # The window has room for three notices, and the last is for the collection's own.
    return [*([PassedOver.of(passed_over)] if passed_over else []), *_grouping_notices(series)][:2]


def passed_over_notices(collection: Collection) -> list[Message]:
    """A notice for each file in the collection that is not read."""
    names = [
        f"{series.key}/{name}".lstrip("/")
        for series in collection.series.values()
        for name in series.folder.passed_over
    ]
    names += [name for one in collection.problems if isinstance(one, PassedOver) for name in one.names]
    return [PassedOver.of([name]) for name in names]


def listing_errors(collection: Collection) -> list[Message]:
    return [problem for problem in collection.problems if not isinstance(problem, PassedOver)]


def _grouping_notices(series: Series) -> list[Message]:
    return [
        Message(
            "{count:,} files are named {prefix}-…, too many for one object."
            " Each is taken as an object of its own.",
            count=count,
            prefix=prefix,
        )
        for prefix, count in series.folder.split.items()
    ] + [
        Message(
            "{name} has {count:,} pages, too many for one object. Each is taken as an object of its own.",
            name=name,
            count=count,
        )
        for name, count in series.folder.split_files.items()
    ]


def plan(collection: Collection, options: Options) -> tuple[list[SeriesPlan], CatalogueReport]:
    if options.force_consensus and not options.use_consensus:
        raise UserError("A consensus cannot be both forced and switched off.")
    plans, report = [], CatalogueReport()
    for problem in listing_errors(collection):
        report.add_problem(problem)
    for series in collection.series.values():
        chosen = [
            entry for entry in series.with_cover if options.only is None or entry.item.key in options.only
        ]
        if not chosen:
            continue
        unreadable = series.consensus.problem if not series.consensus.damaged else None
        if unreadable and options.use_consensus and series.takes_consensus:
            report.add_problem(unreadable)
            continue
        plans.append(series_plan := _plan_series(series, chosen, options))
        reading = {entry.item.key for entry in series_plan.entries}
        report.already_done += sum(not one.item.is_cover and one.item.key not in reading for one in chosen)
        for entry in series_plan.entries:
            if other := collection.guessed.get(entry.item.key):
                notice = Message(
                    "An older record with this id was taken to be that of {name}.", name="/".join(other.key)
                )
                report.notices.append(about(entry, notice))
        report.notices += [about(series, notice) for notice in _grouping_notices(series)]
    if options.only is None:
        report.notices += passed_over_notices(collection)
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
    # A cover is read only for the series name. Skip it if another program has already decided the name.
    was_voted_here = bool(curation_value(body or {}, "voted"))
    voted_without_it = was_voted_here and "name_source" not in consensus_file.meta(body or {})
    rest = [
        entry
        for entry in wanted
        if entry.item.key not in taken
        if not entry.item.is_cover or options.again or voted_without_it or entry.status is Status.FAILED
    ]
    return SeriesPlan(series, votes, first, rest)


def check_writable(collection: Collection, plans: list[SeriesPlan]) -> None:
    if any(one.entries for one in plans) and (cause := why_unwritable(collection.out)):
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


def reply_cache_key(entry: Entry) -> str:
    views = [(page_name(view.file, view.page), *view.state[:2], view.rotation) for view in entry.item.views]
    return digest_of(Task.CATALOGUE, entry.record.path.parent, views)


def count_calls(workspace: Workspace, plans: list[SeriesPlan], options: Options) -> tuple[int, int]:
    """Return the number of vision calls and the number of votes."""
    keys = (reply_cache_key(entry) for one in plans for entry in one.entries)
    samples = (one.series.samples(options.sample_size) for one in plans if one.votes)
    return (
        sum(cached_call(workspace, key) is None for key in keys),
        sum(len(one) >= MIN_SAMPLES_FOR_MODEL for one in samples),
    )

"""Catalogues without a model: drafts from colours and OCR, then a majority vote over the records."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress, wait_or_cancel
from reviewer_app.matchbox.catalogue import cyrillic, ocr, printed_text, proposals
from reviewer_app.matchbox.catalogue.layout import Line
from reviewer_app.matchbox.catalogue.planning import (
    CatalogueReport,
    Options,
    about,
    check_consensus_place,
    check_writable,
    plan,
)
from reviewer_app.matchbox.collection import consensus_file, records
from reviewer_app.matchbox.collection.fields import SIZE, text_of
from reviewer_app.matchbox.collection.model import Collection, Entry, Series, Status
from reviewer_app.matchbox.collection.provenance import curation_list
from reviewer_app.matchbox.collection.reading import read_collection
from reviewer_app.matchbox.collection.scanning import MAX_VIEWS
from reviewer_app.matchbox.collection.sizes import scanned_size
from reviewer_app.matchbox.consensus.saving import save_vote, vote_over_records

_SIDE_FOR_TEXT, _SIDE_FOR_COLOURS = 1600, 256
_BATCH = 24


def draft(
    collection: Collection,
    options: Options,
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
) -> CatalogueReport:
    plans, report = plan(collection, options)
    check_writable(
        collection, [replace(one, votes=one.votes and bool(vote_over_records(one.series))) for one in plans]
    )
    tools = ["colours", *(["ocr", "proposals"] if options.use_ocr and _ocr_starts(report, cancel) else [])]
    tools += ["cyrillic"] if "ocr" in tools and cyrillic.is_installed() else []
    known = {
        text_of(body, "manufacturer"): text_of(body, "country") or None
        for series in collection.series.values()
        for body in (
            *(entry.body for entry in series.entries if entry.status is Status.FINISHED),
            series.consensus_values,
        )
        if text_of(body, "manufacturer")
    }
    drafter = _Drafter(tools, known, report, cancel)
    drafts = {
        one.series.key: [
            entry for entry in one.entries if entry.status is not Status.FINISHED and not entry.item.is_cover
        ]
        for one in plans
    }
    total, done = sum(map(len, drafts.values())), count()
    for key, entries in drafts.items():
        drafter.draft(collection.series[key], entries, lambda: progress(next(done), total))

    now = read_collection(collection.root, collection.out).series
    for one in plans:
        cancel.check()
        try:
            if options.use_consensus and one.series.key in now:
                _vote_and_share(now[one.series.key], one.votes, report)
        except UserError as error:
            report.add_problem(error.message)
    return report


def _ocr_starts(report: CatalogueReport, cancel: CancelToken) -> bool:
    if not ocr.is_installed():
        report.notices.append(ocr.how_to_install())
        return False
    try:
        return bool(wait_or_cancel(ocr.load, cancel))
    except UserError as error:
        report.notices.append(error.message)
        return False


@dataclass(frozen=True)
class _Drafter:
    tools: list[str]
    known: dict[str, str | None]
    """The collection's manufacturers, each with its country."""
    report: CatalogueReport
    cancel: CancelToken

    def draft(self, series: Series, entries: list[Entry], advance: Callable[[], None]) -> None:
        """Reads a batch before it writes any of it, because each object is compared with the others."""
        prints = {
            entry.item.key: [Line(line) for line in text.splitlines()]
            for entry in series.entries
            if (text := text_of(entry.body, "text_content"))
        }
        for start in range(0, len(entries), _BATCH):
            seen = []
            try:
                for entry in entries[start : start + _BATCH]:
                    advance()
                    self.cancel.check()
                    if set(self.tools) <= set(map(str, curation_list(entry.body, "examined_by"))):
                        self.report.drafted += 1
                        continue
                    with self._noting_failure(entry):
                        colours, lines, unread = wait_or_cancel(
                            partial(_examine, entry, self.tools), self.cancel
                        )
                        self.report.notices += [about(entry, error.message) for error in unread]
                        seen.append((entry, colours, lines))
                        prints.pop(entry.item.key, None)
                        prints[entry.item.key] = lines
            finally:  # Keep what was read before a cancel.
                latest = list(prints.items())[-_BATCH:]
                for entry, colours, lines in seen:
                    others = [other for key, other in latest if key != entry.item.key]
                    with self._noting_failure(entry):
                        self._write(entry, colours, lines, others)

    def _write(self, entry: Entry, colours: list[str], lines: list[Line], others: list[list[Line]]) -> None:
        guesses = {
            "dominant_colors": colours,
            SIZE: scanned_size(entry.item),
            "text_content": "\n".join(line.text for line in lines),
            **proposals.propose(lines, others, self.known, in_series=entry.uses_consensus),
        }
        records.update(
            entry.record.path,
            partial(records.with_guesses, item=entry.item, guesses=guesses, tools=self.tools),
        )
        self.report.drafted += 1
        if entry.record.damaged:
            self.report.notices.append(
                Message("{cause}. The damaged file was renamed and kept.", cause=entry.record.problem)
            )

    @contextmanager
    def _noting_failure(self, entry: Entry) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.report.failed += 1
            self.report.add_problem(about(entry, error.message))


def _examine(entry: Entry, tools: list[str]) -> tuple[list[str], list[Line], list[UserError]]:
    """Returns its colours, its print, and the errors of the views that could not be read."""
    from reviewer_app.imaging.decoding import load_image
    from reviewer_app.matchbox.catalogue.colours import dominant_colours

    reads_text = "ocr" in tools
    colours, lines, problems = None, [], []
    for number, view in enumerate(entry.item.views[:MAX_VIEWS]):
        try:
            image = load_image(view.path, _SIDE_FOR_TEXT if reads_text else _SIDE_FOR_COLOURS, view.rotation)
        except UserError as error:
            problems.append(error)
            continue
        colours = colours or dominant_colours(image)
        if not reads_text:
            continue
        read = printed_text.in_reading_order(ocr.read_lines(image))
        read = cyrillic.reread(image, read) if "cyrillic" in tools else read
        lines += [replace(line, view=number) for line in read]
    if colours is None:
        raise problems[0]
    return colours, lines, problems


def _vote_and_share(series: Series, votes: bool, report: CatalogueReport) -> None:
    shared, provisional = series.consensus_values, consensus_file.is_provisional(series.consensus.body or {})
    if votes and (vote := vote_over_records(series)):
        check_consensus_place(series.consensus_path.parent)
        change, notices = save_vote(series, vote)
        shared, provisional = consensus_file.values(change.after or {}), vote.provisional
        report.votes += 1
        report.notices += notices
    elif series.consensus.problem and series.takes_consensus:
        report.add_problem(
            Message("{cause}. There are no records to rebuild it from.", cause=series.consensus.problem)
        )
    if provisional:  # A field that is not decided yet must not empty an object's own value.
        shared = {field: value for field, value in shared.items() if value}
    for entry in series.members:
        if shared and entry.status is Status.DRAFT:
            records.update(entry.record.path, lambda body: records.with_inherited_values(body or {}, shared))

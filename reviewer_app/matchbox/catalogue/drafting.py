"""Catalogues without a model: drafts from colours and OCR, then a majority vote over the records."""

from dataclasses import replace
from functools import partial
from typing import Any

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress, wait_or_cancel
from reviewer_app.matchbox.catalogue import ocr, printed_text
from reviewer_app.matchbox.catalogue.planning import (
    CatalogueReport,
    Options,
    about,
    check_consensus_place,
    check_writable,
    plan,
)
from reviewer_app.matchbox.collection import consensus_file, records
from reviewer_app.matchbox.collection.fields import text_of
from reviewer_app.matchbox.collection.model import Collection, Entry, Series, Status
from reviewer_app.matchbox.collection.provenance import curation_list
from reviewer_app.matchbox.collection.reading import read_collection
from reviewer_app.matchbox.collection.scanning import MAX_VIEWS
from reviewer_app.matchbox.consensus.saving import save_vote, vote_over_records

_SIDE_FOR_TEXT, _SIDE_FOR_COLOURS = 1600, 256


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
    tools = ["colours", *(["ocr"] if options.use_ocr and _ocr_starts(report, cancel) else [])]
    known = {
        text_of(body, "manufacturer"): text_of(body, "country") or None
        for series in collection.series.values()
        for body in (
            *(entry.body for entry in series.entries if entry.status is Status.FINISHED),
            series.consensus_values,
        )
        if text_of(body, "manufacturer")
    }
    entries = [
        entry
        for one in plans
        for entry in one.entries
        if entry.status is not Status.FINISHED and not entry.item.is_cover
    ]
    for done, entry in enumerate(entries):
        progress(done, len(entries))
        cancel.check()
        if not set(tools) <= set(map(str, curation_list(entry.body, "examined_by"))):
            try:
                guesses = wait_or_cancel(partial(_examine, entry, "ocr" in tools, known), cancel)
                records.update(
                    entry.record.path,
                    partial(records.with_guesses, item=entry.item, guesses=guesses, tools=tools),
                )
            except UserError as error:
                report.failed += 1
                report.add_problem(about(entry, error.message))
                continue
            if entry.record.damaged:
                report.notices.append(
                    Message("{cause}. The damaged file was renamed and kept.", cause=entry.record.problem)
                )
        report.drafted += 1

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


def _examine(entry: Entry, reads_text: bool, known: dict[str, str | None]) -> dict[str, Any]:
    from reviewer_app.imaging.decoding import load_image
    from reviewer_app.matchbox.catalogue.colours import dominant_colours

    colours, lines, problems = None, [], []
    for view in entry.item.views[:MAX_VIEWS]:
        try:
            image = load_image(view.path, _SIDE_FOR_TEXT if reads_text else _SIDE_FOR_COLOURS, view.rotation)
        except UserError as error:
            problems.append(error)
            continue
        colours = colours or dominant_colours(image)
        if not reads_text:
            break
        lines += printed_text.in_reading_order(ocr.read_lines(image))
    if colours is None:
        raise problems[0]
    return {"dominant_colors": colours, "text_content": "\n".join(lines)} | printed_text.propose(lines, known)


def _vote_and_share(series: Series, votes: bool, report: CatalogueReport) -> None:
    shared = series.consensus_values
    if votes and (vote := vote_over_records(series)):
        check_consensus_place(series.consensus_path.parent)
        change, notices = save_vote(series, vote)
        shared = consensus_file.values(change.after or {})
        report.votes += 1
        report.notices += notices
    elif series.consensus.problem and series.takes_consensus:
        report.add_problem(
            Message("{cause}. There are no records to rebuild it from.", cause=series.consensus.problem)
        )
    for entry in series.members:
        if shared and entry.status is Status.DRAFT:
            records.update(entry.record.path, lambda body: records.with_inherited_values(body or {}, shared))

"""Proposes the boxes of a page, and writes the chosen ones. The command and the window both use it."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from reviewer_app.core.errors import UserError, errors_about
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.imaging.paging import count_pages, file_and_page, page_name
from reviewer_app.matchbox.collection.scanning import readable
from reviewer_app.matchbox.pages.boxes import Box, in_reading_order
from reviewer_app.matchbox.pages.origins import Origin, boxes_cut


@dataclass(frozen=True)
class Page:
    path: Path
    digest: str
    boxes: Sequence[Box]
    """The labels to write."""
    cut_before: Sequence[Box]
    """The labels that have a file already."""


@dataclass(kw_only=True)
class SplitReport(Report):
    changed: Changed = Changed.COLLECTION
    folder: Path
    written: dict[Path, Origin] = field(default_factory=dict)
    cut_before: int = 0

    @property
    def summary(self) -> Message:
        return Message("Labels written: {count:,}, in {path}", count=len(self.written), path=self.folder)


def pages_in(file: Path) -> list[Path]:
    """A PDF or a TIFF may hold several pages."""
    try:
        return [Path(page_name(str(file), number + 1)) for number in range(count_pages(str(file)))]
    except OSError:
        return [file]  # Reading it reports the cause.


def propose(path: Path, cut: Mapping[str, list[Box]], cancel: CancelToken = NEVER_CANCELLED) -> Page:
    """`cut` is what `boxes_cut` found. Those labels are not proposed again."""
    # Imported here so that the window opens sooner.
    from reviewer_app.imaging.decoding import load_image
    from reviewer_app.matchbox.pages.finding import WORKING_SIDE, find_labels

    file, number = file_and_page(path)
    with errors_about(file), file.open("rb") as stream:
        digest = page_name(hashlib.file_digest(stream, "sha256").hexdigest(), number)
    before = list(cut.get(digest, ()))
    found = find_labels(load_image(path, WORKING_SIDE), cancel)
    return Page(path, digest, [box for box in found if not any(map(box.overlaps, before))], before)


def write_pages(pages: Sequence[Page], report: SplitReport, progress: Progress, cancel: CancelToken) -> None:
    """Writes into the report's folder. The report lists what was written even after a cancel."""
    for done, page in enumerate(pages):
        progress(done, len(pages))
        try:
            _write(page, report, cancel)
        except UserError as error:
            report.add_problem(error.message)


def split_pages(files: Sequence[Path], folder: Path, progress: Progress = no_progress) -> SplitReport:
    """Writes every label that is found, with nobody looking."""
    report, cut = SplitReport(folder=folder), boxes_cut(folder)
    paths = [path for file in files for path in pages_in(file)]
    for done, path in enumerate(paths):
        progress(done, len(paths))
        try:
            page = propose(path, cut)
            if page.cut_before:
                report.cut_before += len(page.cut_before)
                report.notices.append(
                    Message(
                        "{path} was split before. Labels that are not written again: {count:,}",
                        path=path,
                        count=len(page.cut_before),
                    )
                )
            elif not page.boxes:
                raise UserError(
                    "No labels were found on {path}. You can draw boxes in the window.", path=path
                )
            _write(page, report, NEVER_CANCELLED)
            cut[page.digest] = [*page.cut_before, *page.boxes]
        except UserError as error:
            report.add_problem(error.message)
    return report


def _write(page: Page, report: SplitReport, cancel: CancelToken) -> None:
    from reviewer_app.matchbox.pages.cutting import write_labels

    name = readable(page.path.name)
    if origins := [Origin(name=name, digest=page.digest, box=box) for box in in_reading_order(page.boxes)]:
        for origin, path in zip(origins, write_labels(page.path, origins, report.folder), strict=True):
            report.written[path] = origin
            cancel.check()

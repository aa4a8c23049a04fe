"""Imports Stage-A files and folders."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from natsort import natsorted
from pydantic_core import to_json

from reviewer_app.stageb import photos, tickets
from reviewer_app.stageb.guidance_file import import_guidance
from reviewer_app.stageb.intake import Arrival, Intake, Outcome
from reviewer_app.stageb.missions import load_mission
from reviewer_app.storage.errors import Message, UserError, blaming, file_problem
from reviewer_app.storage.records import RecordFile
from reviewer_app.storage.tasks import CancelToken, Progress, no_progress
from reviewer_app.storage.workspace import Workspace

SUFFIXES = (".jsonl", ".json", ".ndjson")
MAX_PROBLEMS_LISTED = 10_000

_STAGE_A_NAME = re.compile(r"(.+)[_-]stage_?a", re.IGNORECASE)
_HOLDS_TICKETS = re.compile(r'"\s*per[ _-]?image\s*"\s*:', re.IGNORECASE)
_BATCH_BYTES = 32 << 20


@dataclass
class ImportReport:
    new: int = 0
    changed: int = 0
    labelled: int = 0
    unchanged: int = 0
    guidance: int = 0
    problem_count: int = 0
    problems: list[Message] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)

    @property
    def did_something(self) -> bool:
        return any((self.new, self.changed, self.labelled, self.unchanged, self.guidance))

    @property
    def summary(self) -> Message:
        return Message(
            "Tickets: {new:,} new, {changed:,} changed, {labelled:,} newly labelled,"
            " {unchanged:,} already here. Problems: {problems:,}.",
            new=self.new,
            changed=self.changed,
            labelled=self.labelled,
            unchanged=self.unchanged,
            problems=self.problem_count,
        )

    def add_problem(self, problem: Message) -> None:
        self.problem_count += 1
        if len(self.problems) < MAX_PROBLEMS_LISTED:
            self.problems.append(problem)
        elif self.problem_count == MAX_PROBLEMS_LISTED + 1:
            self.notices.append(
                Message("Only the first {count:,} problems are listed.", count=MAX_PROBLEMS_LISTED)
            )


def import_paths(
    workspace: Workspace,
    paths: Sequence[Path],
    guidance: Path | None = None,
    photo_root: Path | None = None,
    progress: Progress = no_progress,
    cancel: CancelToken | None = None,
) -> ImportReport:
    """A bad file or line is reported and the rest comes in. What came in before a cancel stays."""
    report = ImportReport()
    token = cancel or CancelToken()
    found = _Survey(report, token)
    for path in paths:
        found.add(path)
    # A guidance file that was asked for by name comes last, and so wins.
    for path in [*found.guidance, guidance] if guidance else found.guidance:
        try:
            read, problems, notices = import_guidance(workspace, path)
        except UserError as error:
            read, problems, notices = 0, [error.message], []
        report.guidance += read
        report.notices += notices
        for problem in problems:
            report.add_problem(problem)

    intake = Intake(workspace)
    total, before = sum(found.tickets.values()), 0
    for path, size in found.tickets.items():

        def tick(done: int, before: int = before) -> None:
            progress(before + done, total)
            token.check()

        try:
            _import_file(path, intake, workspace.batch_size, report, tick)
        except OSError as error:
            report.add_problem(file_problem(path, error))
        before += size
    intake.finish()
    report.new, report.changed, report.labelled, report.unchanged = (
        intake.outcomes[kind] for kind in Outcome
    )

    for root in found.photo_roots:
        photos.link_root(workspace, root)
    if photo_root:
        try:
            photos.link_root(workspace, photo_root)
        except UserError as error:
            report.add_problem(error.message)
    for mission_id in dict.fromkeys(intake.mission_ids.values()):
        if obstacle := load_mission(workspace, mission_id).obstacle:
            report.notices.append(obstacle)
    return report


def _import_file(
    path: Path, intake: Intake, batch_size: int, report: ImportReport, tick: Callable[[int], None]
) -> None:
    named = _STAGE_A_NAME.match(path.stem)
    default_mission = named.group(1) if named else None
    batch: list[Arrival] = []
    records = batch_bytes = 0
    with RecordFile(path, tickets.KEYS) as file:
        for records, (line, record) in enumerate(file, 1):
            problem = record if type(record) is Message else None
            if not problem:
                try:
                    mission, group_id, label, content = tickets.parse_ticket(record, default_mission)
                except UserError as error:
                    problem = error.message
                else:
                    body = to_json(content, inf_nan_mode="null")
                    batch.append(Arrival(mission, group_id, label, len(content["per_image"]), body))
                    batch_bytes += len(body)
            if problem:
                report.add_problem(
                    Message("{path}, line {line}: {cause}", path=path, line=line, cause=problem)
                )
            if len(batch) >= batch_size or batch_bytes > _BATCH_BYTES:
                intake.store(batch)
                batch, batch_bytes = [], 0
            if records % 128 == 0:
                tick(file.bytes_read)
        intake.store(batch)
    if not records:
        report.add_problem(file_problem(path, Message("holds no tickets")))


class _Survey:
    """Sorts what was given into ticket files, guidance files and photo folders."""

    def __init__(self, report: ImportReport, cancel: CancelToken) -> None:
        self._report = report
        self._cancel = cancel
        self.tickets: dict[Path, int] = {}
        self.guidance: list[Path] = []
        self.photo_roots: list[Path] = []

    def add(self, path: Path) -> None:
        if path.is_dir():
            self._add_folder(path)
        else:
            self._add_file(path, chosen=True)

    def _add_folder(self, top: Path) -> None:
        before = self._found()

        def refused(error: OSError) -> None:
            self._report.add_problem(file_problem(error.filename, error))

        for folder, subfolders, names in os.walk(top, onerror=refused):
            self._cancel.check()
            if any(map(photos.is_label_folder, subfolders)):
                self.photo_roots += [root] if (root := Path(folder).parent) not in self.photo_roots else []
            subfolders[:] = natsorted(
                name for name in subfolders if not name.startswith(".") and not photos.is_label_folder(name)
            )
            for name in natsorted(names):
                if name.lower().endswith(SUFFIXES) and not name.startswith("."):
                    self._add_file(Path(folder, name), chosen=False)
        if self._found() == before:
            self._report.add_problem(file_problem(top, Message("holds no tickets")))

    def _found(self) -> int:
        return len(self.tickets) + len(self.guidance) + len(self.photo_roots)

    def _add_file(self, path: Path, chosen: bool) -> None:
        try:
            with blaming(path), RecordFile(path, tickets.KEYS) as file:
                head, size = file.head(), path.stat().st_size
        except UserError as error:
            self._report.add_problem(error.message)
            return
        holds_tickets = _HOLDS_TICKETS.search(head)
        if not holds_tickets and ('"experiences"' in head or path.name.lower() == "guidance.json"):
            self.guidance.append(path)
        elif "\0" in head.strip("\0") and not holds_tickets:
            self._report.add_problem(file_problem(path, Message("is not a JSON or JSONL file")))
        elif holds_tickets or chosen or _STAGE_A_NAME.match(path.stem):
            self.tickets[path] = size
        elif head.strip():
            self._report.notices.append(
                Message("{path} was left out: it holds no Stage-A tickets.", path=path)
            )

"""Imports a run folder that was made elsewhere, and keeps its verdicts and its queue as they are."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, groupby, islice, pairwise
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from reviewer_app.core.errors import UserError, file_problem, line_problem
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken
from reviewer_app.files.encoding import read_text
from reviewer_app.files.json_records import RecordFile
from reviewer_app.stageb import store
from reviewer_app.stageb.decisions.lines import foreign_tag, parse_line
from reviewer_app.stageb.decisions.merging import MergeReport, link_waiting, merge_lines
from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.entities.queue import SUGGESTION_FLAGS, Route
from reviewer_app.stageb.entities.results import Flag, ImportedLines, Judgement
from reviewer_app.stageb.entities.tickets import (
    NO_SUMMARIES,
    JudgedTicket,
    NewTicket,
    checked_name,
    split_key,
    ticket_key,
)
from reviewer_app.stageb.exchange import run_files
from reviewer_app.stageb.exchange.run_files import (
    MALFORMED,
    QUEUE,
    SELECTIONS,
    TRAJECTORIES,
    Unstated,
    field_of,
)
from reviewer_app.stageb.exchange.ticket_import import TicketImport
from reviewer_app.stageb.judge.rules import RuleReviewer, reviewer_for
from reviewer_app.stageb.judge.rules_run import rules_run_of
from reviewer_app.stageb.judge.voting import flags_of_warnings
from reviewer_app.stageb.missions import load_mission
from reviewer_app.stageb.queue.routing import route
from reviewer_app.stageb.store.runs import Result
from reviewer_app.storage.disk_sort import DiskSort
from reviewer_app.storage.workspace import Workspace

_FIRST_KEYS = ("group_id", "mission", "ticket_key", "epoch", "result")
_GROUPS_AT_A_TIME = 100


@dataclass
class _MissionContext:
    mission: Mission
    reviewer: RuleReviewer | None
    theirs: dict[str, Any]


class RunImport:
    def __init__(
        self,
        workspace: Workspace,
        ticket_import: TicketImport,
        on_problem: Callable[[Message], None],
        cancel: CancelToken,
    ) -> None:
        self._workspace, self._ticket_import, self._on_problem, self._cancel = (
            workspace,
            ticket_import,
            on_problem,
            cancel,
        )
        self.results = 0

    def import_folder(self, folder: Path) -> None:
        # A ticket's lines are spread over four files, and each file may be larger than memory.
        with DiskSort() as staged:
            digest = hashlib.sha256()
            for name in run_files.RESULT_FILES:
                for row in self._read(folder / name):
                    staged.add(*row)
                    digest.update(row[-1])
            origin = folder.absolute().parent.name or folder.name
            for mission, its_rows in groupby(staged, key=lambda row: row[0]):
                context = self._context(
                    mission, {"origin": origin, "model": origin, "lines": digest.hexdigest()}
                )
                groups = ((id_, list(lines)) for id_, lines in groupby(its_rows, key=lambda row: row[1]))
                while batch := list(islice(groups, max(_GROUPS_AT_A_TIME, self._workspace.batch_size // 10))):
                    self._cancel.check()
                    with self._workspace.writing():
                        self._store(context, batch)

    def untagged_noise(self, folder: Path) -> list[Message]:
        """A list of keys does not say which kind of noise each is, so no tag can be made of it."""
        with suppress(UserError):
            listed = set(read_text(folder / run_files.NOISE_KEYS, 1 << 28).splitlines()) - {""}
            if missing := listed - {ticket_key(*row) for row in store.tickets.tagged_groups(self._workspace)}:
                news = Message(
                    "Ticket keys that were skipped because they have no tag here: {count:,}.",
                    count=len(missing),
                )
                return [file_problem(folder / run_files.NOISE_KEYS, news)]
        return []

    def _read(self, path: Path) -> Iterator[tuple[str, str, str, bytes]]:
        if not path.exists():
            return
        try:
            with RecordFile(path, _FIRST_KEYS) as file:
                for number, line in file:
                    self._cancel.check()
                    try:
                        yield (*_names(line, path), path.name, to_json(line, inf_nan_mode="null"))
                    except UserError as error:
                        self._on_problem(line_problem(path, number, error.message))
        except OSError as error:
            self._on_problem(file_problem(path, error))

    def _context(self, name: str, setup: dict[str, Any]) -> _MissionContext:
        with self._workspace.writing():
            mission = load_mission(self._workspace, store.missions.find_or_add(self._workspace, name))
        return _MissionContext(mission, None if mission.why_not_judgeable else reviewer_for(mission), setup)

    def _store(self, context: _MissionContext, batch: list[tuple[str, list[Any]]]) -> None:
        workspace, mission = self._workspace, context.mission
        found, added = [], []
        for group_id, rows in batch:
            here = store.tickets.submissions(workspace, mission.id, group_id)
            submissions = _submissions([(row[2], from_json(row[3])) for row in rows], list(here))
            for label in submissions.keys() - here.keys():
                unlabelled = (
                    here.get(None) if None not in submissions and len(here) == len(submissions) == 1 else None
                )
                content = (
                    (unlabelled.body, unlabelled.has_summaries)
                    if unlabelled
                    else (to_json(NO_SUMMARIES), False)
                )
                self._ticket_import.add([NewTicket(mission.name, group_id, label, *content)])
                here = store.tickets.submissions(workspace, mission.id, group_id)
                added.append(ticket_key(group_id, label))
            found += [(here[label], lines) for label, lines in submissions.items() if label in here]
        if added:
            link_waiting(workspace, added)
        self._import_tags(mission, found)

        run_id = store.runs.find_id(workspace, mission, context.theirs)
        ours, others, kept = [], [], []
        for ticket, lines in found:
            by_rules = (
                context.reviewer.judge(ticket.content) if context.reviewer and ticket.has_summaries else None
            )
            theirs = _judgement(lines, by_rules, context.theirs["origin"])
            source = field_of((lines.get(SELECTIONS) or lines.get(MALFORMED) or [{}])[0], "source", "errors")
            if lines.get(QUEUE, [{}])[0].get("queued_because") == Route.REFLECTION:
                suspected = theirs.flags & sum(SUGGESTION_FLAGS.values())
                store.tickets.refer_to_queue(workspace, ticket.id, ticket.version_id, suspected)
            step = field_of(lines.get(SELECTIONS, [{}])[0], "guidance_step")
            same = (ticket.verdict, ticket.reason or "") == (theirs.verdict, theirs.reason)
            if same and ticket.run_id and (source or ticket.run_id == run_id):
                continue  # It came from this workspace, or has been imported before.
            if source == "rules" and by_rules and by_rules[:2] == theirs[:2] and step == mission.step:
                # The rules here give the same verdict. Stored as their result, it follows later edits of the
                # rules.
                why: str | None = route(
                    ticket.label, by_rules.verdict, by_rules.flags, by_rules.vote_strength
                )
                ours.append(Result(ticket.id, ticket.version_id, ticket.label, by_rules, why))
            elif theirs.verdict or lines.keys() != {QUEUE} or not self._is_queued(ticket.id):
                others.append(
                    Result(ticket.id, ticket.version_id, ticket.label, theirs, self._route(ticket, lines))
                )
                kept.append((ticket.version_id, lines))
        self.results += len(found)
        if ours:
            run = rules_run_of(workspace, mission)
            store.runs.add_results(workspace, run.id, ours, store.tickets.Scope())
        if others:
            run = store.runs.find_or_add(workspace, mission, context.theirs)
            store.runs.add_results(workspace, run.id, others, store.tickets.Scope())
            store.runs.add_imported_lines(workspace, run.id, kept)

    def _import_tags(self, mission: Mission, found: list[tuple[JudgedTicket, ImportedLines]]) -> None:
        """A tag that came with its decision is not made a second time."""
        made = []
        for ticket, lines in found:
            line = lines.get(QUEUE, [{}])[0]
            if tag := run_files.persons_tag(line):
                author, key = str(line.get("reviewer") or "imported"), ticket.key
                more: dict[str, Any] = {
                    "note": str(line["note"]) if line.get("note") else None,
                    "copied": True,
                }
                more |= {"bulk": line["bulk"]} if line.get("bulk") else {}
                try:
                    new = parse_line(
                        foreign_tag(mission.name, key, tag, author, line.get("reviewed_at"), **more)
                    )
                except UserError as error:
                    self._on_problem(Message("{ticket}: {cause}", ticket=key, cause=error.message))
                    continue
                known = store.decisions.of_ticket(self._workspace, ticket.id)
                if not any((one.author, one.at, one.value) == (author, new["at"], tag) for one in known):
                    made.append(new)
        merge_lines(self._workspace, made, MergeReport())

    def _is_queued(self, ticket_id: int) -> bool:
        return store.tickets.is_queued_by_a_person(self._workspace, ticket_id)

    def _route(self, ticket: JudgedTicket, lines: ImportedLines) -> str | None:
        if QUEUE not in lines:
            return None
        why = lines[QUEUE][0].get("queued_because")
        if why == Route.BY_HAND:
            return None if self._is_queued(ticket.id) else Route.IMPORTED
        return str(why) if why in tuple(Route) and why != Route.PHOTO_FINDING else Route.IMPORTED


def _names(line: Any, path: Path) -> tuple[str, str]:
    if not isinstance(line, dict):
        raise UserError(line if isinstance(line, Message) else Message("not a JSON object"))
    run_files.label_of(line)
    if path.name in (SELECTIONS, QUEUE):
        run_files.verdict_of(line)
    group_id = field_of(line, "group_id")
    if isinstance(key := field_of(line, "ticket_key") if group_id is None else None, str):
        group_id = split_key(key)[0]
    return checked_name(field_of(line, "mission") or path.absolute().parent.name, "mission"), checked_name(
        group_id, "group_id"
    )


def _submissions(
    lines: list[tuple[str, dict[str, Any]]], labels_here: list[str | None]
) -> dict[str | None, ImportedLines]:
    """A group may have been submitted twice, and judged in several epochs, of which the last counts.

    A line that does not state its label goes with the selection that has the same place in its file.
    """
    stated = [label for _, line in lines if (label := run_files.label_of(line)) is not Unstated.LABEL]
    possible = list(dict.fromkeys(stated)) or labels_here
    only = possible[0] if len(possible) == 1 else None
    selected = [run_files.label_of(line) for file, line in lines if file == SELECTIONS]
    in_order = [only if label is Unstated.LABEL else label for label in selected] or [only]
    seen: Counter[tuple[str, str]] = Counter()
    last: dict[str | None, dict[tuple[str, str], dict[str, Any]]] = defaultdict(dict)
    indexes = [field_of(line, "candidate_index") for file, line in lines if file == TRAJECTORIES]
    # A submission's candidates are usually adjacent. If so, the submissions may have different numbers of
    # them.
    blocks = list(accumulate(index == indexes[0] for index in indexes))
    together = all(first != second for first, second in pairwise(indexes)) and blocks[-1:] == [len(in_order)]
    block_numbers = iter(blocks)
    for number, (file, line) in enumerate(lines):
        index = field_of(line, "candidate_index") if file == TRAJECTORIES else ""
        slot = (file, str(number if index is None else index))
        turn = next(block_numbers) - 1 if file == TRAJECTORIES and together else seen[slot]
        label = run_files.label_of(line)
        last[in_order[min(turn, len(in_order) - 1)] if label is Unstated.LABEL else label][slot] = line
        seen[slot] += 1
    found: dict[str | None, ImportedLines] = {label: {} for label in last}
    for label, slots in last.items():
        for (file, _), line in slots.items():
            found[label].setdefault(file, []).append(line)
    return found


def _judgement(lines: ImportedLines, by_rules: Judgement | None, origin: str) -> Judgement:
    item = lines.get(QUEUE, [{}])[0]
    line = lines.get(SELECTIONS, [item])[0]
    verdict, strength, warnings = (
        run_files.verdict_of(line),
        field_of(line, "vote_strength"),
        field_of(line, "warnings"),
    )
    flags = (by_rules.flags & ~Flag.NOT_UNDERSTOOD.value if by_rules else 0) | flags_of_warnings(
        warnings if isinstance(warnings, list) else []
    )
    suggestion = run_files.suggestion_of(item)
    flags |= SUGGESTION_FLAGS.get(suggestion, 0) if suggestion else 0
    flags |= Flag.NO_REPLY if verdict is None and lines.keys() & {MALFORMED, TRAJECTORIES} else 0
    evidence = item.get("evidence_summary") or (by_rules.evidence_summary if by_rules else "")
    return Judgement(
        verdict,
        run_files.reason_of(line),
        evidence if isinstance(evidence, str) else to_json(evidence).decode(),
        int(flags),
        float(strength) if type(strength) in (int, float) and 0 <= strength <= 1 else None,
        str(field_of(line, "model") or origin),
    )

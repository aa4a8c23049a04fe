"""Second opinions on Reviewer's own reasons, proposals and records. They lie beside what they judge."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress, no_progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.critique.evaluation import VERDICTS, Evaluation
from reviewer_app.critique.judging import Case, judge
from reviewer_app.critique.request import parse_request, request_about
from reviewer_app.llm.backends import Backend
from reviewer_app.llm.dispatch import BackendDown
from reviewer_app.llm.held import subject_of
from reviewer_app.llm.subjects import Subject
from reviewer_app.storage.workspace import Workspace

_PROBLEMS_LISTED = 1000


@dataclass
class OpinionReport(Report):
    changed: Changed = field(default=Changed.CRITIQUES, kw_only=True)
    verdicts: Counter[str] = field(default_factory=Counter)
    failed: int = 0

    @property
    def summary(self) -> Message:
        counts = ", ".join(f"{verdict} {self.verdicts[verdict]:,}" for verdict in VERDICTS)
        return Message(
            "Critique: {counts}. With no usable evaluation: {failed:,}.", counts=counts, failed=self.failed
        )


def stored_opinion(workspace: Workspace, subject: Subject) -> Evaluation | None:
    """One on another text of the same subject is no longer about it."""
    body = workspace.scalar(
        "SELECT body FROM critiques WHERE subject = ? AND candidate_digest = ?",
        subject.key,
        subject_of(subject.text),
    )
    return json.loads(body) if body else None


def stored_verdicts(workspace: Workspace, kind: str) -> dict[str, tuple[str, str]]:
    """By subject: the digest of the text that was judged, and the verdict."""
    rows = workspace.db.execute(
        "SELECT subject, candidate_digest, verdict FROM critiques WHERE subject GLOB ?", (f"{kind}:*",)
    )
    return {subject: (digest, verdict) for subject, digest, verdict in rows}


def give_opinions(
    workspace: Workspace,
    subjects: Iterable[Subject],
    count: int,
    backends: Sequence[Backend],
    language: str,
    progress: Progress = no_progress,
    cancel: CancelToken | None = None,
    *,
    again: bool = False,
) -> OpinionReport:
    """What this model has judged as it now stands is not paid for twice, unless `again`."""
    report, token = OpinionReport(), cancel or CancelToken()

    def digest(subject: Subject) -> str:
        return subject_of(subject, backends[0].model, language)

    def cases() -> Iterator[Case]:
        for subject in subjects:
            token.check()
            query = "SELECT verdict FROM critiques WHERE subject = ? AND request_digest = ?"
            if not again and (verdict := workspace.scalar(query, subject.key, digest(subject))):
                report.verdicts[verdict] += 1
                continue
            brief, (candidate,) = parse_request(
                request_about(subject.kind, subject.text, subject.inputs, language)
            )
            yield Case(brief, candidate, subject)

    def keep(case: Case, outcome: Evaluation | Message) -> None:
        subject: Subject = case.about
        if isinstance(outcome, Message):
            report.failed += 1
            report.problems += [Message("{ticket}: {cause}", ticket=subject.name, cause=outcome)][
                : _PROBLEMS_LISTED - len(report.problems)
            ]
        else:
            report.verdicts[outcome["verdict"]] += 1
            row = (
                subject.key,
                subject.ticket_id,
                subject_of(subject.text),
                digest(subject),
                outcome["verdict"],
                json.dumps(outcome),
            )
            workspace.db.execute("INSERT OR REPLACE INTO critiques VALUES (?, ?, ?, ?, ?, ?)", row)
        progress(report.verdicts.total() + report.failed, count)

    progress(0, count)
    try:
        judge(workspace, cases(), backends, keep, token)
    except BackendDown as down:
        report.problems.insert(0, down.message)
    return report

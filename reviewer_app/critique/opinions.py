"""Second opinions on the reasons, proposals and records in Reviewer. They never change what they judge."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.core.reports import Changed, Report
from reviewer_app.critique.evaluation import VERDICTS, Evaluation
from reviewer_app.critique.judging import Case, judge
from reviewer_app.critique.request import parse_request, request_about
from reviewer_app.critique.store import save_opinion, stored_verdict
from reviewer_app.llm.backends import Backend
from reviewer_app.llm.runner import Runner
from reviewer_app.llm.store import digest_of
from reviewer_app.llm.subjects import Subject
from reviewer_app.storage.workspace import Workspace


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


def give_opinions(
    workspace: Workspace,
    subjects: Iterable[Subject],
    count: int,
    backends: Sequence[Backend],
    language: str,
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
    *,
    again: bool = False,
) -> OpinionReport:
    """A subject is skipped if this model has already judged its current text, unless `again` is set."""
    report = OpinionReport()
    runner = Runner(workspace, report, count, progress, cancel)

    def digest(subject: Subject) -> str:
        return digest_of(subject, backends[0].model, language)

    def cases() -> Iterator[Case[Subject]]:
        for subject in subjects:
            runner.cancel.check()
            if not again and (verdict := stored_verdict(workspace, subject, digest(subject))):
                report.verdicts[verdict] += 1
                runner.advance()
            else:
                request = request_about(subject.kind, subject.text, subject.inputs, language)
                brief, (candidate,) = parse_request(request)
                yield Case(brief, candidate, subject)

    def store(subject: Subject, outcome: Evaluation | Message) -> None:
        if isinstance(outcome, Message):
            report.failed += 1
            report.add_problem(Message("{ticket}: {cause}", ticket=subject.name, cause=outcome))
        else:
            report.verdicts[outcome["verdict"]] += 1
            save_opinion(workspace, subject, digest(subject), outcome)

    with runner:
        judge(runner, backends, cases(), store)
    return report

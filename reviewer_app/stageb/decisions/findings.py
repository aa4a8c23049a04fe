"""Which findings on a ticket's photos still stand. A dismissal holds for good, whatever is checked again."""

from collections.abc import Sequence

from reviewer_app.stageb import store
from reviewer_app.stageb.entities.decisions import Decision, Kind, NewDecision, TicketVersion
from reviewer_app.stageb.entities.photos import PhotoFinding
from reviewer_app.storage.workspace import Workspace


def is_dismissed(finding: PhotoFinding, history: Sequence[Decision]) -> bool:
    return any(
        made.in_force and made.kind == Kind.DISMISS and made.value == _named(finding) for made in history
    )


def open_findings(workspace: Workspace, ticket_id: int, history: Sequence[Decision]) -> list[PhotoFinding]:
    found = store.findings.of_tickets(workspace, [ticket_id])[ticket_id]
    return [finding for finding in found if not is_dismissed(finding, history)]


def dismissing(about: TicketVersion, finding: PhotoFinding) -> NewDecision:
    return NewDecision(about, Kind.DISMISS, _named(finding))


def _named(finding: PhotoFinding) -> dict[str, object]:
    return {"file": finding.file, "file_size": finding.file_size, "kind": finding.kind}

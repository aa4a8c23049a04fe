"""One proposal: what it changes, why, and how its replay went."""

from PySide6.QtCore import Signal

from reviewer_app.stageb.entities.missions import Mission
from reviewer_app.stageb.guidance.learnable import ticket_of
from reviewer_app.stageb.guidance.proposals import Proposal, Status
from reviewer_app.stageb.guidance.trial import Trial
from reviewer_app.stageb.statistics import Share
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.backends.call_view import CallDialog
from reviewer_app.ui.guidance.history import difference_markup
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.widgets import markup
from reviewer_app.ui.widgets.basic import Html, RichLabel, escaped


class ProposalView(RichLabel):
    ticket_requested = Signal(int)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.linkActivated.connect(self._open_link)

    def show_proposal(self, mission: Mission, proposal: Proposal) -> None:
        operation, is_open = proposal.operation, proposal.status is Status.OPEN
        parts: list[str] = [escaped(operation.text)]
        if is_open:
            parts = difference_markup(mission, mission.with_rules(operation.changes(mission)))
        if proposal.refusal:
            refused = markup.bad(tr("Rejected: {cause}", cause=translate(proposal.refusal)))
            parts.append(f"<b>{refused}</b>")
        cited = ((key, ticket_of(self._workspace, mission, key)) for key in operation.evidence)
        links = [markup.link("ticket", ticket.id, key) for key, ticket in cited if ticket]
        parts += [f"{markup.muted(tr('Based on'))} {', '.join(links)}"] if links else []
        if proposal.trial:
            parts += _trial(proposal.trial, outdated=is_open and not proposal.is_tried_under(mission))
        for title, key in (
            (tr("The model's summary of the mistakes"), "summary"),
            (tr("The model's critique of the guidance"), "critique"),
        ):
            if text := proposal.reflection[key]:
                parts.append(f"{markup.muted(title)}<br>{escaped(str(text)[:2000])}")
        self.show_html(
            markup.paragraphs([*parts, markup.link("call", proposal.call_id, tr("Model call"))], 8)
        )

    def _open_link(self, target: str) -> None:
        kind, number = markup.parse_link(target)
        if kind == "call":
            CallDialog(self, self._workspace, int(number)).open()
        else:
            self.ticket_requested.emit(int(number))


def _trial(trial: Trial, *, outdated: bool) -> list[str]:
    if outdated:
        return [markup.warning(tr("The guidance or the proposal has changed since its replay."))]
    if not trial.outcomes:
        return [
            markup.warning(
                tr("This proposal is untested, because no labelled ticket is left to replay it on.")
            )
        ]

    def cell(share: Share) -> Html:
        lower, upper = share.interval
        figure = f"{share.rate:.0%}" if share.whole else "–"
        return Html(f"<b>{figure}</b> {markup.muted(f'{share.part}/{share.whole}, {lower:.0%}–{upper:.0%}')}")

    names = (tr("Label match"), tr("False pass"), tr("False block"))
    rows = [[markup.muted(text) for text in (tr("With 95% intervals"), tr("Before"), tr("After"))]]
    rows += [
        [escaped(name), cell(old), cell(new)]
        for name, old, new in zip(names, trial.before, trial.after, strict=True)
    ]
    if trial.improves:
        finding = markup.good(tr("More labels match, and false passes do not rise."))
    else:
        finding = markup.warning(tr("The rule does not improve the results on this sample."))
    parts = [markup.table(rows), f"<b>{finding}</b>"]
    caveat = tr("This sample has more mistakes than usual, so these rates are not the mission's rates.")
    chance = tr("A rule with no effect has a {chance:.0%} chance of doing this well.", chance=trial.chance)
    parts.append(markup.muted(f"{chance} {caveat}" if trial.flips else caveat))
    better, worse = markup.good("✓"), markup.bad("✕")
    flips = [
        f"{better if one.after == one.label else worse}"
        f" {markup.link('ticket', one.ticket_id, one.key)} {escaped(wording.outcome(one.before))} →"
        f" {escaped(wording.outcome(one.after))}"
        for one in trial.flips
    ]
    return [*parts, "<br>".join(flips)] if flips else parts

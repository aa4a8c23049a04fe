"""The facts about one ticket: its label, its verdicts, its corrections and its history."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from reviewer_app.core.messages import Message
from reviewer_app.stageb.decisions import corrections, standing_tags
from reviewer_app.stageb.decisions.findings import dismissing
from reviewer_app.stageb.decisions.marks import spots, unmarking
from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.photos import FINDING_NAMES
from reviewer_app.stageb.entities.queue import TicketChange
from reviewer_app.stageb.entities.results import VERDICT_WORDS, Flag
from reviewer_app.stageb.entities.tickets import NO_SUMMARIES, is_waiting, stated_reason
from reviewer_app.stageb.judge.two_line_form import two_lines
from reviewer_app.stageb.reports.audit import REOPENED, photos_seen
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import local_time, tr, translate
from reviewer_app.ui.theme import colours
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.operations import decide, set_superseded
from reviewer_app.ui.widgets import markup
from reviewer_app.ui.widgets.basic import RichLabel, breakable, column, escaped, frame, label

_LONGEST_TEXT = 600


def outcome_markup(value: str | None) -> str:
    colour = {"pass": colours().good, "fail": colours().bad, None: colours().muted}[value]
    return f"<b>{markup.coloured(wording.outcome(value) if value else tr('None'), colour)}</b>"


class VerdictBlock(QWidget):
    """Shows the two lines of a verdict, and who gave it."""

    def __init__(self) -> None:
        super().__init__()
        self.source, self.lines = label(role="muted", wrap=True), label(wrap=True)
        self.setLayout(column(frame(column(self.source, self.lines, margin=8, spacing=2), "well")))

    def show_verdict(self, source: str, lines: str) -> None:
        self.source.setText(breakable(source))
        self.lines.setText(breakable(lines))


class Candidates(RichLabel):
    """Shows each model reply behind a verdict, and says if a rule overrode their vote."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self.linkActivated.connect(self._open_call)

    def show_detail(self, detail: Detail) -> None:
        row = detail.row
        parts: list[str] = []
        if row.flags & Flag.OVERRIDDEN:
            parts.append(tr("The vote was pass. A hard negative overruled it."))
        elif row.flags & Flag.UNSUPPORTED_PASS and row.verdict == "fail":
            parts.append(tr("The vote was pass. A G0 point has no evidence, and this run requires it."))
        elif row.flags & Flag.UNSUPPORTED_PASS:
            parts.append(tr("It passed, although a G0 point has no evidence."))
        parts = [f"<b>{markup.warning(part)}</b>" for part in parts]
        for one in detail.candidates:
            name = escaped(title := tr("Candidate {number}", number=one.place + 1))
            name = markup.link("call", one.call_id, title) if one.call_id else name
            body: str = f"{outcome_markup(one.verdict)} {escaped(one.reason or '')}"
            if one.fault:
                imported_text = "" if one.call_id else one.text[:_LONGEST_TEXT]
                body = markup.muted(imported_text or translate(one.fault))
            parts.append(f"{name}&nbsp; {body}")
        self.show_html(markup.paragraphs(parts))
        self.setVisible(bool(parts))

    def _open_call(self, target: str) -> None:
        from reviewer_app.ui.backends.call_view import CallDialog

        CallDialog(self, self._context.workspace, int(markup.parse_link(target)[1])).open()


class Facts(QWidget):
    finding_chosen = Signal(int)

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.candidates = Candidates(context)
        self.text = RichLabel()
        self.machine, self.own = VerdictBlock(), VerdictBlock()
        self.verdicts = frame(column(self.machine, self.candidates, self.own, spacing=6))
        self.setLayout(column(self.text, self.verdicts, spacing=6))
        self._context = context
        self._detail: Detail | None = None
        self.text.linkActivated.connect(self._open_link)

    def show_detail(self, detail: Detail) -> None:
        row, self._detail = detail.row, detail
        sides = [
            f"{markup.muted(tr('Label'))} {outcome_markup(row.label)}",
            f"{markup.muted(tr('Verdict'))} {outcome_markup(row.verdict)}",
        ]
        if row.tag:
            sides.append(f"{markup.muted(tr('Tag'))} <b>{escaped(wording.tag_name(row.tag))}</b>")
        if row.critique:
            sides.append(f"{markup.muted(tr('Critique'))} {markup.verdict_markup(row.critique)}")
        parts = [" &nbsp; &nbsp; ".join(sides)]
        tagged = standing_tags.agreed(detail.history)
        if row.tag and tagged and tagged.photos and not tagged.photos.all_shown:
            parts.append(markup.warning(tr("About this tag: {what}.", what=translate(photos_seen(tagged)))))
        corrected = corrections.in_force(detail.history, row.tag)
        if corrected.label:
            parts.append(f"{markup.muted(tr('Corrected label'))} {outcome_markup(corrected.label)}")
        for image, text in corrected.summaries.items():
            wrong = (
                tr("{image} is wrong", image=image)
                if text is None
                else tr("{image} should read", image=image)
            )
            parts.append(f"{markup.muted(wrong)}&nbsp; {escaped((text or '')[:_LONGEST_TEXT])}")
        if stated := stated_reason(detail.content):
            reason = escaped(stated[:_LONGEST_TEXT])
            parts.append(markup.muted(tr("First auditor's reason")) + f"&nbsp; {reason}")
        for number, spot in enumerate(spots(detail.history), 1):
            place = markup.muted(tr("Spot {number} on {file}", number=number, file=spot.file))
            parts.append(
                f"{place}&nbsp; {escaped(spot.note)} {markup.link('unmark', spot.uuid, tr('Remove'))}"
            )
        parts += [_finding(detail, number) for number in range(len(detail.findings))]
        parts += _relabelling(detail)
        warnings = []
        if row.flags & Flag.NOT_UNDERSTOOD and (unknown := detail.evidence.not_understood):
            warnings.append(wording.why_unsure(unknown))
        if row.reopened_by and tagged:
            warnings.append(
                tr(
                    "This item was {why}. Its earlier tag no longer counts: “{tag}”, by {name}, {time}.",
                    why=translate(REOPENED[TicketChange(row.reopened_by)]),
                    tag=wording.tag_name(tagged.value),
                    name=tagged.author,
                    time=local_time(tagged.at),
                )
            )
        elif row.changed:
            warnings.append(tr("This ticket has changed since it was decided. History has both versions."))
        if row.disputed:
            given = ", ".join(
                f"{one.author}: {wording.tag_name(one.value)}"
                for one in standing_tags.standing(detail.history)
            )
            warnings.append(
                tr(
                    "Auditors disagree ({tags}). It does not count as confirmed noise until this is settled.",
                    tags=given,
                )
            )
        if detail.content == NO_SUMMARIES:
            warnings.append(tr("This ticket's summaries are missing. Import its Stage-A file to see them."))
        elif (suspicions := detail.evidence.suspicions) and not is_waiting(detail.content):
            what = ", ".join(map(wording.suspicion_name, suspicions))
            warnings.append(tr("The summaries are suspect: {what}.", what=what))
        parts += [markup.warning(warning) for warning in warnings]
        self.text.show_html(markup.paragraphs(parts))

        if row.verdict and row.origin:
            lines = f"Verdict: {VERDICT_WORDS[row.verdict]}\nReason: {(row.reason or '')[:_LONGEST_TEXT]}"
            self.machine.show_verdict(tr("Imported from {name}", name=row.origin), lines)
        elif row.verdict:
            by = tr("By {name}", name=row.model) if row.model else tr("By the built-in rules")
            self.machine.show_verdict(by, two_lines(row.verdict, row.reason or ""))
        elif row.flags & Flag.NO_REPLY:
            self.machine.show_verdict(
                tr("No verdict"), tr("The model gave no usable reply. Run again to retry.")
            )
        else:
            waits = Message("This ticket waits for the summaries of its photos.")
            cause = waits if is_waiting(detail.content) else detail.mission.why_not_judgeable
            self.machine.show_verdict(
                tr("No verdict"),
                translate(cause) if cause else tr("This ticket will be judged in the next run."),
            )
        self.candidates.show_detail(detail)
        if own := detail.own_verdict:
            by = tr("By {name}, {time}", name=own.author, time=local_time(own.at))
            self.own.show_verdict(by, f"{wording.outcome(own.value['verdict'])}: {own.value['reason']}")
        self.own.setVisible(own is not None)

    def _open_link(self, target: str) -> None:
        command, argument = markup.parse_link(target)
        if self._detail and command == "unmark":
            decide(self._context, unmarking(self._detail.seen, argument))
        elif self._detail and command == "dismiss":
            decide(self._context, dismissing(self._detail.seen, self._detail.findings[int(argument)]))
        elif command == "finding":
            self.finding_chosen.emit(int(argument))
        elif self._detail:
            set_superseded(self._context, int(argument), command == "supersede")


def _finding(detail: Detail, number: int) -> str:
    finding = detail.findings[number]
    text = translate(FINDING_NAMES[finding.kind])
    if finding.other_ticket_id in detail.reused_from:
        text = tr(
            "is the same picture as {file} of {group}",
            file=finding.other_file,
            group=detail.reused_from[finding.other_ticket_id][0],
        )
    links = markup.link("finding", number, finding.file), markup.link("dismiss", number, tr("Dismiss"))
    return f"{links[0]} {markup.warning(text)} &nbsp;{links[1]}"


def _relabelling(detail: Detail) -> list[str]:
    if not (pair := detail.resubmission) or not pair.is_relabelling:
        return []
    for dropped, kept in ((pair.earlier, pair.later), (pair.later, pair.earlier)):
        if dropped.superseded:
            text = tr("This group counts once, with the label {label}.", label=wording.outcome(kept.label))
            return [f"{escaped(text)} {markup.link('restore', dropped.id, tr('Count both'))}"]
    text = tr(
        "It came back with the same summaries, and its label changed from {earlier} to {later}."
        " Was the label corrected?",
        earlier=wording.outcome(pair.earlier.label),
        later=wording.outcome(pair.later.label),
    )
    links = (
        markup.link(
            "supersede", dropped.id, tr("Count it once, as {label}", label=wording.outcome(kept.label))
        )
        for dropped, kept in ((pair.earlier, pair.later), (pair.later, pair.earlier))
    )
    return [markup.warning(text), " &nbsp; ".join(links)]

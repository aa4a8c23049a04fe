"""The facts about one ticket: its label, its verdicts, its corrections and its history."""

from PySide6.QtWidgets import QWidget

from reviewer_app.stageb.decisions import corrections, standing_tags
from reviewer_app.stageb.decisions.marks import spots, unmarking
from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.decisions import Kind
from reviewer_app.stageb.entities.queue import TicketChange
from reviewer_app.stageb.entities.results import VERDICT_WORDS, Flag
from reviewer_app.stageb.entities.tickets import NO_SUMMARIES, stated_reason
from reviewer_app.stageb.judge.two_line_form import two_lines
from reviewer_app.stageb.photos.finding import Photos
from reviewer_app.stageb.reports.audit import REOPENED, photos_seen
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import local_time, tr, translate
from reviewer_app.ui.theme import colours
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.operations import decide, set_superseded
from reviewer_app.ui.tickets.summaries import original_text
from reviewer_app.ui.widgets import markup
from reviewer_app.ui.widgets.basic import Html, RichLabel, breakable, column, escaped, frame, label
from reviewer_app.ui.widgets.dialogs import show_text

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
        elif suspicions := detail.evidence.suspicions:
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
            cause = detail.mission.why_not_judgeable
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
        elif self._detail:
            set_superseded(self._context, int(argument), command == "supersede")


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


class History(RichLabel):
    def __init__(self) -> None:
        super().__init__()
        self._detail: Detail | None = None
        self.linkActivated.connect(self._show_version)

    def show_detail(self, detail: Detail) -> None:
        self._detail = detail
        numbers = {version.id: number for number, version in enumerate(detail.versions, 1)}
        events: list[tuple[str, str]] = []
        for version in detail.versions:
            name = tr("Version {number}", number=numbers[version.id])
            shown = markup.link("version", version.id, name)
            current = len(numbers) > 1 and version.id == detail.seen.version_id
            standing = tr("imported, current") if current else tr("imported")
            events.append((version.imported_at, f"{shown} {markup.muted(standing)}"))
        by_uuid = {decision.uuid: decision for decision in detail.history}
        for decision in detail.history:
            if decision.kind in (Kind.UNDO, Kind.REDO):
                what = wording.decision_text(by_uuid[decision.value]) if decision.value in by_uuid else "?"
                is_undo = decision.kind == Kind.UNDO
                text = tr("Undone: {what}", what=what) if is_undo else tr("Redone: {what}", what=what)
            else:
                text = wording.decision_text(decision)
            is_verdict = decision.kind == Kind.VERDICT and decision.value
            body = decision.value["reason"] if is_verdict else decision.note
            by = decision.author
            if len(numbers) > 1:
                by = tr(
                    "{name}, on version {number}", name=by, number=numbers.get(decision.version_id or 0, "?")
                )
            words = escaped(f"{text} “{body[:_LONGEST_TEXT]}”" if body else text)
            events.append(
                (decision.at, f"{f'<s>{words}</s>' if decision.undone_by else words} {markup.muted(by)}")
            )
        events.sort(key=lambda event: event[0], reverse=True)
        lines = [f"{markup.muted(local_time(at))}&nbsp; {what}" for at, what in events]
        self.show_html(markup.paragraphs(lines, 5))

    def _show_version(self, target: str) -> None:
        wanted = int(markup.parse_link(target)[1])
        for number, version in enumerate(self._detail.versions if self._detail else (), 1):
            if version.id == wanted:
                fields = dict(version.content)
                fields = fields.pop("per_image") | fields
                text = "\n\n".join(f"{key}\n{original_text(value)}" for key, value in fields.items())
                show_text(self, tr("Version {number}", number=number), text)


class PhotoNote(RichLabel):
    """Says when photos are missing or may not match the summaries. Missing photos are not an error."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.linkActivated.connect(lambda: actions.link_photos.trigger())

    def show_photos(self, photos: Photos) -> None:
        note = ""
        if not photos.present:
            offer = markup.link("photos", "", tr("Link the photo folder…"))
            note = f"{markup.muted(tr('No photos found for this group.'))} {offer}"
        elif photos.unmatched_count is not None:
            text = tr(
                "Photos: {photos}. Summaries: {summaries}."
                " They are paired in order, and may not belong together.",
                photos=photos.unmatched_count,
                summaries=len(photos.files),
            )
            note = markup.warning(text)
        elif missing := photos.files.count(None):
            note = markup.warning(tr("Summaries whose photo is missing: {count}.", count=missing))
        self.show_html(Html(note))
        self.setVisible(bool(note))

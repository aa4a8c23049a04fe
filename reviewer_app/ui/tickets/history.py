"""A ticket's versions and decisions, newest first."""

from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.decisions import Kind
from reviewer_app.ui.i18n import local_time, tr
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.summaries import original_text
from reviewer_app.ui.widgets import markup
from reviewer_app.ui.widgets.basic import RichLabel, escaped
from reviewer_app.ui.widgets.dialogs import show_text

_LONGEST_TEXT = 600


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

"""One queue item: its photos, why it is here, and the forms that are typed beside the photos."""

from contextlib import suppress

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from reviewer_app.core.errors import UserError
from reviewer_app.stageb import store
from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.photos.survey import note_photos
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import AppContext
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.review.decision_pane import DecisionPane
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.tickets.photo_pane import PhotoPane
from reviewer_app.ui.widgets.basic import column, label, splitter, tool_button


class ItemView(QWidget):
    changed = Signal()
    """What the commands can do may have changed."""

    def __init__(self, context: AppContext, actions: Actions) -> None:
        super().__init__()
        self._context, self._actions = context, actions
        self._has_new_findings = False
        self.pane, self.seen = DecisionPane(context, actions), label(role="muted")
        self.seen.setContentsMargins(0, 0, 8, 0)
        tools = (actions.rotate_right, actions.brighter, actions.compare_photos, actions.compare_submissions)
        buttons = map(tool_button, (*tools, actions.mark_spot, actions.second_look, actions.full_screen))
        self.photos = PhotoPane(
            context, actions, tools=[self.seen, *buttons], place_for_texts=self.pane.place_for_summaries
        )
        parts = splitter("review_photos", Qt.Orientation.Horizontal, (self.photos, 65), (self.pane, 35))
        self.setLayout(column(parts))
        actions.on(actions.previous_photo, lambda: self._step(-1))
        actions.on(actions.next_photo, lambda: self._step(1))
        actions.on(actions.compare_submissions, self._compare_submissions)
        self.pane.grid.image_chosen.connect(self.photos.go_to_image)
        self.photos.viewer.main.current_changed.connect(self._on_photo_changed)
        self.photos.located.connect(self._on_located)
        self.photos.seen_changed.connect(self._show_seen)
        self.pane.facts.finding_chosen.connect(self._show_finding)

    def show_detail(self, detail: Detail, same_ticket: bool) -> None:
        before = self.photos.detail
        # The same detail may come again before its photos are found, so only `_on_located` clears this.
        if not (
            same_ticket and before and (before.findings, before.photos) == (detail.findings, detail.photos)
        ):
            self._has_new_findings = True
        self.pane.show_detail(detail, same_ticket)
        self.photos.show_detail(detail, same_ticket)
        self.pane.grid.highlight(self.photos.index)

    def update_actions(self, detail: Detail | None) -> None:
        actions, has_photos = self._actions, bool(detail and self.photos.has_photos)
        for action in (*actions.needing_viewer, actions.second_look):
            action.setEnabled(has_photos)
        actions.full_screen.setEnabled(has_photos or bool(self.photos.viewer.full_screen))
        actions.mark_spot.setEnabled(has_photos and bool(self.photos.current_file))
        has_summary = bool(has_photos and detail and self.photos.index < len(detail.images))
        actions.summarise_again.setEnabled(has_summary and bool(self.photos.current_file))
        actions.compare_submissions.setEnabled(bool(has_photos and detail and detail.other_photos))
        for action in (actions.previous_photo, actions.next_photo):
            action.setEnabled(detail is not None)

    def _step(self, step: int) -> None:
        if self.isVisible():
            self.photos.step_image(step)

    def _show_finding(self, number: int) -> None:
        """Goes to its photo. A reused one gets the earlier photo beside it."""
        detail, photos = self.photos.detail, self.photos.photos
        if not (detail and photos and number < len(detail.findings)):
            return
        finding, names = (
            detail.findings[number],
            [file and file.name for file in (*photos.files, *photos.extra)],
        )
        if finding.file in names:
            self.photos.go_to_image(names.index(finding.file))
        if finding.other_ticket_id in detail.reused_from:
            group_id, query = detail.reused_from[finding.other_ticket_id]
            self.photos.compare_with(query, group_id, file=finding.other_file)

    def _compare_submissions(self) -> None:
        detail, viewer = self.photos.detail, self.photos.viewer
        if viewer.is_comparing and viewer.other.slides != viewer.main.slides:
            viewer.compare_with(())
        elif detail and detail.other_photos:
            pair = detail.resubmission
            is_earlier = pair.later.id == detail.row.id if pair else detail.row.label != "fail"
            name = tr("Earlier submission") if is_earlier else tr("Later submission")
            self.photos.compare_with(detail.other_photos, name, self.photos.index)

    def _on_photo_changed(self) -> None:
        self.pane.grid.highlight(self.photos.index)
        self.changed.emit()

    def _on_located(self) -> None:
        detail, photos, controller = self.photos.detail, self.photos.photos, self._context.controller
        assert detail and photos
        self.pane.offer_summaries(self.photos.has_photos)
        if not self.photos.has_photos:
            self.photos.viewer.uncover_window()
        self._show_seen()
        if self._has_new_findings:
            self._has_new_findings = False
            self._show_finding(0)
        self.changed.emit()
        for ticket in store.tickets.with_ids(
            self._context.workspace, [detail.row.id] if photos.present else []
        ):
            with suppress(
                UserError
            ):  # The user's next decision will report what is wrong with the workspace.
                if (
                    ticket.version_id == detail.seen.version_id
                    and (report := note_photos(self._context.workspace, ticket, photos)).changed
                ):
                    controller.publish(report)

    def _show_seen(self) -> None:
        if self.photos.has_photos:
            self.seen.setText(wording.photos_seen_count(self.photos.photos_seen()))

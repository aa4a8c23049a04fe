"""The dialog that cuts the labels out of album pages."""

from collections.abc import Generator
from dataclasses import replace
from functools import partial
from pathlib import Path

from pathvalidate import is_valid_filename
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QWidget

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.matchbox.collection.scanning import readable
from reviewer_app.matchbox.pages.origins import boxes_cut
from reviewer_app.matchbox.pages.splitting import Page, SplitReport, propose, write_pages
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import job_queue, run_job
from reviewer_app.ui.series.page_canvas import LabelPreview, PageBoxes, PageCanvas
from reviewer_app.ui.series.state import SeriesState
from reviewer_app.ui.widgets.basic import (
    Banner,
    Choices,
    button,
    column,
    form,
    frame,
    icon_button,
    label,
    named,
    row,
)
from reviewer_app.ui.widgets.dialogs import Dialog, confirm_discard, show_error
from reviewer_app.ui.widgets.job_progress import JobProgress
from reviewer_app.ui.widgets.pictures import Picture, decode

_SHOWN_SIDE = 2400


class SplitDialog(Dialog):
    def __init__(self, parent: QWidget, state: SeriesState, pages: list[Path]) -> None:
        super().__init__(parent, tr("Split album pages"))
        assert state.reader and pages
        self._state, self._root, self._paths = state, state.reader.root, list(dict.fromkeys(pages))
        self._found: dict[Path, Page | Message] = {}
        self._boxes: dict[Path, PageBoxes] = {}
        self._picture: Picture | None = None
        self.canvas = named(PageCanvas(), tr("Album page"))
        self.pages = Choices(tr("Album page"), [(path, readable(path.name)) for path in self._paths])
        self.series = named(QComboBox(editable=True), tr("Into the series"))
        self.banner, self.status = Banner(closable=False), label(role="muted", wrap=True)
        self._buttons, self.go = self.action_box(tr("Write the labels"))
        self._lay_out()
        self._offer_series()
        self.canvas.changed.connect(self._show_state)
        self.series.editTextChanged.connect(self._show_state)
        self.pages.currentIndexChanged.connect(self._load_picture)
        run_job(self, self._find, on_item=self._on_found, key="find")
        self._load_picture()
        self.canvas.setFocus()

    def accept(self) -> None:
        folder = self._folder()
        if not folder or not self.go.isEnabled():
            return
        pages = [
            replace(page, boxes=self._boxes[path].boxes)
            for path, page in self._found.items()
            if isinstance(page, Page)
        ]

        report = SplitReport(folder=folder)
        run_job(
            self,
            partial(write_pages, pages, report),
            key="write",
            title=Message("Saving"),
            on_end=lambda _: self._on_write_ended(report),
        )
        self._show_state()

    def reject(self) -> None:
        if job_queue(self, "write").busy:
            job_queue(self, "write").cancel()
        elif any(boxes.history for boxes in self._boxes.values()):
            confirm_discard(self)
        else:
            super().reject()

    def _lay_out(self) -> None:
        canvas = self.canvas
        commands = (
            (tr("Add a box"), canvas.add, "plus", ("Ctrl+N", "Ins")),
            (tr("Remove the box"), canvas.remove, "close", ("Del", "Backspace")),
            (tr("Turn by 90°"), canvas.turn_a_quarter, "rotate-right", ("Ctrl+R",)),
            (tr("Undo"), canvas.undo, "undo", ("Ctrl+Z",)),
        )
        tools = []
        for text, command, icon_name, keys in commands:
            tools.append(button(text, command, icon_name))
            tools[-1].setFocusPolicy(Qt.FocusPolicy.TabFocus)
            tools[-1].setToolTip(keys[0])
            for key in keys:
                QShortcut(QKeySequence(key), canvas, command, context=Qt.ShortcutContext.WidgetShortcut)
        self._add, self._remove, self._turn, self._undo = tools
        QShortcut(QKeySequence("PgUp"), self, lambda: self._turn_page(-1))
        QShortcut(QKeySequence("PgDown"), self, lambda: self._turn_page(1))
        back = icon_button("up", tr("Previous page"), lambda: self._turn_page(-1))
        forward = icon_button("down", tr("Next page"), lambda: self._turn_page(1))
        keys_help = form(
            (tr("Space"), label(tr("Choose the next box"), "muted")),
            ("← → ↑ ↓", label(tr("Move the box"), "muted")),
            ("Shift + ← → ↑ ↓", label(tr("Change its size"), "muted")),
            ("Ctrl + ← →", label(tr("Tilt it"), "muted")),
            ("Ctrl+N / Del", label(tr("Add or remove a box"), "muted")),
        )
        keys_help.setVerticalSpacing(2)
        preview = LabelPreview(canvas)
        self._side = frame(
            column(
                row(self.pages, back, forward, grow=self.pages),
                preview,
                row(self._add, self._remove),
                row(self._turn, self._undo),
                label(
                    tr("Drag on the paper to draw a box. The round grip tilts it, and the wheel zooms."),
                    "muted",
                    wrap=True,
                ),
                keys_help,
                form((tr("Into the series"), self.series)),
                grow=preview,
            )
        )
        self._side.setFixedWidth(340)
        page = column(self.banner, canvas, grow=canvas)
        body = frame(row(page, self._side, spacing=16, grow=page))
        progress = JobProgress(job_queue(self, "write"), counts_calls=False, parent=self)
        foot = row(self.status, progress, self._buttons, grow=self.status)
        self.set_content(body, foot, size=(1040, 690), grow=body)

    def _offer_series(self) -> None:
        collection = self._state.collection
        self.series.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.series.addItems([key for key in collection.series if key] if collection else [])
        self.series.setEditText(Path(readable(self._paths[0].name)).stem)

    def _folder(self) -> Path | None:
        """None if the typed name cannot be a series."""
        name, collection = self.series.currentText().strip(), self._state.collection
        if name and collection and name in collection.series:
            return collection.series[name].folder.path
        parts = name.split("/")
        valid = all(is_valid_filename(part, "universal") and not part.startswith(".") for part in parts)
        return self._root.joinpath(*parts) if valid else None

    def _find(self, _: Progress, cancel: CancelToken) -> Generator[tuple[Path, Page | Message], None, None]:
        cut, seen = boxes_cut(self._root, cancel), dict[str, Path]()
        for path in self._paths:
            try:
                page = propose(path, cut, cancel)
                if (first := seen.setdefault(page.digest, path)) != path:
                    raise UserError("This is the same scan as {path}.", path=first.name)
                yield path, page
            except UserError as error:
                yield path, error.message

    def _on_found(self, result: tuple[Path, Page | Message]) -> None:
        path, page = result
        self._found[path] = page
        if isinstance(page, Page):
            self._boxes[path] = PageBoxes(page.boxes, page.cut_before)
        if path == self.pages.value:
            self._show_page(self._picture)
        self._show_state()

    def _turn_page(self, by: int) -> None:
        self.pages.setCurrentIndex(min(max(self.pages.currentIndex() + by, 0), self.pages.count() - 1))

    def _load_picture(self) -> None:
        path = self.pages.value
        self._show_page(None)
        run_job(self, lambda *_: decode(path, _SHOWN_SIDE), self._show_page, key="picture")

    def _show_page(self, picture: Picture | None) -> None:
        self._picture = picture
        boxes = self._boxes.get(self.pages.value)
        self.canvas.show_page(
            boxes or PageBoxes(), picture if boxes and isinstance(picture, QImage) else QImage()
        )

    def _show_state(self) -> None:
        boxes, writing = self.canvas.page, job_queue(self, "write").busy
        count = sum(len(one.boxes) for one in self._boxes.values())
        searched = len(self._found) == len(self._paths)
        if not searched:
            status = tr(
                "Looking for labels on page {at:,} of {total:,}…",
                at=len(self._found) + 1,
                total=len(self._paths),
            )
        elif not self._folder():
            status = tr("Type a name for the series that a folder can have.")
        else:
            empty = sum(
                not (one and (one.boxes or one.cut_before)) for one in map(self._boxes.get, self._paths)
            )
            status = tr(
                "Labels on this page: {here:,}. To write in all: {count:,}.",
                here=len(boxes.boxes),
                count=count,
            )
            status += " " + tr("Pages with no box: {count:,}.", count=empty) if empty else ""
        self.status.setText(status)
        self.go.setEnabled(bool(searched and count and self._folder() and not writing))
        self.canvas.setEnabled(not writing)
        self._side.setEnabled(not writing)
        self._add.setEnabled(not self.canvas.image.isNull())
        self._remove.setEnabled(boxes.chosen is not None)
        self._turn.setEnabled(boxes.chosen is not None)
        self._undo.setEnabled(bool(boxes.history))
        self._show_banner()

    def _show_banner(self) -> None:
        """It does not follow the edits, because the page would jump under the pointer."""
        page = self._found.get(self.pages.value)
        if isinstance(page, Message):
            self.banner.show_message(translate(page), warning=True)
        elif self.canvas.page.cut_before:
            self.banner.show_message(
                tr("The ticked labels are in the collection already, and are not written again.")
            )
        elif page and not page.boxes:
            self.banner.show_message(
                tr("No labels were found on this page. You can draw boxes yourself."), warning=True
            )
        else:
            self.banner.hide()

    def _on_write_ended(self, report: SplitReport) -> None:
        """After a failure or a cancel, the dialog stays open with the boxes that are still to write."""
        for path, page in self._found.items():
            if isinstance(page, Page):
                done = [origin.box for origin in report.written.values() if origin.digest == page.digest]
                self._boxes[path].mark_as_cut(done)
        self._state.refresh()
        if not any(boxes.boxes for boxes in self._boxes.values()):
            self._state.context.controller.publish(report)
            super().accept()
            return
        self._show_page(self._picture)
        if report.problems:
            show_error(self, translate(report.problems[0]))

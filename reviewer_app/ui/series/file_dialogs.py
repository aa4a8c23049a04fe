"""The dialogs that open a collection and export its catalogue."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from reviewer_app.core.messages import Message
from reviewer_app.files.writing import why_unwritable
from reviewer_app.matchbox import store
from reviewer_app.matchbox.exchange.exporting import Format, export
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import Job
from reviewer_app.ui.series.controller import SeriesController
from reviewer_app.ui.series.panel import SeriesPanel
from reviewer_app.ui.series.scope import Scope
from reviewer_app.ui.widgets.basic import (
    STRETCH,
    Banner,
    Choices,
    ElidedLabel,
    button,
    column,
    form,
    label,
    row,
)
from reviewer_app.ui.widgets.dialogs import Dialog


class OpenDialog(Dialog):
    def __init__(self, parent: QWidget, controller: SeriesController, root: Path) -> None:
        super().__init__(parent, tr("Open a collection"))
        self._controller, self._root = controller, root.absolute()
        scans = ElidedLabel()
        scans.setText(str(self._root))
        self.out = QLineEdit(str(self._default_out()))
        self.out.setAccessibleName(tr("Records"))
        buttons, self.go = self.action_box(tr("Open"))
        self.out.textChanged.connect(lambda text: self.go.setEnabled(bool(text.strip())))
        advice = tr(
            "Each record is a JSON file in this folder. If you have records already, choose their folder."
        )
        rows = form((tr("Scans"), scans), (tr("Records"), row(self.out, button(tr("Browse…"), self._browse))))
        self.setLayout(
            column(rows, label(advice, "muted", wrap=True), STRETCH, buttons, margin=16, spacing=12)
        )
        self.resize(640, 200)

    def accept(self) -> None:
        self._controller.open(self._root, self._root.parent / Path(self.out.text().strip()).expanduser())
        super().accept()

    def _default_out(self) -> Path:
        workspace = self._controller.session.workspace
        beside = self._root.parent / f"{self._root.name} records"
        if known := dict(store.recent_collections(workspace)).get(self._root):
            return known
        return workspace.folder / beside.name if not beside.exists() and why_unwritable(beside) else beside

    def _browse(self) -> None:
        if folder := QFileDialog.getExistingDirectory(
            self, tr("Choose the folder of records"), str(self._root.parent)
        ):
            self.out.setText(folder)


class ExportDialog(Dialog):
    def __init__(self, panel: SeriesPanel) -> None:
        super().__init__(panel, tr("Export the catalogue"))
        self._controller = panel.controller
        self.scope = Scope(panel)
        self.form = Choices(
            tr("For"),
            [
                (Format.XLSX, tr("Excel, with thumbnails (.xlsx)")),
                (Format.CSV, tr("Excel (.csv)")),
                (Format.OMEKA, "Omeka S (.csv)"),
                (Format.COLLECTIONBUILDER, "CollectionBuilder (.csv)"),
                (Format.TROPY, "Tropy (.csv)"),
            ],
        )
        unsaved = Banner(closable=False)
        if count := len(self._controller.state.unsaved()):
            unsaved.announce(
                tr("Unsaved edits that will not be exported: {count:,}", count=count), warning=True
            )
        buttons, self.go = self.action_box(tr("Export…"))
        rows = form((tr("For"), self.form), (tr("Objects"), self.scope))
        self.setLayout(column(rows, unsaved, STRETCH, buttons, margin=16, spacing=12))
        self.resize(500, 190)

    def accept(self) -> None:
        collection, kind, session = self._controller.collection, self.form.value, self._controller.session
        assert collection
        suffix = ".xlsx" if kind is Format.XLSX else ".csv"
        default_name = (
            collection.root.name + ("" if kind in (Format.XLSX, Format.CSV) else f"-{kind}") + suffix
        )
        name, _ = QFileDialog.getSaveFileName(
            self, tr("Export to"), str(collection.out.parent / default_name), f"*{suffix}"
        )
        if not name:
            return
        name += "" if name.lower().endswith(suffix) else suffix
        entries = [entry for entry in self.scope.entries(collection) if not entry.item.is_cover]

        def tell(notices: list[Message]) -> None:
            message = Message("Objects exported: {count:,}, to {path}", count=len(entries), path=name)
            session.reported.emit(message, notices, False)

        self._controller.jobs.add(
            Job(
                lambda progress, cancel: export(entries, Path(name), kind, progress, cancel, translate),
                Message("Exporting"),
                tell,
            )
        )
        super().accept()

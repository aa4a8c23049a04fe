"""The dialog that starts cataloguing. It shows the number of model calls before any is made."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.llm.backends import Task
from reviewer_app.matchbox.catalogue import ocr
from reviewer_app.matchbox.catalogue.cataloguing import Models, catalogue
from reviewer_app.matchbox.catalogue.drafting import draft
from reviewer_app.matchbox.catalogue.planning import (
    CatalogueReport,
    Options,
    ReadOnlySeries,
    check_writable,
    count_calls,
    plan,
)
from reviewer_app.matchbox.collection.model import DEFAULT_SAMPLE_SIZE, Collection
from reviewer_app.matchbox.collection.reading import CollectionReader
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.controller import Lane
from reviewer_app.ui.app.shell import Shell
from reviewer_app.ui.backends.choice import BackendChoice, with_consent
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import run_job
from reviewer_app.ui.series.browser import SeriesBrowser
from reviewer_app.ui.series.scope import Scope
from reviewer_app.ui.widgets.basic import (
    STRETCH,
    Banner,
    Choices,
    breakable,
    column,
    form,
    label,
    number_box,
    row,
)
from reviewer_app.ui.widgets.dialogs import Dialog


class CatalogueDialog(Dialog):
    def __init__(self, browser: SeriesBrowser, shell: Shell) -> None:
        super().__init__(browser, tr("Catalogue"))
        self._state, self._context, self._actions = browser.state, shell.context, shell.commands
        self.backend = BackendChoice(shell, Task.CATALOGUE, tr("No model: make drafts"))
        self.scope = Scope(browser)
        self.sample_size = number_box(tr("Samples per series"), 1, 99, DEFAULT_SAMPLE_SIZE)
        self.consensus = Choices(
            tr("Consensus"),
            [
                ("usual", tr("Vote only if there is no consensus yet")),
                ("force", tr("Vote again (keep edited values)")),
                ("none", tr("No consensus: each record keeps its own values")),
            ],
        )
        self.again = QCheckBox(tr("Redo finished records too (keep edited values)"))
        self.read_text = QCheckBox(tr("Read the text"))
        self.read_text.setChecked(ocr.is_installed())
        self.no_ocr = label(translate(ocr.how_to_install()), "muted", wrap=True)
        self.cost = Banner(closable=False)
        buttons, self.start = self.action_box(tr("Catalogue"))
        rows = form(
            (tr("Catalogued by"), self.backend),
            (tr("Objects"), self.scope),
            (tr("Consensus"), self.consensus),
            (tr("Samples per series"), row(self.sample_size, STRETCH)),
            ("", column(self.again, self.read_text)),
        )
        self.set_content(rows, self.no_ocr, self.cost, STRETCH, buttons, size=(600, 380))
        for changed in (
            self.backend.changed,
            self.scope.currentIndexChanged,
            self.consensus.currentIndexChanged,
            self.sample_size.valueChanged,
            self.again.toggled,
            self._state.changed,
        ):
            changed.connect(self._count)
        self._count()

    def accept(self) -> None:
        if not self.start.isEnabled():
            return
        models = self._models()
        uses = {Task.CATALOGUE: models.vision, Task.VOTE: models.vote} if models else {}
        with_consent(self, self._context, uses, self._begin)

    def _options(self) -> Options:
        return Options(
            sample_size=self.sample_size.value(),
            force_consensus=self.consensus.value == "force",
            use_consensus=self.consensus.value != "none",
            only=self.scope.value,
            again=self.again.isChecked() and bool(self.backend.chosen()),
            use_ocr=self.read_text.isChecked(),
        )

    def _models(self) -> Models | None:
        book, chosen = self._context.backends, self.backend.chosen()
        if not chosen:
            return None
        voter = book.by_id(book.tasks.get(Task.VOTE, ""))
        return Models([one for one in chosen if one.vision], book.with_fallback(voter) if voter else chosen)

    def _count(self) -> None:
        collection, options, has_model = (
            self._state.collection,
            self._options(),
            bool(self.backend.chosen()),
        )

        def count(workspace: Workspace, *_: object) -> Message | UserError:
            if collection is None:
                return UserError("The collection cannot be read")
            plans, report = plan(collection, options)
            if not has_model:
                drafts = sum(not entry.item.is_cover for one in plans for entry in one.first + one.rest)
                return Message(
                    "No model is called. Drafts: {count:,}. Each consensus comes from a majority vote.",
                    count=drafts,
                )
            try:
                check_writable(collection, plans)
            except UserError as error:
                return error
            vision, votes = count_calls(workspace, plans, options)
            return Message(
                "Vision calls: {vision:,}. Votes: {votes:,}. Already finished: {done:,}.",
                vision=vision,
                votes=votes,
                done=report.already_done,
            )

        self.start.setEnabled(False)
        self.again.setVisible(has_model)
        self.sample_size.setEnabled(has_model and options.use_consensus)
        self.read_text.setVisible(not has_model)
        self.read_text.setEnabled(ocr.is_installed())
        self.no_ocr.setVisible(not has_model and not ocr.is_installed())
        self.cost.show_message(tr("Counting…"))
        run_job(self, self._context.connected(count), self._show_cost, on_error=self._show_error)

    def _show_cost(self, cost: Message | UserError) -> None:
        if isinstance(cost, Message):
            self.cost.show_message(translate(cost))
            self.start.setEnabled(True)
        else:
            elsewhere = (tr("Choose a folder…"), self._actions.consensus_folder.trigger)
            offer = elsewhere if isinstance(cost, ReadOnlySeries) else None
            self.cost.show_message(breakable(translate(cost.message)), warning=True, action=offer)

    def _show_error(self, message: Message) -> None:
        self.cost.show_message(translate(message), warning=True)

    def _begin(self) -> None:
        assert self._state.collection
        work = partial(_run, self._state.collection, self._models(), self._options())
        self._context.controller.run_in_background(Message("Cataloguing"), work, lane=Lane.CATALOGUE)
        super().accept()


def _run(
    seen: Collection,
    models: Models | None,
    options: Options,
    workspace: Workspace,
    progress: Progress,
    cancel: CancelToken,
) -> CatalogueReport:
    # Read it again, so that no call is paid for on a record that was finished a moment ago.
    collection = CollectionReader(seen.root, seen.out).read(cancel)
    if models:
        return catalogue(workspace, collection, models, options, progress, cancel)
    return draft(collection, options, progress, cancel)

"""The archivist's commands."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.matchbox.catalogue.planning import ReadOnlySeries, check_consensus_place
from reviewer_app.matchbox.collection import consensus_file
from reviewer_app.matchbox.collection.arrangement import keep_consensus_in
from reviewer_app.matchbox.collection.json_files import Conflict
from reviewer_app.matchbox.collection.reading import Collection, Entry, Series, Status
from reviewer_app.matchbox.critique_subjects import consensus_subject, record_subject
from reviewer_app.matchbox.edit import arranging, editing, spellings
from reviewer_app.matchbox.edit.editing import Step
from reviewer_app.matchbox.store import subject
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.series.archive import Archive
from reviewer_app.ui.series.bulk_dialogs import ApplyDialog, EditTogetherDialog, SpellingsDialog
from reviewer_app.ui.series.catalogue_dialog import CatalogueDialog
from reviewer_app.ui.series.file_dialogs import ExportDialog, OpenDialog
from reviewer_app.ui.series.panel import SeriesPanel
from reviewer_app.ui.tools.critique.opinion_dialog import ManyOpinionsDialog, OpinionDialog
from reviewer_app.ui.widgets.dialogs import choose, confirm


class Curating(QObject):
    told = Signal(str)
    panel_wanted = Signal(QWidget)

    def __init__(self, panel: SeriesPanel, archive: Archive, actions: Actions) -> None:
        super().__init__(panel)
        self._panel, self._archive, self._actions = panel, archive, actions
        self._variants_told = 0
        for action, slot in (
            (actions.export_catalogue, lambda: ExportDialog(panel).open()),
            (actions.catalogue, lambda: CatalogueDialog(panel, actions).open()),
            (actions.save, self.save_all),
            (actions.vote, self._vote),
            (actions.approve, self._approve),
            (actions.apply_consensus, lambda: ApplyDialog(panel, archive, self._series).open()),
            (actions.merge_spellings, lambda: SpellingsDialog(panel, archive).open()),
            (actions.consensus_folder, self._choose_consensus_folder),
            (actions.edit_together, lambda: EditTogetherDialog(panel, archive, self._objects()).open()),
            (actions.use_as_samples, self._use_as_samples),
            (actions.exempt, lambda: self._exempt(self._objects())),
            (actions.join, self._join),
            (actions.split, lambda: self._split(whole=True)),
            (actions.detach, lambda: self._split(whole=False)),
            (actions.rotate_left, lambda: self._rotate(-90)),
            (actions.rotate_right, lambda: self._rotate(90)),
        ):
            action.triggered.connect(slot)
        panel.grouping.activated.connect(self._regroup)
        panel.inspector.record.exemption_wanted.connect(lambda entry: self._exempt([entry]))
        panel.mixed.clicked.connect(self._mark_mixed)
        for changed in (panel.shown_changed, archive.edited, archive.runs.started):
            changed.connect(self.update_commands)
        archive.told.connect(self._tell)
        archive.counted.connect(self._suggest_merging)

    @property
    def _collection(self) -> Collection:
        assert self._archive.collection
        return self._archive.collection

    @property
    def _series(self) -> Series:
        assert self._panel.series
        return self._panel.series

    def update_commands(self) -> None:
        actions, archive, panel = self._actions, self._archive, self._panel
        ready = (
            panel.active and archive.has_records and bool(archive.collection and archive.collection.series)
        )
        series, entry = (panel.series, panel.grid.current) if ready else (None, None)
        agreeing = series if series and series.takes_consensus else None
        objects = self._objects() if ready else []
        in_one_folder = bool(objects) and objects[0].series_key == objects[-1].series_key
        has_views = bool(entry and len(entry.item.views) > 1)
        stored = archive.stored(agreeing) if agreeing else {}
        for enabled, some in (
            (
                ready,
                (
                    actions.export_catalogue,
                    actions.merge_spellings,
                    actions.consensus_folder,
                    actions.enlarge,
                ),
            ),
            (ready and not archive.runs.busy, (actions.catalogue,)),
            (ready and archive.unsaved(), (actions.save,)),
            (agreeing and not archive.is_unsaved(agreeing), (actions.vote,)),
            (
                agreeing and any(consensus_file.values(archive.shown(agreeing).body).values()),
                (actions.approve,),
            ),
            (agreeing and agreeing.differences, (actions.apply_consensus,)),
            (objects, (actions.edit_together,)),
            (agreeing and in_one_folder, (actions.use_as_samples, actions.exempt)),
            (in_one_folder and len(objects) > 1, (actions.join,)),
            (has_views and entry and not entry.item.is_cover, (actions.split, actions.detach)),
            (has_views, (actions.next_view,)),
            (
                entry,
                (actions.rotate_left, actions.rotate_right, actions.next_object, actions.previous_object),
            ),
        ):
            for action in some:
                action.setEnabled(bool(enabled))
        if panel.active:
            actions.search.setEnabled(ready)
            actions.second_opinion.setEnabled(
                bool(stored and any(stored.values())) or bool(entry and entry.body) or len(objects) > 1
            )
            actions.undo.setEnabled(archive.can_undo())
            actions.redo.setEnabled(archive.can_redo())
        approved = agreeing and consensus_file.approval(stored) and not archive.is_unsaved(agreeing)
        actions.approve.setText(tr("Withdraw approval") if approved else tr("Approve"))
        actions.approve.setIconText(actions.approve.text())
        exempt = agreeing and objects and not any(one.bound for one in objects)
        actions.exempt.setText(tr("Take the consensus again") if exempt else tr("Exempt from the consensus"))
        picked = agreeing and objects and agreeing.picked == objects
        actions.use_as_samples.setText(
            tr("Use the first objects as samples") if picked else tr("Use as the samples")
        )

    def undo(self) -> None:
        self._archive.undo()

    def redo(self) -> None:
        self._archive.redo()

    def second_opinion(self) -> None:
        """On the selection, or else on what the form in front holds."""
        panel, session, collection = self._panel, self._archive.session, self._collection
        entries, shown = (
            [one for one in self._objects() if one.status is Status.FINISHED],
            panel.inspector.in_front(),
        )
        if len(self._objects()) > 1:
            subjects = (record_subject(collection.series_of(one), one) for one in entries)
            ManyOpinionsDialog(panel, session, self._actions, len(entries), lambda _: subjects).open()
        elif isinstance(shown, Series):
            OpinionDialog(
                panel, session, self._actions, consensus_subject(shown, self._archive.shown(shown).body)
            ).open()
        elif entry := panel.grid.current:
            OpinionDialog(panel, session, self._actions, record_subject(self._series, entry)).open()

    def search(self) -> None:
        self._actions.enlarge.setChecked(False)
        self._panel.search.setFocus()
        self._panel.search.selectAll()

    def offer_to_open(self, root: Path) -> None:
        self.panel_wanted.emit(self._panel)
        OpenDialog(self._panel, self._archive, root).open()

    def save_all(self) -> bool:
        """What can be saved is, before the first that cannot is brought up."""
        for one in self._archive.unsaved():
            with suppress(UserError):
                self._archive.save(one)
        return all(self._save(one) for one in self._archive.unsaved())

    def _save(self, of: Series | Entry, prefer: editing.Side | None = None) -> bool:
        try:
            self._archive.save(of, prefer=prefer)
        except Conflict as error:
            self._panel.reveal(subject(of))
            answers: dict[str, Callable[[], object]] = {
                tr("Keep my values"): lambda: self._save(of, "mine") and self.save_all(),
                tr("Take theirs"): lambda: self._save(of, "theirs") and self.save_all(),
            }
            choose(self._panel, translate(error.message), answers)
            return False
        except UserError as error:
            self._panel.reveal(subject(of))
            self._refused(error)
            return False
        return True

    def _do(self, operation: Callable[[], Step]) -> None:
        try:
            self._archive.record(operation())
        except UserError as error:
            self._refused(error)

    def _refused(self, error: UserError) -> None:
        if isinstance(error, ReadOnlySeries):
            confirm(
                self._panel,
                translate(error.message),
                tr("Choose a folder…"),
                self._actions.consensus_folder.trigger,
            )
        else:
            self._archive.session.failed.emit(Message("That was not saved. {cause}", cause=error.message))

    def _objects(self) -> list[Entry]:
        return [entry for entry in self._panel.grid.selected() if not entry.item.is_cover]

    def choose_collection(self) -> None:
        start = str(self._archive.reader.root.parent) if self._archive.reader else ""
        if folder := QFileDialog.getExistingDirectory(self._panel, tr("Choose the folder of scans"), start):
            self.offer_to_open(Path(folder))

    def _choose_consensus_folder(self) -> None:
        out = self._collection.out
        title = tr("Choose a folder for consensus files")
        if folder := QFileDialog.getExistingDirectory(
            self._panel, title, str(out if out.exists() else out.parent)
        ):

            def move() -> Step:
                check_consensus_place(Path(folder))
                news = Message("Keep consensus files in {path}", path=folder)
                return Step(news, [keep_consensus_in(out, Path(folder))])

            self._do(move)

    def _approve(self) -> None:
        series, archive = self._series, self._archive
        withdraws = consensus_file.approval(archive.stored(series)) and not archive.is_unsaved(series)
        if self._save(series):
            author = None if withdraws else archive.session.author
            self._do(lambda: editing.approve(series, archive.stored(series), author))

    def _use_as_samples(self) -> None:
        series, objects = self._series, self._objects()
        ids = [] if series.picked == objects else [entry.item.id for entry in objects]
        self._do(lambda: arranging.set_samples(self._collection, series, ids))

    def _vote(self) -> None:
        series = self._series
        vote = partial(self._do, partial(editing.vote_plainly, series))
        if (
            consensus_file.meta(self._archive.stored(series)).get("consensus_strategy")
            == consensus_file.Strategy.MODEL
        ):
            confirm(
                self._panel,
                tr("Replace the model's vote with a plain one over all the records?"),
                tr("Vote"),
                vote,
            )
        else:
            vote()

    def _join(self) -> None:
        objects = self._objects()
        if all(map(self._save, objects)):  # An object that is joined to another has no form any more.
            self._do(lambda: arranging.join(self._collection, objects))

    def _exempt(self, objects: list[Entry]) -> None:
        work = partial(arranging.set_exempt, self._collection, objects, any(one.bound for one in objects))
        author = self._archive.session.author
        self._archive.in_background(lambda *_: work(author))

    def _mark_mixed(self, mixed: bool) -> None:
        work = partial(
            arranging.set_mixed, self._collection, self._series, mixed, self._archive.session.author
        )
        self._archive.in_background(lambda *_: work())

    def _regroup(self) -> None:
        if not all(map(self._save, self._series.entries)):
            self._panel.grouping.choose(self._series.folder.arrangement.grouping)
            return
        self._do(lambda: arranging.set_grouping(self._collection, self._series, self._panel.grouping.value))

    def _split(self, *, whole: bool) -> None:
        entry, view = self._panel.grid.current, self._panel.viewer.view
        if entry and view:
            self._do(lambda: arranging.split(self._collection, entry, entry.item.views if whole else [view]))

    def _rotate(self, degrees: int) -> None:
        entry, view = self._panel.grid.current, self._panel.viewer.view
        if entry and view:
            self._do(lambda: arranging.rotate(self._collection, entry, view, degrees))

    def _tell(self, news: Message) -> None:
        self.told.emit(translate(news))

    def _suggest_merging(self) -> None:
        """Once dismissed, it stays away until there are more."""
        found, banner = spellings.variants(self._archive.used), self._panel.spellings
        if len(found) > self._variants_told or (found and not banner.isHidden()):
            text = tr(
                "Some names are spelled in several ways, such as {names}.",
                names=" / ".join(list(found[0].uses)[:3]),
            )
            banner.announce(
                text, offer=(self._actions.merge_spellings.text(), self._actions.merge_spellings.trigger)
            )
        elif not found:
            banner.hide()
        self._variants_told = len(found)

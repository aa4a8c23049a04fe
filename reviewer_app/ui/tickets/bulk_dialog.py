"""Tags many tickets at once: a selection, a filter, or the rest of a pattern."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken, Progress
from reviewer_app.stageb.entities.patterns import Pattern
from reviewer_app.stageb.entities.queries import Query
from reviewer_app.stageb.entities.queue import Tag
from reviewer_app.stageb.queue import bulk, sampling
from reviewer_app.stageb.queue.sampling import Sample
from reviewer_app.stageb.store.listing import all_ids
from reviewer_app.storage.workspace import Workspace
from reviewer_app.ui.app.context import Session
from reviewer_app.ui.i18n import tr, translate
from reviewer_app.ui.jobs import JobQueue
from reviewer_app.ui.tickets import wording
from reviewer_app.ui.widgets.basic import STRETCH, Banner, Choices, column, form, label
from reviewer_app.ui.widgets.dialogs import Dialog


class _Tagging(Dialog):
    def __init__(self, parent: QWidget, session: Session, title: str) -> None:
        super().__init__(parent, title)
        self._session = session
        self.flip = QCheckBox(tr("Also correct each label to its opposite"))
        self.effect = Banner(closable=False)
        self.effect.announce(tr("Counting…"))
        self._buttons, self.go = self.action_box(tr("Tag them"))
        self.go.setEnabled(False)
        self._counting = JobQueue(self)
        self._counting.failed.connect(session.failed)


class BulkDialog(_Tagging):
    def __init__(self, parent: QWidget, session: Session, query: Query, selected: Sequence[int]) -> None:
        super().__init__(parent, session, tr("Tag many"))
        self._query, self._selected = query, selected
        self._ids: Sequence[int] = ()
        scopes = [("selection", tr("The selection ({count:,})", count=len(selected)))] if selected else []
        self.scope = Choices(tr("Tickets"), [*scopes, ("filter", tr("The current filter"))])
        self.scope.choose("selection" if len(selected) > 1 else "filter")
        self.tag = Choices(tr("Tag"), [(tag, wording.tag_name(tag)) for tag in Tag])
        self.note = QLineEdit()
        self.note.setAccessibleName(tr("Note"))
        rows = form(
            (tr("Tickets"), self.scope), (tr("Tag"), self.tag), (tr("Note"), self.note), ("", self.flip)
        )
        self.setLayout(column(rows, self.effect, STRETCH, self._buttons, margin=16, spacing=12))
        self.resize(560, 320)
        self.scope.currentIndexChanged.connect(self._count)
        self.tag.currentIndexChanged.connect(lambda: self.flip.setEnabled(self.tag.value is Tag.LABEL_NOISE))
        self._count()

    def accept(self) -> None:
        basis = {"basis": self.scope.value, "sampled": 0, "with_photos": 0}
        order = bulk.BulkTag(self.tag.value, basis, self.note.text().strip() or None, self.flip.isChecked())
        author, ids = self._session.author, self._ids

        def work(own: Workspace, progress: Progress, cancel: CancelToken) -> Message:
            return bulk.tag_many(own, author, ids, order, progress, cancel).summary

        self._session.in_background(Message("Tagging"), work)
        super().accept()

    def _count(self) -> None:
        query, selected = self._query, self._selected if self.scope.value == "selection" else None

        def count(own: Workspace, *_: object) -> tuple[Sequence[int], int]:
            ids = all_ids(own, query) if selected is None else selected
            return ids, bulk.count_taggable(own, ids)

        self.go.setEnabled(False)
        self._counting.replace(self._session.job(count, then=lambda found: self._show_effect(*found)))

    def _show_effect(self, ids: Sequence[int], taggable: int) -> None:
        self._ids = ids
        self.go.setEnabled(taggable > 0)
        text = tr(
            "To be tagged, in bulk and with no sample: {count:,}. Tagged singly or in dispute,"
            " and left: {left:,}.",
            count=taggable,
            left=len(ids) - taggable,
        )
        self.effect.announce(text, warning=True)


class RestDialog(_Tagging):
    def __init__(self, parent: QWidget, session: Session, pattern: Pattern, sample: Sample) -> None:
        super().__init__(parent, session, tr("Tag the rest"))
        self._pattern, self._sample = pattern, sample
        name = label(wording.pattern_name(pattern), "strong", wrap=True)
        self.setLayout(column(name, self.effect, self.flip, STRETCH, self._buttons, margin=16, spacing=12))
        self.flip.setVisible(sample.leading is Tag.LABEL_NOISE and pattern.label is not None)
        self.resize(560, 260)

        author = session.author

        def count(own: Workspace, *_: object) -> tuple[int, int, list[Message]]:
            rest, seen = sampling.rest_of(own, pattern, sample), sampling.with_photos(own, sample)
            return len(rest), len(seen), sampling.caveats(own, pattern, sample, author)

        self._counting.add(session.job(count, then=lambda found: self._show_effect(*found)))

    def accept(self) -> None:
        author, pattern, bound, flips = (
            self._session.author,
            self._pattern,
            self._sample.bound,
            self.flip.isChecked(),
        )

        def work(own: Workspace, progress: Progress, cancel: CancelToken) -> Message:
            return sampling.tag_the_rest(
                own, author, pattern, bound, progress, cancel, flip_labels=flips
            ).summary

        self._session.in_background(Message("Tagging"), work)
        super().accept()

    def _show_effect(self, rest: int, with_photos: int, caveats: list[Message]) -> None:
        agreement = self._sample.agreement
        text = tr(
            "The other {count:,} will be tagged “{tag}”, in bulk. By the sample,"
            " up to {wrong:.0%} of them may deserve"
            " another tag. Photos were there to see for {photos} of its {size}.",
            count=rest,
            tag=wording.tag_name(self._sample.leading or ""),
            wrong=1 - agreement.interval[0],
            photos=with_photos,
            size=agreement.whole,
        )
        self.effect.announce(
            "\n".join([text, *map(translate, caveats)]),
            warning=bool(caveats) or with_photos < agreement.whole,
        )
        self.go.setEnabled(rest > 0)
        self.go.setFocus()

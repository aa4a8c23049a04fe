"""The item on show, and the next one, which is made ready out of sight while the auditor reads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from reviewer_app.stageb.details import Detail
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.app.context import Session
from reviewer_app.ui.review.decision_pane import DecisionPane
from reviewer_app.ui.review.stage import Stage
from reviewer_app.ui.widgets.basic import column, splitter

_BETWEEN_STEPS_MS = 4
_LAYOUT_ROUNDS = 4


class Page(QWidget):
    def __init__(self, deck: QWidget, session: Session, actions: Actions) -> None:
        super().__init__(deck)
        self.detail: Detail | None = None
        self.stage, self.pane = Stage(session, actions), DecisionPane(session, actions)
        self.setLayout(
            column(splitter("review_item", Qt.Orientation.Horizontal, (self.stage, 61), (self.pane, 39)))
        )
        self.pane.grid.image_chosen.connect(self.stage.go_to_image)


class _Curtain(QWidget):
    def __init__(self, deck: QWidget) -> None:
        super().__init__(deck)
        self.picture = QPixmap()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self.picture)


class Deck(QWidget):
    page_made = Signal(Page)
    glimpsed = Signal()

    def __init__(self, session: Session, actions: Actions, find_next: Callable[[], Detail | None]) -> None:
        super().__init__()
        self._session, self._actions, self._find_next = session, actions, find_next
        self.front = Page(self, session, actions)
        self._back: Page | None = None
        self._curtain = _Curtain(self)
        self._steps: Iterator[None] = iter(())
        self._is_filled = False
        self._stepping = QTimer(self, interval=_BETWEEN_STEPS_MS)
        self._stepping.timeout.connect(self._step)

    @property
    def ready(self) -> int | None:
        """The ticket that is waiting, painted."""
        back = self._back
        return back.detail.row.id if back and back.detail and not self._curtain.picture.isNull() else None

    def glimpse(self, ticket_id: int | None) -> None:
        """Puts its picture on the screen at once.

        Painting the widgets themselves takes longer than a frame.
        """
        if ticket_id and ticket_id == self.ready and self.isVisible():
            self._curtain.raise_()
            self._curtain.show()
            self._curtain.repaint()
            self.glimpsed.emit()
            self._curtain.hide()

    def show_detail(self, detail: Detail, same_ticket: bool) -> None:
        back, keyboard = self._back, QApplication.focusWidget()
        turns = not same_ticket and self._is_filled and not (keyboard and self.front.isAncestorOf(keyboard))
        if turns and back and detail.has_same_evidence(back.detail):
            self.front, self._back, same_ticket = back, self.front, True
            self._back.hide()
            self.front.setGeometry(self.rect())
            self.front.show()
            self.front.pane.note.setModified(False)
        self.front.detail = detail
        self.front.stage.show_detail(detail, same_ticket)
        self.front.pane.show_detail(detail, same_ticket)
        self._is_filled = False
        self._begin(self._fill())

    def rest(self) -> None:
        self._stepping.stop()

    def minimumSizeHint(self) -> QSize:
        return self.front.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.front.setGeometry(self.rect())
        self._curtain.setGeometry(self.rect())
        self._paint_again()

    def _begin(self, steps: Iterator[None]) -> None:
        self._curtain.picture = QPixmap()
        self._steps = steps
        self._stepping.start()

    def _step(self) -> None:
        """One a turn, so that a key never waits for more than one."""
        if not self.isVisible() or next(self._steps, StopIteration) is StopIteration:
            self.rest()

    def _fill(self) -> Iterator[None]:
        yield  # The item on show is painted first.
        if (detail := self._find_next()) is None:
            return
        yield
        if self._back is None:
            self._back = self._second_page()
            yield
        same_ticket = detail.has_same_evidence(self._back.detail)
        self._back.detail = None
        with self._out_of_sight(self._back) as page:
            page.stage.show_detail(detail, same_ticket)
        yield
        self._back.pane.show_detail(detail, same_ticket=False)
        self._back.detail, self._is_filled = detail, True
        yield
        yield from self._paint()

    def _paint(self) -> Iterator[None]:
        assert self._back
        with self._out_of_sight(self._back) as page:
            _settle_layouts()
            self._curtain.picture = page.grab()
        yield

    def _paint_again(self) -> None:
        if self._is_filled:
            self._begin(self._paint())

    def _take_photo_of(self, page: Page) -> None:
        if page is self._back:
            self._paint_again()

    def _second_page(self) -> Page:
        page = Page(self, self._session, self._actions)
        for one, other in zip(self.front.findChildren(QSplitter), page.findChildren(QSplitter), strict=True):
            other.restoreState(one.saveState())
            for moved, twin in ((one, other), (other, one)):
                moved.splitterMoved.connect(lambda *_, moved=moved, twin=twin: twin.setSizes(moved.sizes()))
                moved.splitterMoved.connect(self._paint_again)
        for either in (self.front, page):
            either.stage.picture_changed.connect(partial(self._take_photo_of, either))
        self.page_made.emit(page)
        return page

    @contextmanager
    def _out_of_sight(self, page: Page) -> Iterator[Page]:
        """Qt lays out only what is shown, so it is shown past the edge."""
        page.setGeometry(self.rect().translated(self.width(), 0))
        page.show()
        try:
            yield page
            _settle_layouts()
        finally:
            page.hide()


def _settle_layouts() -> None:
    for _ in range(_LAYOUT_ROUNDS):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

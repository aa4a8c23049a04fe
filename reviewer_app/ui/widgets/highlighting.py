"""Highlights parts of a plain text."""

from collections.abc import Sequence

from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from reviewer_app.ui.theme import colours


def mark(editor: QPlainTextEdit, spans: Sequence[tuple[int, int]], *, scroll: bool = False) -> None:
    text, marks = editor.toPlainText(), []
    for span in spans:
        # Qt counts an emoji as two characters, and Python as one.
        first, last = (len(text[:at].encode("utf-16-le", "surrogatepass")) // 2 for at in span)
        cursor = editor.textCursor()
        cursor.setPosition(first)
        if scroll:
            editor.setTextCursor(cursor)
        cursor.setPosition(last, QTextCursor.MoveMode.KeepAnchor)
        marks.append(marked := QTextEdit.ExtraSelection())
        marked.cursor = cursor
        marked.format.setBackground(QColor(colours().warning_soft))
        marked.format.setForeground(QColor(colours().warning))
        marked.format.setFontUnderline(True)
    editor.setExtraSelections(marks)

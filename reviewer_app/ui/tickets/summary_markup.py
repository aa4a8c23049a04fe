"""Turns a summary's highlights into HTML. Each kind has its own style, not only its own colour."""

from itertools import pairwise

from reviewer_app.stageb.evidence.reader import Line
from reviewer_app.stageb.evidence.readings import MarkKind
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.theme import colours
from reviewer_app.ui.widgets.basic import Html, RichLabel, escaped
from reviewer_app.ui.widgets.markup import anchor, coloured, link, paragraphs

MAX_LINES = 60
_MAX_LINE_LENGTH = 600


def legend() -> RichLabel:
    names = {
        MarkKind.NEGATIVE: tr("Hard negative"),
        MarkKind.NOT_UNDERSTOOD: tr("Not understood"),
        MarkKind.OUT_OF_SCOPE: tr("Out of scope"),
        MarkKind.SOFT: tr("Soft signal"),
        MarkKind.REMARK: tr("Remark"),
        MarkKind.EVIDENCE: tr("Evidence"),
    }
    shown = RichLabel()
    shown.show_html(
        Html(" &nbsp; ".join(f"<nobr>{_span(name, {kind})}</nobr>" for kind, name in names.items()))
    )
    return shown


def summary_markup(lines: list[Line], offers_ignore: bool) -> Html:
    parts: list[str] = [_line(line, offers_ignore) for line in lines[:MAX_LINES]]
    if len(lines) > MAX_LINES:
        parts.append(
            coloured(tr("… and {count:,} more entries", count=len(lines) - MAX_LINES), colours().muted)
        )
    return paragraphs(parts)


def _line(line: Line, offers_ignore: bool) -> str:
    text = line.text[:_MAX_LINE_LENGTH]
    marks = [mark for mark in line.marks if mark.start < len(text)]
    edges = sorted(
        {0, len(text), *(min(edge, len(text)) for mark in marks for edge in (mark.start, mark.end))}
    )
    parts: list[str] = []
    for start, end in pairwise(edges):
        covering = {mark.kind: mark for mark in marks if mark.start <= start < mark.end}
        span = _span(text[start:end], set(covering))
        hit = covering.get(MarkKind.NEGATIVE)
        parts.append(anchor("ignore", hit.ignore_phrase, span) if hit and offers_ignore else span)
    parts.append("…" if len(line.text) > len(text) else "")
    for kind, phrase in dict.fromkeys((mark.kind, mark.ignore_phrase) for mark in marks if offers_ignore):
        if kind is MarkKind.NEGATIVE:
            parts.append(" &nbsp;" + link("ignore", phrase, tr("Ignore “{phrase}”", phrase=phrase[:30])))
        elif kind is MarkKind.IGNORED:
            parts.append(" &nbsp;" + link("heed", phrase, tr("Stop ignoring “{phrase}”", phrase=phrase[:30])))
    return "".join(parts)


def _span(text: str, kinds: set[MarkKind]) -> str:
    shades = colours()
    struck_out = f"color:{shades.muted};background:{shades.hover};text-decoration:line-through"
    upright_bold = "font-weight:600;font-style:normal"
    bold_underlined = f"{upright_bold};text-decoration:underline"
    styles = {
        MarkKind.REMARK: f"color:{shades.accent};font-style:italic",
        MarkKind.EVIDENCE: f"color:{shades.good};font-weight:600",
        MarkKind.SOFT: f"color:{shades.warning};background:{shades.warning_soft};text-decoration:underline",
        MarkKind.OUT_OF_SCOPE: struck_out,
        MarkKind.IGNORED: struck_out,
        MarkKind.NOT_UNDERSTOOD: f"color:{shades.text};background:{shades.selection};{bold_underlined}",
        MarkKind.NEGATIVE: f"color:{shades.surface};background:{shades.bad};{upright_bold}",
    }
    style = ";".join(style for kind, style in styles.items() if kind in kinds)
    return f'<span style="{style}">{escaped(text)}</span>' if style else escaped(text)

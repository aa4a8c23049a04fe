"""Small pieces of HTML for a `RichLabel`."""

from urllib.parse import quote, unquote

from reviewer_app.ui.theme import colours
from reviewer_app.ui.widgets.basic import Html, escaped


def link(command: str, argument: object, text: str) -> Html:
    return anchor(command, argument, escaped(text))


def anchor(command: str, argument: object, markup: str) -> Html:
    target = f"{command}:{quote(str(argument), safe='')}"
    return Html(f'<a href="{target}" style="color:{colours().accent};text-decoration:none">{markup}</a>')


def parse_link(target: str) -> tuple[str, str]:
    command, _, argument = target.partition(":")
    return command, unquote(argument)


def coloured(text: str, colour: str) -> Html:
    return Html(f'<span style="color:{colour}">{escaped(text)}</span>')


def muted(text: str) -> Html:
    return coloured(text, colours().muted)


def good(text: str) -> Html:
    return coloured(text, colours().good)


def bad(text: str) -> Html:
    return coloured(text, colours().bad)


def warning(text: str) -> Html:
    return coloured(text, colours().warning)


def verdict_markup(verdict: str) -> str:
    sign, style = {"PASS": ("✓", good), "FAIL": ("✕", warning)}.get(verdict, ("⊘", bad))
    return f"<b>{style(f'{sign} {verdict}')}</b>"


def paragraphs(parts: list[str], gap: int = 3) -> Html:
    return Html("".join(f'<p style="margin:0 0 {gap}px 0">{part}</p>' for part in parts))


def table(rows: list[list[Html]]) -> Html:
    cells = ("".join(f'<td style="padding:2px 18px 2px 0">{cell}</td>' for cell in row) for row in rows)
    return Html("<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>")

"""Writes a catalogue for Excel, Omeka S, CollectionBuilder or Tropy."""

import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain, count
from pathlib import Path
from urllib.parse import quote

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken, Progress, no_progress
from reviewer_app.files.csv_writing import write_csv
from reviewer_app.files.writing import atomic_writer
from reviewer_app.imaging.thumbnails import SIDES, thumbnail
from reviewer_app.matchbox.collection.fields import (
    CONDITION,
    LIST_FIELDS,
    REFERENCE,
    SIZE,
    as_list,
    text_of,
    value_of,
)
from reviewer_app.matchbox.collection.model import Entry, Status
from reviewer_app.matchbox.collection.scanning import View
from reviewer_app.matchbox.exchange import columns
from reviewer_app.matchbox.exchange.columns import Translate
from reviewer_app.matchbox.exchange.row_keys import RowKey


class Format(StrEnum):
    XLSX = "xlsx"
    CSV = "csv"
    OMEKA = "omeka"
    COLLECTIONBUILDER = "collectionbuilder"
    TROPY = "tropy"


STATUS_NAMES = {
    Status.NEW: Message("Not catalogued"),
    Status.DRAFT: Message("Draft"),
    Status.FAILED: Message("Failed"),
    Status.FINISHED: Message("Catalogued"),
}

# Notes, donors, storage, copies and the user's own fields are for the archivist, and are not published.
_DUBLIN_CORE = {
    "title": ("title",),
    "identifier": ("id", "accession_number"),
    "description": ("description",),
    "creator": ("manufacturer",),
    "date": ("inferred_era",),
    "subject": ("theme", "elements"),
    "type": ("function_type", "art_style"),
    "rights": ("rights",),
}
_TERMS = {"isPartOf": ("series_name",), "spatial": ("country",)}
_BUILDER_COLUMNS = {
    "title": "title",
    "creator": "manufacturer",
    "date": "inferred_era",
    "description": "description",
    "subject": "theme",
    "location": "country",
    "identifier": "accession_number",
    "rights": "rights",
    **{name: name for name in ("series_name", "series_no", "art_style", "function_type", "elements")},
    **{name: name for name in ("dominant_colors", "layout_composition", "text_content")},
}
_BUILDER_LAST_COLUMNS = {"size_mm": SIZE, "condition": CONDITION, "catalogue_reference": REFERENCE}
_THUMBNAIL_PIXELS = 96
_WIDE = ("title", "description", "text_content", "notes", "layout_composition")


def export(
    entries: Sequence[Entry],
    path: Path,
    form: Format,
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
    translate: Translate = str,
    language: str | None = None,
) -> list[Message]:
    """Replaces the file atomically. Returns notices for the user.

    XLSX and CSV have colours, styles and functions in `language`, or as they are stored if it is None.
    """
    notices = [entry.record.problem for entry in entries if entry.record.problem]
    if unfinished := sum(entry.status is not Status.FINISHED for entry in entries):
        notices.insert(
            0, Message("Exported objects that are not catalogued yet: {count:,}.", count=unfinished)
        )
    wanted = ".xlsx" if form is Format.XLSX else ".csv"
    if path.suffix.lower() != wanted:  # This also protects scans and records from being overwritten.
        raise UserError("{path}: the name must end in {suffix}", path=path, suffix=wanted)
    if form not in (Format.XLSX, Format.CSV):
        notices += (notice for entry in entries for notice in _file_notices(entry, form))
    names = columns.columns_for(entry.body for entry in entries)

    def with_progress() -> Iterator[Entry]:
        for done, entry in enumerate(entries):
            cancel.check()
            progress(done, len(entries))
            yield entry

    match form:
        case Format.XLSX:
            notices += _write_workbook(path, with_progress(), names, translate, language)
        case Format.CSV:
            rows = (_row(entry, names, translate, language) for entry in with_progress())
            headings = [columns.heading_of(name, translate) for name in names]
            write_csv(path, chain([headings], rows), for_excel=True)
        case Format.OMEKA:
            write_csv(path, _omeka(with_progress()))
        case Format.COLLECTIONBUILDER:
            write_csv(path, _collection_builder(with_progress()))
        case Format.TROPY:
            write_csv(
                path, _tropy(with_progress(), max((len(_files(entry)) for entry in entries), default=1))
            )
    return notices


def _files(entry: Entry) -> list[View]:
    """The other programs take whole files, so the pages of one file count once."""
    return list({view.file: view for view in entry.item.views}.values())


def _file_notices(entry: Entry, form: Format) -> Iterator[Message]:
    for view in _files(entry):
        name = view.file_name
        if not view.file.isprintable() or (form is Format.OMEKA and "|" in _relative(entry, view)):
            yield Message(
                "{name}: the other program will not find a file of that name. Rename it.", name=name
            )
        if sum(one.file == view.file for one in entry.item.views) < view.pages:
            yield Message(
                "{name}: the other program gets all of {file}, and not only this object's pages.",
                name=entry.item.id,
                file=name,
            )


def _row(entry: Entry, names: list[str], translate: Translate, language: str | None) -> list[str]:
    texts = {
        name: columns.cell_text(entry, name, language) for name in names if name not in columns.NOT_FIELDS
    }
    texts |= {
        columns.ID: entry.item.id,
        columns.FOLDER: entry.series_key,
        columns.STATUS: translate(
            Message("Scan changed") if entry.is_doubted else STATUS_NAMES[entry.status]
        ),
        columns.FILES: "; ".join(view.name for view in entry.item.views),
        columns.KEY: RowKey.of(entry.item, texts).text(),
    }
    return [texts[name] for name in names]


def _write_workbook(
    path: Path, entries: Iterable[Entry], names: list[str], translate: Translate, language: str | None
) -> list[Message]:
    import xlsxwriter

    problems = []
    with atomic_writer(path) as stream:
        buffer = io.BytesIO()
        book = xlsxwriter.Workbook(buffer, {"in_memory": True})
        sheet = book.add_worksheet()
        cell = book.add_format({"valign": "top", "text_wrap": True, "num_format": "@"})
        key = book.add_format({"valign": "top", "align": "fill", "font_color": "#999999"})
        bold = book.add_format({"bold": True, "bottom": 1})
        headings = [columns.heading_of(name, translate) for name in (columns.PICTURE, *names)]
        sheet.set_column_pixels(0, 0, _THUMBNAIL_PIXELS + 8)
        for column, name in enumerate(names, 1):
            # An empty cell is text too, or Excel would make a date of the 3/12 that is typed into it.
            sheet.set_column(column, column, 40 if name in _WIDE else 20, cell)
        for column, heading in enumerate(headings):
            sheet.write_string(0, column, heading, bold)
        row = 0
        for row, entry in enumerate(entries, 1):
            sheet.set_row_pixels(row, _THUMBNAIL_PIXELS + 8)
            for column, text in enumerate(_row(entry, names, translate, language), 1):
                if text and sheet.write_string(row, column, text, key if column == len(names) else cell):
                    problems.append(Message("{name}: a text was cut at Excel's limit.", name=entry.item.id))
            try:
                sheet.insert_image(row, 0, "picture.jpg", _picture(entry))
            except UserError as error:
                problems.append(error.message)
        sheet.freeze_panes(1, 2)
        sheet.autofilter(0, 1, row, len(headings) - 1)
        book.close()
        stream.write(buffer.getbuffer())
    return problems


def _picture(entry: Entry) -> dict[str, object]:
    from PIL import Image

    view = entry.item.views[0]
    jpeg = thumbnail(view.path, SIDES[0], view.rotation)
    scale = _THUMBNAIL_PIXELS / max(Image.open(io.BytesIO(jpeg)).size)
    placed = {"x_scale": scale, "y_scale": scale, "x_offset": 4, "y_offset": 4, "object_position": 1}
    return {"image_data": io.BytesIO(jpeg), "description": entry.item.id} | placed


def _values(entry: Entry, *names: str) -> list[str]:
    """The other programs all require a title, so an object without one gets its id."""
    body = entry.body | {"id": entry.item.id, "title": text_of(entry.body, "title") or entry.item.id}
    several = (*LIST_FIELDS, "art_style")
    each = (as_list(value_of(body, name)) if name in several else [text_of(body, name)] for name in names)
    return [text for text in dict.fromkeys(chain.from_iterable(each)) if text]


def _extent(entry: Entry) -> list[str]:
    size = columns.cell_text(entry, SIZE, None)
    return [f"{size} mm" if size[-1].isdigit() else size] if size else []


def _relative(entry: Entry, view: View) -> str:
    return f"{entry.series_key}/{view.file_name}".lstrip("/")


def _omeka(entries: Iterable[Entry]) -> Iterator[list[str]]:
    terms = {f"dcterms:{term}": names for term, names in (_DUBLIN_CORE | _TERMS).items()}
    terms |= {"bibo:number": ("series_no",), "bibo:content": ("text_content",)}
    yield [*terms, "file", "dcterms:extent", "dcterms:isReferencedBy"]
    for entry in entries:
        cells = [_values(entry, *names) for names in terms.values()]
        cells += [
            [_relative(entry, view) for view in _files(entry)],
            _extent(entry),
            _values(entry, REFERENCE),
        ]
        yield ["|".join(text.replace("|", "｜") for text in texts) for texts in cells]


def _tropy(entries: Iterable[Entry], max_views: int) -> Iterator[list[str]]:
    terms = {f"http://purl.org/dc/elements/1.1/{term}": names for term, names in _DUBLIN_CORE.items()}
    terms["http://purl.org/dc/elements/1.1/coverage"] = ("country",)
    terms["http://purl.org/dc/terms/isPartOf"] = ("series_name",)
    terms["http://purl.org/ontology/bibo/number"] = ("series_no",)
    terms["http://purl.org/ontology/bibo/content"] = ("text_content",)
    yield [*terms, *["https://tropy.org/v1/tropy#path"] * max_views]
    for entry in entries:
        paths = [view.file for view in _files(entry)]
        cells = ("; ".join(_values(entry, *names)) for names in terms.values())
        yield [*cells, *paths, *[""] * (max_views - len(paths))]


def _collection_builder(entries: Iterable[Entry]) -> Iterator[list[str]]:
    taken: set[str] = set()

    def object_id(name: str) -> str:
        letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
        slug = re.sub("[^a-z0-9_-]+", "_", letters).strip("_-") or "item"
        free = next(
            one for one in chain([slug], (f"{slug}_{n}" for n in count(len(taken) + 1))) if one not in taken
        )
        taken.add(free)
        return free

    def file_cells(entry: Entry, view: View) -> list[str]:
        return [
            "pdf" if view.media_type == "application/pdf" else "image",
            "/objects/" + re.sub("[%#? ]", lambda sign: quote(sign.group()), _relative(entry, view)),
            view.media_type,
        ]

    def joined(entry: Entry, name: str) -> str:
        prose = name in ("title", "description", "text_content", "layout_composition", "rights")
        return ";".join(text if prose else text.replace(";", ",") for text in _values(entry, name))

    about_file = ("display_template", "object_location", "format")
    yield ["objectid", "parentid", *_BUILDER_COLUMNS, *about_file, *_BUILDER_LAST_COLUMNS]
    for entry in entries:
        parent, views = object_id(f"{entry.series_key} {entry.item.id}"), _files(entry)
        last = [columns.cell_text(entry, name, None) for name in _BUILDER_LAST_COLUMNS.values()]
        described = [joined(entry, name) for name in _BUILDER_COLUMNS.values()]
        if len(views) == 1:
            yield [parent, "", *described, *file_cells(entry, views[0]), *last]
            continue
        yield [parent, "", *described, "multiple", "", "multiple", *last]
        for number, view in enumerate(views, 1):
            title = [f"{described[0]} ({number})", *[""] * (len(described) - 1)]
            yield [
                object_id(f"{parent}_{number}"),
                parent,
                *title,
                *file_cells(entry, view),
                *[""] * len(last),
            ]

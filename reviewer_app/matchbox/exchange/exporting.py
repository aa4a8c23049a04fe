"""Writes a catalogue for Excel, Omeka S, CollectionBuilder or Tropy."""

import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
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
from reviewer_app.matchbox.collection.fields import LIST_FIELDS, TITLES, as_list, text_of, value_of
from reviewer_app.matchbox.collection.model import Entry, Status
from reviewer_app.matchbox.collection.scanning import MEDIA_TYPES, View

Translate = Callable[[Message], str]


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

# Notes are for the archivist, so they stay out of what is published.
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
_THUMBNAIL_PIXELS = 96
_WIDE = ("title", "description", "text_content", "notes", "layout_composition")


def export(
    entries: Sequence[Entry],
    path: Path,
    form: Format,
    progress: Progress = no_progress,
    cancel: CancelToken = NEVER_CANCELLED,
    translate: Translate = str,
) -> list[Message]:
    """Replaces the file atomically. Returns notices for the user."""
    notices = [entry.record.problem for entry in entries if entry.record.problem]
    if unfinished := sum(entry.status is not Status.FINISHED for entry in entries):
        notices.insert(
            0, Message("Exported objects that are not catalogued yet: {count:,}.", count=unfinished)
        )
    wanted = ".xlsx" if form is Format.XLSX else ".csv"
    if path.suffix.lower() != wanted:  # This also protects scans and records from being overwritten.
        raise UserError("{path}: the name must end in {suffix}", path=path, suffix=wanted)
    notices += [
        Message("{name}: the other program will not find a file of that name. Rename it.", name=view.name)
        for entry in (entries if form not in (Format.XLSX, Format.CSV) else ())
        for view in entry.item.views
        if not view.file.isprintable() or (form is Format.OMEKA and "|" in _relative(entry, view))
    ]

    def with_progress() -> Iterator[Entry]:
        for done, entry in enumerate(entries):
            cancel.check()
            progress(done, len(entries))
            yield entry

    match form:
        case Format.XLSX:
            notices += _write_workbook(path, with_progress(), translate)
        case Format.CSV:
            rows = (_row(entry, translate) for entry in with_progress())
            write_csv(path, chain([_headings(translate)], rows), for_excel=True)
        case Format.OMEKA:
            write_csv(path, _omeka(with_progress()))
        case Format.COLLECTIONBUILDER:
            write_csv(path, _collection_builder(with_progress()))
        case Format.TROPY:
            write_csv(
                path, _tropy(with_progress(), max((len(entry.item.views) for entry in entries), default=1))
            )
    return notices


def _headings(translate: Translate) -> list[str]:
    headings = (Message("Id"), Message("Folder"), *TITLES.values(), Message("Status"), Message("Files"))
    return list(map(translate, headings))


def _row(entry: Entry, translate: Translate) -> list[str]:
    files = "; ".join(view.name for view in entry.item.views)
    texts = (text_of(entry.body, name) for name in TITLES)
    return [entry.item.id, entry.series_key, *texts, translate(STATUS_NAMES[entry.status]), files]


def _write_workbook(path: Path, entries: Iterable[Entry], translate: Translate) -> list[Message]:
    import xlsxwriter

    problems = []
    with atomic_writer(path) as stream:
        buffer = io.BytesIO()
        book = xlsxwriter.Workbook(buffer, {"in_memory": True})
        sheet = book.add_worksheet()
        cell = book.add_format({"valign": "top", "text_wrap": True, "num_format": "@"})
        bold = book.add_format({"bold": True, "bottom": 1})
        headings = [translate(Message("Picture")), *_headings(translate)]
        sheet.set_column_pixels(0, 0, _THUMBNAIL_PIXELS + 8)
        for column, name in enumerate(("id", "folder", *TITLES, "status", "files"), 1):
            sheet.set_column(column, column, 40 if name in _WIDE else 18)
        for column, heading in enumerate(headings):
            sheet.write_string(0, column, heading, bold)
        row = 0
        for row, entry in enumerate(entries, 1):
            sheet.set_row_pixels(row, _THUMBNAIL_PIXELS + 8)
            for column, text in enumerate(_row(entry, translate), 1):
                if text and sheet.write_string(row, column, text, cell):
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


def _relative(entry: Entry, view: View) -> str:
    return f"{entry.series_key}/{view.name}".lstrip("/")


def _omeka(entries: Iterable[Entry]) -> Iterator[list[str]]:
    columns = {f"dcterms:{term}": names for term, names in (_DUBLIN_CORE | _TERMS).items()}
    columns |= {"bibo:number": ("series_no",), "bibo:content": ("text_content",)}
    yield [*columns, "file"]
    for entry in entries:
        cells = [_values(entry, *names) for names in columns.values()]
        files = "|".join(_relative(entry, view) for view in entry.item.views)
        yield [*("|".join(text.replace("|", "｜") for text in texts) for texts in cells), files]


def _tropy(entries: Iterable[Entry], max_views: int) -> Iterator[list[str]]:
    columns = {f"http://purl.org/dc/elements/1.1/{term}": names for term, names in _DUBLIN_CORE.items()}
    columns["http://purl.org/dc/elements/1.1/coverage"] = ("country",)
    columns["http://purl.org/dc/terms/isPartOf"] = ("series_name",)
    columns["http://purl.org/ontology/bibo/number"] = ("series_no",)
    columns["http://purl.org/ontology/bibo/content"] = ("text_content",)
    yield [*columns, *["https://tropy.org/v1/tropy#path"] * max_views]
    for entry in entries:
        paths = [view.file for view in entry.item.views]
        cells = ("; ".join(_values(entry, *names)) for names in columns.values())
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
            "image",
            "/objects/" + re.sub("[%#? ]", lambda sign: quote(sign.group()), _relative(entry, view)),
            MEDIA_TYPES[view.name.rpartition(".")[2].lower()],
        ]

    def joined(entry: Entry, name: str) -> str:
        prose = name in ("title", "description", "text_content", "layout_composition", "rights")
        return ";".join(text if prose else text.replace(";", ",") for text in _values(entry, name))

    yield ["objectid", "parentid", *_BUILDER_COLUMNS, "display_template", "object_location", "format"]
    for entry in entries:
        parent, views = object_id(f"{entry.series_key} {entry.item.id}"), entry.item.views
        described = [joined(entry, name) for name in _BUILDER_COLUMNS.values()]
        if len(views) == 1:
            yield [parent, "", *described, *file_cells(entry, views[0])]
            continue
        yield [parent, "", *described, "multiple", "", "multiple"]
        for number, view in enumerate(views, 1):
            title = [f"{described[0]} ({number})", *[""] * (len(described) - 1)]
            yield [object_id(f"{parent}_{number}"), parent, *title, *file_cells(entry, view)]

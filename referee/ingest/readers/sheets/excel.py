"""Read an Excel workbook as it shows: formulas' values, number formats, and nothing hidden."""

import re
import zipfile
from bisect import bisect
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.worksheet import Worksheet

from referee.errors import UnreadableFileError
from referee.ingest.document import Document
from referee.ingest.readers import limits
from referee.ingest.readers.elements import to_document
from referee.ingest.readers.elements.pictures import ICON_HEIGHT
from referee.ingest.readers.elements.tree import Element, Run
from referee.ingest.readers.package import Package, damaged
from referee.ingest.readers.sheets.drawings import Drawings, Place
from referee.ingest.readers.sheets.grid import GridRow, sheet_elements
from referee.ingest.readers.sheets.number_formats import formatted

_PIECE = re.compile(r"<(?:\w+:)?(?:v|f|is|r|pic)[\s>]")
# openpyxl makes a cell for each that such a range covers.
_RANGE = re.compile(r"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref\s*=\s*["']([^"']*)""")
_UNSAVED = "(no value)"
_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384
_LISTED = 5


def read(package: Package) -> Document:
    markup = [name for name in package.names if name.lower().endswith((".xml", ".rels"))]
    package.check_sizes("workbook", markup)
    parts = {name: package.markup(name) for name in markup}
    text = b"".join(parts.values()).decode("latin-1")
    limits.check_pieces(text, _PIECE, "cells", sum(map(_area, _RANGE.findall(text))))
    values, formulas = _load(parts, data_only=True), _load(parts, data_only=False)
    # The file holds a text once, however many cells show it.
    size = sum(len(str(x.value)) for sheet in values.worksheets for x in _cells(sheet).values())
    limits.check_size(size, limits.TEXT_BYTES, "the text of a workbook")
    body = Element("body")
    drawings = Drawings(package)
    unsaved: list[str] = []
    notes = []
    for sheet in values.worksheets:
        if sheet.sheet_state == "visible":
            unsaved += _mark_unsaved(sheet, formulas[sheet.title])
            floating = list(drawings.on(sheet.title))
            pictures = [(place, each) for place, each in floating if isinstance(each, Run)]
            body.children += sheet_elements(sheet.title, _rows(sheet, pictures))
            body.children += [each for _, each in floating if isinstance(each, Element)]
            if sheet.auto_filter.ref and any(x.hidden for x in sheet.row_dimensions.values()):
                notes.append(
                    f'A filter hides rows of "{sheet.title}", which were not read. '
                    "To have them, clear it and save the file again."
                )
    document = to_document(body)
    document.warnings += notes
    if unsaved:
        document.warnings.append(
            f"Formulas have no saved value: {', '.join(unsaved[:_LISTED])}"
            f"{'…' * (len(unsaved) > _LISTED)}. Open the file in a spreadsheet and save it again."
        )
    return document


def _area(cells: str) -> int:
    try:
        left, top, right, bottom = range_boundaries(cells)
    except ValueError:
        raise damaged() from None
    width = (right or _LAST_COLUMN) - (left or 1) + 1
    return abs(width * ((bottom or _LAST_ROW) - (top or 1) + 1))


def _load(parts: dict[str, bytes], data_only: bool) -> openpyxl.Workbook:
    """Load the XML alone, less the drawings: openpyxl would decode their pictures."""
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        for name, content in parts.items():
            if "worksheets/_rels/" not in name:
                archive.writestr(name, re.sub(rb"<(?:\w+:)?hyperlink\s[^<>]*/>", b"", content))
    try:
        return openpyxl.load_workbook(packed, data_only=data_only, rich_text=True, keep_links=False)
    except MemoryError:
        raise
    except Exception as error:  # openpyxl lets through the errors of all that it calls
        raise UnreadableFileError(
            "This workbook is damaged. Open it in a spreadsheet, and save it again as .xlsx or CSV."
        ) from error


def _cells(sheet: Worksheet) -> dict[tuple[int, int], Any]:
    """The cells that the file holds. `iter_rows` would make every empty one between them."""
    cells: dict[tuple[int, int], Any] = vars(sheet)["_cells"]
    return cells


def _mark_unsaved(values: Worksheet, formulas: Worksheet) -> Iterator[str]:
    """Mark the formulas that a program wrote and never computed, and yield their places."""
    for place, formula in _cells(formulas).items():
        cell = _cells(values)[place]
        if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
            cell.value = _UNSAVED
            yield f"{values.title}!{cell.coordinate}"


def _rows(sheet: Worksheet, pictures: list[tuple[Place, Run]]) -> list[GridRow]:
    hidden_rows = {at for at, row in sheet.row_dimensions.items() if row.hidden or row.ht == 0}
    hidden = [(x.min or 0, x.max or 0) for x in sheet.column_dimensions.values() if x.hidden]
    cells = {
        place: Element("td", list(_runs(cell)))
        for place, cell in _cells(sheet).items()
        if cell.value is not None
    }
    for at, picture in pictures:
        if picture.picture and (picture.picture.height or 0) <= ICON_HEIGHT:
            cells.setdefault(at, Element("td")).children.append(picture)
    for merged in sheet.merged_cells.ranges:
        if first := cells.get((merged.min_row, merged.min_col)):
            cells |= dict.fromkeys(merged.cells, first)
    columns = {column for _, column in cells}
    unseen = sorted(at for at in columns if any(low <= at <= high for low, high in hidden))
    # Numbered anew, so that a hidden column leaves no gap.
    place = {at: at - bisect(unseen, at) for at in columns.difference(unseen)}
    rows: dict[int, GridRow] = {}
    for (row, column), cell in sorted(cells.items(), key=lambda each: each[0]):
        if row not in hidden_rows and column in place:
            if row not in rows and row - 1 not in rows and row - 1 not in hidden_rows:
                rows[row - 1] = {}
            rows.setdefault(row, {})[place[column]] = cell
    return list(rows.values())


def _runs(cell: Any) -> Iterator[Run]:
    if isinstance(cell.value, CellRichText):
        parts = [
            (x.text, x.font) if isinstance(x, TextBlock) else (x, cell.font) for x in cell.value
        ]
    else:
        parts = [(formatted(cell.value, cell.number_format), cell.font)]
    for text, font in parts:
        if not font.strike:
            yield Run(
                unescape(text),
                bold=bool(font.b),
                raised=font.vertAlign == "superscript",
                lowered=font.vertAlign == "subscript",
                font=getattr(font, "rFont", None) or getattr(font, "name", None) or "",
            )

"""Give the raw lines around a passage, for a file that has no page to draw."""

import ctypes
import textwrap
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image, ImageChops, ImageDraw

from referee.ingest.readers.charset import decode_page
from referee.ingest.threads import PDFIUM
from referee.library.source import Passage, Source
from referee.review.marked_page import HIGHLIGHT
from referee.text.encoding import printable

_LINES_AROUND, _PASSAGES_AROUND = 6, 2
_LONGEST_LINE = 3000  # characters: a longer one is a whole web page, and shows nothing
_COLUMNS = 96
_SIZE, _LEADING, _MARGIN = 20, 28, 40  # pixels
_WIDTH = _COLUMNS * _SIZE * 3 // 5 + 2 * _MARGIN  # a letter of Courier is 0.6 of its size


class Row(NamedTuple):
    number: int | None
    text: str
    marked: bool


def excerpt(source: Source, passage: Passage, original: Path) -> list[Row]:
    """The lines of a text file; of any other, the passages as they were before the clean-up."""
    if passage.lines:
        first, last = passage.lines
        lines = list(enumerate(decode_page(original.read_bytes()).split("\n"), 1))
        near = lines[max(0, first - 1 - _LINES_AROUND) : last + _LINES_AROUND]
        if all(len(text) <= _LONGEST_LINE for _, text in near):
            return [Row(number, text.rstrip(), first <= number <= last) for number, text in near]
    at = source.passages.index(passage)
    around = source.passages[max(0, at - _PASSAGES_AROUND) : at + _PASSAGES_AROUND + 1]
    return [Row(None, " ".join(each.raw.split()), each is passage) for each in around]


def picture(title: str, rows: list[Row]) -> Image.Image:
    """Typeset the rows. PDFium does it, since Pillow's own font has no accents."""
    lines = [(line, False) for line in (*_wrapped(title, ""), "")]
    for row in rows:
        lead = f"{row.number:>5}  " if row.number else ""
        lines += [(line, row.marked) for line in _wrapped(row.text, lead)]
        lines += [] if row.number else [("", False)]
    height = len(lines) * _LEADING + 2 * _MARGIN
    marker = Image.new("RGB", (_WIDTH, height), "white")
    with PDFIUM, closing(pdfium.PdfDocument.new()) as pdf:
        page = pdf.new_page(_WIDTH, height)
        for at, (line, is_marked) in enumerate(lines):
            top = _MARGIN + at * _LEADING
            if is_marked:
                ImageDraw.Draw(marker).rectangle((0, top, _WIDTH, top + _LEADING), HIGHLIGHT)
            if line.strip():
                _write(pdf, page, line, height - top - _SIZE)
        page.gen_content()
        return ImageChops.multiply(page.render().to_pil().convert("RGB"), marker)


def _wrapped(text: str, lead: str) -> list[str]:
    # What the font lacks is spelt out by its name: a blank would mislead.
    spelt = printable(text.expandtabs(4)).encode("cp1252", "namereplace").decode("cp1252")
    indent = " " * len(lead)
    return textwrap.wrap(spelt, _COLUMNS, initial_indent=lead, subsequent_indent=indent) or [lead]


def _write(pdf: pdfium.PdfDocument, page: pdfium.PdfPage, line: str, baseline: int) -> None:
    text = raw.FPDFPageObj_NewTextObj(pdf, b"Courier", _SIZE)
    raw.FPDFText_SetText(text, (ctypes.c_ushort * (len(line) + 1))(*map(ord, line)))
    raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, _MARGIN, baseline)
    raw.FPDFPage_InsertObject(page, text)

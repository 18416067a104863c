"""Read the alternative texts of a tagged PDF's structure tree."""

import re
from functools import partial
from itertools import islice
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from referee.ingest.readers.pdf.strings import wide_string

_FILE_NAME = re.compile(r"\.(png|jpe?g|gif|svg|bmp|emf|wmf|tiff?)$|^(image|picture) ?\d*$", re.I)
_MOST_ELEMENTS = 20_000


def alt_texts(page: pdfium.PdfPage) -> dict[int, str]:
    """The ActualText or else the Alt of the page's marked content, by its identifier."""
    tree = raw.FPDF_StructTree_GetForPage(page)
    count = raw.FPDF_StructTree_CountChildren(tree)
    waiting: list[Any] = [raw.FPDF_StructTree_GetChildAtIndex(tree, at) for at in range(count)]
    found = {}
    for element in islice(filter(None, waiting), _MOST_ELEMENTS):
        getters = raw.FPDF_StructElement_GetActualText, raw.FPDF_StructElement_GetAltText
        actual, alt = (wide_string(partial(getter, element)) for getter in getters)
        for at in range(raw.FPDF_StructElement_CountChildren(element)):
            waiting.append(raw.FPDF_StructElement_GetChildAtIndex(element, at))
            if (text := actual or alt) and not _FILE_NAME.search(text):
                found[raw.FPDF_StructElement_GetChildMarkedContentID(element, at)] = text
    raw.FPDF_StructTree_Close(tree)
    found.pop(-1, None)
    return found

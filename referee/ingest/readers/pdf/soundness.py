"""Whether a page's text layer can be trusted to say what the page shows."""

import pypdfium2 as pdfium

from referee.ingest.readers.pdf.layer import UNMAPPED, Layer


def is_sound(layer: Layer, page: pdfium.PdfPage) -> bool:
    text = "".join(placed.word.text for placed in layer.sheet.words)
    return not layer.hidden and len(text) > 20 and text.count(UNMAPPED) < 0.02 * len(text)

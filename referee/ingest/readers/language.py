"""Choose the language in which a document is cleaned and indexed."""

from collections.abc import Iterable
from itertools import islice

from referee.ingest.document import Text
from referee.ingest.ocr import tesseract
from referee.text.language import language_of


def choose_language(known: str | None, texts: Iterable[Text]) -> str:
    """Return the language that the user or OCR gave, or else detect it from the first texts."""
    sample = " ".join(text.text[:2000] for text in islice(texts, 500))
    language = known or language_of(sample) or "en"
    return tesseract.CODES.get(language, language)

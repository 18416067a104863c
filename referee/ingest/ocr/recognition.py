"""Read one page or card: find which way up it is and its language, in as few passes as may be."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from referee.ingest.ocr import tesseract
from referee.ingest.ocr.debris import without_debris
from referee.ingest.ocr.lines import Line
from referee.ingest.ocr.printed import printed
from referee.ingest.ocr.second_look import read_thoroughly
from referee.ingest.ocr.straighten import Straight
from referee.ingest.ocr.strips import read_lines
from referee.ingest.ocr.tesseract import Seen
from referee.ingest.ocr.view import View
from referee.ingest.ocr.whiten import whitened
from referee.text.language import language_of


class Language(NamedTuple):
    code: str | None  # None: no idea yet
    given: bool = False  # by the user, so it stands; otherwise that of an earlier page


class Text(NamedTuple):
    view: View  # that the words were read on
    words: list[Seen]
    language: str

    @property
    def worth(self) -> int:
        """How many letters are in sure words, long enough not to be chance."""
        letters = (sum(map(str.isalnum, w.text)) for w in self.words if w.trust >= 80)
        return sum(count for count in letters if count >= 3)

    @property
    def sureness(self) -> float:
        return tesseract.sureness(self.words)

    @property
    def reads_well(self) -> bool:
        """The fewer the words, the surer they must be."""
        return self.sureness >= 70 if self.worth >= 20 else self.worth >= 4 and self.sureness >= 88


def recognise(
    page: Straight, language: Language, original: View | None = None, thorough: bool = True
) -> Text:
    """Try other ways up only if the likeliest reads badly; the `original` is the last resort."""
    best = Text(page.view, [], language.code or "fr")
    for text in _attempts(page, language, original, thorough):
        if not best.words or text.worth > 1.1 * best.worth:
            best = text
        if best.reads_well:
            break
    return (
        best
        if best.worth >= 12 or best.reads_well or (best.worth >= 4 and best.sureness >= 70)
        else best._replace(words=[])
    )


def _attempts(
    page: Straight, language: Language, original: View | None, thorough: bool
) -> Iterator[Text]:
    if page.lines if thorough else any(line.is_text for line in page.lines):
        yield _read(*page, language)
        for angle in (180, 90, 270) if thorough else (180,):
            yield _read(*page.turned(angle), language)
    if original:
        code = language.code or "fr"
        words = tesseract.recognise(Image.fromarray(original.pixels), code)
        yield Text(original, without_debris(words, original.pixels, []), code)


def _read(view: View, lines: list[Line], language: Language) -> Text:
    white = whitened(view.pixels, lines)
    lines = printed(white, lines)
    code = language.code
    if code is None:
        longest = sorted((line for line in lines if line.is_text), key=lambda line: -line.length)
        sample = read_lines(white, longest[:5], "fr") if len(longest) > 10 else []
        code = _language([word for line in sample for word in line]) or "fr"
    words = read_thoroughly(white, lines, code)
    if not language.given and (found := _language(words)) and found != code:
        code = found
        words = read_thoroughly(white, lines, code)
    return Text(view.showing(white), without_debris(words, white, lines), code)


def _language(words: list[Seen]) -> str | None:
    return language_of(" ".join(w.text for w in words if w.confidence >= 60 and len(w.text) > 1))

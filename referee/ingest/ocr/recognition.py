"""Recognise one page or card, finding its orientation and language in as few passes as possible."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from PIL import Image

from referee.ingest.ocr import tesseract
from referee.ingest.ocr.bilingual import in_both_languages
from referee.ingest.ocr.deskew import Deskewed
from referee.ingest.ocr.geometry import View
from referee.ingest.ocr.icons import with_icons
from referee.ingest.ocr.initials import with_initials
from referee.ingest.ocr.lines import Line
from referee.ingest.ocr.noise import without_noise
from referee.ingest.ocr.preparation import prepare
from referee.ingest.ocr.strips import read_lines
from referee.ingest.ocr.tesseract import OcrWord
from referee.ingest.ocr.two_passes import read_in_two_passes
from referee.ingest.page import Rectangle
from referee.text.language import language_of

_SAMPLE = 110  # letters' heights of text, or some 20 words


class LanguageHint(NamedTuple):
    code: str | None  # None: not known yet
    given: bool = False  # True: the user chose it. False: a guess from an earlier page
    installed: tuple[str, ...] = ("fr", "en")  # those of the two whose packs Tesseract has

    @property
    def likeliest(self) -> str:
        return self.code or self.installed[0]


class Recognition(NamedTuple):
    view: View  # that the words were read on
    words: list[OcrWord]
    language: str
    rules: Sequence[Rectangle] = ()  # the ruled lines, in the pixels of the view

    @property
    def sure_letters(self) -> int:
        """How many letters are in confident words that are too long to be chance."""
        letters = (sum(map(str.isalnum, w.text)) for w in self.words if w.certainty >= 80)
        return sum(count for count in letters if count >= 3)

    @property
    def mean_certainty(self) -> float:
        return tesseract.mean_certainty(self.words)

    @property
    def reads_well(self) -> bool:
        """Whether the result is good enough to stop. Fewer words need a higher confidence."""
        return (
            self.mean_certainty >= 70
            if self.sure_letters >= 20
            else self.sure_letters >= 4 and self.mean_certainty >= 88
        )


def recognise(
    page: Deskewed, language: LanguageHint, original: View | None = None, thorough: bool = True
) -> Recognition:
    """Read the page. If it reads badly, try it rotated, and last of all the raw `original`."""
    best = Recognition(page.view, [], language.likeliest)
    for text in _attempts(page, language, original, thorough):
        if not best.words or text.sure_letters > 1.1 * best.sure_letters:
            best = text
        if best.reads_well:
            break
    return (
        best
        if best.sure_letters >= 12
        or best.reads_well
        or (best.sure_letters >= 4 and best.mean_certainty >= 70)
        else best._replace(words=[])
    )


def _attempts(
    page: Deskewed, language: LanguageHint, original: View | None, thorough: bool
) -> Iterator[Recognition]:
    if page.lines if thorough else any(line.is_text for line in page.lines):
        yield _read(*page, language)
        for angle in (180, 90, 270) if thorough else (180,):
            yield _read(*page.turned(angle), language)
    if original:
        code = language.likeliest
        (words,) = tesseract.recognise([Image.fromarray(original.pixels)], code)
        yield Recognition(original, without_noise(words, original.pixels, []), code)


def _read(view: View, lines: list[Line], language: LanguageHint) -> Recognition:
    white, lines, rules, initials, icons = prepare(view.pixels, lines, language.likeliest)
    code = language.likeliest
    if language.code is None and len(language.installed) > 1:
        sample = read_lines(white, _sample(lines), code)
        code = _language([word for line in sample for word in line]) or code
    words = read_in_two_passes(white, lines, code)
    if not language.given and (found := _language(words)) and found != code:
        code = found
        words = read_in_two_passes(white, lines, code)
    if not language.given and len(language.installed) > 1:
        words = in_both_languages(words, white, lines, code)
    words = with_icons(with_initials(without_noise(words, white, lines), initials, code), icons)
    return Recognition(view.with_pixels(white), words, code, rules)


def _sample(lines: list[Line]) -> list[Line]:
    """Enough of the longest lines to tell the language. None if the page is as quickly read."""
    longest = sorted((line for line in lines if line.is_text), key=lambda line: -line.length)
    lengths = accumulate((line.length for line in longest), initial=0)
    sample = [line for line, before in zip(longest[:5], lengths, strict=False) if before < _SAMPLE]
    return sample if len(longest) > 10 else []


def _language(words: list[OcrWord]) -> str | None:
    return language_of(" ".join(w.text for w in words if w.confidence >= 60 and len(w.text) > 1))

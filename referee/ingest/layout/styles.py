"""The type that words are set in: size, weight, font and colour."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from statistics import median
from typing import NamedTuple

from referee.ingest import prose
from referee.ingest.page import Face, PlacedWord

_SAME_COLOUR = 60  # the most that a channel may differ by, of 255
_LONGEST_RUN_IN = 9  # words


class Style(NamedTuple):
    size: float = 0
    bold: bool = False
    face: Face = Face()
    by_ocr: bool = False  # which misjudges sizes, and tells no face

    def has_face_of(self, other: "Style") -> bool:
        """Whether nothing but their sizes may differ."""
        return self.bold == other.bold and (
            self.face == other.face
            or (self.face.italic == other.face.italic and not self.stands_out_from(other))
        )

    def is_like(self, other: "Style") -> bool:
        """Whether one text could be set in both."""
        most = 1.18 if self.by_ocr else 1.06
        small, large = sorted((self.size, other.size))
        return large <= most * small and self.has_face_of(other)

    def stands_out_from(self, other: "Style") -> bool:
        """Whether it is bolder, or has another colour or font. Italics do not count."""
        colours = zip(self.face.colour, other.face.colour, strict=True)
        is_other_font = self.face.font != other.face.font and (
            self.face.italic == other.face.italic and self.bold == other.bold
        )
        return (
            self.bold > other.bold
            or is_other_font
            or any(abs(a - b) > _SAME_COLOUR for a, b in colours)
        )


def style_of(words: Iterable[PlacedWord]) -> Style:
    """The style of most of the letters."""
    letters: Counter[tuple[bool, Face]] = Counter()
    sizes = []
    for placed in words:
        text = placed.word.text
        is_word = text[0].isalnum() or text[-1].isalnum()  # signs come in any font
        letters[placed.bold, placed.face] += len(text) if is_word else 0
        sizes.append(placed.size)
    return Style(round(max(0.1, median(sizes)), 1), *max(letters, key=letters.__getitem__))


def style_of_word(placed: PlacedWord) -> Style:
    return Style(placed.size, placed.bold, placed.face)


def run_in_title(words: Sequence[PlacedWord], text: Style) -> str:
    """The few words that open a paragraph, if they stand out from the style of its text."""
    start = 1 if prose.is_marker(words[0].word.text) else 0
    lead = takewhile(lambda placed: style_of_word(placed).stands_out_from(text), words[start:])
    found = [placed.word.text for placed in lead]
    is_title = 0 < len(found) <= _LONGEST_RUN_IN and start + len(found) < len(words)
    return " ".join(found) if is_title and any(map(str.isalpha, "".join(found))) else ""

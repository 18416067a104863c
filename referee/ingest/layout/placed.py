"""A block with its type and its place on the page, as the steps that span several pages need it."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from msgspec import Struct

from referee.ingest import prose
from referee.ingest.document import Block, Item, Look, Paragraph, Text
from referee.ingest.layout.spans import Span
from referee.ingest.layout.styles import Style

_BODY_OF_ITS_OWN = 500  # letters in one style, from which a page may differ from its book


class Frame(NamedTuple):
    """The rectangle around a block, in its page's units."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0

    @property
    def width(self) -> float:
        return self.right - self.left


def frame_of(spans: Sequence[Span]) -> Frame:
    return Frame(
        min(span.left for span in spans),
        min(span.top for span in spans),
        max(span.right for span in spans),
        max(span.bottom for span in spans),
    )


class PlacedBlock(Struct):
    block: Block
    page: int
    style: Style = Style()
    frame: Frame = Frame()
    em: float = 1  # its style's size, in the page's units
    title: str = ""  # its first words, if they stand out
    ends: tuple[Style, Style] = (Style(), Style())  # of its first and last lines
    is_full: bool = False  # its last line reaches the right edge of the others
    is_underlined: bool = False
    on_top: bool | None = None  # None unless it stands at the page's top or bottom edge
    aside: bool = False  # read after the page's text, which may run on past it
    body: Style = Style()  # of the running text around it

    @property
    def text(self) -> str:
        """Its text on one line. A table has none."""
        lines = self.block.lines if isinstance(self.block, Text) else []
        return " ".join(line.text for line in lines)

    @property
    def is_text(self) -> bool:
        """Whether it is a paragraph or an item, read in its turn."""
        return isinstance(self.block, Paragraph | Item) and not self.aside

    def drop_to(self, other: "PlacedBlock") -> float:
        """How many ems the other block stands below this one; infinite if it is elsewhere."""
        mine, theirs = self.frame, other.frame
        drop = (theirs.top - mine.bottom) / other.em
        overlap = theirs.left < mine.right + other.em and mine.left < theirs.right + other.em
        return drop if self.page == other.page and overlap and drop > -0.5 else inf


def set_body_styles(placed: list[PlacedBlock]) -> None:
    """The body is the style of most of the book's prose, but on a page that is set otherwise."""
    pages: dict[int, Counter[Style]] = {each.page: Counter() for each in placed}
    book: Counter[Style] = Counter()
    for each in placed:
        if each.is_text and prose.is_prose(text := each.text):
            pages[each.page][each.style] += len(text)
            book[each.style] += len(text)
    usual = max(book, key=book.__getitem__, default=None)
    bodies = {page: _body(letters, usual) for page, letters in pages.items()}
    for each in placed:
        each.body = bodies[each.page] or each.style


def _body(letters: Counter[Style], usual: Style | None) -> Style | None:
    if not usual or not letters:
        return usual
    ((own, most),) = letters.most_common(1)
    as_usual = sum(count for style, count in letters.items() if style.is_like(usual))
    differs = own.by_ocr != usual.by_ocr or most > max(_BODY_OF_ITS_OWN, 4 * as_usual)
    return own if differs else usual


def set_looks(placed: list[PlacedBlock]) -> None:
    """Tell each paragraph and item how it is printed."""
    above: PlacedBlock | None = None
    for each in placed:
        if isinstance(each.block, Paragraph | Item) and each.style.size:
            each.block.lead = each.title
            each.block.look = Look(
                style=each.style,
                is_body=each.style.is_like(each.body),
                size=each.style.size / each.body.size,
                italic=each.style.face.italic and not each.body.face.italic,
                gap=above.drop_to(each) if above else inf,
                in_picture=each.aside,
            )
        above = each

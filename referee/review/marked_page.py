"""Draw the printed pages of a passage, with its words highlighted and its doubts framed."""

from PIL import Image, ImageChops, ImageDraw

from referee.ingest.grouping import grouped
from referee.library.icons import icon_words
from referee.library.source import Passage, Word
from referee.review import boxes
from referee.review.crops import DOUBT_COLOUR

HIGHLIGHT = (255, 235, 90)
_FRAME = (225, 0, 120)
_GAP = 24  # pixels between two pages
_LARGEST = 3000  # pixels along a page's longer side


def pages_of(passage: Passage) -> list[int]:
    """Its pages in reading order, which in a booklet is not that of the file."""
    return list({word.page: None for word in passage.words} or filter(None, [passage.page]))


def marked(page: Image.Image, number: int, passage: Passage) -> Image.Image:
    """A copy of the page, marked, and turned so that the passage can be read."""
    page = page.copy()
    page.thumbnail((_LARGEST, _LARGEST))
    words = [word for word in passage.words if word.page == number]
    if not words:
        return page
    pen = max(page.size) // 600 + 1
    # As with a marker, ink stays dark. On dark paper that hardly shows, hence the frames.
    marker = Image.new("RGB", page.size, "white")
    for line in grouped(words, _is_on_line):
        band = boxes.in_pixels(boxes.bounding_box(line), page.size, pen)
        ImageDraw.Draw(marker).rectangle(band, HIGHLIGHT)
    for _, icon in icon_words(passage):  # its colour may be all that tells it from another
        if icon.page == number:
            ImageDraw.Draw(marker).rectangle(boxes.in_pixels(icon.box, page.size), "white")
    page = ImageChops.multiply(page, marker)
    draw = ImageDraw.Draw(page)
    for run in boxes.split_by_column(words):
        around = boxes.in_pixels(boxes.bounding_box(run), page.size, 3 * pen)
        draw.rounded_rectangle(around, 2 * pen, outline=_FRAME, width=pen)
    for word in boxes.in_doubt(words, {doubt.text for doubt in passage.doubts}):
        draw.rectangle(boxes.in_pixels(word.box, page.size, pen), outline=DOUBT_COLOUR, width=pen)
    return page.rotate(boxes.upright_angle(words), expand=True)


def _is_on_line(line: list[Word], word: Word) -> bool:
    (_, top, right, bottom), (left, high, _, low) = boxes.bounding_box(line), word.box
    return top <= (high + low) / 2 <= bottom and abs(left - right) <= 2 * (bottom - top)


def side_by_side(pages: list[Image.Image]) -> Image.Image:
    width = sum(page.width + _GAP for page in pages) - _GAP
    sheet, left = Image.new("RGB", (width, max(page.height for page in pages)), "grey"), 0
    for page in pages:
        sheet.paste(page, (left, 0))
        left += page.width + _GAP
    return sheet

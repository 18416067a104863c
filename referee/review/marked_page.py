"""Draw the printed pages of a passage, with its words highlighted and its doubts framed."""

from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw

from referee.library.source import Box, Passage, Word
from referee.review import boxes
from referee.review.crops import DOUBT_COLOUR

HIGHLIGHT = (255, 235, 90)
_FRAME = (225, 0, 120)
_GAP = 24  # pixels between two pages
_LARGEST = 3000  # pixels along a page's longer side


def pages_of(passage: Passage) -> list[int]:
    return sorted({word.page for word in passage.words} or filter(None, [passage.page]))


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
    for box in (*(word.box for word in words), *_spaces(words)):
        ImageDraw.Draw(marker).rectangle(boxes.in_pixels(box, page.size, pen), HIGHLIGHT)
    page = ImageChops.multiply(page, marker)
    draw = ImageDraw.Draw(page)
    for run in boxes.split_by_column(words):
        around = boxes.in_pixels(boxes.bounding_box(run), page.size, 3 * pen)
        draw.rounded_rectangle(around, 2 * pen, outline=_FRAME, width=pen)
    for word in boxes.in_doubt(words, {doubt.text for doubt in passage.doubts}):
        draw.rectangle(boxes.in_pixels(word.box, page.size, pen), outline=DOUBT_COLOUR, width=pen)
    return page.rotate(boxes.upright_angle(words), expand=True)


def _spaces(words: list[Word]) -> list[Box]:
    """The boxes that join each word to the next on its line."""
    reach = 2 * boxes.type_size(words)
    return [
        boxes.bounding_box(pair)
        for pair in pairwise(words)
        if 0 <= pair[1].box[0] - pair[0].box[2] <= reach
        and abs(pair[1].box[3] - pair[0].box[3]) <= reach / 4
    ]


def side_by_side(pages: list[Image.Image]) -> Image.Image:
    width = sum(page.width + _GAP for page in pages) - _GAP
    sheet, left = Image.new("RGB", (width, max(page.height for page in pages)), "grey"), 0
    for page in pages:
        sheet.paste(page, (left, 0))
        left += page.width + _GAP
    return sheet

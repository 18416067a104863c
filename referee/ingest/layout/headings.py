"""Find the headings of a book's pages by their type and position."""

import re
from collections import Counter
from statistics import fmean

from referee.ingest import prose
from referee.ingest.document import Block, Heading, Item, Paragraph, Table, Text
from referee.ingest.heading_levels import numbering, with_levels
from referee.ingest.layout.placed import PlacedBlock
from referee.ingest.layout.ranks import ranks_of
from referee.ingest.titles import has_verb, is_lead_in, is_standard_title, looks_like_title
from referee.text.icons import without_icons
from referee.text.language import ALL_STOP_WORDS

# The letters of a diagram, a line of its legend, or a remark on the line above.
_NO_TITLE = re.compile(r"\([^()]*\)|\[.*\]|<.*>|\w ?= ?\w.*")
_WORD = re.compile(r"[^\W\d]{3}|\d.?[^\W\d]{2}")
_LOOK_AHEAD = 4  # blocks: the labels of a picture may come between a heading and its text


def set_headings(placed: list[PlacedBlock]) -> None:
    """Turn the blocks that are headings into such, each with its level."""
    read = [x for x in placed if isinstance(x.block, Table) or (x.is_text and _has_letters(x))]
    titles = [
        at for at in range(len(read)) if _reads_as_title(read, at) and not _is_beside(read, at)
    ]
    found = {at for at in titles if _is_heading(read, at)}
    # A book sets its headings alike, wherever their text then starts.
    usual = Counter(read[at].style for at in found if _stands_out(read[at]))
    found |= {at for at in titles if usual[read[at].style] >= 2 and _heads_text(read, at)}
    found -= _listed(read, found)
    headings = [read[at] for at in sorted(found)]
    for each in headings:
        assert isinstance(each.block, Text)
        each.block = Heading(each.block.lines)
    ranks = dict(zip((id(each.block) for each in headings), ranks_of(headings), strict=True))
    flow = [each for each in placed if not each.aside]
    apart = {at for at in range(1, len(flow)) if _is_level_with(flow[at - 1], flow[at])}
    blocks = with_levels([x.block for x in flow], lambda heading, _: ranks[id(heading)], apart)
    for each, block in zip(flow, blocks, strict=True):
        each.block = block
    for each, after in zip(flow, [*blocks[1:], None], strict=False):
        if isinstance(each.block, Heading) and _heads_nothing(each.block, after):
            each.block = Paragraph(each.block.lines)


def _heads_nothing(heading: Heading, after: Block | None) -> bool:
    """Whether its section is empty. Then it is a label or a stressed rule, and must be findable."""
    is_closed = after is None or (isinstance(after, Heading) and 0 < after.level <= heading.level)
    return is_closed and len(heading.text.split()) > 3 and not is_standard_title(heading.text)


def _is_level_with(before: PlacedBlock, placed: PlacedBlock) -> bool:
    return before.page == placed.page and abs(placed.frame.top - before.frame.top) < placed.em


def _has_letters(placed: PlacedBlock) -> bool:
    """Whether it has letters, unlike the signs and figures of a diagram."""
    return any(map(str.isalpha, without_icons(placed.text)))


def _reads_as_title(read: list[PlacedBlock], at: int) -> bool:
    block, text = read[at].block, without_icons(read[at].text).strip()
    if not isinstance(block, Text) or len(block.lines) > 3:
        return False
    over_table = at + 1 < len(read) and isinstance(read[at + 1].block, Table)
    letters = sum(map(str.isalpha, text))
    signs = sum(not (character.isalnum() or character.isspace()) for character in text)
    is_bulleted = prose.is_bulleted(text) and not (
        _stands_out(read[at]) and looks_like_title(text[2:])
    )
    return (
        max(2, 1.5 * signs) <= letters <= (140 if over_table and len(block.lines) == 1 else 90)
        and bool(_WORD.search(text))
        and not is_bulleted
        and not prose.breaks_off(text)
        and text.lower() not in ALL_STOP_WORDS
        and not prose.FIGURE.match(text)
        and not _NO_TITLE.fullmatch(text)
        and (over_table or not is_lead_in(text))
    )


def _is_beside(read: list[PlacedBlock], at: int) -> bool:
    """Whether it stands beside a column that goes on below it, as a picture's caption does."""
    title, after = read[at], read[min(at + 1, len(read) - 1)]
    return title.frame.left > after.frame.left + 4 * title.em and any(
        each.page == title.page == after.page
        and abs(each.frame.left - after.frame.left) < 2 * title.em
        and each.frame.bottom > title.frame.top
        and each.frame.top < after.frame.top
        and each.frame.right < title.frame.left
        and each.is_text
        for each in read[max(0, at - _LOOK_AHEAD) : at]
    )


def _stands_out(placed: PlacedBlock) -> bool:
    """Whether its type is more striking than the running text's."""
    larger = placed.style.size / placed.body.size
    if larger > (1.2 if placed.style.by_ocr else 1.08):
        return True
    return larger > (0.8 if placed.style.bold else 0.92) and placed.style.stands_out_from(
        placed.body
    )


def _is_sentence(text: str) -> bool:
    count = len(text.split())
    stops = ".;!" if count > 6 else ".;"
    return text[-1] in stops and not (prose.is_capitals(text) and count < 5)


def _is_heading(read: list[PlacedBlock], at: int) -> bool:
    title, text = read[at], read[at].text
    assert isinstance(title.block, Text)
    lines = title.block.lines
    larger = title.style.size / title.body.size
    under = _text_under(read, at)
    if larger > (1.4 if title.style.by_ocr else 1.25):
        near = read[max(0, at - _LOOK_AHEAD) : at + _LOOK_AHEAD]
        is_label = not under and sum(x.text == text and x.page == title.page for x in near) > 1
        return not is_label and not (_is_sentence(text) and len(text.split()) > 4)
    # Less striking type may be a caption's, a warning's or OCR's noise.
    numbered = bool(numbering(text))
    too_long = len(lines) > 2 or (len(lines) == 2 and len(text) > 65 and not numbered)
    unsure = fmean(word.confidence for line in lines for word in line.words) < 70
    if len(text.split()) > 5 and has_verb(text) and not (numbered or "?" in text or text.isupper()):
        return False
    if under is None or _is_sentence(text) or too_long or unsure or larger < 0.8:
        return False
    if prose.is_capitals(text) or (title.is_underlined and not prose.starts_lower(text)):
        return True
    if numbered and _is_plain_text(under) and not numbering(under.text):
        is_name = len(lines) == 1 and looks_like_title(text) and not re.search(r" \d", text)
        if title.title or (is_name and not prose.runs_on(text, under.text)):
            return True
    if _stands_out(title) and not (title.style.is_like(under.style) and _is_plain_text(under)):
        return not prose.starts_lower(text) or title.style.bold or larger > 1.08
    drop = title.drop_to(under)
    if isinstance(under.block, Table):
        return drop < 2 and len(lines) == 1 and not prose.is_closed(text)
    rise = min(2, read[at - 1].drop_to(title)) if at else 2
    stands_alone = len(lines) == 1 and drop < 2 and rise > max(0.8, drop + 0.2)
    return stands_alone and _is_plain_title(title, under)


def _is_plain_text(placed: PlacedBlock) -> bool:
    return prose.is_prose(placed.text) and not looks_like_title(placed.text)


def _text_under(read: list[PlacedBlock], at: int) -> PlacedBlock | None:
    """The block that a title stands over, if it is read next or after a few labels."""
    title = read[at]
    for under in read[at + 1 : at + _LOOK_AHEAD]:
        if under.page == title.page and _stands_over(title, under):
            return under
        if isinstance(under.block, Table) or prose.is_prose(under.text):
            break
    return None


def _stands_over(title: PlacedBlock, under: PlacedBlock) -> bool:
    mine, theirs, em = title.frame, under.frame, title.em
    drop = (theirs.top - mine.bottom) / em
    is_one_sentence = prose.is_prose(title.text) and prose.runs_on(title.text, under.text)
    if -1.6 < drop < 1 and 2 * em < theirs.left - mine.right < (12 if drop < 0 else 25) * em:
        is_text = len(under.text) > 60 and prose.opens_sentence(under.text)
        return is_text and title.style.bold and _stands_out(title)  # in a margin, or over a picture
    if drop < -0.5 or (drop < 0.6 and is_one_sentence and title.style.is_like(under.style)):
        return False
    flush = abs(mine.left - theirs.left) < 1.5 * em and prose.is_prose(under.text)
    near = drop < 4 and mine.left < theirs.right + 8 * em and theirs.left < mine.right + 2 * em
    return (flush or near) and (_stands_out(title) or not prose.starts_lower(title.text))


def _heads_text(read: list[PlacedBlock], at: int) -> bool:
    """Whether it is no sentence, and a text in another style starts after it."""
    title, after = read[at], read[at + 1 : at + 3]
    return not _is_sentence(title.text) and any(
        (_is_plain_text(each) and not each.style.is_like(title.style))
        or isinstance(each.block, Table)
        for each in after
    )


def _is_plain_title(title: PlacedBlock, under: PlacedBlock) -> bool:
    """Whether it is a few words that are no sentence, over a full line that starts one."""
    return (
        len(title.text.split()) <= 7
        and (not prose.is_closed(title.text) or is_standard_title(title.text))
        and prose.is_prose(under.text)
        and not prose.starts_lower(under.text)
        and title.frame.width < 0.7 * under.frame.width
    )


def _listed(read: list[PlacedBlock], titles: set[int]) -> set[int]:
    """The titles that are lines of a list: one of several in a row, all in the same style."""
    runs: list[list[int]] = []
    for at, each in enumerate(read):
        if not isinstance(each.block, Paragraph | Item) or len(each.text) > 90:
            continue
        if len(each.block.lines) > 1 and not (at in titles or numbering(each.text)):
            continue
        above = read[at - 1]
        goes_on = runs and runs[-1][-1] == at - 1 and above.page == each.page
        if goes_on and _form(above) == _form(each) and _is_next_line(above, each):
            runs[-1].append(at)
        else:
            runs.append([at])
    listed = set()
    for run in runs:
        first = read[run[0]]
        announced = run[0] and read[run[0] - 1].text.endswith(":")
        if len(run) > (1 if announced or numbering(first.text) else 3):
            listed.update(run)
    return listed & titles


def _is_next_line(above: PlacedBlock, line: PlacedBlock) -> bool:
    first, second = numbering(above.text), numbering(line.text)
    if first and second:
        return first.value + 1 == second.value
    return above.style.is_like(line.style)


def _form(placed: PlacedBlock) -> tuple[int, bool]:
    number = numbering(placed.text)
    return number.depth if number else 0, prose.is_capitals(placed.text)

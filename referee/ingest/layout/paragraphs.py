"""Group a page's lines, in reading order, into paragraphs and list items."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import median

from referee.ingest import prose
from referee.ingest.layout.rows import Grid
from referee.ingest.layout.spans import Span
from referee.ingest.layout.styles import style_of, style_of_word
from referee.ingest.titles import label_in, looks_like_title

Lines = list[Span]
Part = Lines | Grid

_LOOK_BACK = 8  # captions and side notes that may come between two lines of a paragraph
# In ems.
_USUAL_LEADING = 1.25
_BLANK = 0.6  # more space than that between lines parts even a sentence
_INDENT = 0.6


def paragraphs_of(flow: Iterable[Span | Grid], by_ocr: bool) -> list[Part]:
    stacks = _stacks(flow)
    pitches = [
        _pitch(above, line)
        for stack in stacks
        if not isinstance(stack, Grid)
        for above, line in pairwise(stack)
        if prose.runs_on(above.text, line.text)
    ]
    leading = median(pitches or [_USUAL_LEADING])
    found: list[Part] = []
    for stack in stacks:
        found += [stack] if isinstance(stack, Grid) else _split(stack, leading, by_ocr)
    return found


def _pitch(above: Span, line: Span) -> float:
    """The distance from one line down to the next, in ems."""
    return (line.middle - above.middle) / max(above.size, line.size)


def _stacks(flow: Iterable[Span | Grid]) -> list[Part]:
    """Group the lines that stand one under the other."""
    stacks: list[Part] = []
    for line in flow:
        if isinstance(line, Grid):
            stacks.append(line)
        elif stack := _stack_above(line, stacks):
            stack.append(line)
        else:
            stacks.append([line])
    return stacks


def _stack_above(line: Span, stacks: list[Part]) -> list[Span] | None:
    passed = 0  # words in between
    nearest = None
    for stack in reversed(stacks[-_LOOK_BACK:]):
        if isinstance(stack, Grid):
            break
        above = stack[-1]
        pitch = _pitch(above, line)
        if 0.5 < pitch < 2.6:
            alike = max(above.size, line.size) < 1.15 * min(above.size, line.size) and pitch < 2
            runs_on = alike and prose.runs_on(above.text, line.text)
            unfinished = alike and prose.is_prose(above.text) and not prose.is_closed(above.text)
            in_same_column = abs(above.left - line.left) < 4 * line.size
            is_cut = runs_on and above.overlaps(line) and prose.is_prose(above.text)
            if is_cut and pitch < 1.5:
                return stack
            if in_same_column and (runs_on or (unfinished and pitch < 1.5)):
                return stack
            if above.overlaps(line) and (runs_on or passed < prose.LONGEST_CAPTION):
                nearest = nearest or stack
        passed += sum(len(span.words) for span in stack)
    return nearest


def _split(stack: list[Span], leading: float, by_ocr: bool) -> list[Lines]:
    paragraphs = [[stack[0]]]
    for index, line in enumerate(stack[1:], 1):
        if _starts_paragraph(line, paragraphs[-1], _room_left(stack, index), leading, by_ocr):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _room_left(stack: list[Span], index: int) -> float:
    """The share of the column that the line above would leave free with one more word."""
    above, line = stack[index - 1], stack[index]
    is_full = index + 1 < len(stack) and prose.runs_on(line.text, stack[index + 1].text)
    around = [above, line] if is_full else stack[max(0, index - 3) : index + 3]
    left, right = min(span.left for span in around), max(span.right for span in around)
    needed = line.words[0].right - line.left + line.size
    return (right - above.right - needed) / max(right - left, line.size)


def _starts_paragraph(
    line: Span, paragraph: Lines, room: float, leading: float, by_ocr: bool
) -> bool:
    above = paragraph[-1]
    resized = max(above.size, line.size) / min(above.size, line.size)
    if len(paragraph) > 1:
        leading = max(leading, _pitch(paragraph[-2], above))
    space = _pitch(above, line) - leading
    spaced = space > (0.3 if by_ocr else 0.15)
    runs_on = prose.runs_on(above.text, line.text)
    misjudged = by_ocr and runs_on and prose.is_prose(line.text)
    if resized > (1.5 if by_ocr else 1.15) and not misjudged:
        return True
    if prose.starts_item(line.text):
        return spaced or _starts_item(line, paragraph, room)
    all_bold = all(span.bold for span in paragraph)
    if room > 0.1 and _is_title_over(line, paragraph):
        return True
    if runs_on:
        return space > _BLANK or (room > 0.25 and all_bold and not line.bold)
    bold_question = all_bold and not line.bold and any("?" in span.text for span in paragraph)
    if bold_question or (above.text.endswith("?") and not spaced):
        return space > _BLANK  # a question stays with its answer
    if spaced or resized > (1.25 if by_ocr else 1.07):
        return True
    if prose.starts_lower(line.text):
        return False
    if _starts_anew(line, paragraph, room):
        return True
    hinted = by_ocr and above.words[0].paragraph != line.words[0].paragraph
    if prose.is_closed(above.text):
        return hinted or room > 0.1 or _is_set_off(line, paragraph, room)
    if hinted and len(paragraph) == 1 and line.text[0].isupper():
        return True
    return _breaks_without_stop(line, paragraph, room)


def _is_title_over(line: Span, paragraph: Lines) -> bool:
    """Whether the one line above is a title, by its words or a style of its own."""
    (above, *others), first = paragraph, style_of_word(line.words[0])
    if others or "?" in above.text or prose.starts_lower(line.text):
        return False
    title = style_of(above.words)
    is_set_off = title.stands_out_from(first) and title.stands_out_from(style_of(line.words))
    is_worded = prose.opens_sentence(line.text) and looks_like_title(above.text)
    is_worded &= not (prose.is_closed(above.text) or prose.is_capitals(line.text))
    return (is_set_off or is_worded) and not prose.breaks_off(above.text)


def _starts_anew(line: Span, paragraph: Lines, room: float) -> bool:
    """Whether a line opens with a label or a new style, or steps back out of a list."""
    first, above = paragraph[0], paragraph[-1]
    if not prose.is_closed(above.text) and not (room > 0 and prose.starts_item(first.text)):
        return False
    old, new = style_of_word(above.words[-1]), style_of(line.words)
    if not old.has_face_of(new) and not style_of(above.words).has_face_of(new):
        is_stress = old.bold != new.bold and old.face.italic == new.face.italic and room <= 0
        return style_of_word(line.words[0]).has_face_of(new) and not is_stress
    if label := label_in(line.text):
        is_stressed = style_of_word(line.words[0]).stands_out_from(old) or label.isupper()
        return is_stressed or room > 0 or bool(label_in(first.text))
    if prose.is_bulleted(first.text) and len(first.words) > 1:
        is_hanging = len(paragraph) > 1 and above.left > first.left + 0.4 * line.size
        return line.left < first.left + (0.3 if is_hanging else -0.3) * line.size
    return False


def _breaks_without_stop(line: Span, paragraph: Lines, room: float) -> bool:
    """Whether a line starts a paragraph after a title or list entry, which has no full stop."""
    first, above = paragraph[0], paragraph[-1]
    if prose.is_bulleted(first.text) and line.left > first.left + 0.4 * line.size:
        return False
    if all(span.bold for span in paragraph) and not line.bold:
        return True
    if line.bold != above.bold or prose.is_capitals(above.text) != prose.is_capitals(line.text):
        return room > (0.25 if line.text.endswith(".") and prose.is_prose(above.text) else 0)
    if _is_centred(above, line) and abs(above.left - line.left) > line.size:
        return False
    if above.left > line.left + line.size and abs(first.left - line.left) < _INDENT * line.size:
        return True  # back out from a hanging indent
    if len(paragraph) > 1:
        return room > 0.6
    if above.words[0].bold and not line.words[0].bold and line.text[0].isupper():
        return room > 0 or prose.starts_item(above.text)
    return room > (0.25 if line.text[0].isupper() else 0.4)


def _is_centred(above: Span, line: Span) -> bool:
    return abs(line.left + line.right - above.left - above.right) < line.size


def _starts_item(line: Span, paragraph: Lines, room: float) -> bool:
    """Whether a dash or number starts an item, and is not at the start of a line by chance."""
    above = paragraph[-1].text
    if line.text[0] in prose.SURE_BULLETS and not prose.breaks_off(above):
        return True
    in_list = prose.starts_item(paragraph[0].text) and line.left < paragraph[0].left + line.size
    return in_list or prose.is_closed(above) or room > 0.15 or not prose.is_prose(above)


def _is_set_off(line: Span, paragraph: Lines, room: float) -> bool:
    """Whether an indent or a change of weight marks a sentence as the start of a paragraph."""
    above = paragraph[-1]
    indent = (line.left - above.left) / line.size
    if len(paragraph) == 1:
        moved = indent > _INDENT and not prose.starts_item(above.text)
    else:
        moved = abs(indent) > _INDENT
    run_in = line.words[0].bold and not above.words[-1].bold
    moved = moved and not _is_centred(above, line)
    return moved or (room > 0 and (run_in or (above.bold and not line.bold)))

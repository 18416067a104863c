"""Find the headings of a plain text."""

import re
from dataclasses import replace

from referee.ingest import prose
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Heading, Item, Margin, Paragraph, Text
from referee.ingest.titles import is_standard_title, looks_like_title, scope_of
from referee.text.language import ALL_STOP_WORDS
from referee.text.words import words

_RUN_IN = re.compile(
    r"\s?([A-ZÀ-Ý][a-zà-ÿ-]{3,20}(?: [a-zà-ÿ'’]{1,20}){0,3}(?: \([^()\n]{1,30}\))?) "
    r"(\d{1,3} |[A-ZÀ-Ý][a-zà-ÿ]{1,9}(?= [a-zà-ÿ])|[LDS](?=['’][a-zà-ÿ]))"
)
_OPENERS = ALL_STOP_WORDS | {
    "apres",
    "avant",
    "chaque",
    "tous",
    "each",
    "after",
    "before",
    "every",
}


def _split_run_in(block: Text) -> list[Text]:
    """Split off a heading that lost its line break: "Setup Each player takes…"."""
    first, *others = block.lines
    ahead = " ".join(line.text.strip() for line in block.lines[:3])[:120]
    found = _RUN_IN.match(ahead)
    if not found or not first.text.lstrip().startswith(found[1]):
        return [block]
    title, opener = found[1], words(found[2])[0]
    if not is_standard_title(title):
        named = words(re.sub(r"\(.*", "", title))
        verb = named[0].endswith("ez") or (
            len(named) > 1 and named[1] in ("le", "la", "les", "the")
        )
        if opener not in _OPENERS or verb or {named[0], named[-1]} & _OPENERS:
            return [block]
    end = first.text.index(title) + len(title)
    rest = [replace(first, text=first.text[end:].lstrip())] if first.text[end:].strip() else []
    heading = Heading([replace(first, text=first.text[:end])], run_in=True)
    return [heading, Paragraph([*rest, *others])]


def find_headings(blocks: list[Text]) -> list[Text]:
    """Turn into headings the paragraphs that look like titles and stand where one would."""
    texts = [unmarked(block.text) for block in blocks]
    kept = [at for at, block in enumerate(blocks) if not isinstance(block, Margin)]
    titles: set[int] = set()
    listed = False  # the paragraph below is a line of a list that has no bullets
    for place in reversed(range(len(kept))):
        at = kept[place]
        text = texts[at]
        below = texts[kept[place + 1]] if place + 1 < len(kept) else ""
        above = texts[kept[place - 1]] if place else ""
        if not _is_prose(blocks[at]) or not below or not looks_like_title(text):
            listed = False
            continue
        certain = prose.is_capitals(text) or is_standard_title(text) or text.endswith(":")
        if _is_lead_in(text):
            continue
        if prose.NUMBERED.match(text) and not certain:
            # A step of a numbered list is followed by the next step, a title by its text.
            if (prose.NUMBERED.match(above) and looks_like_title(above)) or _are_list_lines(
                text, below
            ):
                continue
        elif not certain and not scope_of(text):
            stacked = {*kept[place + 1 : place + 3]} <= titles and not is_standard_title(below)
            listed = listed or stacked or _are_list_lines(text, below) or above.endswith(":")
            if listed:
                continue
        listed = False
        titles.add(at)
    found: list[Text] = []
    for at, block in enumerate(blocks):
        if at in titles:
            found.append(Heading(block.lines))
        else:
            is_paragraph = isinstance(block, Paragraph) and _is_prose(block)
            found += _split_run_in(block) if is_paragraph else [block]
    return found


def _is_prose(block: Text) -> bool:
    return isinstance(block, Paragraph | Item) and not prose.is_tabbed(block.text)


def _is_lead_in(text: str) -> bool:
    """Whether it is the start of a sentence, as "You may:" is, and so no title."""
    if (
        not text.endswith(":")
        or prose.is_capitals(text)
        or is_standard_title(text)
        or prose.EXAMPLE.match(text)
    ):
        return False
    return bool(set(words(text)[:1]) & ALL_STOP_WORDS)


def _are_list_lines(text: str, below: str) -> bool:
    """Whether two lines start alike, as those of one list do."""
    if prose.NUMBERED.match(text):
        return bool(prose.NUMBERED.match(below)) and text[0].isdigit() == below[0].isdigit()
    alike = text.split()[0] == below.split()[0] and not below.startswith(text)
    return (
        alike
        and len(text.split()) > 3
        and len(below) < 100
        and text.split()[0].lower() not in ALL_STOP_WORDS
    )

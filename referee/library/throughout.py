"""Apply a correction throughout a book: mend a word, or name an icon."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from referee.library import icons
from referee.library.candidates import Places
from referee.library.changes import Correction
from referee.library.source import BY_HAND, NAMED, Edit, Passage, Source
from referee.text.icons import PLACEHOLDER, without_icons

Change = tuple[int, int, str]  # start, end, new text
_Finder = Callable[[str], Iterator[Change]]


def apply(sources: Sequence[Source], correction: Correction, places: Places) -> list[Passage]:
    """Change the sources in place, at these places. Return the passage of each change, in order."""
    changed = []
    # A file's letters are its own. Once it is removed, a better scan of it may have its icons.
    is_there = any(source.file == correction.file for source in sources)
    for number, own in places.items():
        source = sources[number]
        if is_there and source.file != correction.file:
            continue
        find: _Finder = partial(word_changes, correction.old, correction.new)
        if correction.action == "name":
            placeholders = icons.placeholders_for(correction, source)
            find = partial(_icon_changes, placeholders, correction.new)
        for passage in (source.passages[at] for at in own):
            reason = NAMED if correction.action == "name" else BY_HAND
            changed += [passage] * _rewrite(passage, find, reason)
    return changed


def whole_words(words: str) -> re.Pattern[str]:
    """A pattern for these words in any case, with either apostrophe, inside no other word."""
    opening, closing = (r"(?<!\w)" * words[0].isalnum(), r"(?!\w)" * words[-1].isalnum())
    return re.compile(opening + re.sub("['’]", "['’]", re.escape(words)) + closing, re.IGNORECASE)


def word_changes(old: str, new: str, text: str) -> Iterator[Change]:
    """Lower case stands for any case, which is kept. A capital stands only for a capital."""
    # Where "herring" is to be "red herring", a "red herring" is left as it is.
    is_longer = len(new) > len(old) and whole_words(old).search(new)
    mended = [range(*each.span()) for each in whole_words(new).finditer(text)] if is_longer else []
    for found in whole_words(old).finditer(without_icons(text)):
        printed = found[0]
        pairs = zip(old, printed, strict=True)
        if any(typed.isupper() and not read.isupper() for typed, read in pairs):
            continue
        if not any(found.start() in span for span in mended):
            if len(printed) > 1 and printed.isupper() and not old.isupper():
                cased = new.upper()
            else:
                cased = new[:1].upper() + new[1:] if printed[0] != old[0] else new
            if cased != printed:
                yield _padded(text, *found.span(), cased)


def _icon_changes(placeholders: Collection[str], name: str, text: str) -> Iterator[Change]:
    for icon in PLACEHOLDER.finditer(text):
        if icon[0] in placeholders:
            start, end = icon.span()
            before = " " * (text[start - 1 : start].isalnum() or text.endswith("]", 0, start))
            after = " " * text[end : end + 1].isalnum()
            yield _padded(text, start, end, name and before + name + after)


def _padded(text: str, start: int, end: int, new: str) -> Change:
    """The change. One that deletes takes a space too, so that none is left over."""
    if not new and text[start - 1 : start] == " " and not text[end : end + 1].isalnum():
        return start - 1, end, new
    return start, end + (not new and not start and text[end : end + 1] == " "), new


def _rewrite(passage: Passage, find: _Finder, reason: str) -> int:
    """Change a passage's text and its labels. Return how many changes its text had."""

    def rewritten(text: str) -> str:
        for start, end, new in reversed(list(find(text))):
            text = text[:start] + new + text[end:]
        return text.strip()

    passage.heading = passage.heading and (rewritten(passage.heading) or None)
    passage.section = tuple(filter(None, map(rewritten, passage.section)))
    passage.columns = tuple(map(rewritten, passage.columns))
    passage.cells = tuple(map(rewritten, passage.cells))
    if passage.entry and (table := rewritten(passage.entry.table)):
        passage.entry = replace(passage.entry, table=table)
    was, changes = passage.text, list(find(passage.text))
    if changes and not rewritten(was):  # it was nothing else
        passage.kind, passage.doubts, passage.rules, passage.entry = "noise", (), (), None
        return len(changes)
    for start, end, new in reversed(changes):
        passage.put(start, end, new)
    if passage.text.startswith(" "):
        passage.put(0, 1, "")
    passage.edits += tuple(Edit(was[a:b].strip(), new.strip(), reason) for a, b, new in changes)
    return len(changes)

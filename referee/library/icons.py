"""Recognise a named icon by where it is printed, since a new reading may change its letters."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from referee.library.changes import Correction, Sighting
from referee.library.source import Passage, Source, Word
from referee.text.icons import PLACEHOLDER
from referee.text.words import fold

_TOKEN = re.compile(rf"{PLACEHOLDER.pattern}|\w+")
_WIDTHS = (5, 50)  # words on each side; more only where few do not tell two icons apart
_MOST = 8  # sightings of one icon


def icon_words(passage: Passage) -> Iterator[tuple[str, Word]]:
    """Each placeholder that was read from a page, with a word that has the icon's box."""
    for first, second in pairwise(passage.words if "[icon" in passage.raw else ()):
        if icon := PLACEHOLDER.search(f"{first.text} {second.text}"):
            yield icon[0], second


def sightings(source: Source, icon: str) -> tuple[Sighting, ...]:
    """Some places of the file that have this icon and no other."""
    words = [word for each in source.passages for own, word in icon_words(each) if own == icon]
    found = [Sighting(page=word.page, box=word.box) for word in words[:_MOST]]
    for width in _WIDTHS:
        own = [text for text, icons in _contexts(source, width).items() if icons == {icon}]
        if own:
            return (*found, *(Sighting(words=text, width=width) for text in own[:_MOST]))
    return tuple(found)


def placeholders_for(correction: Correction, source: Source) -> set[str]:
    """The placeholders that the icon of a correction has in this source."""
    if source.sha256 == correction.sha256:
        words = (pair for passage in source.passages for pair in icon_words(passage))
        if found := {icon for icon, word in words if _is_sighted(word, correction)}:
            return found
    width = max((each.width for each in correction.sightings), default=0)
    contexts = _contexts(source, width)
    alike = (contexts.get(each.words, set()) for each in correction.sightings)
    return {icon for icons in alike if len(icons) == 1 for icon in icons}


def _is_sighted(word: Word, correction: Correction) -> bool:
    left, top, right, bottom = word.box
    boxes = (each.box for each in correction.sightings if each.page == word.page and each.box)
    return any(
        left <= (a + c) / 2 <= right and top <= (b + d) / 2 <= bottom for a, b, c, d in boxes
    )


def _contexts(source: Source, width: int) -> dict[str, set[str]]:
    """The raw words around each icon, which no cut and no correction changes, with its icons."""
    tokens = _TOKEN.findall(" ".join(" ".join(each.raw.split()) for each in source.passages))
    said = ["*" if token.startswith("[") else fold(token) for token in tokens]
    found: dict[str, set[str]] = defaultdict(set)
    for at in (at for at, token in enumerate(said) if token == "*"):
        around = (*said[max(0, at - width) : at], "_", *said[at + 1 : at + 1 + width])
        found[" ".join(around)].add(tokens[at])
    return found

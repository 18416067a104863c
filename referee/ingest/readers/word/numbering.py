"""Count Word's numbered paragraphs, to give each the label that Word shows: 2.1, (b), IV."""

import re
from collections import defaultdict
from itertools import islice

from lxml.etree import _Element as Xml

from referee.ingest.readers.elements.labels import numeral
from referee.ingest.readers.elements.tree import signed_number, small_number
from referee.ingest.readers.word.parts import W, child, find, is_on, value
from referee.ingest.readers.word.styles import Format

LEVELS = 9
_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_STYLES |= {"decimalZero": "01"}
_LONGEST_LABEL = 100


class Numbering:
    def __init__(self, part: Xml | None) -> None:
        abstract = {each.get(f"{W}abstractNumId"): each for each in find(part, "abstractNum")}
        by_style = {value(each, "styleLink") or "": each for each in abstract.values()}
        # Lists of one definition share their counts, until one of them overrides its start.
        self._counts: dict[Xml, dict[int, int]] = defaultdict(dict)
        self._definitions: dict[str | None, Xml] = {}
        self._levels: dict[str | None, dict[int, Xml]] = {}
        self._overrides: dict[tuple[str | None, int], int] = {}
        self._begun: set[tuple[str, int]] = set()
        for listing in find(part, "num"):
            definition = abstract.get(value(listing, "abstractNumId"))
            if link := value(definition, "numStyleLink"):
                definition = by_style.get(link)
            if definition is not None:
                self._add(listing, definition)

    def _add(self, listing: Xml, definition: Xml) -> None:
        list_id = listing.get(f"{W}numId")
        self._definitions[list_id] = definition
        levels = self._levels[list_id] = {
            _depth(each): each for each in islice(find(definition, "lvl"), LEVELS)
        }
        for override in find(listing, "lvlOverride"):
            if (level := child(override, "lvl")) is not None:
                levels[_depth(override)] = level
            if start := value(override, "startOverride"):
                self._overrides[list_id, _depth(override)] = signed_number(start, 1)

    def depth(self, paragraph: Format) -> int:
        """A paragraph's level in its list, from 0. The list may tie a level to its style."""
        levels = self._levels.get(paragraph.get("numId"), {})
        tied = (at for at, each in levels.items() if value(each, "pStyle") == paragraph["pStyle"])
        return min(small_number(paragraph.get("ilvl"), next(tied, 0)), LEVELS - 1)

    def next_label(self, list_id: str, depth: int) -> str:
        """Count one more item, and return its label. A bullet has none."""
        levels = self._levels.get(list_id, {})
        if depth not in levels:
            return ""
        counts = self._counts[self._definitions[list_id]]
        if (list_id, depth) in self._overrides and (list_id, depth) not in self._begun:
            counts.pop(depth, None)
        self._begun.add((list_id, depth))
        for above in range(depth):
            counts.setdefault(above, self._start(list_id, above))
        counts[depth] = counts[depth] + 1 if depth in counts else self._start(list_id, depth)
        for below in range(depth + 1, LEVELS):
            if depth < small_number(value(levels.get(below), "lvlRestart"), below):
                counts.pop(below, None)
        return _label(levels, depth, counts)

    def _start(self, list_id: str, depth: int) -> int:
        usual = signed_number(value(self._levels[list_id].get(depth), "start"), 0)
        return self._overrides.get((list_id, depth), usual)


def _depth(level: Xml) -> int:
    return small_number(level.get(f"{W}ilvl"), LEVELS)


def _label(levels: dict[int, Xml], depth: int, counts: dict[int, int]) -> str:
    level = levels[depth]

    def number(place: re.Match[str]) -> str:
        at = int(place[1]) - 1
        style = value(levels.get(at), "numFmt") or ""
        if style in ("none", "bullet") or at not in counts:
            return ""
        style = "1" if is_on(value(level, "isLgl")) else _STYLES.get(style, "1")
        return numeral(counts[at], style, repeats=True)

    if value(level, "numFmt") == "bullet":
        return ""
    pattern = value(level, "lvlText")
    pattern = f"%{depth + 1}." if pattern is None else pattern[:_LONGEST_LABEL]
    return re.sub(r"%(\d)", number, pattern).strip()

"""Look up an OpenDocument's styles, and number its lists and headings by them."""

from collections.abc import Iterable

from lxml.etree import _Element as Xml

from referee.ingest.readers.elements.labels import numeral
from referee.ingest.readers.elements.tree import small_number
from referee.ingest.readers.package import children, local_name

Format = dict[str, str]  # a property's name, such as "font-weight", and its value
_LONGEST_CHAIN = 20


def attributes(node: Xml | None) -> Format:
    """A node's attributes, by their names without namespace."""
    given = () if node is None else node.items()
    return {str(name).rpartition("}")[2]: str(value) for name, value in given}


class Styles:
    def __init__(self, roots: Iterable[Xml]) -> None:
        self._styles: dict[tuple[str, str], Xml] = {}
        self._formats: dict[tuple[str, str], Format] = {}
        self._fonts: Format = {}
        for root in roots:
            for style in root.iter("{*}style", "{*}list-style", "{*}outline-style", "{*}font-face"):
                given, kind = attributes(style), local_name(style)
                name = "" if kind == "outline-style" else given.get("name", "")
                self._styles[given.get("family", kind), name] = style
                if kind == "font-face":
                    self._fonts[name] = given.get("font-family", name).strip("'\"")

    def of(self, family: str, name: str) -> Format:
        """The properties of a style, with those that it inherits."""
        if (family, name) not in self._formats:
            found: Format = {}
            style = self._styles.get((family, name))
            for _ in range(_LONGEST_CHAIN):
                if style is None:
                    break
                own = attributes(style)
                for properties in children(style):
                    own |= attributes(properties)
                found = own | found
                style = self._styles.get((family, own.get("parent-style-name", "")))
            if font := self._fonts.get(found.get("font-name", ""), found.get("font-name")):
                found["font-family"] = font
            self._formats[family, name] = found
        return self._formats[family, name]

    def levels(self, name: str | None) -> dict[int, Format]:
        """The levels of a list's style from 1, or with None those of the headings."""
        style = self._styles.get(("outline-style", "") if name is None else ("list-style", name))
        levels = () if style is None else map(attributes, children(style))
        return {small_number(level.get("level"), 0): level for level in levels}


class Counter:
    """The numbers that one list, or the headings, have reached."""

    def __init__(self) -> None:
        self._counts: dict[int, int] = {}

    def next_label(self, levels: dict[int, Format], depth: int, start: str | None) -> str:
        """Count one more item, from `start` if it has one, and return its label."""

        def first(at: int) -> int:
            return small_number(levels.get(at, {}).get("start-value"), 1)

        counts = {at: self._counts.get(at, first(at)) for at in range(1, depth)}
        counts[depth] = small_number(start, self._counts.get(depth, first(depth) - 1) + 1)
        self._counts = counts
        level = levels.get(depth, {})
        shown = range(max(1, depth + 1 - small_number(level.get("display-levels"), 1)), depth + 1)
        numbers = [
            numeral(counts[at], style, repeats=levels[at].get("num-letter-sync") == "true")
            for at in shown
            if (style := levels.get(at, {}).get("num-format"))
        ]
        if not level.get("num-format"):
            return ""
        return (level.get("num-prefix", "") + ".".join(numbers) + level.get("num-suffix", ""))[:100]

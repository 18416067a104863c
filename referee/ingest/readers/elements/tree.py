"""The elements that every markup is read into: blocks, runs of text, pictures and notes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, takewhile

HEADINGS = {f"h{level}": level for level in range(1, 7)}
CELLS = ("td", "th")


@dataclass(frozen=True, slots=True)
class Picture:
    key: str  # the same for the same picture
    alt: str = ""
    height: float | None = None  # as shown, in pixels of 1/96 inch
    natural_height: int | None = None  # of its file, which a style that we lack may scale


@dataclass(slots=True)
class Run:
    """Text in one style, or else the place of a picture or of a footnote's mark."""

    text: str
    line: int | None = None  # where it starts in the file
    bold: bool = False
    raised: bool = False
    lowered: bool = False
    font: str = ""
    picture: Picture | None = None
    note: "Element | None" = None

    @property
    def is_shown(self) -> bool:
        return bool(self.picture or self.text.strip())


@dataclass(slots=True)
class Element:
    tag: str  # as in HTML, or "margin" for a page's header or footer
    children: list["Element | Run"] = field(default_factory=list)
    columns: int = 1  # that a cell spans
    rows: int = 1

    def elements(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    def runs(self) -> Iterator[Run]:
        """Yield all its text, with a line break around each inner element."""
        for child in self.children:
            yield from [child] if isinstance(child, Run) else [Run("\n"), *child.runs(), Run("\n")]

    def text(self) -> str:
        return " ".join("".join(run.text for run in self.runs()).split())

    def parts(self) -> Iterator["Element"]:
        """Yield its inner elements, and the text between them as elements without a tag."""
        for is_text, group in groupby(self.children, key=lambda child: isinstance(child, Run)):
            wrapper = Element("", list(group))
            yield from [wrapper] if is_text else wrapper.elements()

    def prefix(self, label: str) -> bool:
        """Put a list item's label before its first word. Return whether it has one."""
        for at, child in enumerate(self.children):
            if isinstance(child, Element):
                if child.prefix(label):
                    return True
            elif child.is_shown:
                words = child.text.lstrip()
                if child.line:
                    child.line += child.text.removesuffix(words).count("\n")
                child.text = words
                self.children.insert(at, Run(f"{label} ", child.line, child.bold))
                return True
        return False

    def contains(self, *tags: str) -> bool:
        return any(inner.tag in tags or inner.contains(*tags) for inner in self.elements())

    def lead(self) -> str:
        """Its first words, if only they are bold."""
        runs = [run for run in self.runs() if any(map(str.isalpha, run.text))]
        bold = list(takewhile(lambda run: run.bold, runs))
        return " ".join(run.text.strip() for run in bold) if len(bold) < len(runs) else ""

    def is_bold(self) -> bool:
        return {run.bold for run in self.runs() if any(map(str.isalnum, run.text))} == {True}


def list_item(content: Element, depth: int) -> Element:
    """Wrap a paragraph as the item of a list that is inside `depth` others."""
    for _ in range(depth + 1):
        content = Element("li", [content])
    return content


def small_number(attribute: str | None, default: int) -> int:
    """Read an attribute as a whole number of at most six digits."""
    return int(attribute) if attribute and attribute.isdecimal() and len(attribute) < 7 else default


def signed_number(attribute: str | None, default: int) -> int:
    digits = (attribute or "").strip()
    if digits.startswith("-"):
        return -small_number(digits[1:], -default)
    return small_number(digits, default)

"""Read what an OpenDocument paragraph shows: text, fields, pictures, equations and notes."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from lxml.etree import _Element as Xml

from referee.ingest.readers.elements.equations import of_mathml
from referee.ingest.readers.elements.pictures import key_of
from referee.ingest.readers.elements.tree import Element, Picture, Run
from referee.ingest.readers.opendocument.styles import Format, Styles, attributes
from referee.ingest.readers.package import Package, children, local_name, resolve

_SIGNS = {"s": " ", "tab": " ", "line-break": "\n"}
# Comments, a label that is counted anew, and what stands in for a drawing.
_SKIPPED = ("annotation", "number", "ruby-text", "script", "title", "desc")
_HEIGHT = re.compile(r"(\d{1,6}(?:\.\d+)?)(cm|mm|in|pt|px)")
_PIXELS = {"cm": 37.8, "mm": 3.78, "in": 96, "pt": 4 / 3, "px": 1}
_SHIFT = re.compile(r"super|sub|-?\d{1,3}")
_DRAWING = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"


class RunReader:
    """Reads paragraphs in order, since a tracked deletion may span several."""

    def __init__(
        self, package: Package, content: Xml, styles: Styles, blocks: Callable[[Xml], Element]
    ) -> None:
        self._styles, self._blocks = styles, blocks
        self._key = cache(lambda name: key_of(package.get(name) or name.encode()))
        self._formula = cache(lambda name: package.xml(name) if name in package else None)
        self._controls = {attributes(x).get("id"): x for x in content.iterfind(".//{*}forms//*")}
        deletions = content.iterfind(".//{*}changed-region/{*}deletion/..")
        self._deletions = {attributes(region).get("id") for region in deletions}
        self._open_deletions: set[str | None] = set()
        self.boxes: list[Element] = []  # anchored to the paragraphs read, and not yet placed

    def runs(self, node: Xml, look: Format) -> Iterator[Run]:
        yield from self._text(node.text, look)
        for child in node:
            if isinstance(child.tag, str):
                yield from self.inline(child, look)
            yield from self._text(child.tail, look)

    def inline(self, node: Xml, look: Format) -> Iterator[Run]:
        name, given = local_name(node), attributes(node)
        if name == "change-start" and given.get("change-id") in self._deletions:
            self._open_deletions.add(given.get("change-id"))
        elif name == "change-end":
            self._open_deletions.discard(given.get("change-id"))
        elif name in _SIGNS:
            yield Run(_SIGNS[name])
        elif name == "note" or node.tag.startswith(_DRAWING):
            if not self._open_deletions and not is_hidden(look):
                yield from self._object(node, given)
        elif name == "placeholder":
            yield from self._text("…", look)
        elif name not in _SKIPPED and given.get("is-hidden") != "true" and not is_hidden(given):
            yield from self.runs(node, look | self._styles.of("text", given.get("style-name", "")))

    def _text(self, text: str | None, look: Format) -> Iterator[Run]:
        if text and not self._open_deletions and not is_hidden(look):
            shift = found[0] if (found := _SHIFT.match(look.get("text-position", ""))) else "0"
            lowered = shift == "sub" or shift.startswith("-")
            yield Run(
                text.replace("\n", " "),
                bold=look.get("font-weight") in ("bold", "600", "700", "800", "900"),
                raised=shift != "0" and not lowered,
                lowered=lowered,
                font=look.get("font-family", "").strip("'\""),
            )

    def _object(self, node: Xml, given: Format) -> Iterator[Run]:
        name = local_name(node)
        if name == "note":
            body = node.find("{*}note-body")
            yield Run("", note=None if body is None else self._blocks(body))
        elif name == "control":
            yield Run(_control_value(self._controls.get(given.get("control"))))
        elif name in ("a", "g"):
            yield from (run for child in children(node) for run in self.inline(child, {}))
        elif (equation := self._equation(node)) is not None:
            yield Run(of_mathml(equation))
        elif (image := node.find("{*}image")) is not None and node.find("{*}object") is None:
            link = attributes(image).get("href", "")
            size = _HEIGHT.fullmatch(given.get("height", ""))
            alt = node.findtext("{*}title") or node.findtext("{*}desc") or ""
            height = float(size[1]) * _PIXELS[size[2]] if size else None
            yield Run("", picture=Picture(self._key(resolve(link, "")), alt, height))
        else:
            self.boxes.append(self._blocks(node))

    def _equation(self, frame: Xml) -> Xml | None:
        if (embedded := frame.find("{*}object")) is None:
            return None
        link = attributes(embedded).get("href")
        root = self._formula(resolve(f"{link}/content.xml", "")) if link else embedded.find("*")
        return root if root is not None and local_name(root) == "math" else None


def is_hidden(look: Format) -> bool:
    """Whether text is hidden or struck out."""
    line = look.get("text-line-through-style") or look.get("text-line-through-type", "none")
    return look.get("display") == "none" or line != "none"


def _control_value(control: Xml | None) -> str:
    given = attributes(control)
    if control is not None and local_name(control) in ("checkbox", "radio"):
        is_set = given.get("current-state") == "checked" or given.get("current-selected") == "true"
        return f"{'☒' if is_set else '☐'} {given.get('label', '')}"
    options = () if control is None else map(attributes, control.iterfind("{*}option"))
    chosen = next((each for each in options if each.get("current-selected") == "true"), {})
    return chosen.get("label") or given.get("current-value") or given.get("value", "")

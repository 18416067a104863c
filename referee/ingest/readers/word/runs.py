"""Read what a Word paragraph shows: text, symbols, equations, fields, pictures and notes' marks."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from lxml.etree import _Element as Xml

from referee.ingest.readers.elements.equations import of_omml
from referee.ingest.readers.elements.pictures import key_of
from referee.ingest.readers.elements.tree import Element, Picture, Run, signed_number, small_number
from referee.ingest.readers.package import Package, children, local_name
from referee.ingest.readers.relationships import EMU, Links, R
from referee.ingest.readers.word.parts import W, child, find, is_on, value
from referee.ingest.readers.word.styles import Format, Styles

DEFAULT_SIZE = 22  # half points
_LARGER = 1.15  # than the usual size, for a title
_SMALLEST = 3  # half points
_SHIFT = 4  # half points off the baseline, for a digit to be raised or lowered
_SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_POINTS = re.compile(r"(?<![-\w])height:\s*(\d{1,5}(?:\.\d+)?)pt")
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL\s+(\d{2,4})\b(?:.*\\f\s*"([^"]*)")?')
_DEEPEST = 20  # fields within each other
_BLANK = "…"  # a field that nobody has filled


class RunReader:
    """Reads the paragraphs of one part of the file in order, since a field may span several."""

    def __init__(
        self,
        package: Package,
        links: Links,
        styles: Styles,
        usual_size: int,
        note: Callable[[Xml], Element | None],
    ) -> None:
        self._links, self._styles, self._usual_size, self._note = links, styles, usual_size, note
        self._key = cache(lambda name: key_of(package.read(name)))
        self._codes: list[str | None] = []  # of the open fields; None once past the code

    def runs(self, paragraph: Xml, paper: str | None, parent: Xml | None = None) -> Iterator[Run]:
        """`paper` is the colour behind the paragraph, if it is known."""
        if parent is None:  # a field whose end is lost must not hide the rest of the file
            self._codes = [None] * min(len(self._codes), _DEEPEST)
        kinds = ("r", "oMath", "oMathPara", "sdt")
        for node in find(paragraph if parent is None else parent, *kinds):
            if local_name(node) == "sdt":
                is_empty = is_on(value(node, "sdtPr/showingPlcHdr"))
                yield from [Run(_BLANK)] if is_empty else self.runs(paragraph, paper, node)
            elif local_name(node) != "r":
                yield Run(of_omml(node))
            else:
                look = self._styles.of_run(node, paragraph)
                style = self._style(look)
                for part in _parts(node):
                    is_ruby = local_name(part) == "ruby"
                    runs = self.runs(paragraph, paper, part) if is_ruby else self._read(part, style)
                    for run in runs:
                        if not is_hidden(look, paper) and set(self._codes[-_DEEPEST:]) <= {None}:
                            yield run

    def _style(self, look: Format) -> Run:
        size, shift = small_number(look.get("sz"), DEFAULT_SIZE), look.get("position")
        is_small = size < self._usual_size  # an icon or a drop cap is shifted too
        return Run(
            "",
            # Any of these may make a heading.
            bold=is_on(look.get("b")) or is_on(look.get("u")) or size > _LARGER * self._usual_size,
            raised=look.get("vertAlign") == "superscript"
            or (size <= self._usual_size and signed_number(shift, 0) >= _SHIFT),
            lowered=look.get("vertAlign") == "subscript"
            or (is_small and signed_number(shift, 0) <= -_SHIFT),
            font=look.get("rFonts", ""),
        )

    def _read(self, part: Xml, style: Run) -> Iterator[Run]:
        match name := local_name(part):
            case "t":
                yield replace(style, text=(part.text or "").replace("\n", " "))
            case "sym" | "symEx":
                given = {str(key).rpartition("}")[2]: str(each) for key, each in part.items()}
                if re.fullmatch(r"1?[0-9a-fA-F]{2,4}", code := given.get("char", "")):
                    yield replace(style, text=_character(int(code, 16)), font=given.get("font", ""))
            case "footnoteReference" | "endnoteReference":
                yield Run("", note=self._note(part))
            case "drawing" | "pict" | "object":
                yield from (Run("", picture=picture) for picture in self._pictures(part))
                yield from (Run(art.get("string", "")) for art in find(part, "textpath"))
            case "instrText" if self._codes and self._codes[-1] is not None:
                self._codes[-1] += part.text or ""
            case "fldChar":
                yield from self._field(part, style)
            case _:
                yield replace(style, text=_SIGNS.get(name, ""))

    def _field(self, mark: Xml, style: Run) -> Iterator[Run]:
        """Follow a field's marks. A few kinds of field show a value that no run holds."""
        kind = mark.get(f"{W}fldCharType")
        if kind == "begin":
            yield replace(style, text=_form_value(child(mark, "ffData")))
            self._codes.append("")
        elif kind == "separate" and self._codes:
            self._codes[-1] = None
        elif self._codes and (symbol := _SYMBOL_FIELD.match(self._codes.pop() or "")):
            yield replace(style, text=_character(int(symbol[1])), font=symbol[2] or style.font)

    def _pictures(self, drawing: Xml) -> Iterator[Picture]:
        for image in find(drawing, "blip", "imagedata", "txbxContent"):
            if link := image.get(f"{R}embed") or image.get(f"{R}link") or image.get(f"{R}id"):
                name = self._links.by_id.get(link)
                crop = [each.items() for each in drawing.iter("{*}srcRect") if each.items()]
                key = f"{self._key(name) if name else link} {crop}"
                yield Picture(key, _description(drawing), _height(drawing))


def is_hidden(look: Format, paper: str | None) -> bool:
    """Whether text is hidden, struck out, too small to see, or the colour of what is behind it."""
    behind = look["shd"] if look.get("shd", "auto") != "auto" else paper
    is_unseen = look.get("color", "auto").upper() == (behind or "").upper()
    return (
        any(is_on(look.get(name)) for name in ("vanish", "strike", "dstrike"))
        or small_number(look.get("sz"), DEFAULT_SIZE) < _SMALLEST
        or (is_unseen and not is_on(look.get("highlight")))
    )


def _parts(run: Xml) -> Iterator[Xml]:
    for part in children(run):
        is_either = local_name(part) == "AlternateContent"
        yield from part.iterfind("{*}Choice[1]/*") if is_either else [part]


def _character(code: int) -> str:
    return "" if 0xD800 <= code <= 0xDFFF else chr(code)


def _form_value(field: Xml | None) -> str:
    if (box := child(field, "checkBox")) is not None:
        return "☒" if is_on(value(box, "checked") or value(box, "default")) else "☐"
    menu = child(field, "ddList")
    entries = dict(enumerate(entry.get(f"{W}val", "") for entry in find(menu, "listEntry")))
    return entries.get(small_number(value(menu, "result") or value(menu, "default"), 0), "")


def _description(drawing: Xml) -> str:
    labels = (
        each.get("descr") or each.get("alt") or each.get("title")
        for each in drawing.iter("{*}docPr", "{*}cNvPr", "{*}shape")
    )
    return next(filter(None, labels), "")


def _height(drawing: Xml) -> float | None:
    for each in drawing.iter("{*}extent", "{*}shape"):
        if re.fullmatch(r"\d{1,12}", units := each.get("cy", "")):
            return int(units) / EMU
        if points := _POINTS.search(each.get("style", "")):
            return float(points[1]) * 96 / 72
    return None

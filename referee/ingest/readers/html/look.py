"""Tell from an element's tag and style whether its text shows, and how."""

import re
from collections.abc import Container
from typing import NamedTuple

import turbohtml
from tinycss2.color3 import parse_color

from referee.ingest.readers import limits
from referee.ingest.readers.elements.tree import HEADINGS, Run
from referee.ingest.readers.html.styles import Style

_NEVER_SHOWN = {"script", "style", "title", "template", "noscript", "noembed", "noframes"}
_NEVER_SHOWN |= {"datalist", "audio", "video", "canvas", "rt", "rp", "meta", "link"}
_STRUCK = {"s", "strike", "del"}  # quoted without its line, such text would pass for a rule
_BLOCKS = {"p", "hr", "pre", "ul", "ol", "li", "dl", "dt", "dd", "blockquote", *HEADINGS}
_BLOCKS |= {"table", "caption", "tr", "th", "td", "div", "section", "article", "aside", "header"}
_BLOCKS |= {"footer", "nav", "main", "figure", "figcaption", "details", "summary", "center"}
_BLOCKS |= {"address", "fieldset", "legend", "dialog", "hgroup", "iframe"}
_ROLES = {"table": "table", "row": "tr", "cell": "td", "rowheader": "td", "columnheader": "th"}
_DISPLAYS = {"table-row": "tr", "table-cell": "td", "table": "table"}
_DISPLAYS |= dict.fromkeys(("block", "flex", "grid", "list-item"), "div")
_LENGTH = re.compile(r"(-?\d{0,6}\.?\d{1,20})\s*(px|pt|r?em|ex|in|cm|mm|)")
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "em": 16, "rem": 16, "ex": 8, "in": 96, "cm": 38, "mm": 3.8}
_OFF_SCREEN = -900  # pixels
_NO_AREA = re.compile(r"rect\((?:[01](?:px)?[ ,]*){4}\)|inset\((?:50|100)%\)")
_WHITE = (1.0, 1.0, 1.0, 1.0)

_Colour = tuple[float, ...]


class Look(NamedTuple):
    """What an element passes down to its content."""

    depth: int = 0  # of the blocks around it
    bold: bool = False
    raised: bool = False
    lowered: bool = False
    font: str = ""
    struck: bool = False
    invisible: bool = False
    tiny: bool = False
    ink: _Colour | None = None
    paper: _Colour | None = _WHITE  # None if it is not known

    @property
    def shows_text(self) -> bool:
        is_unseen = self.ink is not None and (self.ink == self.paper or self.ink[3] == 0)
        return not (self.struck or self.invisible or self.tiny or (is_unseen and self.paper))

    def run(self, text: str, line: int) -> Run:
        return Run(text, line, self.bold, self.raised, self.lowered, self.font)

    def inside(self, node: turbohtml.Element, style: Style) -> "Look":
        tag, align = node.tag, style.get("vertical-align", "")
        if self.depth + (tag in _BLOCKS) > limits.NESTING:
            raise limits.too_deep()
        weight = style.get("font-weight", "bold" if tag in ("b", "strong") else "")
        # An unclosed <s> is reopened in every later paragraph, which must not hide them all.
        line = "line-through" if tag in _STRUCK and node.source_location else ""
        size, font = style.get("font-size"), style.get("font-family") or node.attr("face")
        is_moved_up = style.get("position") == "relative" and (pixels(style.get("top")) or 0) < -2
        visibility = style.get("visibility", "hidden" if self.invisible else "")
        return Look(
            depth=self.depth + (tag in _BLOCKS),
            bold=weight in ("bold", "bolder", "600", "700", "800", "900") if weight else self.bold,
            raised=self.raised
            or tag == "sup"
            or (tag not in _BLOCKS and tag != "sub" and (align == "super" or is_moved_up)),
            lowered=self.lowered or tag == "sub" or (tag not in _BLOCKS and align == "sub"),
            font=font.partition(",")[0].strip("'\" ") if font else self.font,
            struck=self.struck or "line-through" in style.get("text-decoration", line),
            invisible=visibility in ("hidden", "collapse") and tag not in ("html", "body"),
            tiny=pixels(size) in (0, 1) and tag not in ("html", "body") if size else self.tiny,
            ink=self._ink(node, style),
            paper=self._paper(node, style),
        )

    def _ink(self, node: turbohtml.Element, style: Style) -> _Colour | None:
        ink = style.get("color") or node.attr("color") or node.attr("text")
        return _colour(ink) if ink else None if node.tag == "a" else self.ink

    def _paper(self, node: turbohtml.Element, style: Style) -> _Colour | None:
        is_placed = style.get("position") in ("absolute", "fixed")  # over anything at all
        if is_placed or "background-image" in style or node.attr("background"):
            return None
        paper = style.get("background") or node.attr("bgcolor") or "none"
        if paper in ("none", "transparent", "inherit"):
            return self.paper
        colour = _colour(paper)
        return colour if colour and colour[3] == 1 else None


def is_removed(node: turbohtml.Element, style: Style, panels: Container[str] = ()) -> bool:
    """Whether nothing of an element shows. A tab or a `<details>` is one click away, and stays."""
    roles = roles_of(node)
    is_closed = node.tag == "dialog" and node.attr("open") is None
    is_hidden = node.attr("hidden") not in (None, "until-found") or node.attr("popover") is not None
    if node.tag in _NEVER_SHOWN or "pagebreak" in roles or is_closed:
        return True
    is_panel = (node.attr("id") or "") in panels and not roles & {"dialog", "menu"}
    if node.tag in ("html", "body") or "tabpanel" in roles or is_panel:  # a script reveals these
        return False
    if style.get("display", "none" if is_hidden else "") == "none":
        return True
    is_animated = "transition" in style or "animation" in style
    is_placed = style.get("position") in ("absolute", "fixed", "relative")
    offsets = ["left", "top"] if is_placed else []
    offsets += [] if stands_for_picture(style) else ["text-indent"]
    sizes = (pixels(style.get(side)) for side in ("height", "max-height", "width"))
    is_clipped = style.get("overflow") in ("hidden", "clip") and any(s in (0, 1) for s in sizes)
    is_clipped |= is_placed and bool(_NO_AREA.fullmatch(style.get("clip", "")))
    return ((pixels(style.get("opacity")) == 0 or is_clipped) and not is_animated) or any(
        (pixels(style.get(side)) or 0) < _OFF_SCREEN for side in offsets
    )


def stands_for_picture(style: Style) -> bool:
    """Whether a background picture shows in place of the text, which is pushed out of sight."""
    return "url(" in background(style) and (pixels(style.get("text-indent")) or 0) < _OFF_SCREEN


def background(style: Style) -> str:
    return f"{style.get('background', '')} {style.get('background-image', '')}"


def block_tag(node: turbohtml.Element, style: Style) -> str | None:
    """The tag of the block that an element makes, or None if it is part of a line."""
    display = style.get("display", "")
    if node.tag in _BLOCKS and node.tag != "div":
        return node.tag
    if role := _ROLES.get(node.attr("role") or ""):
        return role
    if node.tag == "div":
        if style.get("float") == "left" and len(node.text.strip()) == 1:  # a drop cap
            return None
        return None if display.startswith("inline") else _DISPLAYS.get(display, "div")
    return None if "float" in style or node.tag in ("img", "svg") else _DISPLAYS.get(display)


def roles_of(node: turbohtml.Element) -> set[str]:
    """Its ARIA and EPUB roles, such as "noteref"."""
    given = f"{node.attr('role') or ''} {node.attr('epub:type') or ''}"
    return {role.removeprefix("doc-") for role in given.split()}


def pixels(length: str | None) -> float | None:
    found = _LENGTH.fullmatch((length or "").strip())
    return float(found[1]) * _PIXELS[found[2]] if found else None


def _colour(name: str) -> _Colour | None:
    colour = parse_color(name)
    return tuple(colour) if isinstance(colour, tuple) else None

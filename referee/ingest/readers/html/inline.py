"""Read what shows in a line and is no text node: pictures, icon fonts, fields and equations."""

import re

import turbohtml
from lxml import etree
from lxml.etree import _Element as Xml

from referee.ingest.readers.elements.equations import of_mathml, of_tex
from referee.ingest.readers.elements.tree import Picture, small_number
from referee.ingest.readers.html.look import background, pixels, stands_for_picture
from referee.ingest.readers.html.page import Page
from referee.ingest.readers.html.styles import Style

NATURAL_HEIGHT = "data-natural-height"  # in the kept copy of a saved page, which has no pictures
_ICON_CLASS = re.compile(r"(?<![a-z])(?:icons?|ico|glyph\w*|sprite|symbol|emoji|fa)(?![a-z])", re.I)
_ICON_HEIGHT = 16
_WORDS_ON_ICON = 3
_TYPESET = {"katex", "mwe-math-element"}  # these hold an equation twice: as MathML, and drawn
_UNTYPED = ("hidden", "password", "file", "search", "color", "image")


def picture(node: turbohtml.Element, style: Style, page: Page) -> Picture | None:
    """The picture that an element is, if it is one."""
    alt = node.attr("alt") or node.attr("aria-label") or node.attr("title") or ""
    sizes = (style.get("height"), node.attr("height"), style.get("width"), node.attr("width"))
    height = next((size for size in map(pixels, sizes) if size is not None), None)
    height = (
        height if (most := pixels(style.get("max-height"))) is None else min(most, height or most)
    )
    if node.tag == "img":
        address = page.resolve(node.attr("data-src") or node.attr("src") or "")
        key, natural = page.picture(address)
        return Picture(key, alt, height, small_number(node.attr(NATURAL_HEIGHT), 0) or natural)
    if node.tag == "svg":
        title = node.select_one("title, text")
        return Picture(node.inner_html, alt or (title.text if title else ""), height)
    classes = " ".join(sorted((node.attr("class") or "").split()))
    drawn = background(style)
    if stands_for_picture(style):
        return Picture(drawn, alt or node.text, height)
    is_drawn = "url(" in drawn or bool(_ICON_CLASS.search(classes)) or node.attr("role") == "img"
    is_empty = not any(isinstance(x, turbohtml.Element) or x.text.strip() for x in node.children)
    if node.tag in ("span", "i", "em", "b") and (is_drawn or alt) and is_empty:
        return Picture(f"{classes} {drawn}", alt, height or _ICON_HEIGHT)
    return None


def shown_text(node: turbohtml.Element) -> str | None:
    """The text of a form's field, an equation or a diagram. None for any other element."""
    tag, kind = node.tag, (node.attr("type") or "").lower()
    if tag == "input":
        if kind in ("checkbox", "radio"):
            return " ☐ " if node.attr("checked") is None else " ☒ "
        return "" if kind in _UNTYPED else f" {node.attr('value') or ''} "
    if tag == "select":
        option = node.select_one("option[selected]") or node.select_one("option")
        return f" {' '.join(option.text.split())} " if option else ""
    if tag == "script" and kind.startswith("math/tex"):
        return of_tex(node.text)
    if tag == "svg":
        text = " ".join(" ".join(each.text.split()) for each in node.select("text"))
        return text if len(text.split()) > _WORDS_ON_ICON else None
    is_typeset = tag == "mjx-container" or _TYPESET & set((node.attr("class") or "").split())
    equation = (
        node.select_one("math") if is_typeset else node if tag in ("math", "m:math") else None
    )
    return of_mathml(_as_xml(equation)) if equation else None


def _as_xml(node: turbohtml.Element) -> Xml:
    name = node.tag.rpartition(":")[2]
    result = etree.Element(name if re.fullmatch(r"[a-z][a-z-]*", name) else "mrow")
    for setting in ("open", "close", "separators", "notation"):
        if (given := node.attr(setting)) is not None:
            result.set(setting, _legal(given))
    inner = [_as_xml(child) for child in node.children if isinstance(child, turbohtml.Element)]
    result.extend(inner)
    result.text = None if inner else _legal(node.text)
    return result


def _legal(text: str) -> str:
    return re.sub("[\x00-\x1f\ufffe\uffff]", " ", text)

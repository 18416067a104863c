"""Apply a page's style sheets, for the few properties that tell what a desktop browser shows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import tinycss2
import turbohtml
from turbohtml.convert import css_specificity

from referee.ingest.readers import limits
from referee.ingest.readers.html.page import Page

Style = dict[str, str]
_Declaration = tuple[str, str, bool]  # a property, its value, and whether it is important
_Rule = tuple[str, tuple[_Declaration, ...]]  # with one selector

_PROPERTIES = re.compile(
    r"display|visibility|opacity|position|float|left|top|clip(?:-path)?|overflow(?:-y)?|content"
    r"|(?:max-)?height|width|text-(?:decoration(?:-line)?|indent)|vertical-align|color|transition"
    r"|font-(?:size|weight|family)|background(?:-color|-image)?|list-style(?:-type)?|animation.*"
    r"|counter-(?:reset|set|increment)"
)
_PSEUDO = re.compile(r"::?(before|after|marker)$")
_WIDTH_QUERY = re.compile(
    r"\(\s*(min-|max-)?width\s*(:|[<>]=?)\s*(\d+(?:\.\d+)?)(r?em)?[a-z]*\s*\)"
)
_OTHER_MEDIA = re.compile(r"print|speech|aural|handheld|amzn-mobi|\(")
_WINDOW = 1280  # pixels wide
_DEEPEST = 4  # imports and at-rules within each other
_MOST_MATCHES = 2_000_000  # of a selector and an element
_MOST_TRIALS = 300_000_000


class Styles:
    def __init__(self, page: Page) -> None:
        self._page, self._size = page, 0
        self.is_complete = True  # no style sheet is missing
        self.is_cut = False  # by a limit
        self._matched: dict[tuple[turbohtml.Element, str], list[Any]] = defaultdict(list)
        elements, matches = len(page.tree.select("*")), 0
        for order, (selector, declarations) in enumerate(self._rules()):
            pseudo = _PSEUDO.search(selector)
            plain = _PSEUDO.sub("", selector)
            try:
                found, rank = page.tree.select(plain), css_specificity(plain)
            except (ValueError, turbohtml.SelectorSyntaxError, RecursionError):
                continue  # as a browser skips a selector that it does not know
            matches += len(found)
            if matches > _MOST_MATCHES or order * elements > _MOST_TRIALS:
                self.is_cut, self.is_complete = True, False
                break
            for element in found:
                self._matched[element, pseudo[1] if pseudo else ""].append((rank, declarations))

    def of(self, element: turbohtml.Element, pseudo: str = "") -> Style:
        """The properties that are set on an element itself, or on its `before` or `after`."""
        rules = sorted(self._matched.get((element, pseudo), ()), key=lambda rule: rule[0])
        declarations = [each for _, declared in rules for each in declared]
        if not pseudo and (inline := element.attr("style")):
            declarations += _inline(inline)
        return {name: value for name, value, _ in sorted(declarations, key=lambda each: each[2])}

    def _rules(self) -> Iterator[_Rule]:
        for node in self._page.tree.select("style, link[rel~=stylesheet i]:not([rel~=alternate])"):
            is_off = node.attr("disabled") is not None or node.closest("noscript, template")
            if is_off or not _applies(node.attr("media") or ""):
                continue
            if node.tag == "style":
                yield from self._sheet(node.text, self._page.resolve(""), 0)
            else:
                yield from self._linked(self._page.resolve(node.attr("href") or ""), 0)

    def _linked(self, address: str, depth: int) -> Iterator[_Rule]:
        content = self._page.fetch(address) if depth < _DEEPEST and not self.is_cut else None
        self.is_complete &= content is not None
        yield from self._sheet((content or b"").decode("utf-8-sig", "replace"), address, depth)

    def _sheet(self, text: str, address: str, depth: int) -> Iterator[_Rule]:
        self._size += len(text) + 1000  # so that empty imports count too
        if self._size > limits.STYLE_BYTES:
            self.is_cut, self.is_complete = True, False
            return
        for rule in _parsed(text):
            if isinstance(rule, str):
                yield from self._linked(self._page.resolve(rule, address), depth + 1)
            else:
                yield rule


@lru_cache(maxsize=8)  # the chapters of a book share their sheets
def _parsed(text: str) -> tuple[_Rule | str, ...]:
    """A sheet's rules, and the addresses that it imports."""
    return tuple(_flattened(tinycss2.parse_stylesheet(text, True, True), 0))


def _flattened(nodes: Iterable[Any], depth: int) -> Iterator[_Rule | str]:
    for node in nodes:
        if node.type == "qualified-rule" and (declarations := _declarations(node.content)):
            yield from ((selector, declarations) for selector in _selectors(node.prelude))
        if node.type != "at-rule" or depth > _DEEPEST:
            continue
        name, prelude = node.lower_at_keyword, tinycss2.serialize(node.prelude).strip()
        if name == "import":
            link = re.match(r"""(?:url\(\s*)?["']?([^"')]+)["']?\s*\)?(.*)""", prelude, re.S)
            yield from [link[1].strip()] if link and _applies(link[2]) else ()
        elif node.content and (name == "layer" or (name == "media" and _applies(prelude))):
            yield from _flattened(tinycss2.parse_rule_list(node.content, True, True), depth + 1)


def _selectors(prelude: list[Any]) -> Iterator[str]:
    commas = [at for at, token in enumerate(prelude) if token == ","]
    for start, end in zip([-1, *commas], [*commas, len(prelude)], strict=True):
        yield tinycss2.serialize(prelude[start + 1 : end]).strip()


@lru_cache(maxsize=256)
def _inline(style: str) -> tuple[_Declaration, ...]:
    return _declarations(style)


def _declarations(block: Any) -> tuple[_Declaration, ...]:
    return tuple(
        (_name(each.lower_name), _value(each.lower_name, each.value), each.important)
        for each in tinycss2.parse_blocks_contents(block, True, True)
        if each.type == "declaration" and _PROPERTIES.fullmatch(each.lower_name)
    )


def _name(name: str) -> str:
    """A longhand goes by its shorthand's name, so that either overrides the other."""
    return re.sub(r"-(?:line|type|y|path|name)$|(?<=background)-color$", "", name)


def _value(name: str, tokens: list[Any]) -> str:
    value: str = tinycss2.serialize(tokens).strip()
    return value if name.startswith(("content", "counter", "background")) else value.lower()


def _applies(media: str) -> bool:
    """Whether a list of media queries takes in a desktop's screen."""

    def width(query: re.Match[str]) -> str:
        bound = float(query[3]) * (16 if query[4] else 1)
        is_least = query[1] == "min-" or query[2].startswith(">")
        return "" if (bound <= _WINDOW) == is_least else "("

    return any(
        query.strip().startswith("not ")
        == bool(_OTHER_MEDIA.search(_WIDTH_QUERY.sub(width, query)))
        for query in media.lower().split(",")
    )

"""Number a page's lists, and write the text that its style sheets put around an element."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import tinycss2
import turbohtml

from referee.ingest.readers.elements.labels import numeral
from referee.ingest.readers.elements.tree import signed_number
from referee.ingest.readers.html.styles import Style

_STYLES = {"decimal": "1", "decimal-leading-zero": "01", "lower-roman": "i", "upper-roman": "I"}
_STYLES |= {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_STYLES |= dict.fromkeys(("none", "disc", "circle", "square"), "")
_CHANGE = re.compile(r"([^\W\d][\w-]*)(?:\s+(-?\d{1,6}))?")
_LIST_ITEM = "list-item"
_LONGEST = 200  # characters of generated text


class Counters:
    """CSS counters. Each lives until the parent of the element that made it is closed."""

    def __init__(self) -> None:
        self._values: dict[str, list[tuple[object, int]]] = {}  # innermost last, with that parent
        self._scopes: dict[object, set[str]] = defaultdict(set)

    def update(self, node: turbohtml.Element, style: Style) -> None:
        """Apply the changes that an element's style, or that of its `before`, makes."""
        for name, value in _changes(style.get("counter-reset"), 0):
            self._reset(name, node.parent, value)
        for name, step in _changes(style.get("counter-increment"), 1):
            self._set(name, node.parent, self._last(name) + step)
        for name, value in _changes(style.get("counter-set"), 0):
            self._set(name, node.parent, value)

    def open_list(self, listing: turbohtml.Element, items: int) -> None:
        start = signed_number(listing.attr("start"), items if _step(listing) < 0 else 1)
        self._reset(_LIST_ITEM, listing, start - _step(listing))

    def next_label(self, item: turbohtml.Element, style: Style, list_style: Style) -> str:
        """Count a list's item, and return its label. A bullet has none."""
        listing = item.closest("ol, ul")
        if listing is None:
            return ""
        number = signed_number(item.attr("value"), self._last(_LIST_ITEM) + _step(listing))
        self._set(_LIST_ITEM, listing, number)
        usual = listing.attr("type") or ("1" if listing.tag == "ol" else "")
        kind = _style_of(style, item.attr("type") or _style_of(list_style, usual))
        return f"{numeral(number, kind)}." if _STYLES.get(kind, kind) else ""

    def close(self, node: turbohtml.Element) -> None:
        for name in self._scopes.pop(node, ()):
            if (values := self._values[name]) and values[-1][0] == node:
                values.pop()

    def text(self, content: str, node: turbohtml.Element) -> str:
        """The text of a `content` property."""
        tokens = tinycss2.parse_component_value_list(content)
        shown = tokens[: tokens.index("/")] if "/" in tokens else tokens
        return "".join(self._token(token, node) for token in shown)[:_LONGEST]

    def _token(self, token: Any, node: turbohtml.Element) -> str:
        if token.type != "function":
            return str(token.value) if token.type == "string" else ""
        given = [each.value for each in token.arguments if each.type in ("ident", "string")]
        name, *rest = given or [""]
        if token.lower_name == "attr":
            return node.attr(name) or ""
        style = _STYLES.get(rest[-1], "1") if rest else "1"
        values = [numeral(value, style) for _, value in self._values.get(name) or [(None, 0)]]
        if token.lower_name == "counters" and rest:
            return str(rest[0]).join(values)
        return values[-1] if token.lower_name == "counter" else ""

    def _last(self, name: str) -> int:
        return values[-1][1] if (values := self._values.get(name)) else 0

    def _reset(self, name: str, scope: object, value: int) -> None:
        values = self._values.setdefault(name, [])
        if values and values[-1][0] == scope:
            values.pop()
        values.append((scope, value))
        self._scopes[scope].add(name)

    def _set(self, name: str, scope: object, value: int) -> None:
        values = self._values.get(name)
        self._reset(name, values[-1][0] if values else scope, value)


def _changes(setting: str | None, default: int) -> Iterator[tuple[str, int]]:
    for name, value in _CHANGE.findall((setting or "")[:_LONGEST]):
        yield name, int(value or default)


def _step(listing: turbohtml.Element) -> int:
    return 1 if listing.attr("reversed") is None else -1


def _style_of(style: Style, default: str) -> str:
    words = style.get("list-style", "").split()
    return next((_STYLES[word] for word in words if word in _STYLES), default)

"""Type-check and evaluate a recipe's formulas, exactly and within bounds, never as Python."""

import ast
import math
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from simpleeval import SimpleEval  # type: ignore[import-untyped]

from referee.text.phrase import Phrase
from referee.text.spelling import did_you_mean

LONGEST_FORMULA = 500
LONGEST_WORD = 40
LARGEST_VALUE = 10**15
_FILE_NAME = "<formula>"
# Python warns of "1if" or "\d" as it parses. `catch_warnings` would not be safe in threads.
warnings.filterwarnings("ignore", module=_FILE_NAME)
_DEEPEST = 50


class Sort(NamedTuple):
    """The type of a formula's value, which is checked before it is ever evaluated."""

    name: Literal["number", "yes/no", "word", "list of numbers", "list of words"]
    words: frozenset[str] = frozenset()  # the words that the value may be


NUMBER, FLAG, NUMBERS = Sort("number"), Sort("yes/no"), Sort("list of numbers")


class BadFormula(ValueError):
    """What is wrong with a formula, and the remedy."""


class NoValue(ArithmeticError):
    """A valid formula has no value for these inputs."""

    def __init__(self, reason: Phrase) -> None:
        self.reason = reason


_BY_ZERO = Phrase("it divides by zero", "il y a une division par zéro")
_TOO_LARGE = Phrase("a number grows past 15 digits", "un nombre dépasse 15 chiffres")
_EMPTY = Phrase("the list is empty", "la liste est vide")
_NO_PLACE = Phrase("the list has no such place", "la liste n'a pas cette position")


def _exact(work: Callable[..., Any]) -> Callable[..., int | Fraction]:
    """Wrap an operation so that it gives an int or a Fraction, or raises NoValue."""

    def bounded(*values: Any) -> int | Fraction:
        try:
            value = Fraction(work(*values))
        except ZeroDivisionError:
            raise NoValue(_BY_ZERO) from None
        if max(abs(value.numerator), value.denominator) >= LARGEST_VALUE:
            raise NoValue(_TOO_LARGE)
        return value.numerator if value.denominator == 1 else value

    return bounded


def _flattening(work: Callable[[list[Any]], Any]) -> Callable[..., int | Fraction]:
    """Wrap a function of a list so that it takes numbers too: max(dice), max(0, dice)."""

    def spread(*values: Any) -> Any:
        items = [item for each in values for item in (each if isinstance(each, list) else [each])]
        if not items and work in (min, max):
            raise NoValue(_EMPTY)
        return work(items)

    return _exact(spread)


def _total(items: list[Any]) -> Any:
    total: int | Fraction = 0
    for item in items:
        total = _exact(operator.add)(total, item)
    return total


def _count(items: list[Any], low: Any, high: Any = None) -> int:
    return sum(low <= item <= (low if high is None else high) for item in items)


_ARITHMETIC: dict[type, Callable[..., Any]] = {
    ast.Add: _exact(operator.add),
    ast.Sub: _exact(operator.sub),
    ast.Mult: _exact(operator.mul),
    ast.Div: _exact(Fraction),
    ast.FloorDiv: _exact(operator.floordiv),
    ast.Mod: _exact(operator.mod),
    ast.USub: _exact(operator.neg),
    ast.UAdd: _exact(operator.pos),
}
_COMPARISONS: dict[type, Callable[..., Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
# Each function, a pattern of its arguments' letters (see _LETTERS), and an example.
_FUNCTIONS: dict[str, tuple[Callable[..., Any], str, str]] = {
    "min": (_flattening(min), "L|[NL]{2,}", "min(a, b) or min(dice)"),
    "max": (_flattening(max), "L|[NL]{2,}", "max(a, b) or max(dice)"),
    "sum": (_flattening(_total), "[NL]+", "sum(dice)"),
    "abs": (_exact(abs), "N", "abs(a - b)"),
    "floor": (_exact(math.floor), "N", "floor(a / 2)"),
    "ceil": (_exact(math.ceil), "N", "ceil(a / 2)"),
    "len": (len, "[LW]", "len(dice)"),
    "count": (_count, "LNN?", "count(dice, 6) or, from 4 to 6, count(dice, 4, 6)"),
}
_LETTERS = {"number": "N", "yes/no": "N", "list of numbers": "L", "list of words": "W"}
_TRUTHS = {"true": True, "false": False}
RESERVED = frozenset({*_FUNCTIONS, *_TRUTHS})
_ALLOWED = (
    "A formula has numbers, names, + - * / // %, comparisons, and, or, not, "
    f"A if CONDITION else B, lists, and {', '.join(_FUNCTIONS)}."
)


class Formula:
    def __init__(self, text: str, names: Mapping[str, Sort]) -> None:
        """Raises BadFormula, unless every part of the text is allowed and of the right sort."""
        self.text = " ".join(text.split())
        self.names: set[str] = set()  # those that it uses
        self._known = names
        self._tree = self._parse()
        self.sort = self._sort(self._tree, 0)

    def value(self, value_of: Callable[[str], Any]) -> Any:
        """Evaluate it, or raise NoValue. `value_of` is called only for the names that it needs."""
        operators = _ARITHMETIC | _COMPARISONS | {ast.Not: operator.not_}
        machine = SimpleEval(operators, {name: each[0] for name, each in _FUNCTIONS.items()}, {})
        part = machine._eval

        def item(node: ast.Subscript) -> Any:
            items, place = part(node.value), part(node.slice)
            if place not in range(len(items)):
                raise NoValue(_NO_PLACE)
            return items[place]

        kept = (ast.UnaryOp, ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Call, ast.Constant)
        machine.nodes = {kind: machine.nodes[kind] for kind in kept} | {
            ast.Name: lambda node: _TRUTHS[node.id] if node.id in _TRUTHS else value_of(node.id),
            ast.List: lambda node: [part(each) for each in node.elts],
            ast.Subscript: item,
        }
        return machine.eval(self.text, self._tree)

    def _parse(self) -> ast.expr:
        if not self.text:
            raise BadFormula('It is empty. Write a formula, such as "barrels * price".')
        if len(self.text) > LONGEST_FORMULA:
            raise BadFormula(f"It is over {LONGEST_FORMULA} characters. Cut it into steps.")
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            if "#" not in self.text:  # Python would drop the rest without a word
                return ast.parse(self.text, _FILE_NAME, "eval").body
        hint = "To compare, write ==." if re.search("[^<>=!]=[^=]", self.text) else _ALLOWED
        raise BadFormula(f"“{self.text[:80]}” cannot be read as a formula. {hint}")

    def _sort(self, node: ast.expr, depth: int) -> Sort:
        """The sort of a part of the formula. Raises BadFormula if the part is not allowed."""
        if depth > _DEEPEST:
            raise BadFormula("It has too many parts inside each other. Cut it into steps.")

        def of(part: ast.expr, wanted: Sort | None = None) -> Sort:
            sort = self._sort(part, depth + 1)
            if wanted and sort != wanted and (sort, wanted) != (FLAG, NUMBER):
                hint = "Compare it with something." if wanted == FLAG else "Use another value."
                raise self._bad(part, f"is a {sort.name}, where a {wanted.name} is needed. {hint}")
            return wanted or sort

        match node:
            case ast.Constant():
                return self._constant(node)
            case ast.Name(id=name):
                return self._name(name)
            case ast.UnaryOp(op=ast.Not()):
                return of(node.operand, FLAG)
            case ast.UnaryOp() if type(node.op) in _ARITHMETIC:
                return of(node.operand, NUMBER)
            case ast.BinOp() if type(node.op) in _ARITHMETIC:
                of(node.left, NUMBER)
                return of(node.right, NUMBER)
            case ast.BoolOp():
                return self._common_sort(node, [of(each, FLAG) for each in node.values])
            case ast.IfExp():
                of(node.test, FLAG)
                return self._common_sort(node, [of(node.body), of(node.orelse)])
            case ast.Compare() if all(type(each) in _COMPARISONS for each in node.ops):
                sorts = [of(each) for each in (node.left, *node.comparators)]
                for sign, left, right in zip(node.ops, sorts, sorts[1:], strict=False):
                    self._compare(node, sign, left, right)
                return FLAG
            case ast.List(elts=[_, *_]):
                sort = self._common_sort(node, [of(each) for each in node.elts])
                if sort.name in ("number", "yes/no", "word"):
                    return Sort("list of words", sort.words) if sort.name == "word" else NUMBERS
            case ast.Subscript():
                if sort_of_item := _item(of(node.value)):
                    of(node.slice, NUMBER)
                    return sort_of_item
            case ast.Call(func=ast.Name(id=name), keywords=[]) if name in _FUNCTIONS:
                _, takes, example = _FUNCTIONS[name]
                given = "".join(_LETTERS.get(of(each).name, "?") for each in node.args)
                if not re.fullmatch(takes, given):
                    raise self._bad(node, f"is not how {name} is used. Write {example}.")
                return NUMBER
        raise self._bad(node, f"is not allowed. {_ALLOWED}")

    def _constant(self, node: ast.Constant) -> Sort:
        if isinstance(node.value, bool):
            return FLAG
        if isinstance(node.value, str) and len(node.value) <= LONGEST_WORD:
            return Sort("word", frozenset([node.value]))
        typed = ast.get_source_segment(self.text, node) or ""
        if not re.fullmatch(r"[0-9]{0,9}(\.[0-9]{1,6})?", typed):
            limits = f"a number of 9 digits and 6 decimals, or a word of {LONGEST_WORD} letters"
            raise self._bad(node, f"is not allowed. Write at most {limits}.")
        node.value = _exact(Fraction)(typed)  # type: ignore[assignment]  # 0.1 is one tenth
        return NUMBER

    def _name(self, name: str) -> Sort:
        if name in _TRUTHS:
            return FLAG
        if name not in self._known:
            raise BadFormula(unknown(name, self._known))
        self.names.add(name)
        return self._known[name]

    def _common_sort(self, node: ast.expr, sorts: list[Sort]) -> Sort:
        if len(names := sorted({each.name for each in sorts})) > 1:
            raise self._bad(node, f"mixes a {names[0]} and a {names[1]}. Keep to one of them.")
        return Sort(sorts[0].name, frozenset().union(*(each.words for each in sorts)))

    def _compare(self, node: ast.expr, sign: ast.cmpop, left: Sort, right: Sort) -> None:
        if isinstance(sign, ast.In | ast.NotIn):
            if not (item := _item(right)):
                raise self._bad(node, "needs a list after `in`, such as [5, 6].")
            right = item
        elif not isinstance(sign, ast.Eq | ast.NotEq) and {left, right} - {NUMBER, FLAG}:
            raise self._bad(node, "orders what is not a number. Use ==, or max or count on a list.")
        if {left, right} != {NUMBER, FLAG}:
            self._common_sort(node, [left, right])
        if not (left.words <= right.words or right.words <= left.words):
            odd = " and ".join(f'"{each}"' for each in sorted(left.words ^ right.words)[:6])
            raise self._bad(node, f"has words on one side only: {odd}. Spell them as the options.")

    def _bad(self, node: ast.expr, reason: str) -> BadFormula:
        return BadFormula(f"“{(ast.get_source_segment(self.text, node) or '')[:80]}” {reason}")


def unknown(name: str, known: Mapping[str, Sort]) -> str:
    """The message for a name that is not defined."""
    return (
        f"“{name[:LONGEST_WORD]}” is no number, input or earlier step.{did_you_mean(name, known)} "
        f"The names known here: {', '.join(known) or 'none'}."
    )


def _item(sort: Sort) -> Sort | None:
    return {"list of numbers": NUMBER, "list of words": Sort("word", sort.words)}.get(sort.name)

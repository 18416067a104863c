"""Parse the key of a table's row: `4`, `11-15`, `2 à 5`, `10+`, `6 or less`, `2 or 12`, `96-00`."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

_DASHES = "-‐‑–—−"
_OR = "(?:or|and|ou|et)"
_PIPS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")
_PREFIX = re.compile(
    rf"[\s*_|•·▪●◦(\[$]{{0,12}}(?:[{_DASHES}] [\s*_]{{0,6}})?"
    r"(?i:(?:(?:on|with) an?|nat(?:ural|urel)?|(?:sur|avec) un|sur|de|"
    r"roll(?: of)?|r[ée]sultat(?: de)?|result) )?"
)
_NUMBER = r"(?:[-−–](?=[1-9]))?\d{1,3}"
_BELOW = r"less\ than|under|below|moins\ de"
_ABOVE = r"more\ than|over|above|plus\ de"
_UP_TO = r"up\ to|jusqu['’][àa]"
_KEY = re.compile(
    rf"""(?:
        (?:(?P<sign>[≤≥<>]=?)|(?P<below>{_BELOW})|(?P<above>{_ABOVE})|(?P<up_to>{_UP_TO}))
        \ ?(?P<bound>{_NUMBER})
      | (?P<least>{_NUMBER})
        (?:\ ?\+(?!\d)|\ {_OR}\ (?:more|higher|greater|above|over|up|plus|\+))
      | (?P<most>{_NUMBER})
        (?:\ {_OR}\ (?:less|lower|fewer|below|under|moins|-)|[-−–](?=[\s,:*]|$))
      | (?P<low>{_NUMBER})
        (?P<link>\ ?[{_DASHES}]{{1,2}}?\ ?|\ (?:[àa]|to)\ |\.\.\.?|~)
        (?P<high>(?<=[ao\xe0]\ ){_NUMBER}|\d{{1,3}})
      | (?P<listed>\d{{1,3}}(?:(?:\ ?[,/&]\ ?|,?\ {_OR}\ )\d{{1,3}}){{1,9}})
      | (?P<single>{_NUMBER})
    )%?(?![\w'’"°]|[.,/]\d)""",
    re.VERBOSE | re.IGNORECASE,
)
_SINGLE = re.compile(r"(?P<single>\d{1,3})")
_SEPARATOR = re.compile(rf"[\s*_\]$†]{{0,12}}([.):=|→/]|[{_DASHES}](?!\d)>?)?[\s*_:|]{{0,40}}")
_PAIR = re.compile(rf"([1-6]) ?[{_DASHES},/] ?([1-6])")


@dataclass(frozen=True, slots=True)
class Key:
    """The rolls or counts that select a row."""

    written: str
    low: int | None  # None: "or less"
    high: int | None  # None: "or more"
    also: tuple[int, ...] = ()  # values outside that range, as in "2 or 12"
    separator: str = ""  # between it and its result
    rest: str = ""  # what follows on its line

    @property
    def first(self) -> int:
        return self.low if self.low is not None else self.high or 0

    @property
    def last(self) -> int:
        return self.high if self.high is not None else self.first

    def as_pair(self) -> "Key | None":
        """The key read as two dice in order, if it can be: `3-4` is then the one roll 34."""
        if not (found := _PAIR.fullmatch(self.written)):
            return None
        roll = int(found[1] + found[2])
        return replace(self, low=roll, high=roll, also=())


def leading_key(text: str, single: bool = False) -> Key | None:
    """The key that a line starts with, if any. `single` reads `1 - 2 orcs` as the key 1."""
    head = text[:400].translate(_PIPS)
    start = prefix.end() if (prefix := _PREFIX.match(head)) else 0
    found = (_SINGLE if single else _KEY).match(head, start)
    if not found or not (after := _SEPARATOR.match(head, found.end())):
        return None
    separator = (after[1] or "")[:1]
    separator = "-" if separator and separator in _DASHES else separator.strip("|")
    rest = text[after.end() :].strip()
    low, high, also = _rolls(found.groupdict())
    key = Key(found[0], low, high, also, separator, rest)
    is_spaced = " " in (found.groupdict().get("link") or "")
    counts_something = not separator and rest[:1].islower() and "-" in found[0]
    if is_spaced and (key.first >= key.last or counts_something):
        return leading_key(text, single=True)
    return key


def cell_key(cell: str) -> Key | None:
    """The key of a cell that holds nothing else. There, `4 5 6` is a list of rolls."""
    cell = re.sub(r"(?<=\d[-–]) (?=\d)", "", cell)  # a range that wraps in a narrow cell
    parts = cell[:60].split()
    numbers = [int(part) for part in parts if part.isdecimal()]
    if len(parts) == len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(numbers)):
        return Key(cell, numbers[0], numbers[-1])
    key = leading_key(cell)
    return key if key and not key.rest else None


def _rolls(parts: dict[str, str | None]) -> tuple[int | None, int | None, tuple[int, ...]]:
    """The lowest roll, the highest, and those outside that range, from the groups of `_KEY`."""
    parts = {name: part and re.sub("^[−–]", "-", part) for name, part in parts.items()}
    if single := parts["single"]:
        roll = 100 if single == "00" else int(single)
        return roll, roll, ()
    if (low := parts["low"]) and (high := parts["high"]):
        as_printed = {"00": 100, "0": 10} if int(low) >= 0 else {}
        return int(low), as_printed.get(high, int(high)), ()
    if least := parts["least"]:
        return int(least), None, ()
    if most := parts["most"]:
        return None, int(most), ()
    if bound := parts["bound"]:
        sign = parts["sign"] or ("<" if parts["below"] else ">" if parts["above"] else "≤")
        if sign[0] in "<≤":
            return None, int(bound) - (sign == "<"), ()
        return int(bound) + (sign == ">"), None, ()
    rolls = [int(number) for number in re.findall(r"\d+", parts["listed"] or "")]
    count = next((i for i, roll in enumerate(rolls) if roll != rolls[0] + i), len(rolls))
    return rolls[0], rolls[count - 1], tuple(rolls[count:])

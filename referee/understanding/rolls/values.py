"""Find rolls among a line's tokens: "63", "3-4", "six and three", "double 4", "4 + 1"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.rules.dice_table import DiceTable, TableRoll
from referee.text.dice import parts_of
from referee.text.tokens import Token, tokenise
from referee.text.utterance import ARTICLES

# Each token is given one character, so that a roll is a pattern over them. N is a number, and M a
# negative one; x is "double", & is "and" and `a` an article.
_CODES = {
    **dict.fromkeys(("double", "doubles", "triple", "triples"), "x"),
    **dict.fromkeys(("et", "and", "puis", "then", "ensuite"), "&"),
    **dict.fromkeys((*ARTICLES, "le"), "a"),
    **dict.fromkeys(",/&", ","),
    "+": "+",
    "plus": "+",
    "-": "-",
    "=": "=",
    "de": "d",
}
_LINK = r"(?:(?:[-,]|,?&?[&+])a?)?"
_ROLL = re.compile(rf"(?P<times>xd?)?(?P<plus>\+)?(?P<dice>[NM](?:{_LINK}N){{0,9}})(?P<total>=N)?")
_ODD_SIGN = re.compile(r"[^\w\s,/&+=−–-]")  # tokens leave these out, so "3*4" would be "3 4"
_SUBTRACTION = re.compile(r"\d+ [-−–] ?\d+")
_AFTER_A_ONE = frozenset({"et", "puis", "sur", "au", "en", "pour", "and", "then", "on", "for"})
_LARGEST = 9999
_LONGEST = 200  # characters


class TypedRoll(NamedTuple):
    """Numbers in a row. What they come to depends on the table's dice."""

    places: range  # of its tokens
    numbers: list[int]  # none if they cannot be read, as in "double 3 4"
    links: str  # the codes of the tokens, from its first number to its last
    has_sign: bool  # "+1" or "-1"
    is_modifier: bool  # "+1", or the "-1" after dice
    total: int | None  # the 7 of "3 + 4 = 7"
    is_subtraction: bool = False  # "4 - 1" or "4 -1", unlike "4-1"
    is_negated: bool = False  # a dash stands before it

    def on(self, table: DiceTable) -> int | None:
        """The roll that it means on this table, or None if that is not clear."""
        if not self.numbers or self.is_modifier:
            return None
        if self.has_sign and (table.has_two_digits or len(self.numbers) > 1):
            return None
        if self.second_on(table) is not None or (
            len(self.numbers) == 1 and not table.has_two_digits
        ):
            return self.numbers[0]
        if table.has_two_digits:
            return self._tens_and_units()
        count, sides, _ = parts_of(table.dice)
        match self.numbers:
            case [roll, less] if self.is_subtraction and (count == 1 or roll > (sides or 6)):
                return roll - less
            case [tens, units] if sides == 100 and "+" not in self.links:
                is_percentile = tens % 10 == 0 and tens <= 100 and units < 10
                return (tens % 100 + units or 100) if is_percentile else None
        roll = sum(self.numbers)
        return roll if self._adds_up(table) and self.total in (None, roll) else None

    def second_on(self, table: DiceTable) -> int | None:
        """The second of two rolls, on a table where it chooses a row or a column."""
        is_pair = len(self.numbers) == 2 and "+" not in self.links and not self.is_subtraction
        return self.numbers[1] if is_pair and table.takes_two_rolls else None

    def _tens_and_units(self) -> int | None:
        match self.numbers:
            case [both] if both > 6:  # one die of the two is no roll yet
                return both
            case [tens, units] if max(tens, units) < 10:
                return 10 * tens + units
        return None

    def _adds_up(self, table: DiceTable) -> bool:
        """Whether its numbers are to be added: they are a sum, or one for each of the dice."""
        if self.links.count("+") == len(self.numbers) - 1:
            return True
        if "-" in self.links and any([row.low, row.high] == self.numbers for row in table.rows):
            return False  # "3-4" may be two dice, but it is also the key of a row
        if table.dice == "total":
            return True
        count, sides, added = parts_of(table.dice)
        are_dice = all(0 < number <= sides for number in self.numbers)
        return are_dice and len(self.numbers) == count and not added


def read_rolls(typed: str, tables: list[DiceTable]) -> TableRoll:
    """The roll that this text, and nothing more, means on these tables, if that is clear."""
    if len(typed) > _LONGEST or _ODD_SIGN.search(typed):
        return TableRoll(tables, None)
    tokens = tokenise(typed)
    if tokens and _code(tokens, 0) == "a":  # "a 4"
        del tokens[0]
    found = next(typed_rolls(tokens, typed), None)
    if not found or len(found.places) != len(tokens):
        return TableRoll(tables, None)
    second = found.second_on(tables[0])
    return TableRoll(tables, found.on(tables[0]), second, tables[0].column_for(second))


def typed_rolls(tokens: Sequence[Token], text: str) -> Iterator[TypedRoll]:
    """Each run of numbers among these tokens of the text."""
    codes = "".join(_code(tokens, at) for at in range(len(tokens)))
    for found in _ROLL.finditer(codes):
        places = range(*found.span())
        numbers = [_value(tokens[at]) for at in places if codes[at] in "NM"]
        total = numbers.pop() if found["total"] else None
        first, last = tokens[places[0]], tokens[places[-1]]
        if found["times"]:
            times = 2 if first.word.startswith("double") else 3
            numbers = numbers * times if len(numbers) == 1 else []
        before, after = text[: first.start][-2:], text[last.end : last.end + 1]
        is_glued = (before[-1:].isalnum() and not found["plus"]) or after.isalnum()  # "3x2", "4pts"
        if is_glued or _ODD_SIGN.search(text, first.start, last.end):
            numbers = []
        is_modifier = bool(found["plus"]) or before == " -"  # tokens drop the dash of "d6 -1"
        has_sign = is_modifier or "M" in found["dice"]
        is_subtraction = bool(_SUBTRACTION.fullmatch(text, first.start, last.end))
        is_subtraction = is_subtraction and numbers[:1] > numbers[1:]
        yield TypedRoll(
            places,
            numbers,
            found["dice"],
            has_sign,
            is_modifier,
            total,
            is_subtraction,
            before == " -",
        )


def is_number(tokens: Sequence[Token], at: int) -> bool:
    """Whether a token is a cardinal. "Un" and "one" are articles before most words."""
    token, after = tokens[at], tokens[at + 1].word if at + 1 < len(tokens) else ""
    is_article = (
        token.word in ("un", "une", "one") and after.isalnum() and after not in _AFTER_A_ONE
    )
    return token.form in ("digits", "word") and not is_article


def _code(tokens: Sequence[Token], at: int) -> str:
    value = tokens[at].value
    if is_number(tokens, at) and isinstance(value, int) and abs(value) <= _LARGEST:
        return "M" if value < 0 else "N"
    return _CODES.get(tokens[at].word, "?")


def _value(token: Token) -> int:
    return 100 if token.word == "00" else int(token.value or 0)

"""A roll as a player writes it: "63", "3-4", "6 and 3", "double 4", "4 + 1"."""

import re

from referee.rules.dice_tables import DiceTable as Table
from referee.text.words import fold

_NUMBER = r"\d{1,4}(?!\w)"
_AND = r"(?:(?:et|and) )?(?:et|and|puis|then|ensuite|plus)(?: (?:an?|un|le))?"
_LINK = rf"(?: ?[-–,/+&] ?(?:(?:an?|un) )?|,? {_AND} | )"
ROLL = re.compile(
    rf"(?<![\w.])(?:(?P<times>double|triple)s? (?:de )?)?(?P<sign>[-+])?"
    rf"(?P<numbers>{_NUMBER}(?:{_LINK}{_NUMBER}){{0,9}})(?: ?= ?(?P<total>{_NUMBER}))?"
)


def value(typed: str, table: Table) -> int | None:
    """The roll that this text means on this table's dice; None if it is not plain."""
    found = ROLL.fullmatch(" ".join(fold(typed).split()))
    if not found or found["sign"] == "+":
        return None
    parts = re.findall(r"\d+", found["numbers"])
    if found["times"]:
        parts = parts[:1] * (2 if found["times"] == "double" else 3) if len(parts) == 1 else []
    numbers = [100 if part == "00" else int(part) for part in parts]
    if table.dice in ("d66", "pair"):
        return None if found["sign"] else _in_order(numbers)
    if len(numbers) == 1:
        return -numbers[0] if found["sign"] else numbers[0]
    if not numbers or found["sign"]:
        return None
    roll = _sum(numbers, found["numbers"], table)
    return roll if not found["total"] or roll == int(found["total"]) else None


def _in_order(numbers: list[int]) -> int | None:
    if len(numbers) == 1:
        return numbers[0] if numbers[0] > 6 else None  # one die of the two is no roll yet
    return 10 * numbers[0] + numbers[1] if len(numbers) == 2 and max(numbers) < 10 else None


def _sum(numbers: list[int], typed: str, table: Table) -> int | None:
    if len(re.findall(r"\+|plus", typed)) == len(numbers) - 1:
        return sum(numbers)
    # "3-4" may be two dice, but also the key of an entry.
    if re.search("[-–]", typed) and any([e.low, e.high] == numbers for e in table.rows):
        return None
    if table.dice == "total":
        return sum(numbers)
    count, _, sides = table.dice.partition("d")
    are_dice = len(numbers) == int(count or 1) and all(0 < n <= int(sides) for n in numbers)
    return sum(numbers) if are_dice else None

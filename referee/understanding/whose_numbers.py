"""Give an input the number of the player whom it is for, where a line has several players'."""

from itertools import pairwise
from typing import Any

from referee.text.utterance import THEM
from referee.understanding.holdings import Holdings
from referee.understanding.mentions import Mention
from referee.understanding.sides import place_of
from referee.understanding.slots import Slot

_UNSETTLED = {"correction", "reroll", "before", "again", "twice", "more", "fewer", "half", "double"}


def whose_numbers(holdings: Holdings, is_read: bool) -> dict[str, Any]:
    """Empty where a number is corrected, or told by another, which the reader works out.

    With no question to say whom it is about, a line that `is_read` keeps the reader's counts.
    """
    line, held = holdings.line, holdings.results.held
    if line.marks & _UNSETTLED or len({*holdings.owners.people.values()}) < 2:
        return {}
    slots = [slot for slot in holdings.frame.numeric if slot.name in held and not is_read]
    counts = {slot.name: _count(holdings, slot) for slot in slots}
    return {name: value for name, value in counts.items() if value is not None} | _dice(holdings)


def _count(holdings: Holdings, slot: Slot) -> float | None:
    """Of "Ann has 5 boats and I have 3", the number of whoever is asked about."""
    line, owners = holdings.line, holdings.owners
    others = frozenset[str]().union(*(e.things for e in holdings.frame.numeric if e is not slot))
    typed = [each for each in line.typed if each.kind != "ordinal" and owners.is_told(each.at)]

    def counted(mention: Mention) -> frozenset[str]:
        after = line.token(mention.at + 1)
        return (line.token(mention.at + 2) if after.word in ("de", "d") else after).things

    is_alone = len(holdings.frame.numeric) == 1
    numbers = [each for each in typed if counted(each) & (slot.things - others or slot.heads)]
    for before, each in pairwise(typed):  # one with no noun counts what the last one did
        is_bare = not counted(each) and line.token(each.at - 1).word != "£" and len(each.run) == 1
        if is_bare and (before in numbers or (is_alone and not counted(before))):
            numbers += [mention for mention in (before, each) if mention not in numbers]
    by_owner = {owners.of(each.at): each.value for each in numbers}
    is_clear = len(by_owner) == len(numbers) > 1 and "" not in by_owner
    is_clear &= THEM not in by_owner or len(by_owner) == 2
    return by_owner.get(owners.player) if is_clear else None


def _dice(holdings: Holdings) -> dict[str, Any]:
    """Each side's numbers in a duel, if the line says who attacks and who rolled what."""
    line, owners, names = holdings.line, holdings.owners, holdings.results.players
    if len(names) != 2 or not holdings.sides:
        return {}
    rolled: dict[int | None, list[float]] = {}
    for each in line.typed:
        is_versus = any("versus" in t.marks for t in line.tokens[max(0, each.at - 3) : each.at])
        counts = line.token(each.at + 1).things - {"die"} - holdings.frame.about
        is_die = each.kind == "digits" and not (counts or is_versus) and owners.is_told(each.at)
        side = place_of(owners.of(each.at), holdings.sides, True) if is_die else None
        rolled.setdefault(side, []).append(each.value)
    if rolled.keys() != {1, 2}:
        return {}
    slots = [slot for name in names for slot in holdings.frame.slots if slot.name == name]
    values = [
        tuple(rolled[side]) if slot.is_list or rolled[side][1:] else rolled[side][0]
        for side, slot in enumerate(slots, 1)
    ]
    is_valid = all(slot.takes(value) for slot, value in zip(slots, values, strict=True))
    return dict(zip(names, values, strict=True)) if is_valid else {}

"""The referee's own dice."""

import re
from random import Random
from typing import NamedTuple

from msgspec import Struct, field

from referee.rules.inputs import Kind, Whole
from referee.text.numbers import CARDINALS

FACES = 6  # unless a die is named
MOST_DICE = 100
MOST_FACES = 1000
_THROW = re.compile(r"(\d{1,9}|[a-z]+ )? ?(?:d(\d{1,9})|dice|des?)(?: ?([+-]) ?(\d{1,6}))?")


class Throw(NamedTuple):
    dice: int
    faces: int
    added: int


class Dice(Struct):
    """Each throw depends only on the seed and on how many came before, so a resume repeats too."""

    seed: int = field(default_factory=lambda: Random().getrandbits(48))
    throws: int = 0

    def next_seed(self) -> int:
        self.throws += 1
        return Random(f"{self.seed}/{self.throws}").getrandbits(48)

    def throw(self, count: int, faces: int) -> list[int]:
        random = Random(self.next_seed())
        return [random.randint(1, faces) for _ in range(count)]


def throw_in(text: str) -> Throw | None:
    """From folded words: "2d6+1", "two dice"."""
    found = _THROW.fullmatch(re.sub(r"^(a|the|le|un) (?=d)|^(the|les) ", "", text))
    if not found:
        return None
    typed = (found[1] or "1").strip()
    count = int(typed) if typed.isdigit() else CARDINALS.get(typed)
    added = int(found[3] + found[4]) if found[3] else 0
    return None if count is None else Throw(count, int(found[2] or FACES), added)


def dice_for(kind: Kind) -> int | None:
    """How many six-sided dice make a value of this kind."""
    if isinstance(kind, Whole) and kind.low in (1, 2) and kind.high == kind.low * FACES:
        return kind.low
    return None

"""A dice table, and what a roll on it gives."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Literal

from referee.library.source import DiceEntry, Passage


@dataclass(frozen=True, slots=True)
class Found:
    passage: Passage


@dataclass(frozen=True, slots=True)
class Miss:
    """No ruling. `passages` are the entries that overlap, or those on each side of a gap."""

    reason: Literal["impossible", "gap", "overlap"]
    passages: tuple[Passage, ...] = ()


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    dice: str  # as in DiceEntry
    rows: tuple[tuple[DiceEntry, Passage], ...]

    @property
    def faces(self) -> list[int]:
        """What its dice can roll; nothing if the rulebook does not name them."""
        return DiceEntry.faces(self.dice, from_zero=any(entry.low == 0 for entry, _ in self.rows))

    def look_up(self, roll: int) -> Found | Miss:
        """A roll beyond the dice counts where the table provides for it, as "10+" does."""
        faces = self.faces
        if faces and faces[0] == 0 and roll == len(faces):
            roll = 0  # the face "00"
        has_digits = self.dice in ("d66", "pair")
        if has_digits and roll not in faces:
            return Miss("impossible")
        found = tuple(passage for entry, passage in self.rows if entry.covers(roll))
        if found:
            return Found(found[0]) if len(found) == 1 else Miss("overlap", found)
        if faces and roll not in faces:
            return Miss("impossible")
        below = [passage for entry, passage in self.rows if (entry.low or 0) < roll]
        above = [passage for entry, passage in self.rows if (entry.low or 0) > roll]
        return Miss("gap", (*below[-1:], *above[:1]))

    def roll(self, random: Random) -> int | None:
        """None if the rulebook does not name the dice."""
        count, _, sides = self.dice.partition("d")
        if count.isdecimal():
            return sum(random.randint(1, int(sides)) for _ in range(int(count)))
        return random.choice(self.faces) if self.faces else None

    def written(self, roll: int) -> str:
        """A roll as the table writes it: "3-4" for a pair."""
        return "-".join(str(roll)) if self.dice == "pair" and 10 < roll < 100 else str(roll)


def tables(passages: Iterable[Passage]) -> list[Table]:
    """The tables of one source. For a game of several, join their lists."""
    rows: dict[tuple[str, str], list[tuple[DiceEntry, Passage]]] = defaultdict(list)
    for passage in passages:
        if entry := passage.entry:
            rows[entry.table, entry.dice].append((entry, passage))
    return [Table(name, dice, tuple(found)) for (name, dice), found in rows.items()]

"""What a player has in the course of a turn."""

from collections import Counter
from typing import Literal, NoReturn

from msgspec import Struct

from referee.games.astronuts.pieces import COLOURS, Colour, Planet
from referee.rules import Trace

Waiting = Literal["declare", "fate", "roll", "choose"]


class Illegal(Exception):
    """The rules forbid this move; the trace's verdict says why."""


def refuse(trace: Trace, key: str, rule: str | None = None, **values: object) -> NoReturn:
    trace.verdict(key, rule, **values)
    raise Illegal


class Visit(Struct):
    """A ship's stay on a planet."""

    fate: str | None = None
    founded: int = 0
    size: Planet | None = None
    colonies: int = 0  # those known to be there
    emptied: bool = False  # of its NUTS


class Ship(Struct):
    visit: Visit | None  # None in open space
    stopped_by: str | None = None  # the rule that ended its turn
    lost: bool = False
    breakdowns: list[str] = []  # Fate entries that follow it off the planet


class Turn(Struct):
    nuts: Counter[Colour]
    technologies: list[Colour]
    ships: list[Ship]
    bank: list[int] | None
    actions: int = 0
    flown: int = 0  # the ship that acts
    waiting: Waiting | None = "declare"
    choosing: str | None = None  # the entry whose choice is open
    bans: list[str] = []  # Fate entries that hold for all of the player's ships
    warp_used: bool = False
    colonies_founded: int = 0
    targets_destroyed: int = 0
    outcome: int | None = None  # the step that tells what came of the last move

    @property
    def ship(self) -> Ship:
        return self.ships[self.flown]

    @property
    def fleet(self) -> int:
        return sum(not ship.lost for ship in self.ships)

    @property
    def forbidding(self) -> list[str]:
        """The Fate entries that forbid something to the ship that acts, wherever it is."""
        return self.bans + self.ship.breakdowns

    def take_from_bank(self, colours: list[Colour]) -> None:
        self.nuts.update(colours)
        self._change_bank(colours, -1)

    def pay_bank(self, colours: list[Colour]) -> None:
        self.nuts -= Counter(colours)
        self._change_bank(colours, +1)

    def must_hold(self, trace: Trace, colours: list[Colour], rule: str) -> None:
        if lacking := Counter(colours) - self.nuts:
            refuse(trace, "lacks_colours", rule, colours=list(lacking.elements()))

    def note_outcome(self, trace: Trace) -> None:
        """What was said last is what came of this move."""
        trace.settle()
        self.outcome = len(trace.steps) - 1

    def lose_ship(self, rule: str) -> None:
        self.ship.lost, self.ship.stopped_by = True, rule

    def _change_bank(self, colours: list[Colour], by: int) -> None:
        if self.bank is not None:
            for colour in colours:
                self.bank[COLOURS.index(colour)] += by

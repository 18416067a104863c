"""One move, and the state of a turn: the player's NUTS, technologies, ships and actions."""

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


class Move(Struct, frozen=True):
    verb: str
    numbers: tuple[int, ...]  # dice count after any re-roll
    warped: tuple[tuple[int, int], ...]  # for each re-roll: the die's index, and the old roll
    words: tuple[str, ...]

    @property
    def colours(self) -> list[Colour]:
        return [word for word in self.words if word in COLOURS]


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

    def lose(self, rule: str) -> None:
        self.lost, self.stopped_by = True, rule


class Turn(Struct):
    nuts: Counter[Colour]
    technologies: list[Colour]
    ships: list[Ship]
    bank: list[int] | None
    actions: int = 0
    active_ship: int = 0  # an index in `ships`
    waiting: Waiting | None = "declare"
    choosing: str | None = None  # the entry whose choice is open
    bans: list[str] = []  # Fate entries that hold for all of the player's ships
    warp_used: bool = False
    colonies_founded: int = 0
    targets_destroyed: int = 0
    outcome: int | None = None  # the index of the step that gives the last move's outcome

    @property
    def ship(self) -> Ship:
        return self.ships[self.active_ship]

    @property
    def fleet(self) -> int:
        return sum(not ship.lost for ship in self.ships)

    @property
    def active_bans(self) -> list[str]:
        """The Fate entries that forbid something to the active ship, wherever it is."""
        return self.bans + self.ship.breakdowns

    def take_from_bank(self, colours: list[Colour]) -> None:
        self.nuts.update(colours)
        self._change_bank(colours, -1)

    def pay_bank(self, colours: list[Colour]) -> None:
        self.nuts -= Counter(colours)
        self._change_bank(colours, +1)

    def require_nuts(self, trace: Trace, colours: list[Colour], rule: str) -> None:
        if lacking := Counter(colours) - self.nuts:
            refuse(trace, "lacks_colours", rule, colours=list(lacking.elements()))

    def mark_outcome(self, trace: Trace) -> None:
        """Record the trace's last step as this move's outcome."""
        trace.settle()
        self.outcome = len(trace.steps) - 1

    def _change_bank(self, colours: list[Colour], by: int) -> None:
        if self.bank is not None:
            for colour in colours:
                self.bank[COLOURS.index(colour)] += by
